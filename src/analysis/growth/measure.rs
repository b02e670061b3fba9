//! The growth that the populations so far suggest, where nothing is proved.

use std::fmt;

/// Less than this is within the swings of an oscillator or a short-lived reaction.
const MIN_GAIN: f64 = 256.0;

/// Irregular growth is what a methuselah shows too, so it must be far larger to count.
const MIN_IRREGULAR_GAIN: f64 = 8192.0;

/// How far the exponent of each doubling may be from 1 or 2.
const TOLERANCE: f64 = 0.3;

/// How a population grows with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Growth {
    /// As that of a gun.
    Linear,
    /// As that of a breeder.
    Quadratic,
    /// At another rate, or irregularly.
    Other,
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Other => "other",
        })
    }
}

/// Compares the gains of the last three doublings of a series of generations and populations.
pub(crate) fn measure(series: &[(u64, u128)]) -> Option<Growth> {
    let end = series.last()?.0;
    let samples = [8, 4, 2, 1].map(|share| {
        let (generation, population) =
            series[series.partition_point(|sample| sample.0 <= end / share) - 1];
        (generation as f64, population as f64)
    });
    // The rate of each doubling, and its middle.
    let rates = [0, 1, 2].map(|index| {
        let ((start, before), (end, after)) = (samples[index], samples[index + 1]);
        ((after - before) / (end - start), (start + end) / 2.0)
    });
    let (first, last) = (samples[0].1, samples[3].1);
    if last - first < MIN_GAIN {
        return None;
    }
    let has_exponent = |exponent: f64| {
        rates.windows(2).all(|pair| {
            let measured = 1.0 + (pair[1].0 / pair[0].0).ln() / (pair[1].1 / pair[0].1).ln();
            pair[0].0 > 0.0 && (measured - exponent).abs() <= TOLERANCE
        })
    };
    if has_exponent(1.0) {
        Some(Growth::Linear)
    } else if has_exponent(2.0) {
        Some(Growth::Quadratic)
    } else {
        (last - first >= MIN_IRREGULAR_GAIN && last >= 1.5 * first).then_some(Growth::Other)
    }
}
