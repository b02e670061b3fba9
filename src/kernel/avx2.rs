//! AVX2: a vector is two registers.
//!
//! `Avx2` is private and made only under [`run`], so wherever one exists the instructions do.

use std::arch::x86_64::*;

use super::{AnyVector, Job, Vector};

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub(super) fn run<J: Job>(circuit: &impl AnyVector, job: J) -> J::Output {
    job.run::<Avx2>(circuit)
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// Applies an intrinsic to both halves of two vectors.
macro_rules! on_halves {
    ($intrinsic:ident, $a:expr, $b:expr) => {{
        let (Avx2(a), Avx2(b)) = ($a, $b);
        // SAFETY: only called under `run`.
        Avx2(unsafe { [$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])] })
    }};
}

impl Vector for Avx2 {
    #[inline(always)]
    fn load(lanes: &[u64; 8]) -> Self {
        // SAFETY: both types are 64 bytes in which any bits are valid.
        Self(unsafe { std::mem::transmute::<[u64; 8], [__m256i; 2]>(*lanes) })
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        // SAFETY: only called under `run`.
        Self([unsafe { _mm256_set1_epi64x(lane as i64) }; 2])
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 8] {
        // SAFETY: both types are 64 bytes in which any bits are valid.
        unsafe { std::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        on_halves!(_mm256_and_si256, self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        on_halves!(_mm256_or_si256, self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        on_halves!(_mm256_xor_si256, self, other)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        on_halves!(_mm256_sllv_epi64, self, Self::splat(bits.into()))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        on_halves!(_mm256_srlv_epi64, self, Self::splat(bits.into()))
    }

    #[inline(always)]
    fn previous_lanes(self) -> Self {
        let [low, high] = self.0;
        // SAFETY: only called under `run`.
        Self(unsafe {
            let middle = _mm256_permute2x128_si256::<0x21>(low, high);
            [
                _mm256_permute4x64_epi64::<0b10_01_00_00>(low),
                _mm256_alignr_epi8::<8>(high, middle),
            ]
        })
    }

    #[inline(always)]
    fn next_lanes(self) -> Self {
        let [low, high] = self.0;
        // SAFETY: only called under `run`.
        Self(unsafe {
            let middle = _mm256_permute2x128_si256::<0x21>(low, high);
            [
                _mm256_alignr_epi8::<8>(middle, low),
                _mm256_permute4x64_epi64::<0b11_11_10_01>(high),
            ]
        })
    }

    #[inline(always)]
    fn transpose(vectors: [Self; 8]) -> [Self; 8] {
        let mut transposed = vectors;
        for (from, to) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            for odd in 0..2 {
                let quarter = &vectors[4 * to..];
                // SAFETY: only called under `run`.
                unsafe {
                    let mut pairs = [quarter[0].0[from]; 2];
                    for (i, pair) in pairs.iter_mut().enumerate() {
                        let (a, b) = (quarter[2 * i].0[from], quarter[2 * i + 1].0[from]);
                        *pair = match odd {
                            0 => _mm256_unpacklo_epi64(a, b),
                            _ => _mm256_unpackhi_epi64(a, b),
                        };
                    }
                    let [a, b] = pairs;
                    transposed[4 * from + odd].0[to] = _mm256_permute2x128_si256::<0x20>(a, b);
                    transposed[4 * from + odd + 2].0[to] = _mm256_permute2x128_si256::<0x31>(a, b);
                }
            }
        }
        transposed
    }

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        let [low, high] = self.0;
        // SAFETY: only called under `run`.
        unsafe { _mm256_testz_si256(_mm256_or_si256(low, high), Self::splat(mask).0[0]) == 0 }
    }
}
