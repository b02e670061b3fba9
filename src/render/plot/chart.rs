//! The layout of a plot, as shapes that either format can draw.

use super::Plot;
use super::axis::{Axis, Scale, grouped};
use crate::error::Printable;
use crate::render::theme::{Rgb, mix};

pub(super) const SIZE: (usize, usize) = (1200, 675);
/// The font is monospaced, and a character takes this much room.
pub(super) const CHAR_SIZE: (f64, f64) = (9.0, 20.0);
pub(super) const CURVE_WIDTH: f64 = 2.0;
/// The opacity of the fill beneath the curve.
pub(super) const FILL_OPACITY: f64 = 0.13;

const MARGIN: f64 = 32.0;
const GAP: f64 = 10.0;

/// x and y, in pixels.
pub(super) type Spot = (f64, f64);

pub(super) struct Chart {
    pub background: Rgb,
    pub rules: Vec<Rule>,
    /// The unbroken stretches of the curve, each from left to right.
    pub curves: Vec<Vec<Spot>>,
    pub curve_color: Rgb,
    /// The y of the bottom edge, to which the fill reaches.
    pub floor: f64,
    pub labels: Vec<Label>,
}

/// A rectangle one pixel thick.
pub(super) struct Rule {
    pub corner: (usize, usize),
    pub size: (usize, usize),
    pub color: Rgb,
}

pub(super) struct Label {
    pub text: String,
    /// The y of the text's middle, and the x of its anchor.
    pub at: Spot,
    pub anchor: Anchor,
    pub color: Rgb,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Chart {
    pub fn new(plot: &Plot) -> Self {
        let (x_axis, origin) = generation_axis(plot);
        let y_axis = population_axis(plot);
        let widest = y_axis.ticks.iter().map(|&tick| y_axis.label(tick).len());
        let left = MARGIN + widest.max().unwrap_or(0) as f64 * CHAR_SIZE.0 + GAP;
        let (right, bottom) = (SIZE.0 as f64 - 56.0, SIZE.1 as f64 - 84.0);
        let top = if plot.title.is_some() { 108.0 } else { 72.0 };
        let x_of = |number| Some(left + x_axis.position(number)? * (right - left));
        let y_of = |number| Some(bottom - y_axis.position(number)? * (bottom - top));

        let background = plot.theme.background();
        let ink = |strength| mix(background, plot.theme.ink(), strength);
        let mut labels = Vec::new();
        let mut label = |text, at, anchor, strength| {
            let color = ink(strength);
            labels.push(Label {
                text,
                at,
                anchor,
                color,
            });
        };
        let rule = |(x, y): Spot, (width, height): Spot, strength| Rule {
            corner: (x as usize, y as usize),
            size: (width as usize + 1, height as usize + 1),
            color: ink(strength),
        };
        let mut rules = Vec::new();
        for (tick, x) in x_axis.ticks.iter().filter_map(|&n| Some((n, x_of(n)?))) {
            rules.push(rule((x, top), (0.0, bottom - top), 0.1));
            label(x_axis.label(tick), (x, bottom + 22.0), Anchor::Middle, 0.7);
        }
        for (tick, y) in y_axis.ticks.iter().filter_map(|&n| Some((n, y_of(n)?))) {
            rules.push(rule((left, y), (right - left, 0.0), 0.1));
            label(y_axis.label(tick), (left - GAP, y), Anchor::End, 0.7);
        }
        rules.push(rule((left, top), (0.0, bottom - top), 0.4));
        rules.push(rule((left, bottom), (right - left, 0.0), 0.4));

        let mut x_name = axis_name("generation", plot.generation_scale);
        if origin != 0 {
            x_name = format!("generations after {}", grouped(origin));
        }
        let y_name = axis_name("population", plot.population_scale);
        let below = ((left + right) / 2.0, bottom + 54.0);
        label(x_name, below, Anchor::Middle, 0.85);
        label(y_name, (MARGIN, top - 32.0), Anchor::Start, 0.85);
        if let Some(title) = &plot.title {
            let at = (SIZE.0 as f64 / 2.0, 38.0);
            label(shortened(title), at, Anchor::Middle, 1.0);
        }

        let spots = (plot.drawn.iter())
            .map(|&(generation, population)| x_of(generation - origin).zip(y_of(population)));
        Self {
            background,
            rules,
            curves: curves(spots),
            curve_color: plot.theme.accent(),
            floor: bottom,
            labels,
        }
    }
}

/// The axis, and the generation that it counts from: 0 unless labels would all look alike.
pub(super) fn generation_axis(plot: &Plot) -> (Axis, u128) {
    let scale = plot.generation_scale;
    let (first, last) = range(plot.drawn.iter().map(|sample| sample.0), scale);
    let far = scale == Scale::Linear && first >= 1_000_000 && first / 100 > last - first;
    let origin = if far { first } else { 0 };
    (
        Axis::new(scale, first - origin, last - origin, false),
        origin,
    )
}

pub(super) fn population_axis(plot: &Plot) -> Axis {
    let scale = plot.population_scale;
    let (least, most) = range(plot.drawn.iter().map(|sample| sample.1), scale);
    let least = if scale == Scale::Linear { 0 } else { least };
    Axis::new(scale, least, most, true)
}

/// The least and the greatest of the numbers that have a place on the scale.
fn range(numbers: impl Iterator<Item = u128> + Clone, scale: Scale) -> (u128, u128) {
    let placed = numbers.filter(|&number| number != 0 || scale == Scale::Linear);
    placed.clone().min().zip(placed.max()).unwrap_or_default()
}

pub(super) fn axis_name(name: &str, scale: Scale) -> String {
    match scale {
        Scale::Linear => name.to_owned(),
        Scale::Logarithmic => format!("{name} (log scale)"),
    }
}

/// The title on one line that fits the plot.
fn shortened(title: &str) -> String {
    let room = ((SIZE.0 as f64 - 2.0 * MARGIN) / CHAR_SIZE.0) as usize;
    let title = Printable(title).to_string();
    if title.chars().count() <= room {
        return title;
    }
    title.chars().take(room - 3).chain(['.'; 3]).collect()
}

/// Breaks the curve where a sample has no place. Of the samples in one column of pixels it keeps
/// the first, the last and the extremes, which draw as all of them would.
fn curves(spots: impl Iterator<Item = Option<Spot>>) -> Vec<Vec<Spot>> {
    let mut stretches = vec![Vec::new()];
    for spot in spots {
        match (spot, stretches.last_mut()) {
            (Some(spot), Some(stretch)) => stretch.push(spot),
            (None, Some(stretch)) if stretch.is_empty() => {}
            _ => stretches.push(Vec::new()),
        }
    }
    stretches.retain(|stretch| !stretch.is_empty());
    let thinned = |stretch: Vec<Spot>| {
        let columns = stretch.chunk_by(|a, b| a.0.floor() == b.0.floor());
        columns.flat_map(outline).collect()
    };
    stretches.into_iter().map(thinned).collect()
}

fn outline(column: &[Spot]) -> impl Iterator<Item = Spot> {
    let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
    let all = 0..column.len();
    let mut kept = vec![0, column.len() - 1];
    kept.extend(all.clone().min_by(by_height));
    kept.extend(all.max_by(by_height));
    kept.sort_unstable();
    kept.dedup();
    kept.into_iter().map(|index| column[index])
}
