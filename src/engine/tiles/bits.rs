//! A set of tile numbers, which can be listed in a time that follows its size.

use crate::patch::ones;

#[derive(Clone, Default)]
pub(super) struct Bits {
    words: Vec<u64>,
    /// A bit for each word that may not be 0.
    summary: Vec<u64>,
}

/// Inserts without a branch, for a condition that is as good as random.
#[inline(always)]
pub(super) fn insert_if(words: &mut [u64], tile: u32, condition: bool) {
    words[tile as usize / 64] |= u64::from(condition) << (tile % 64);
}

impl Bits {
    /// Makes room for the numbers below `len`.
    pub fn grow(&mut self, len: usize) {
        if len > 64 * self.words.len() {
            self.words.resize(len.div_ceil(64), 0);
            self.summary.resize(self.words.len().div_ceil(64), 0);
        }
    }

    #[inline]
    pub fn insert(&mut self, tile: u32) {
        insert_if(&mut self.words, tile, true);
        self.expect(tile);
    }

    /// For a loop that should not find them anew for each tile. What it inserts is listed only if it
    /// is [expected](Self::expect).
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub fn expect(&mut self, tile: u32) {
        insert_if(&mut self.summary, tile / 64, true);
    }

    /// Expects the tiles and their neighbours, or any tile if that is quicker.
    pub fn expect_around(&mut self, tiles: &[u32], links: &[[u32; 8]]) {
        if !self.expect_all_if_dense(tiles.len()) {
            for &tile in tiles {
                self.expect(tile);
                links[tile as usize]
                    .into_iter()
                    .for_each(|neighbour| self.expect(neighbour));
            }
        }
    }

    /// Expects any tile, if that is quicker than expecting so many and their neighbours.
    pub fn expect_all_if_dense(&mut self, tiles: usize) -> bool {
        let is_dense = 16 * tiles >= self.words.len();
        if is_dense {
            for (summary, words) in self.summary.iter_mut().zip(self.words.chunks(64)) {
                *summary = u64::MAX >> (64 - words.len());
            }
        }
        is_dense
    }

    pub fn remove(&mut self, tile: u32) {
        self.words[tile as usize / 64] &= !(1 << (tile % 64));
    }

    pub fn contains(&self, tile: u32) -> bool {
        (self.words.get(tile as usize / 64)).is_some_and(|word| word >> (tile % 64) & 1 == 1)
    }

    pub fn clear(&mut self) {
        self.drain_words(|_, _| {});
    }

    #[inline]
    fn drain_words(&mut self, mut take: impl FnMut(u32, u64)) {
        for (first, summary) in (0..).step_by(64).zip(&mut self.summary) {
            for word in ones(std::mem::take(summary)).map(|bit| first + bit) {
                take(word, std::mem::take(&mut self.words[word as usize]));
            }
        }
    }

    /// Stops expecting what was not inserted, so that listing the set is quick.
    pub fn tighten(&mut self) {
        for (first, summary) in (0..).step_by(64).zip(&mut self.summary) {
            for bit in ones(*summary) {
                *summary ^= u64::from(self.words[first + bit as usize] == 0) << bit;
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (first, &summary) in (0..).step_by(64).zip(&other.summary) {
            for word in ones(summary).map(|bit| first + bit) {
                self.words[word as usize] |= other.words[word as usize];
                self.expect(64 * word);
            }
        }
    }

    /// Moves the other set's numbers into this one.
    pub fn take_from(&mut self, other: &mut Self) {
        other.drain_words(|word, bits| {
            self.words[word as usize] |= bits;
            self.expect(64 * word);
        });
    }

    /// As [`drain_into`](Self::drain_into), and adds them to `set`. Tells how many were new there.
    #[inline]
    pub fn drain_into_both(&mut self, list: &mut Vec<u32>, set: &mut Self) -> usize {
        let mut count = 0;
        self.drain_words(|word, bits| {
            ones(bits).for_each(|bit| list.push(64 * word + bit));
            if let new @ 1.. = bits & !set.words[word as usize] {
                set.words[word as usize] |= new;
                set.expect(64 * word);
                count += new.count_ones() as usize;
            }
        });
        count
    }

    /// Moves the numbers to the end of `list`, in rising order.
    pub fn drain_into(&mut self, list: &mut Vec<u32>) {
        self.drain_words(|word, bits| ones(bits).for_each(|bit| list.push(64 * word + bit)));
    }
}
