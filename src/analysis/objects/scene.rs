//! A pattern seen as periodic clusters, each on its own track.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::encounters::{self, Times, Visit};
use super::shape_cache::ShapeCache;
use super::track::Track;
use crate::analysis::cells::{REACH, Sets, clusters, clusters_by, group, listed, plus};
use crate::analysis::driver::{Driver, swelling_limit};
use crate::analysis::scratch::{scratch_universe, short_stepper};
use crate::error::Result;
use crate::plane::geometry::{Point, Rect};
use crate::plane::motion::Motion;
use crate::plane::patch::Patch;
use crate::universe::Universe;
use crate::work::progress::Meter;

/// The histories with which a survey is tried in turn, when it is the last resort. Whoever does so
/// cuts them down to the longest period that matters.
pub(crate) const HISTORIES: [u64; 4] = [0, 64, 512, u64::MAX];

/// The longest period that a survey without history looks for.
pub(crate) const SHORT_PERIOD: u64 = 32;

/// A history is cut short at this many cells times generations, so that a large pattern cannot stall.
const MAX_HISTORY_WORK: u64 = 1 << 26;

pub(crate) fn affordable_history(life: &Universe) -> u64 {
    MAX_HISTORY_WORK / (life.population() as u64).max(1)
}

/// Periodic clusters grouped by velocity. Those of one velocity never come within reach of
/// each other, so the tracks foretell the pattern until two of different velocity meet.
pub(crate) struct Scene {
    velocity_classes: Vec<Vec<Track>>,
    /// The generation that is time 0 of the tracks.
    pub generation: u128,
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
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Self>> {
        let clusters = match history {
            0 => clusters(&listed(life, driver.meter)?, REACH, driver.meter)?,
            _ => {
                let Some((last, envelope)) = envelope(life, history, Motion::STILL, driver)? else {
                    return Ok(None);
                };
                let places = listed(&envelope, driver.meter)?;
                clusters_by(
                    &listed(&last, driver.meter)?,
                    &places,
                    REACH,
                    |cell| cell,
                    driver.meter,
                )?
            }
        };
        let generation = life.generation() + u128::from(history);
        Self::of_clusters(clusters, generation, max_period, shapes, driver)
    }

    /// The scene of sorted clusters that are out of each other's reach, if all repeat.
    pub fn of_clusters(
        clusters: Vec<Vec<Point>>,
        generation: u128,
        max_period: u64,
        shapes: &mut ShapeCache,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Self>> {
        let mut velocity_classes: Vec<Vec<Track>> = Vec::new();
        for cells in clusters {
            let Some(track) = shapes.track(&cells, max_period, driver)? else {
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
            if !merge_touching(class, max_period, shapes, driver)? {
                return Ok(None);
            }
        }
        Ok(Some(Self {
            velocity_classes,
            generation,
        }))
    }

    pub fn velocity_classes(&self) -> &[Vec<Track>] {
        &self.velocity_classes
    }

    pub fn shift(&mut self, by: Point) {
        let tracks = self.velocity_classes.iter_mut().flatten();
        tracks.for_each(|track| track.origin = plus(track.origin, by));
    }

    pub fn objects(&self) -> impl Iterator<Item = Track> {
        self.velocity_classes
            .iter()
            .flatten()
            .flat_map(Track::objects)
    }

    /// The longest period of a cluster, or 0 if there is none.
    pub fn longest_period(&self) -> u64 {
        let tracks = self.velocity_classes.iter().flatten();
        tracks.map(|track| track.motion().period).max().unwrap_or(0)
    }

    pub fn time_of(&self, generation: u128) -> i128 {
        generation as i128 - self.generation as i128
    }

    /// Whether `life` has the cells that the tracks have at its generation.
    pub fn matches(&self, life: &Universe, meter: &mut Meter<'_>) -> Result<bool> {
        let tracks = self.velocity_classes.iter().flatten();
        Ok(match cells_at(tracks, self.time_of(life.generation())) {
            Ok(cells) if life.population() == cells.len() as u128 => {
                meter.report()?;
                listed(life, meter)? == cells
            }
            _ => false,
        })
    }

    /// As [`matches`](Self::matches), but quicker, and perhaps wrongly true where tracks overlap.
    pub fn may_match(&self, life: &Universe) -> bool {
        let time = self.time_of(life.generation());
        let phases = || (self.velocity_classes.iter().flatten()).map(|track| track.cells_at(time));
        let population: usize = phases().flatten().map(|cells| cells.len()).sum();
        life.population() == population as u128
            && phases().all(|cells| cells.is_ok_and(|mut cells| cells.all(|at| life.contains(at))))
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

/// The cells of the tracks at `time`, sorted. Where tracks overlap, a cell appears twice.
fn cells_at<'a>(tracks: impl IntoIterator<Item = &'a Track>, time: i128) -> Result<Vec<Point>> {
    let mut cells = Vec::new();
    for track in tracks {
        cells.extend(track.cells_at(time)?);
    }
    cells.sort_unstable();
    Ok(cells)
}

/// The pattern after so many generations, and every cell that was alive on the way, as seen by
/// someone who moves with `frame`. `None` if it grows as nothing periodic does.
pub(crate) fn envelope(
    life: &Universe,
    generations: u64,
    frame: Motion,
    driver: &mut Driver<'_, '_>,
) -> Result<Option<(Universe, Universe)>> {
    let most = swelling_limit(life.population());
    let mut life = short_stepper(life)?;
    let mut visited = scratch_universe(life.rule())?;
    visited.set_memory_budget(usize::MAX);
    for generation in 0..=generations {
        if driver
            .advance(&mut life, generation.min(1).into(), most)?
            .is_none()
        {
            return Ok(None);
        }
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
    Ok(Some((life, visited)))
}

/// Makes one cluster of any that touch in a later phase, and tells whether all still repeat.
fn merge_touching(
    class: &mut Vec<Track>,
    max_period: u64,
    shapes: &mut ShapeCache,
    driver: &mut Driver<'_, '_>,
) -> Result<bool> {
    let velocity = class[0].motion().velocity();
    while let Some(labels) = label_touching(class, driver.meter)? {
        for mut tracks in group(std::mem::take(class), labels) {
            if tracks.len() == 1 {
                class.append(&mut tracks);
                continue;
            }
            match shapes.track(&cells_at(&tracks, 0)?, max_period, driver)? {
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
            any |= class[a].may_touch(&class[b], meter)? && sets.join(a, b);
        }
    }
    Ok(any.then(|| sets.labels()))
}
