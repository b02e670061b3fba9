//! Recording population over time.

use crate::error::Result;
use crate::limits::{self, MAX_PLOT_SAMPLES};
use crate::progress::Meter;
use crate::render::invalid;
use crate::universe::Universe;

/// A linear series has up to 2 to this power of samples.
const LINEAR_BITS: u32 = 11;
/// A logarithmic series has 2 to this power of samples for each doubling.
const LOGARITHMIC_BITS: u32 = 4;

/// The generations at which [`Plot::record`](super::Plot::record) takes the population.
///
/// The first and the last are always among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sampling {
    /// Evenly spaced: up to about 2,000 samples, a power of two apart, which suits HashLife.
    #[default]
    Linear,
    /// Ever further apart, 16 for each doubling, to suit a logarithmic axis.
    Logarithmic,
    /// This many generations apart.
    Every(u128),
}

impl Sampling {
    /// The generations from the sample at `done` to the next, in a run of `total`.
    fn gap(self, done: u128, total: u128) -> u128 {
        let length = |number: u128| u128::BITS - number.leading_zeros();
        match self {
            Self::Linear => 1 << length(total.saturating_sub(1)).saturating_sub(LINEAR_BITS),
            Self::Logarithmic => 1 << length(done).saturating_sub(LOGARITHMIC_BITS + 1),
            Self::Every(gap) => gap,
        }
    }
}

/// Runs the universe, and gives its generation and population at each sample.
pub(super) fn record(
    universe: &mut Universe,
    total: u128,
    sampling: Sampling,
    meter: &mut Meter<'_>,
) -> Result<Vec<(u128, u128)>> {
    match sampling {
        Sampling::Every(0) => return Err(invalid("samples must be at least 1 generation apart")),
        Sampling::Every(gap) => {
            let samples = total.div_ceil(gap).saturating_add(1);
            limits::check(samples, MAX_PLOT_SAMPLES, "samples for a plot")?;
        }
        Sampling::Linear | Sampling::Logarithmic => {}
    }
    meter.expect(total);
    let mut series = vec![(universe.generation(), universe.population())];
    let mut done = 0;
    while done < total {
        let gap = sampling.gap(done, total).min(total - done);
        universe.advance_within(gap, meter)?;
        done += gap;
        series.push((universe.generation(), universe.population()));
    }
    Ok(series)
}
