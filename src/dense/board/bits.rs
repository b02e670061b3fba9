//! A string of bits, read and written 64 at a time at any position.

use crate::error::{Error, ErrorKind, Result};
use crate::plane::patch::{Op, Stroke};

/// Bit `i` is bit `i % 64` of word `i / 64`.
///
/// Unless it is empty, a word of zeros follows the last bit, so any bit can start a read of 64.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    fn bytes_for(length: u128) -> u128 {
        8 * (length.div_ceil(64) + u128::from(length > 0))
    }

    /// Becomes `length` zeros, keeping its memory. It is unchanged on an error.
    pub fn reset(&mut self, length: u64) -> Result<()> {
        let bytes = Self::bytes_for(length.into());
        let words = (bytes / 8) as usize;
        let more = words.saturating_sub(self.0.len());
        self.0.try_reserve_exact(more).map_err(|_| {
            let message = format!("the system cannot spare {bytes} bytes for a board");
            Error::new(ErrorKind::OutOfMemory, message)
        })?;
        self.0.clear();
        self.0.resize(words, 0);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Overwrites the first words.
    pub fn fill(&mut self, words: impl Iterator<Item = u64>) {
        for (slot, word) in self.0.iter_mut().zip(words) {
            *slot = word;
        }
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub fn read(&self, index: u64) -> u64 {
        let pair = &self.0[(index / 64) as usize..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
    }

    /// Sets those of the 64 bits from `index` on that are set in `word`.
    #[inline]
    pub fn or(&mut self, index: u64, word: u64) {
        self.write(Stroke::Set, index, word);
    }

    /// As [`or`](Self::or), or toggles those bits.
    #[inline]
    pub fn write(&mut self, stroke: Stroke, index: u64, word: u64) {
        let pair = &mut self.0[(index / 64) as usize..][..2];
        let (op, wide) = (Op::from(stroke), u128::from(word) << (index % 64));
        pair[0] = op.apply(pair[0], wide as u64);
        pair[1] = op.apply(pair[1], (wide >> 64) as u64);
    }

    /// Writes one bit, and gives what it was.
    pub fn replace(&mut self, index: u64, value: bool) -> bool {
        let was = self.read(index) & 1 == 1;
        self.0[(index / 64) as usize] ^= u64::from(was != value) << (index % 64);
        was
    }

    /// The first set bit at or after `from`.
    pub fn next_one(&self, from: u64) -> Option<u64> {
        let mut position = (from / 64) as usize;
        let mut word = self.0.get(position)? & (u64::MAX << (from % 64));
        while word == 0 {
            position += 1;
            word = *self.0.get(position)?;
        }
        Some(64 * position as u64 + u64::from(word.trailing_zeros()))
    }
}

/// A word with its lowest `count` bits set, or all 64.
#[inline]
pub(super) fn low_bits(count: u64) -> u64 {
    match count {
        0..64 => (1 << count) - 1,
        _ => u64::MAX,
    }
}
