//! A band of eight rows, in as many registers as that takes.

use super::register::Register;

/// Its operations are those of a [`Register`], on eight lanes.
pub(crate) trait Vector: Copy + AsRef<[Self::Register]> + AsMut<[Self::Register]> {
    type Register: Register;

    fn registers(bands: &mut [Self]) -> &mut [Self::Register];

    fn splat(lane: u64) -> Self;

    #[inline(always)]
    fn load(lanes: &[u64; 8]) -> Self {
        let mut vector = Self::splat(0);
        for (i, register) in vector.as_mut().iter_mut().enumerate() {
            *register = Register::load(&lanes[i * Self::Register::LANES..]);
        }
        vector
    }

    #[inline(always)]
    fn lanes(self) -> [u64; 8] {
        let mut lanes = [0; 8];
        for (i, register) in self.as_ref().iter().enumerate() {
            register.store(&mut lanes[i * Self::Register::LANES..]);
        }
        lanes
    }

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    fn xor(self, other: Self) -> Self;

    fn shift_up(self, bits: u32) -> Self;

    fn shift_down(self, bits: u32) -> Self;

    fn select(self, ones: Self, zeros: Self) -> Self;

    #[inline(always)]
    fn intersects(self, mask: u64) -> bool {
        let mut all = self.as_ref()[0];
        for &register in &self.as_ref()[1..] {
            all = all.or(register);
        }
        all.intersects(mask)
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
}

/// Defines an operation as the same one on each register.
macro_rules! on_each {
    ($name:ident($($vector:ident),*) $(, $bits:ident)?) => {
        #[inline(always)]
        fn $name(mut self $(, $vector: Self)* $(, $bits: u32)?) -> Self {
            let mut i = 0;
            while i < N {
                self[i] = self[i].$name($($vector[i],)* $($bits)?);
                i += 1;
            }
            self
        }
    };
}

impl<R: Register, const N: usize> Vector for [R; N] {
    type Register = R;

    #[inline(always)]
    fn registers(bands: &mut [Self]) -> &mut [R] {
        const { assert!(N * R::LANES == 8) };
        bands.as_flattened_mut()
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        [R::splat(lane); N]
    }

    on_each!(and(other));
    on_each!(or(other));
    on_each!(xor(other));
    on_each!(select(ones, zeros));
    on_each!(shift_up(), bits);
    on_each!(shift_down(), bits);
}
