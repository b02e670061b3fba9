//! A pattern seen as periodic clusters, each on its own track.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::catalogue::{Catalogue, scratch_universe, short_stepper};
use super::cells::{REACH, Sets, clusters, clusters_by, group, listed};
use super::encounters::{self, Times, Visit};
use super::track::Track;
use crate::costs;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::motion::Motion;
use crate::patch::Patch;
use crate::progress::Meter;
use crate::universe::Universe;

/// Periodic clusters grouped by velocity. Those of one velocity never come within reach of
/// each other, so the tracks foretell the pattern until two of different velocity meet.
pub(super) struct Scene {
    velocity_classes: Vec<Vec<Track>>,
    /// The generations from the pattern that was surveyed to time 0 of the tracks.
    pub history: u64,
}

impl Scene {
    /// Splits the pattern into clusters, if all repeat within `max_period`.
    ///
    /// The pattern first runs for `history` generations, and cells belong together if their paths
    /// have touched. None is needed for most objects; a shuttle and its blocks need a whole period.
    /// The paths must be past ones, as only those tie a dying spark to the ship that left it.
    pub fn survey(
        life: &Universe,
        history: u64,
        max_period: u64,
        catalogue: &mut Catalogue,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>> {
        let clusters = match history {
            0 => clusters(&listed(life, meter)?, REACH, meter)?,
            _ => {
                let (last, envelope) = envelope(life, history, Motion::STILL, meter)?;
                let places = listed(&envelope, meter)?;
                clusters_by(&listed(&last, meter)?, &places, REACH, |cell| cell, meter)?
            }
        };
        let scene = Self::of_clusters(clusters, max_period, catalogue, meter)?;
        Ok(scene.map(|scene| Self { history, ..scene }))
    }

    /// The scene of sorted clusters that are out of each other's reach, if all repeat.
    pub fn of_clusters(
        clusters: Vec<Vec<Point>>,
        max_period: u64,
        catalogue: &mut Catalogue,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>> {
        let mut velocity_classes: Vec<Vec<Track>> = Vec::new();
        for cells in clusters {
            let Some(track) = catalogue.track(&cells, max_period, meter)? else {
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
            if !merge_touching(class, max_period, catalogue, meter)? {
                return Ok(None);
            }
        }
        Ok(Some(Self {
            velocity_classes,
            history: 0,
        }))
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

    /// Whether `life` has the cells that the tracks have at `time`.
    pub fn matches(&self, life: &Universe, time: i128, meter: &mut Meter<'_>) -> Result<bool> {
        Ok(match self.cells_at(time) {
            Ok(cells) if life.population() == cells.len() as u128 => {
                meter.report()?;
                listed(life, meter)? == cells
            }
            _ => false,
        })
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

    /// The first time from 0 on at which two tracks may interact.
    pub fn next_encounter(&self, meter: &mut Meter<'_>) -> Result<Option<i128>> {
        let mut times = Times {
            first: 0,
            last: None,
        };
        let narrow: &mut Visit<'_> = &mut |span, times| times.last = Some(span.start() - 1);
        self.visit_encounters(&mut times, narrow, meter)?;
        Ok(times.last.map(|last| last + 1))
    }

    /// The spans of time from `first` until 0 in which two tracks may have interacted, earliest first.
    pub fn past_encounters(
        &self,
        first: i128,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<RangeInclusive<i128>>> {
        let (mut times, mut spans) = (
            Times {
                first,
                last: Some(-1),
            },
            BTreeMap::new(),
        );
        let keep: &mut Visit<'_> = &mut |span, _| {
            let end = spans.entry(*span.start()).or_insert(*span.end());
            *end = *span.end().max(end);
        };
        self.visit_encounters(&mut times, keep, meter)?;
        Ok(spans.into_iter().map(|(start, end)| start..=end).collect())
    }

    fn visit_encounters(
        &self,
        times: &mut Times,
        visit: &mut Visit<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        for (index, class) in self.velocity_classes.iter().enumerate() {
            for earlier in &self.velocity_classes[..index] {
                encounters::between(class, earlier, times, visit, meter)?;
            }
        }
        Ok(())
    }
}

/// The pattern after so many generations, and every cell that was alive on the way, as seen by
/// someone who moves with `frame`.
pub(super) fn envelope(
    life: &Universe,
    generations: u64,
    frame: Motion,
    meter: &mut Meter<'_>,
) -> Result<(Universe, Universe)> {
    let mut life = short_stepper(life)?;
    let mut visited = scratch_universe(life.rule())?;
    visited.set_memory_budget(usize::MAX);
    for generation in 0..=generations {
        life.advance_aside(generation.min(1).into(), meter)?;
        let moved = frame.shift_after(generation);
        visited.add_patches(Rect::PLANE, &|visit| {
            life.for_each_patch(Rect::PLANE, |patch| {
                visit(Patch {
                    x: patch.x - moved.x,
                    y: patch.y - moved.y,
                    ..patch
                })
            })
        })?;
    }
    Ok((life, visited))
}

/// Makes one cluster of any that touch in a later phase, and tells whether all still repeat.
fn merge_touching(
    class: &mut Vec<Track>,
    max_period: u64,
    catalogue: &mut Catalogue,
    meter: &mut Meter<'_>,
) -> Result<bool> {
    let velocity = class[0].motion().velocity();
    while let Some(labels) = label_touching(class, meter)? {
        for mut tracks in group(std::mem::take(class), labels) {
            if tracks.len() == 1 {
                class.append(&mut tracks);
                continue;
            }
            let cells = Scene {
                velocity_classes: vec![tracks],
                history: 0,
            }
            .cells_at(0)?;
            match catalogue.track(&cells, max_period, meter)? {
                Some(whole) if whole.motion().velocity() == velocity => class.push(whole),
                _ => return Ok(false),
            }
        }
    }
    Ok(true)
}

/// Gives one number to the tracks that touch, if any do.
fn label_touching(class: &[Track], meter: &mut Meter<'_>) -> Result<Option<Vec<usize>>> {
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
            meter.charge(costs::CLUSTER)?;
            any |= class[a].may_touch(&class[b]) && sets.join(a, b);
        }
    }
    Ok(any.then(|| sets.labels()))
}
