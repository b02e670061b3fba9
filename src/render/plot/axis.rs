//! The range, ticks and labels of an axis.

/// An axis has at most this many gaps between its ticks.
const MAX_GAPS: u128 = 8;

/// How numbers are spread along an axis of a [`Plot`](super::Plot).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// Equal distances are equal differences.
    #[default]
    Linear,
    /// Equal distances are equal ratios. Samples at 0 have no place, and leave a gap.
    Logarithmic,
}

pub(super) struct Axis {
    scale: Scale,
    /// The two ends: numbers, or their logarithms.
    low: f64,
    high: f64,
    pub ticks: Vec<u128>,
}

impl Axis {
    /// The axis from `min` to `max`, or just past them to round numbers if `rounded`.
    pub fn new(scale: Scale, min: u128, max: u128, rounded: bool) -> Self {
        match scale {
            Scale::Linear => Self::linear(min, max, rounded),
            Scale::Logarithmic => Self::logarithmic(min.max(1), max.max(1), rounded),
        }
    }

    fn linear(min: u128, max: u128, rounded: bool) -> Self {
        let span = (max - min).max(1);
        let step = round_numbers()
            .find(|&step| span.div_ceil(step) <= MAX_GAPS)
            .unwrap_or(span);
        let mut max = min.saturating_add(span);
        if rounded {
            max = max.checked_next_multiple_of(step).unwrap_or(max);
        }
        let ticks = (min.div_ceil(step)..=max / step).map(|count| count * step);
        Self {
            scale: Scale::Linear,
            low: min as f64,
            high: max as f64,
            ticks: ticks.collect(),
        }
    }

    fn logarithmic(min: u128, max: u128, rounded: bool) -> Self {
        let decades = (max as f64 / min as f64).log10();
        let step = (decades / MAX_GAPS as f64).ceil().max(1.0) as u32;
        let marks: Vec<u128> = if decades < 2.5 {
            round_numbers().collect()
        } else {
            (0..).map_while(|n| 10u128.checked_pow(n * step)).collect()
        };
        let below = marks.iter().rfind(|&&mark| mark <= min).map_or(min, |m| *m);
        let above = marks.iter().find(|&&mark| mark >= max && mark > below);
        let (low, high) = match above {
            Some(&above) if rounded || decades < 1.0 => (below, above),
            _ => (min.min(max / 2).max(1), max),
        };
        let shown = marks.into_iter().filter(|mark| (low..=high).contains(mark));
        Self {
            scale: Scale::Logarithmic,
            low: (low as f64).log10(),
            high: (high as f64).log10(),
            ticks: shown.collect(),
        }
    }

    /// How far along the axis a number lies, from 0 to 1.
    pub fn position(&self, number: u128) -> Option<f64> {
        let value = match self.scale {
            Scale::Linear => number as f64,
            Scale::Logarithmic if number == 0 => return None,
            Scale::Logarithmic => (number as f64).log10(),
        };
        Some((value - self.low) / (self.high - self.low))
    }

    /// A tick's label: `25,000`, or `2.5e12` on an axis that reaches ten million.
    pub fn label(&self, tick: u128) -> String {
        match self.ticks.last() {
            Some(10_000_000..) if tick >= 1000 => format!("{tick:e}"),
            _ => grouped(tick),
        }
    }
}

/// 1, 2, 5, 10, 20, 50...
fn round_numbers() -> impl Iterator<Item = u128> {
    (0..).map_while(|n: u32| {
        10u128
            .checked_pow(n / 3)?
            .checked_mul([1, 2, 5][n as usize % 3])
    })
}

/// The number with commas between its thousands.
pub(super) fn grouped(number: u128) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
