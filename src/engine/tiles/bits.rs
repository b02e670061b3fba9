//! A set of tile numbers.

use crate::patch::ones;

#[derive(Clone, Default)]
pub(super) struct Bits(Vec<u64>);

/// Inserts without a branch, for a condition that is as good as random.
#[inline(always)]
pub(super) fn insert_if(words: &mut [u64], tile: u32, condition: bool) {
    words[tile as usize / 64] |= u64::from(condition) << (tile % 64);
}

impl Bits {
    /// Makes room for the numbers below `len`.
    pub fn grow(&mut self, len: usize) {
        self.0.resize(self.0.len().max(len.div_ceil(64)), 0);
    }

    pub fn insert(&mut self, tile: u32) {
        insert_if(&mut self.0, tile, true);
    }

    /// For a loop that should not find them anew for each tile.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    pub fn remove(&mut self, tile: u32) {
        self.0[tile as usize / 64] &= !(1 << (tile % 64));
    }

    pub fn contains(&self, tile: u32) -> bool {
        self.0[tile as usize / 64] >> (tile % 64) & 1 == 1
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Moves the other set's numbers into this one.
    pub fn take_from(&mut self, other: &mut Self) {
        for (own, theirs) in self.0.iter_mut().zip(&mut other.0) {
            *own |= std::mem::take(theirs);
        }
    }

    /// Moves the numbers to the end of `list`, in rising order.
    pub fn drain_into(&mut self, list: &mut Vec<u32>) {
        for (first, word) in (0..).step_by(64).zip(&mut self.0) {
            if *word != 0 {
                ones(std::mem::take(word)).for_each(|bit| list.push(first + bit));
            }
        }
    }
}
