//! The states that a rule may name beyond its two.

/// The cell states that a file under some rule may hold. The odd ones are alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum States {
    #[default]
    Two,
    /// LifeHistory and its kin, which mark cells and record where life has been.
    History,
    /// LifeSuper and its kin, which have more marks.
    Super,
}

impl States {
    pub fn highest(self) -> u64 {
        match self {
            Self::Two => 1,
            Self::History => 6,
            Self::Super => 25,
        }
    }
}
