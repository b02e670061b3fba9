//! WebAssembly's `simd128`: a vector is four registers.
//!
//! A module cannot ask for instructions as it runs, so this is built only where they are all enabled.

use std::arch::wasm32::*;

use super::lookup::{Lookup, POWERS_OF_TWO, Shuffle};
use super::{AnyVector, Job, Register};

pub(super) fn run<J: Job>(circuit: &[impl AnyVector; 2], job: J) -> J::Output {
    job.run::<[Simd128; 4]>(circuit)
}

pub(super) fn look_up<J: Job>(circuit: &[Lookup; 2], job: J) -> J::Output {
    job.run::<[Simd128; 4]>(circuit)
}

#[derive(Clone, Copy)]
struct Simd128(v128);

impl Register for Simd128 {
    const LANES: usize = 2;

    #[inline(always)]
    fn load(lanes: &[u64]) -> Self {
        // SAFETY: the slice is 16 readable bytes, and the load needs no alignment.
        Self(unsafe { v128_load(lanes[..2].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u64]) {
        // SAFETY: the slice is 16 writable bytes, and the store needs no alignment.
        unsafe { v128_store(lanes[..2].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self(u64x2_splat(lane))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Self(u64x2_shuffle::<0, 2>(u64x2_splat(0), self.0))
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        Self(u64x2_shuffle::<1, 2>(self.0, u64x2_splat(0)))
    }

    #[inline(always)]
    fn transpose(registers: &mut [Self; 8]) {
        let [Self(a), Self(b), ..] = *registers;
        registers[0] = Self(u64x2_shuffle::<0, 2>(a, b));
        registers[1] = Self(u64x2_shuffle::<1, 3>(a, b));
    }

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        v128_any_true(self.and(Self::splat(mask)).0)
    }
}

/// A swizzle looks up only 16 entries, and gives 0 for any other index. So each quarter of a table
/// answers for its own indices alone.
impl Shuffle for Simd128 {
    type Table = [v128; 4];

    #[inline(always)]
    fn table(entries: &[u8; 64]) -> [v128; 4] {
        // SAFETY: the array is 64 readable bytes.
        unsafe { entries.as_ptr().cast::<[v128; 4]>().read_unaligned() }
    }

    #[inline(always)]
    fn look_up(self, table: [v128; 4]) -> Self {
        let (mut indices, mut entries) = (self.0, u8x16_splat(0));
        for quarter in table {
            entries = v128_or(entries, u8x16_swizzle(quarter, indices));
            indices = u8x16_sub(indices, u8x16_splat(16));
        }
        Self(entries)
    }

    #[inline(always)]
    fn powers_of_two(self) -> Self {
        Self(u8x16_swizzle(u64x2_splat(POWERS_OF_TWO), self.0))
    }

    /// The mean of an even byte and 255, rounded up, is half of that byte and 128.
    #[inline(always)]
    fn push_bits(self, entries: Self, bits: Self) -> Self {
        Self(u8x16_avgr(self.0, u8x16_eq(entries.and(bits).0, bits.0)))
    }
}
