//! AVX2: a vector is two registers.
//!
//! `Avx2` is private and made only under [`run`] or [`look_up`], so wherever one exists the
//! instructions do.

use std::arch::x86_64::*;

use super::lookup::{Lookup, POWERS_OF_TWO, Shuffle};
use super::{AnyVector, Job, Register};

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub(super) fn run<J: Job>(circuit: &[impl AnyVector; 2], job: J) -> J::Output {
    job.run::<[Avx2; 2]>(circuit)
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub(super) fn look_up<J: Job>(circuit: &[Lookup; 2], job: J) -> J::Output {
    job.run::<[Avx2; 2]>(circuit)
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Register for Avx2 {
    const LANES: usize = 4;

    #[inline(always)]
    fn load(lanes: &[u64]) -> Self {
        // SAFETY: only called under `run`, and the slice is 32 readable bytes.
        Self(unsafe { _mm256_loadu_si256(lanes[..4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        // SAFETY: only called under `run`, and the slice is 32 writable bytes.
        unsafe { _mm256_storeu_si256(lanes[..4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm256_set1_epi64x(lane as i64) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm256_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm256_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe {
            _mm256_alignr_epi8::<8>(self.0, _mm256_permute2x128_si256::<0x08>(self.0, self.0))
        })
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe {
            _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x81>(self.0, self.0), self.0)
        })
    }

    #[inline(always)]
    fn transpose(registers: &mut [Self; 8]) {
        let [Self(a), Self(b), Self(c), Self(d), ..] = *registers;
        // SAFETY: only called under `run`.
        unsafe {
            let even = (_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d));
            let odd = (_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d));
            registers[0] = Self(_mm256_permute2x128_si256::<0x20>(even.0, even.1));
            registers[1] = Self(_mm256_permute2x128_si256::<0x20>(odd.0, odd.1));
            registers[2] = Self(_mm256_permute2x128_si256::<0x31>(even.0, even.1));
            registers[3] = Self(_mm256_permute2x128_si256::<0x31>(odd.0, odd.1));
        }
    }

    #[inline(always)]
    fn live_lanes(self) -> u64 {
        // SAFETY: only called under `run`.
        let dead = unsafe {
            let is_dead = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_dead))
        };
        dead as u64 ^ 0b1111
    }

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        // SAFETY: only called under `run`.
        unsafe { _mm256_testz_si256(self.0, Self::splat(mask).0) == 0 }
    }
}

/// A shuffle looks up only 16 entries, and gives 0 for a negative index. So each quarter of a table is
/// held as its difference from the one before, and an entry is the sum of those up to its own.
impl Shuffle for Avx2 {
    type Table = [Self; 4];

    #[inline(always)]
    fn table(entries: &[u8; 64]) -> [Self; 4] {
        let (mut table, mut earlier) = ([Self::splat(0); 4], Self::splat(0));
        for (difference, entries) in table.iter_mut().zip(entries.as_chunks::<16>().0) {
            // SAFETY: only called under `look_up`, and the chunk is 16 readable bytes.
            let quarter = Self(unsafe {
                _mm256_broadcastsi128_si256(_mm_loadu_si128(entries.as_ptr().cast()))
            });
            *difference = quarter.xor(std::mem::replace(&mut earlier, quarter));
        }
        table
    }

    #[inline(always)]
    fn look_up(self, table: [Self; 4]) -> Self {
        let (mut indices, mut entries) = (self.0, Self::splat(0));
        for difference in table {
            // SAFETY: only called under `look_up`.
            unsafe {
                entries = entries.xor(Self(_mm256_shuffle_epi8(difference.0, indices)));
                indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(16));
            }
        }
        entries
    }

    #[inline(always)]
    fn powers_of_two(self) -> Self {
        // SAFETY: only called under `look_up`.
        Self(unsafe { _mm256_shuffle_epi8(Self::splat(POWERS_OF_TWO).0, self.0) })
    }

    /// The mean of an even byte and 255, rounded up, is half of that byte and 128.
    #[inline(always)]
    fn push_bits(self, entries: Self, bits: Self) -> Self {
        // SAFETY: only called under `look_up`.
        Self(unsafe { _mm256_avg_epu8(self.0, _mm256_cmpeq_epi8(entries.and(bits).0, bits.0)) })
    }
}
