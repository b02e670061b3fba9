//! NEON: a vector is four registers.
//!
//! `Neon` is private and made only under [`run`], so wherever one exists the instructions do.

use std::arch::aarch64::*;

use super::{AnyVector, Job, Vector};

#[target_feature(enable = "neon")]
pub(super) fn run<J: Job>(circuit: &impl AnyVector, job: J) -> J::Output {
    job.run::<Neon>(circuit)
}

#[derive(Clone, Copy)]
struct Neon([uint64x2_t; 4]);

/// The vector whose register `$i` is `$register`.
macro_rules! each_register {
    ($i:ident => $register:expr) => {{
        let mut vector = Neon::splat(0);
        for $i in 0..4 {
            // SAFETY: only called under `run`.
            vector.0[$i] = unsafe { $register };
        }
        vector
    }};
}

impl Vector for Neon {
    #[inline(always)]
    fn load(lanes: &[u64; 8]) -> Self {
        each_register!(i => vld1q_u64(lanes[2 * i..2 * i + 2].as_ptr()))
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        // SAFETY: only called under `run`.
        Self([unsafe { vdupq_n_u64(lane) }; 4])
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 8] {
        let mut lanes = [0; 8];
        for (pair, register) in lanes.as_chunks_mut::<2>().0.iter_mut().zip(self.0) {
            // SAFETY: only called under `run`, and `pair` is 16 writable bytes.
            unsafe { vst1q_u64(pair.as_mut_ptr(), register) };
        }
        lanes
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each_register!(i => vandq_u64(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each_register!(i => vorrq_u64(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each_register!(i => veorq_u64(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        each_register!(i => vshlq_u64(self.0[i], vdupq_n_s64(bits.into())))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        each_register!(i => vshlq_u64(self.0[i], vdupq_n_s64(-i64::from(bits))))
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        each_register!(i => vextq_u64::<1>(self.0[(i + 3) % 4], self.0[i]))
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        each_register!(i => vextq_u64::<1>(self.0[i], self.0[(i + 1) % 4]))
    }

    #[inline(always)]
    fn transpose(old: [Self; 8]) -> [Self; 8] {
        let mut new = old;
        for j in 0..4 {
            new[2 * j] = each_register!(i => vzip1q_u64(old[2 * i].0[j], old[2 * i + 1].0[j]));
            new[2 * j + 1] = each_register!(i => vzip2q_u64(old[2 * i].0[j], old[2 * i + 1].0[j]));
        }
        new
    }

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        let [a, b, c, d] = self.0;
        // SAFETY: only called under `run`.
        unsafe {
            let all = vorrq_u64(vorrq_u64(a, b), vorrq_u64(c, d));
            (vgetq_lane_u64::<0>(all) | vgetq_lane_u64::<1>(all)) & mask != 0
        }
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        each_register!(i => vbslq_u64(self.0[i], ones.0[i], zeros.0[i]))
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let differ = a.xor(b);
        (differ.xor(c), differ.select(c, a))
    }
}
