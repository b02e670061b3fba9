//! The operations that the kernel needs of a processor.

/// Some lanes of 64 bits.
pub(crate) trait Register: Copy {
    /// 2, 4 or 8.
    const LANES: usize;

    /// Whether [`ternary`](Self::ternary) is one instruction, which calls for other circuits.
    const HAS_TERNARY: bool = false;

    /// From the first values of a slice.
    fn load(lanes: &[u64]) -> Self;

    fn store(self, lanes: &mut [u64]);

    fn splat(lane: u64) -> Self;

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    fn xor(self, other: Self) -> Self;

    /// Moves the bits of each lane up: rightwards on the plane.
    fn shift_up(self, bits: u32) -> Self;

    /// Moves the bits of each lane down: leftwards on the plane.
    fn shift_down(self, bits: u32) -> Self;

    /// Lane `j` takes the value of lane `j - 1`, and the first becomes 0.
    fn previous_lanes(self) -> Self;

    /// Lane `j` takes the value of lane `j + 1`, and the last becomes 0.
    fn next_lanes(self) -> Self;

    /// Lane `j` of register `i` changes places with lane `i` of register `j`, among the first.
    fn transpose(registers: &mut [Self; 8]);

    /// Whether any lane has a bit of `mask`.
    fn intersects(self, mask: u64) -> bool;

    /// A bit for each lane that is not 0.
    #[inline(always)]
    fn live_lanes(self) -> u64 {
        let (mut lanes, mut live) = ([0; 8], 0);
        self.store(&mut lanes);
        for (j, &lane) in lanes[..Self::LANES].iter().enumerate() {
            live |= u64::from(lane != 0) << j;
        }
        live
    }

    /// Any function of three bits: bit `4a + 2b + c` of `TABLE` is its value. It is called only
    /// where [`HAS_TERNARY`](Self::HAS_TERNARY) is set.
    #[inline(always)]
    fn ternary<const TABLE: i32>(_: Self, _: Self, _: Self) -> Self {
        unreachable!("this back end has no three-input gate")
    }

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat(!0))
    }

    /// The bits of `ones` where `self` is set, and those of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        ones.xor(zeros).and(self).xor(zeros)
    }

    /// The low and the high bit of the sum of three bits.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let differ = a.xor(b);
        (differ.xor(c), a.and(b).or(differ.and(c)))
    }
}
