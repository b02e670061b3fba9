//! Plain Rust: a vector is an array, which the compiler vectorises as far as it can.

use std::array::from_fn;

use super::{AnyVector, Job, Vector};

pub(super) fn run<J: Job>(circuit: &impl AnyVector, job: J) -> J::Output {
    job.run::<Portable>(circuit)
}

#[derive(Clone, Copy)]
struct Portable([u64; 8]);

impl Vector for Portable {
    #[inline]
    fn load(lanes: &[u64; 8]) -> Self {
        Self(*lanes)
    }

    #[inline]
    fn lanes(self) -> [u64; 8] {
        self.0
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self(from_fn(|j| self.0[j] & other.0[j]))
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(from_fn(|j| self.0[j] | other.0[j]))
    }

    #[inline]
    fn xor(self, other: Self) -> Self {
        Self(from_fn(|j| self.0[j] ^ other.0[j]))
    }

    #[inline]
    fn shift_up(self, bits: u32) -> Self {
        Self(from_fn(|j| self.0[j] << bits))
    }

    #[inline]
    fn shift_down(self, bits: u32) -> Self {
        Self(from_fn(|j| self.0[j] >> bits))
    }

    #[inline]
    fn previous_lanes(self) -> Self {
        Self(from_fn(|j| self.0[(j + 7) % 8]))
    }

    #[inline]
    fn next_lanes(self) -> Self {
        Self(from_fn(|j| self.0[(j + 1) % 8]))
    }

    #[inline]
    fn transpose(vectors: [Self; 8]) -> [Self; 8] {
        from_fn(|i| Self(from_fn(|j| vectors[j].0[i])))
    }

    #[inline]
    fn intersects(self, mask: u64) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) & mask != 0
    }
}
