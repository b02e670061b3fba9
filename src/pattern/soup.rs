//! Seeded random soups.

use super::Pattern;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, MAX_BOARD_CELLS};
use crate::memory::MakeRoom;
use crate::plane::patch::ones;

/// A density is rounded to this many binary digits.
const DIGITS: u32 = 32;

impl Pattern {
    /// A random rectangle with its top-left cell at (0, 0), in which each cell is alive with
    /// probability `density`.
    ///
    /// The same arguments give the same cells on every platform and in every release. At density
    /// one half, the cells in reading order are the outputs of SplitMix64 started at `seed`, 64 to
    /// an output, lowest bit first. [`Board::soup`](crate::Board::soup) gives the same cells at
    /// one bit each.
    ///
    /// ```
    /// use lifeplane::Pattern;
    ///
    /// let soup = Pattern::soup(100, 100, 0.25, 7)?;
    /// assert!((2300..2700).contains(&soup.len()));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the density is not between 0 and 1, the area passes [`MAX_BOARD_CELLS`], or the expected
    /// population passes [`MAX_PATTERN_CELLS`](limits::MAX_PATTERN_CELLS).
    #[doc(alias("random"))]
    pub fn soup(width: u64, height: u64, density: f64, seed: u64) -> Result<Self> {
        let words = soup_words(width, height, density, seed)?;
        let expected = width as f64 * height as f64 * density;
        let mut soup = Self::with_room(expected as u128)?;
        let cells = (0_u64..)
            .zip(words)
            .flat_map(|(index, word)| ones(word).map(move |bit| 64 * index + u64::from(bit)))
            .map(|place| ((place % width) as i64, (place / width) as i64));
        for cell in cells {
            soup.make_room(1)?;
            soup.insert(cell);
        }
        Ok(soup)
    }
}

/// The cells of a soup in reading order, 64 to a word. Bits past the last cell are 0.
pub(crate) fn soup_words(
    width: u64,
    height: u64,
    density: f64,
    seed: u64,
) -> Result<impl Iterator<Item = u64>> {
    if !(0.0..=1.0).contains(&density) {
        let message = format!("a soup's density must be between 0 and 1, not {density}");
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    let area = u128::from(width) * u128::from(height);
    limits::check(area, MAX_BOARD_CELLS, "cells in a soup's area")?;
    let area = area as u64;
    let odds = (density * (1_u64 << DIGITS) as f64).round() as u64;
    let mut random = SplitMix64(seed);
    Ok((0..area.div_ceil(64)).map(move |index| {
        let spare = (64 * (index + 1)).saturating_sub(area);
        random.biased(odds) & (u64::MAX >> spare)
    }))
}

/// The generator of Steele, Lea and Flood. It is spelt out here as soups must never change.
struct SplitMix64(u64);

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// 64 bits, each set with probability `odds / 2^DIGITS`.
    ///
    /// OR with a fair word takes a probability p to (1 + p) / 2 and AND takes it to p / 2, so
    /// each puts one binary digit in front of it.
    fn biased(&mut self, odds: u64) -> u64 {
        if odds >> DIGITS == 1 {
            return u64::MAX;
        }
        (odds.trailing_zeros()..DIGITS).fold(0, |word, digit| match odds >> digit & 1 {
            1 => word | self.next(),
            _ => word & self.next(),
        })
    }
}
