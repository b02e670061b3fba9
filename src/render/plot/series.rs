//! Recording population over time.

use crate::error::Result;
use crate::limits::{self, MAX_PLOT_SAMPLES};
use crate::render::invalid;
use crate::universe::Universe;
use crate::work::progress::Meter;

/// A linear series has up to 2 to this power of samples.
pub(super) const LINEAR_BITS: u32 = 11;
/// A logarithmic series has 2 to this power of samples for each doubling.
pub(super) const LOGARITHMIC_BITS: u32 = 4;

/// After each sample so many generations are looked at one by one, or so many cells times generations.
pub(super) const MAX_BURST: u128 = 256;
pub(super) const MAX_BURST_WORK: u128 = 1 << 16;

/// Pairs of generation and population.
pub(super) type Series = Vec<(u128, u128)>;

/// The generations at which [`Plot::record`](super::Plot::record) takes the population.
///
/// The first and the last are always among them. Evenly spaced samples would show a short period as
/// a long one. So unless they are asked for by [`Every`](Self::Every), the chart also draws the least
/// and the most of the generations that follow each: up to 256, and fewer of a large pattern.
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

/// Runs the universe, and gives the samples and the extremes that were seen between them.
pub(super) fn record(
    universe: &mut Universe,
    total: u128,
    sampling: Sampling,
    meter: &mut Meter<'_>,
) -> Result<[Series; 2]> {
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
    let (mut extremes, mut done) = (Vec::new(), 0);
    while done < total {
        let gap = sampling.gap(done, total).min(total - done);
        let burst = match sampling {
            Sampling::Every(_) => 0,
            _ => (gap - 1)
                .min(MAX_BURST)
                .min(MAX_BURST_WORK / universe.population().max(1)),
        };
        let mut seen = Vec::new();
        for _ in 0..burst {
            universe.advance_within(1, meter)?;
            seen.push((universe.generation(), universe.population()));
        }
        extremes.extend(seen.iter().min_by_key(|sample| sample.1));
        extremes.extend(seen.iter().max_by_key(|sample| sample.1));
        universe.advance_within(gap - burst, meter)?;
        done += gap;
        series.push((universe.generation(), universe.population()));
    }
    Ok([series, extremes])
}
