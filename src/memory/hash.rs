//! The crate's hash maps. Only this file names `fxhash`, which is no longer maintained.

use std::hash::{BuildHasherDefault, Hasher};
use std::ops::{BitOr, BitXor};

pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<Folded>>;
pub(crate) type Set<K> = hashbrown::HashSet<K, BuildHasherDefault<Folded>>;

/// `fxhash` with its high bits folded down.
///
/// `fxhash` ends on a multiplication, so a key's high bits never reach the low bits that pick a
/// bucket. Unfolded, cells 2^32 apart would all share one.
#[derive(Default)]
pub(crate) struct Folded(fxhash::FxHasher64);

impl Hasher for Folded {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0.write_u32(word);
    }

    /// Folding each word as well keeps x from cancelling y when both have only high bits.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.write_u64(word);
        self.0.write_u64(word >> 32);
    }

    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0.finish(), GOLDEN_RATIO)
    }
}

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// The two halves of a product, folded.
#[inline(always)]
pub(crate) const fn mix(a: u64, b: u64) -> u64 {
    if cfg!(target_pointer_width = "64") {
        let product = a as u128 * b as u128;
        return product as u64 ^ (product >> 64) as u64;
    }
    // Here a wide product is a call, and in WebAssembly a slow one. A hash can do without its carries.
    let [a_high, b_high, a_low, b_low] = [a >> 32, b >> 32, a as u32 as u64, b as u32 as u64];
    a.wrapping_mul(b) ^ (a_high * b_high + ((a_high * b_low) >> 32) + ((a_low * b_high) >> 32))
}

#[inline(always)]
pub(crate) fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// Compares keys in line. `==` calls `memcmp`, which in WebAssembly goes byte by byte.
#[inline(always)]
pub(crate) fn are_same<T: Copy + Into<u64> + BitXor<Output = T> + BitOr<Output = T> + Default>(
    a: &[T],
    b: &[T],
) -> bool {
    let differences = a
        .iter()
        .zip(b)
        .fold(T::default(), |all, (&a, &b)| all | a ^ b);
    differences.into() == 0
}

/// Odd numbers with no pattern in their bits.
pub(crate) const SEEDS: [u64; 48] = {
    let mut seeds = [GOLDEN_RATIO; 48];
    let mut i = 1;
    while i < 48 {
        seeds[i] = mix(seeds[i - 1], GOLDEN_RATIO) | 1;
        i += 1;
    }
    seeds
};

/// A hash of an even number of words, up to 48, whose multiplications do not wait for each other.
#[inline(always)]
pub(crate) fn hash_words(words: &[u64]) -> u64 {
    let pairs = words.as_chunks().0.iter().zip(SEEDS.as_chunks().0);
    let sum = pairs.fold(0, |sum, ([a, b], [c, d])| sum ^ mix(a ^ c, b ^ d));
    mix(sum, SEEDS[2])
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use super::*;
    use crate::plane::geometry::Point;

    #[test]
    fn grids_of_any_pitch_spread_over_the_buckets() {
        for (width, height) in [(64, 64), (1, 4096), (4096, 1)] {
            for shift in 0..=50 {
                let buckets: Set<u64> = (0..width * height)
                    .map(|i| Point::new((i % width) << shift, (i / width) << shift))
                    .map(|cell| BuildHasherDefault::<Folded>::default().hash_one(cell) % 4096)
                    .collect();
                // Random throws would hit 63% of the buckets.
                assert!(buckets.len() > 1500, "{width}×{height} << {shift}");
            }
        }
    }
}
