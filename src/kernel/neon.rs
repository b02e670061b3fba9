//! NEON: a vector is four registers.
//!
//! `Neon` is private and made only under [`run`] or [`look_up`], so wherever one exists the
//! instructions do.

use std::arch::aarch64::*;

use super::lookup::{Lookup, Shuffle};
use super::{AnyVector, Job, Register};

#[target_feature(enable = "neon")]
pub(super) fn run<J: Job>(circuit: &[impl AnyVector; 2], job: J) -> J::Output {
    job.run::<[Neon; 4]>(circuit)
}

#[target_feature(enable = "neon")]
pub(super) fn look_up<J: Job>(circuit: &[Lookup; 2], job: J) -> J::Output {
    job.run::<[Neon; 4]>(circuit)
}

#[derive(Clone, Copy)]
struct Neon(uint64x2_t);

impl Register for Neon {
    const LANES: usize = 2;

    #[inline(always)]
    fn load(lanes: &[u64]) -> Self {
        // SAFETY: only called under `run`, and the slice is 16 readable bytes.
        Self(unsafe { vld1q_u64(lanes[..2].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        // SAFETY: only called under `run`, and the slice is 16 writable bytes.
        unsafe { vst1q_u64(lanes[..2].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vdupq_n_u64(lane) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vandq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vorrq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { veorq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vextq_u64::<1>(vdupq_n_u64(0), self.0) })
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vextq_u64::<1>(self.0, vdupq_n_u64(0)) })
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        // SAFETY: only called under `run`.
        Self(unsafe { vbslq_u64(self.0, ones.0, zeros.0) })
    }

    #[inline(always)]
    fn transpose(registers: &mut [Self; 8]) {
        let [Self(a), Self(b), ..] = *registers;
        // SAFETY: only called under `run`.
        (registers[0], registers[1]) = unsafe { (Self(vzip1q_u64(a, b)), Self(vzip2q_u64(a, b))) };
    }

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        // SAFETY: only called under `run`.
        unsafe { (vgetq_lane_u64::<0>(self.0) | vgetq_lane_u64::<1>(self.0)) & mask != 0 }
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let differ = a.xor(b);
        (differ.xor(c), differ.select(c, a))
    }
}

impl Shuffle for Neon {
    type Table = uint8x16x4_t;

    #[inline(always)]
    fn table(entries: &[u8; 64]) -> uint8x16x4_t {
        // SAFETY: only called under `look_up`, and the array is 64 readable bytes.
        unsafe { vld1q_u8_x4(entries.as_ptr()) }
    }

    #[inline(always)]
    fn look_up(self, table: uint8x16x4_t) -> Self {
        // SAFETY: only called under `look_up`.
        Self(unsafe { vreinterpretq_u64_u8(vqtbl4q_u8(table, vreinterpretq_u8_u64(self.0))) })
    }

    #[inline(always)]
    fn powers_of_two(self) -> Self {
        // SAFETY: only called under `look_up`.
        Self(unsafe { vreinterpretq_u64_u8(vshlq_u8(vdupq_n_u8(1), vreinterpretq_s8_u64(self.0))) })
    }

    #[inline(always)]
    fn push_bits(self, entries: Self, bits: Self) -> Self {
        // SAFETY: only called under `look_up`.
        Self(unsafe {
            let has_bit = vtstq_u8(
                vreinterpretq_u8_u64(entries.0),
                vreinterpretq_u8_u64(bits.0),
            );
            vreinterpretq_u64_u8(vsriq_n_u8::<1>(has_bit, vreinterpretq_u8_u64(self.0)))
        })
    }
}
