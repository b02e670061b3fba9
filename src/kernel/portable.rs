//! Plain Rust: a register is a pair of words, which the compiler vectorises as far as it can.

use super::{AnyVector, Job, Register};

pub(super) fn run<J: Job>(circuit: &[impl AnyVector; 2], job: J) -> J::Output {
    job.run::<[Portable; 4]>(circuit)
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable(u64, u64);

impl Register for Portable {
    const LANES: usize = 2;

    #[inline(always)]
    fn load(lanes: &[u64]) -> Self {
        Self(lanes[0], lanes[1])
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        (lanes[0], lanes[1]) = (self.0, self.1);
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self(lane, lane)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(self.0 << bits, self.1 << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(self.0 >> bits, self.1 >> bits)
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Self(0, self.0)
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        Self(self.1, 0)
    }

    #[inline(always)]
    fn transpose([a, b, ..]: &mut [Self; 8]) {
        std::mem::swap(&mut a.1, &mut b.0);
    }

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        (self.0 | self.1) & mask != 0
    }
}
