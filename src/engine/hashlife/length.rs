//! The length of a step, and how the recursion divides it.

/// `multiple` × 2^`exponent` generations, where `multiple` is odd.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Length {
    pub multiple: u32,
    pub exponent: u32,
}

impl Length {
    pub fn power_of_two(exponent: u32) -> Self {
        Self {
            multiple: 1,
            exponent,
        }
    }

    /// So many generations, which are not 0. If those have too many digits, it is their lowest.
    pub fn within(generations: u128) -> Self {
        let exponent = generations.trailing_zeros();
        Self {
            multiple: (generations >> exponent) as u32,
            exponent,
        }
    }

    pub fn generations(self) -> u128 {
        u128::from(self.multiple) << self.exponent
    }

    /// The exponent of the least power of two that is no shorter.
    pub fn rounded_up(self) -> u32 {
        self.exponent + u32::BITS - (self.multiple - 1).leading_zeros()
    }

    /// Whether it is the longest step that a node of this level can take.
    pub fn is_full(self, level: u32) -> bool {
        self == Self::power_of_two(level - 2)
    }

    /// The steps of the two stages in which a node of this level takes it. The first is a full step
    /// of the level below, if the second cannot do it all.
    pub fn stages(self, level: u32) -> (Option<Self>, Self) {
        let half = Self::power_of_two(level - 3);
        match self.multiple {
            _ if self.rounded_up() <= half.exponent => (None, self),
            1 => (Some(half), half),
            multiple => {
                let multiple = multiple ^ 1 << multiple.ilog2();
                (Some(half), Self { multiple, ..self })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stages_of_every_step_add_up_to_it_and_fit_the_level_below() {
        for generations in 1..=256 {
            let (first, second) = Length::within(generations).stages(10);
            assert_eq!(
                first.map_or(0, Length::generations) + second.generations(),
                generations
            );
            assert_eq!(first.is_some(), generations > 128);
            assert!(first.is_none_or(|first| first.is_full(9)) && second.generations() <= 128);
        }
    }

    #[test]
    fn a_number_with_too_many_digits_gives_its_lowest() {
        assert_eq!(
            Length::within((1 << 100) + (5 << 60)).generations(),
            5 << 60
        );
        assert_eq!(Length::within(5 << 60).rounded_up(), 63);
    }
}
