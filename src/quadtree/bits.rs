//! Positions as a tree reads them: a bit for each level. So one edit serves integers of any width.

/// An integer in two's complement.
pub(crate) trait Bits: Copy {
    /// The quotient by 2^`level`, rounded down. One that is far from 0 may be cut to ±2^126.
    fn above(self, level: u32) -> i128;

    /// The bit of value 2^`level`.
    fn bit(self, level: u32) -> usize;

    /// Whether 2^`level` divides it.
    fn is_aligned(self, level: u32) -> bool;

    /// The least k for which −2^(k−1) ≤ `self` < 2^(k−1).
    fn level_around(self) -> u32;

    /// The remainder by 2^`level`, for a level of at most that of a leaf.
    fn below(self, level: u32) -> usize {
        (0..level).map(|at| self.bit(at) << at).sum()
    }
}

impl Bits for i128 {
    #[inline]
    fn above(self, level: u32) -> i128 {
        self >> level.min(Self::BITS - 1)
    }

    #[inline]
    fn bit(self, level: u32) -> usize {
        self.above(level) as usize & 1
    }

    #[inline]
    fn is_aligned(self, level: u32) -> bool {
        self == 0 || self.trailing_zeros() >= level
    }

    fn level_around(self) -> u32 {
        Self::BITS + 1 - self.max(!self).leading_zeros()
    }

    #[inline]
    fn below(self, level: u32) -> usize {
        self as usize & ((1 << level) - 1)
    }
}

#[cfg(feature = "big")]
impl Bits for &num_bigint::BigInt {
    fn above(self, level: u32) -> i128 {
        const FAR: i128 = 1 << 126;
        let far = match self.sign() {
            num_bigint::Sign::Minus => -FAR,
            _ => FAR,
        };
        i128::try_from(self >> level).map_or(far, |quotient| quotient.clamp(-FAR, FAR))
    }

    fn bit(self, level: u32) -> usize {
        num_bigint::BigInt::bit(self, level.into()).into()
    }

    fn is_aligned(self, level: u32) -> bool {
        self.trailing_zeros()
            .is_none_or(|zeros| zeros >= level.into())
    }

    fn level_around(self) -> u32 {
        let length = match self.sign() {
            num_bigint::Sign::Minus => (!self).bits(),
            _ => self.bits(),
        };
        u32::try_from(length + 1).unwrap_or(u32::MAX)
    }
}
