//! A pattern seen as periodic clusters, each on its own track.

use std::ops::RangeInclusive;

use super::catalogue::{Catalogue, scratch_universe, short_stepper};
use super::cells::{REACH, Sets, clusters, clusters_by, group, sorted_cells};
use super::track::Track;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::memory;
use crate::progress::Meter;
use crate::universe::Universe;

/// About the most that a survey takes for each live cell, in lists of cells and of clusters.
const BYTES_PER_CELL: usize = 128;

/// Periodic clusters grouped by velocity. Those of one velocity never come within reach of
/// each other, so the tracks foretell the pattern until two of different velocity meet.
pub(super) struct Scene {
    velocity_classes: Vec<Vec<Track>>,
}

impl Scene {
    /// Splits the pattern into clusters, if all repeat within `max_period`.
    ///
    /// Cells belong together if their paths touch in the next `history` generations. None is needed
    /// for most objects; a shuttle and its blocks need a whole period.
    pub fn survey(
        life: &Universe,
        history: u64,
        max_period: u64,
        catalogue: &mut Catalogue,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>> {
        memory::check_available((life.population() as usize).saturating_mul(BYTES_PER_CELL))?;
        let cells = sorted_cells(life);
        let clusters = match history {
            0 => clusters(&cells, REACH),
            _ => clusters_by(&cells, &envelope(life, history, meter)?, REACH, |cell| cell),
        };
        let mut velocity_classes: Vec<Vec<Track>> = Vec::new();
        for cells in clusters {
            let Some(track) = catalogue.track(&cells, max_period)? else {
                return Ok(None);
            };
            let velocity = track.motion().velocity();
            match velocity_classes
                .iter_mut()
                .find(|class| class[0].motion().velocity() == velocity)
            {
                Some(class) => class.push(track),
                None => velocity_classes.push(vec![track]),
            }
        }
        for class in &mut velocity_classes {
            if !merge_touching(class, max_period, catalogue)? {
                return Ok(None);
            }
        }
        Ok(Some(Self { velocity_classes }))
    }

    pub fn velocity_classes(&self) -> &[Vec<Track>] {
        &self.velocity_classes
    }

    pub fn objects(&self) -> impl Iterator<Item = Track> {
        self.velocity_classes
            .iter()
            .flatten()
            .flat_map(Track::objects)
    }

    /// The cells of every track at `time`, sorted. Where tracks overlap, a cell appears twice.
    pub fn cells_at(&self, time: i128) -> Result<Vec<Point>> {
        let mut cells = Vec::new();
        for track in self.velocity_classes.iter().flatten() {
            cells.extend(track.cells_at(time)?);
        }
        cells.sort_unstable();
        Ok(cells)
    }

    /// The spans of time, from `first` to `last` or for ever, in which two tracks may interact.
    pub fn encounters(
        &self,
        first: i128,
        last: Option<i128>,
    ) -> impl Iterator<Item = RangeInclusive<i128>> {
        let velocity_classes = &self.velocity_classes;
        let pairs = (0..velocity_classes.len()).flat_map(move |index| {
            let earlier = velocity_classes[..index].iter().flatten();
            earlier.flat_map(move |a| velocity_classes[index].iter().map(move |b| (a, b)))
        });
        pairs.filter_map(move |(a, b)| a.encounter(b, first, last))
    }
}

/// Every cell that is alive now or in the next `generations`, sorted.
fn envelope(life: &Universe, generations: u64, meter: &mut Meter<'_>) -> Result<Vec<Point>> {
    let mut life = short_stepper(life)?;
    let mut visited = scratch_universe(life.rule())?;
    visited.set_memory_budget(usize::MAX);
    for generation in 0..=generations {
        life.advance_aside(generation.min(1).into(), meter)?;
        visited.add_patches(Rect::PLANE, &|visit| {
            life.for_each_patch(Rect::PLANE, visit)
        })?;
    }
    memory::check_available((visited.population() as usize).saturating_mul(BYTES_PER_CELL))?;
    Ok(sorted_cells(&visited))
}

/// Makes one cluster of any that touch in a later phase, and tells whether all still repeat.
fn merge_touching(
    class: &mut Vec<Track>,
    max_period: u64,
    catalogue: &mut Catalogue,
) -> Result<bool> {
    let velocity = class[0].motion().velocity();
    while let Some(labels) = label_touching(class) {
        for mut tracks in group(std::mem::take(class), labels) {
            if tracks.len() == 1 {
                class.append(&mut tracks);
                continue;
            }
            let cells = Scene {
                velocity_classes: vec![tracks],
            }
            .cells_at(0)?;
            match catalogue.track(&cells, max_period)? {
                Some(whole) if whole.motion().velocity() == velocity => class.push(whole),
                _ => return Ok(false),
            }
        }
    }
    Ok(true)
}

/// Gives one number to the tracks that touch, if any do.
fn label_touching(class: &[Track]) -> Option<Vec<usize>> {
    // The sweep runs askew, so that a long row, column or diagonal of objects is not one crowd.
    let along = |cell: Point| 5 * i128::from(cell.x) + 8 * i128::from(cell.y);
    let reach = along(Point::new(REACH, REACH));
    let mut spans: Vec<([i128; 2], usize)> = class
        .iter()
        .map(|track| track.hull().map(along))
        .zip(0..)
        .collect();
    spans.sort_unstable_by_key(|span| span.0[0]);
    let mut sets = Sets::new(class.len());
    let mut any = false;
    for (rank, &([_, end], a)) in spans.iter().enumerate() {
        for &(_, b) in spans[rank + 1..]
            .iter()
            .take_while(|span| span.0[0] <= end + reach)
        {
            any |= class[a].may_touch(&class[b]) && sets.join(a, b);
        }
    }
    any.then(|| sets.labels())
}
