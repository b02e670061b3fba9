//! A set of tile numbers, which can be listed in a time that follows its size.

use crate::error::Result;
use crate::memory::lengthen;
use crate::plane::patch::ones;

#[derive(Clone, Default)]
pub(super) struct Bits {
    words: Vec<u64>,
    /// A bit for each word that may not be 0.
    summary: Vec<u64>,
    /// Whether the summary may have a bit. Most sets are empty in most rounds.
    has_summary: bool,
}

/// Inserts without a branch, for a condition that is as good as random.
#[inline(always)]
pub(super) fn insert_if(words: &mut [u64], tile: u32, condition: bool) {
    words[tile as usize / 64] |= u64::from(condition) << (tile % 64);
}

impl Bits {
    /// Makes room for the numbers below `len`.
    pub fn grow(&mut self, len: usize) -> Result<()> {
        lengthen(&mut self.words, len.div_ceil(64), 0)?;
        self.summary.resize(self.words.len().div_ceil(64), 0);
        Ok(())
    }

    /// A set that has been emptied by [`remove`](Self::remove) may not know it.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.has_summary
    }

    #[inline]
    pub fn insert(&mut self, tile: u32) {
        insert_if(&mut self.words, tile, true);
        self.expect(tile);
    }

    /// For a loop that should not find them anew for each tile. What it inserts is listed only if it
    /// is [expected](Self::expect_around).
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    fn expect(&mut self, tile: u32) {
        self.has_summary = true;
        insert_if(&mut self.summary, tile / 64, true);
    }

    /// Expects the tiles and their neighbours, or any tile if that is quicker.
    pub fn expect_around(&mut self, tiles: &[u32], links: &[[u32; 8]]) {
        if 16 * tiles.len() >= self.words.len() {
            self.has_summary = true;
            for (summary, words) in self.summary.iter_mut().zip(self.words.chunks(64)) {
                *summary = u64::MAX >> (64 - words.len());
            }
        } else {
            for &tile in tiles {
                self.expect(tile);
                (links[tile as usize].into_iter()).for_each(|neighbour| self.expect(neighbour));
            }
        }
    }

    pub fn remove(&mut self, tile: u32) {
        if let Some(word) = self.words.get_mut(tile as usize / 64) {
            *word &= !(1 << (tile % 64));
        }
    }

    pub fn contains(&self, tile: u32) -> bool {
        (self.words.get(tile as usize / 64)).is_some_and(|word| word >> (tile % 64) & 1 == 1)
    }

    /// The least number that is not below `start`.
    pub fn first_from(&self, start: u32) -> Option<u32> {
        let summaries = (0..)
            .step_by(64)
            .zip(&self.summary)
            .skip(start as usize / 4096);
        let words = summaries.flat_map(|(first, &bits)| ones(bits).map(move |bit| first + bit));
        let numbers = |word: u32| ones(self.words[word as usize]).map(move |bit| 64 * word + bit);
        let words = words.filter(|&word| word >= start / 64);
        words.flat_map(numbers).find(|&number| number >= start)
    }

    pub fn clear(&mut self) {
        self.drain_words(|_, _| {});
    }

    #[inline]
    fn drain_words(&mut self, mut take: impl FnMut(u32, u64)) {
        if !std::mem::take(&mut self.has_summary) {
            return;
        }
        for (first, summary) in (0..).step_by(64).zip(&mut self.summary) {
            for word in ones(std::mem::take(summary)).map(|bit| first + bit) {
                if let bits @ 1.. = std::mem::take(&mut self.words[word as usize]) {
                    take(word, bits);
                }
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
    #[inline]
    pub fn take_from(&mut self, other: &mut Self) {
        other.drain_words(|word, bits| {
            self.words[word as usize] |= bits;
            self.expect(64 * word);
        });
    }

    /// Moves the numbers to the end of `list` and adds them to `set`. Tells how many were new there.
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

    /// Takes out the numbers, in rising order.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(u32)) {
        self.drain_words(|word, bits| ones(bits).for_each(|bit| take(64 * word + bit)));
    }
}
