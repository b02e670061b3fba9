//! Plots of a `BigUniverse`. An axis whose numbers outgrow a `u128` is laid out with smaller ones
//! that stand for them, and then labelled with the true ones.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::chart::{Chart, axis_name, generation_axis, population_axis};
use super::series::{self, LINEAR_BITS, LOGARITHMIC_BITS, MAX_BURST, MAX_BURST_WORK};
use super::{Plot, Sampling, Scale};
use crate::big::{BigUniverse, check_generation};
use crate::error::Result;
use crate::limits::{self, MAX_PLOT_SAMPLES};
use crate::plane::geometry::Rect;
use crate::render::invalid;
use crate::work::progress::Meter;

/// Pairs of generation and population, earliest first.
pub(super) type Series = Vec<[BigUint; 2]>;

impl Plot {
    /// As [`record_with`](Self::record_with), for a big universe and its observer.
    ///
    /// [`series`](Self::series) then gives only the samples that fit in a `u128`. Past 2^128
    /// generations, a logarithmic series has fewer samples for each doubling.
    ///
    /// # Errors
    /// As [`record_with`](Self::record_with).
    pub fn record_big_with(
        universe: &mut BigUniverse,
        generations: impl Into<BigUint>,
        sampling: Sampling,
        mut observer: impl FnMut(&BigUint) -> ControlFlow<()>,
    ) -> Result<Self> {
        let total = generations.into();
        if let Some(total) = on_the_plane(universe, &total) {
            return universe.edit(|near| {
                Self::record_with(near, total, sampling, |now| observer(&now.done.into()))
            });
        }
        let [samples, mut drawn] = record(universe, &total, sampling, &mut observer)?;
        let narrow = |[x, y]: &[BigUint; 2]| x.try_into().ok().zip(y.try_into().ok());
        let plot = Self::new(samples.iter().filter_map(narrow));
        drawn.extend(samples);
        drawn.sort_unstable();
        Ok(Self {
            big: Some(drawn),
            title: universe.metadata().name.clone(),
            ..plot
        })
    }

    pub(super) fn big_chart(&self) -> Option<Chart> {
        let drawn = self.big.as_ref()?;
        let (first, last) = (&drawn.first()?[0], &drawn.last()?[0]);
        // As for a small plot, the axis counts from the start if its labels would all look alike.
        let is_late = first.bits() > 64 && first / 100_u8 > last - first;
        let origin = (is_late && self.generation_scale == Scale::Linear).then_some(first);
        let since = |generation: &BigUint| generation - origin.unwrap_or(&BigUint::ZERO);
        let most = drawn.iter().map(|[_, population]| population).max()?;
        let across = StandIn::new(self.generation_scale, &since(last));
        let up = StandIn::new(self.population_scale, most);
        let small = drawn
            .iter()
            .filter_map(|[x, y]| across.of(&since(x)).zip(up.of(y)));
        let plot = Self {
            generation_scale: across.scale(),
            population_scale: up.scale(),
            drawn: small.collect(),
            series: Vec::new(),
            big: None,
            title: self.title.clone(),
            theme: self.theme,
        };

        // The chart's labels are those of the ticks across and up, and then the names of the axes.
        let ((x_axis, x_origin), y_axis) = (generation_axis(&plot), population_axis(&plot));
        let x_ticks = x_axis
            .ticks
            .iter()
            .map(|tick| across.label(tick + x_origin));
        let y_ticks = y_axis.ticks.iter().map(|&tick| up.label(tick));
        let x_name = match (origin, across) {
            (Some(origin), _) => Some(format!("generations after {}", abridged(origin))),
            (_, StandIn::Same(_)) => None,
            _ => Some(axis_name("generation", self.generation_scale)),
        };
        let names = [x_name, Some(axis_name("population", self.population_scale))];
        let mut chart = Chart::new(&plot);
        for (label, text) in (chart.labels.iter_mut()).zip(x_ticks.chain(y_ticks).chain(names)) {
            text.into_iter().for_each(|text| label.text = text);
        }
        Some(chart)
    }
}

/// The length of the run, if an ordinary universe is sure to get to its end.
fn on_the_plane(universe: &BigUniverse, total: &BigUint) -> Option<u128> {
    let near = universe.as_universe().ok()?;
    u128::try_from(universe.generation() + total).ok()?;
    let reach = |bounds: Rect| Some(bounds.expanded(total.try_into().ok()?));
    let stays = |bounds| reach(bounds).is_some_and(|area| Rect::PLANE.covers(area));
    let is_safe = near.rule().grid().is_some() || near.bounds().is_none_or(stays);
    total.try_into().ok().filter(|_| is_safe)
}

/// Runs the universe, and gives the samples and the extremes that were seen between them.
fn record(
    universe: &mut BigUniverse,
    total: &BigUint,
    sampling: Sampling,
    observer: &mut dyn FnMut(&BigUint) -> ControlFlow<()>,
) -> Result<[Series; 2]> {
    check_generation(&(universe.generation() + total))?;
    match sampling {
        Sampling::Every(0) => return Err(invalid("samples must be at least 1 generation apart")),
        Sampling::Every(gap) if total / gap >= MAX_PLOT_SAMPLES.into() => {
            return Err(limits::passed(MAX_PLOT_SAMPLES, "samples for a plot"));
        }
        _ => {}
    }
    let (mut samples, mut extremes, mut done) = (Series::new(), Series::new(), BigUint::ZERO);
    loop {
        let population = universe.population();
        let gap = gap(sampling, &done, total).min(total - &done);
        if !matches!(sampling, Sampling::Every(_)) {
            extremes.extend(extremes_after(universe, &population, &gap)?);
        }
        samples.push([universe.generation(), population]);
        if done == *total {
            return Ok([samples, extremes]);
        }
        universe.advance_with(gap.clone(), |more| observer(&(&done + more)))?;
        done += gap;
    }
}

/// The generations from the sample at `done` to the next, in a run of `total`.
fn gap(sampling: Sampling, done: &BigUint, total: &BigUint) -> BigUint {
    let exponent = match sampling {
        Sampling::Every(gap) => return gap.into(),
        Sampling::Linear => total.bits().saturating_sub(u64::from(LINEAR_BITS)),
        Sampling::Logarithmic => {
            let per_doubling = ((1 << LINEAR_BITS) / total.bits().max(1)).max(1).ilog2();
            (done.bits()).saturating_sub(u64::from(per_doubling.min(LOGARITHMIC_BITS) + 1))
        }
    };
    BigUint::from(1_u8) << exponent
}

/// The least and the most of the next few generations. They are run on a copy at the origin, where
/// a single step is cheap, so a pattern too wide for that has none.
fn extremes_after(universe: &BigUniverse, population: &BigUint, gap: &BigUint) -> Result<Series> {
    let narrow = |number: &BigUint| u128::try_from(number).unwrap_or(u128::MAX);
    let affordable = MAX_BURST_WORK / narrow(population).max(1);
    let burst = (narrow(gap).saturating_sub(1)).min(MAX_BURST.min(affordable));
    let bounds = (burst > 0).then(|| universe.bounds()).flatten();
    let Some(bounds) = bounds.filter(|area| area.width.bits().max(area.height.bits()) < 62) else {
        return Ok(Series::new());
    };
    let mut copy = universe.window(&bounds)?;
    copy.set_generation(copy.generation() % 2);
    let [seen, _] = series::record(&mut copy, burst, Sampling::Every(1), &mut Meter::silent())?;
    let seen = (0_u32..)
        .zip(seen)
        .map(|(later, (_, cells))| (cells, later));
    let ends = seen.clone().min().into_iter().chain(seen.max());
    Ok((ends.map(|(cells, later)| [universe.generation() + later, cells.into()])).collect())
}

/// What takes the place of the numbers along one axis.
#[derive(Clone, Copy)]
enum StandIn {
    Same(Scale),
    /// The number without so many of its last decimal digits.
    Shortened(u32),
    /// Its decimal logarithm, in millionths.
    Logarithm,
}

impl StandIn {
    const MILLION: f64 = 1e6;

    fn new(scale: Scale, most: &BigUint) -> Self {
        /// So many digits fit, with room to round up.
        const DIGITS: u32 = 36;
        match (most.to_string().len() as u32, scale) {
            (..=DIGITS, _) => Self::Same(scale),
            (digits, Scale::Linear) => Self::Shortened(digits - DIGITS),
            (_, Scale::Logarithmic) => Self::Logarithm,
        }
    }

    fn scale(self) -> Scale {
        match self {
            Self::Same(scale) => scale,
            _ => Scale::Linear,
        }
    }

    fn of(self, number: &BigUint) -> Option<u128> {
        match self {
            Self::Same(_) => number.try_into().ok(),
            Self::Shortened(digits) => (number / BigUint::from(10_u8).pow(digits)).try_into().ok(),
            Self::Logarithm => {
                let dropped = number.bits().checked_sub(1)?.saturating_sub(63);
                let top = u64::try_from(number >> dropped).ok()? as f64;
                Some(((top.log10() + dropped as f64 * 2_f64.log10()) * Self::MILLION) as u128)
            }
        }
    }

    /// The label of a tick, unless the chart's own is right.
    fn label(self, tick: u128) -> Option<String> {
        match self {
            Self::Same(_) => None,
            Self::Shortened(_) if tick == 0 => Some("0".to_owned()),
            Self::Shortened(digits) => {
                let text = format!("{tick:e}");
                let (mantissa, _) = text.split_once('e')?;
                Some(format!("{mantissa}e{}", tick.ilog10() + digits))
            }
            Self::Logarithm => {
                let exponent = tick as f64 / Self::MILLION;
                let mantissa = (10_f64.powf(exponent.fract()) * 100.0).round() / 100.0;
                Some(format!("{mantissa}e{}", exponent.trunc()))
            }
        }
    }
}

/// A number in full if it fits under a chart, and otherwise its first digits.
fn abridged(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=80 => digits,
        length => format!("about {}.{}e{}", &digits[..1], &digits[1..6], length - 1),
    }
}
