//! AVX-512: a vector is one register, and any function of three bits is one instruction.
//!
//! `Avx512` is private and made only under [`run`] or [`look_up`], so
//! wherever one exists the instructions do.

mod lookup;

use std::arch::x86_64::*;

pub(super) use lookup::{can_look_up, look_up};

use super::{AnyVector, Job, Register};

#[target_feature(enable = "avx512f,bmi2,popcnt")]
pub(super) fn run<J: Job>(circuit: &[impl AnyVector; 2], job: J) -> J::Output {
    job.run::<[Avx512; 1]>(circuit)
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Register for Avx512 {
    const LANES: usize = 8;
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn load(lanes: &[u64]) -> Self {
        // SAFETY: only called under `run`, and the slice is 64 readable bytes.
        Self(unsafe { _mm512_loadu_si512(lanes[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_set1_epi64(lane as i64) })
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        // SAFETY: only called under `run`, and the slice is 64 writable bytes.
        unsafe { _mm512_storeu_si512(lanes[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_alignr_epi64::<7>(self.0, _mm512_setzero_si512()) })
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_alignr_epi64::<1>(_mm512_setzero_si512(), self.0) })
    }

    #[inline(always)]
    fn transpose(registers: &mut [Self; 8]) {
        // SAFETY: only called under `run`.
        unsafe {
            for i in [0, 2, 4, 6] {
                let (a, b) = (registers[i].0, registers[i + 1].0);
                registers[i] = Self(_mm512_unpacklo_epi64(a, b));
                registers[i + 1] = Self(_mm512_unpackhi_epi64(a, b));
            }
            // What is left is to transpose two 4×4 arrays of lane pairs.
            for (firsts, gap) in [([0, 1, 4, 5], 2), ([0, 1, 2, 3], 4)] {
                for i in firsts {
                    let (a, b) = (registers[i].0, registers[i + gap].0);
                    registers[i] = Self(_mm512_shuffle_i64x2::<0b10_00_10_00>(a, b));
                    registers[i + gap] = Self(_mm512_shuffle_i64x2::<0b11_01_11_01>(a, b));
                }
            }
        }
    }

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        // SAFETY: only called under `run`.
        unsafe { _mm512_test_epi64_mask(self.0, Self::splat(mask).0) != 0 }
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        Self::ternary::<0xCA>(self, ones, zeros)
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (
            Self::ternary::<0x96>(a, b, c),
            Self::ternary::<0xE8>(b, a, c),
        )
    }
}
