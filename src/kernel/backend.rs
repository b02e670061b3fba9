//! The instruction sets that the kernel is built for.

use std::fmt;

use crate::work::costs;

/// The instruction set that steps the cells. It changes the speed, never the cells.
///
/// The best one is chosen at run time, so there is no need to set `target-cpu`. Forcing another
/// serves to measure or to test it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// 512-bit vectors on x86-64.
    Avx512,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// Plain Rust, for any processor.
    Portable,
    /// 128-bit vectors in WebAssembly that is built with `-C target-feature=+simd128`.
    Simd128,
}

impl Backend {
    /// Every back end, the fastest first, whether or not this processor has it.
    pub const ALL: &[Self] = &[
        Self::Avx512,
        Self::Avx2,
        Self::Neon,
        Self::Simd128,
        Self::Portable,
    ];

    /// The fastest back end that this processor has.
    ///
    /// At `opt-level = 0` that is [`Portable`](Self::Portable), since every vector instruction is then
    /// a function call.
    pub fn detect() -> Self {
        if cfg!(unoptimized) {
            return Self::Portable;
        }
        let best = Self::ALL.iter().find(|backend| backend.is_supported());
        best.copied().unwrap_or(Self::Portable)
    }

    /// Whether this processor has it.
    pub fn is_supported(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => is_x86_feature_detected!("avx512f") && Self::Avx2.is_supported(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            Self::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            other => other == Self::Portable,
        }
    }

    /// Roughly how many times slower than AVX-512 it is.
    pub(super) fn slowdown(self) -> u64 {
        match self {
            Self::Avx512 => 1,
            Self::Avx2 => costs::AVX2_FACTOR,
            Self::Neon | Self::Simd128 => costs::NARROW_FACTOR,
            Self::Portable => costs::PORTABLE_FACTOR,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::Portable => "portable",
        })
    }
}
