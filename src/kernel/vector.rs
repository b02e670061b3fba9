//! The operations that the kernel needs of a processor.

/// Eight lanes of 64 bits, in one register or several.
pub(crate) trait Vector: Copy {
    /// Whether [`ternary`](Self::ternary) is one instruction, which calls for other circuits.
    const HAS_TERNARY: bool = false;

    fn load(lanes: &[u64; 8]) -> Self;

    fn lanes(self) -> [u64; 8];

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    fn xor(self, other: Self) -> Self;

    /// Moves the bits of each lane up: rightwards on the plane.
    fn shift_up(self, bits: u32) -> Self;

    /// Moves the bits of each lane down: leftwards on the plane.
    fn shift_down(self, bits: u32) -> Self;

    /// Lane `j` takes the value of lane `j - 1`. Lane 0 may become anything.
    fn previous_lanes(self) -> Self;

    /// Lane `j` takes the value of lane `j + 1`. Lane 7 may become anything.
    fn next_lanes(self) -> Self;

    /// Lane `j` of vector `i` changes places with lane `i` of vector `j`.
    fn transpose(vectors: [Self; 8]) -> [Self; 8];

    /// Whether any lane has a bit of `mask`.
    fn intersects(self, mask: u64) -> bool;

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self::load(&[lane; 8])
    }

    /// Each value in the low half of a lane.
    #[inline(always)]
    fn load_halves(halves: &[u32; 8]) -> Self {
        let mut lanes = [0; 8];
        for j in 0..8 {
            lanes[j] = halves[j].into();
        }
        Self::load(&lanes)
    }

    #[inline(always)]
    fn low_halves(self) -> [u32; 8] {
        let (lanes, mut halves) = (self.lanes(), [0; 8]);
        for j in 0..8 {
            halves[j] = lanes[j] as u32;
        }
        halves
    }

    /// Any function of three bits: bit `4a + 2b + c` of `TABLE` is its value. It is called only
    /// where [`HAS_TERNARY`](Self::HAS_TERNARY) is set.
    #[inline(always)]
    fn ternary<const TABLE: i32>(_: Self, _: Self, _: Self) -> Self {
        unreachable!("this back end has no three-input gate")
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
