//! What the streams of a proved engine are made of.
//!
//! A section of each stream is cut out and run for a while. Its cells are grouped by their paths, as
//! seen by someone who travels with the stream. The groups far from the cuts are whole objects.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::proof::{Steady, Stream, radius};
use crate::analysis::cells::{REACH, group, label_clusters, listed, minus, plus};
use crate::analysis::driver::Driver;
use crate::analysis::objects::{Scene, ShapeCache, envelope};
use crate::analysis::scratch::scratch_with;
use crate::error::Result;
use crate::plane::geometry::Point;
use crate::plane::motion::Motion;
use crate::universe::Universe;

/// The histories that are tried, as far as the period and the room between the cuts allow.
const HISTORIES: [u64; 3] = [16, 128, 2048];

/// Objects that almost touch may lean on each other, so so many widths of the band are tried.
const MAX_WIDENINGS: u64 = 8;

/// How many objects there are of each apgcode and displacement.
pub(crate) type Products = BTreeMap<(String, (i64, i64)), u64>;

#[derive(Default)]
pub(super) struct Output {
    /// The objects that cross the counting radius in one period of the proof.
    pub counts: Products,
    pub has_wick: bool,
    /// Cells that the engine and its newest output can do without, relative to the engine.
    debris: Vec<Point>,
}

impl Output {
    /// `None` unless every stream that the engine feeds is a wick or consists of objects.
    pub fn of(
        steady: &Steady,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Self>> {
        let mut output = Self::default();
        for stream in &steady.streams {
            if !stream.is_fed {
                output.debris.extend(&stream.cells);
            } else if !output.add_stream(stream, steady, shapes, driver)? {
                return Ok(None);
            }
        }
        Ok((output.has_wick || !output.counts.is_empty()).then_some(output))
    }

    fn add_stream(
        &mut self,
        stream: &Stream,
        steady: &Steady,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<bool> {
        // A trail that burns away at its far end seems to drift as that end does, yet lies still.
        let mut drifts = vec![stream.drift, minus(Point::default(), steady.motion.shift)];
        drifts.retain(|&drift| drift != Point::default());
        drifts.dedup();
        let longest = steady.motion.period.min(steady.horizon / 2);
        let mut histories = HISTORIES.map(|history| history.min(longest)).to_vec();
        histories.dedup();
        let mut is_one_piece = true;
        for history in histories {
            for &drift in &drifts {
                let Some(section) = Section::run(stream, steady, drift, history, shapes, driver)?
                else {
                    return Ok(false);
                };
                let is_counted = match section.select(&section.near, 0) {
                    Some(is_selected) => {
                        is_one_piece = false;
                        section.count(&section.near, &is_selected, self, shapes, driver)?
                    }
                    None => section.count_touching(self, shapes, driver)?,
                };
                if is_counted {
                    return Ok(true);
                }
            }
        }
        // Seen from where it began, any trail is a stream that moves away all in one.
        self.has_wick = is_one_piece && !steady.motion.is_stationary();
        Ok(self.has_wick)
    }

    pub fn without_debris(&self, life: &Universe, steady: &Steady) -> Result<Universe> {
        let debris = self.debris.iter().map(|&cell| plus(cell, steady.centre));
        life - scratch_with(life.rule(), debris)?
    }
}

/// The part of a stream around the counting radius, after its history.
struct Section<'a> {
    stream: &'a Stream,
    steady: &'a Steady,
    drift: Point,
    /// The stream's motion on the plane.
    motion: Motion,
    history: u64,
    cells: Vec<Point>,
    /// The paths, sorted, where they lay at the start.
    paths: Vec<Point>,
    /// The group of each of those, by hops within reach.
    near: Vec<usize>,
}

impl<'a> Section<'a> {
    /// `None` if the cuts make it explode.
    fn run(
        stream: &'a Stream,
        steady: &'a Steady,
        drift: Point,
        history: u64,
        shapes: &ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Self>> {
        let cuts = Self::cuts(steady);
        let cells = stream
            .cells
            .iter()
            .copied()
            .filter(|&cell| cuts.contains(&radius(cell)));
        let life = scratch_with(shapes.rule(), cells)?;
        let motion = Motion {
            shift: plus(drift, steady.motion.shift),
            period: steady.motion.period,
        };
        let Some((last, paths)) = envelope(&life, history, motion, driver)? else {
            return Ok(None);
        };
        let paths = listed(&paths, driver.meter)?;
        Ok(Some(Self {
            stream,
            steady,
            drift,
            motion,
            history,
            cells: listed(&last, driver.meter)?,
            near: label_clusters(&paths, REACH, driver.meter)?,
            paths,
        }))
    }

    fn cuts(steady: &Steady) -> RangeInclusive<u64> {
        steady.core..=steady.counting_radius() + 3 * steady.horizon / 2
    }

    /// The label of the path on which a cell of the start lies.
    fn label(&self, labels: &[usize], cell: Point) -> Option<usize> {
        Some(labels[self.paths.binary_search(&cell).ok()?])
    }

    /// Where a cell that is alive after the history would have been at the start.
    fn rewound(&self, cell: Point) -> Point {
        minus(cell, self.motion.shift_after(self.history))
    }

    /// For each label, whether its group comes near the counting radius. `None` if one of those also
    /// comes so near a cut that it may have been harmed.
    fn select(&self, labels: &[usize], margin: u64) -> Option<Vec<bool>> {
        let (counting, cuts) = (self.steady.counting_radius(), Self::cuts(self.steady));
        let band = counting.saturating_sub(radius(self.drift) + margin)..=counting + margin;
        let safe = cuts.start() + self.history..=cuts.end() - self.history;
        let mut is_selected = vec![false; labels.len()];
        let groups = || self.paths.iter().map(|&cell| radius(cell)).zip(labels);
        groups().for_each(|(radius, &label)| is_selected[label] |= band.contains(&radius));
        let is_safe =
            groups().all(|(radius, &label)| !is_selected[label] || safe.contains(&radius));
        is_safe.then_some(is_selected)
    }

    /// As [`count`](Self::count), where the groups within reach run into a cut.
    fn count_touching(
        &self,
        output: &mut Output,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<bool> {
        let touching = label_clusters(&self.paths, 1, driver.meter)?;
        for is_selected in (0..MAX_WIDENINGS).map_while(|step| self.select(&touching, 2 * step)) {
            if self.count(&touching, &is_selected, output, shapes, driver)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds the selected groups to `output`, if they are objects that move as the stream does.
    fn count(
        &self,
        labels: &[usize],
        is_selected: &[bool],
        output: &mut Output,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<bool> {
        let is_kept = |cell: Point| {
            self.label(labels, cell)
                .is_some_and(|label| is_selected[label])
        };
        let cells = (self.cells.iter().copied()).filter(|&cell| is_kept(self.rewound(cell)));
        let groups = cells
            .clone()
            .filter_map(|cell| self.label(&self.near, self.rewound(cell)));
        let scene = Scene::of_clusters(
            group(cells, groups),
            self.history.into(),
            self.motion.period,
            shapes,
            driver,
        )?;
        let is_in_step = |scene: &Scene| matches!(scene.velocity_classes(), [only] if only[0].motion().velocity() == self.motion.velocity());
        let Some(scene) = scene.filter(is_in_step) else {
            return Ok(false);
        };
        let is_out = |cell: Point| radius(cell) > self.steady.counting_radius();
        for object in scene.objects() {
            let first = self.rewound(object.origin);
            if !is_out(first) && is_out(plus(first, self.drift)) {
                let apgcode = shapes.apgcode(&object.shape, driver.meter)?;
                let product = (apgcode.to_owned(), object.motion().shift.into());
                *output.counts.entry(product).or_default() += 1;
            }
        }
        if self.drift == self.stream.drift {
            let cells = self.stream.cells.iter();
            output
                .debris
                .extend(cells.filter(|&&cell| is_out(cell) && !is_kept(cell)));
        }
        Ok(true)
    }
}
