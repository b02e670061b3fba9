//! The ships that have been seen under the present rule, and where one is at any time.
//!
//! A velocity in lowest terms is a shift in so many generations. Its *frame* jumps by that shift each
//! time those have passed on the fleet's clock. In that frame a ship never leaves one box, its *hull*.

use std::hash::Hasher;

use super::ZONE_SIDE;
use super::species::Species;
use crate::engine::window::{Cluster, REACH, ROUND, Window};
use crate::kernel::Kernel;
use crate::memory::hash::{Folded, Map};
use crate::plane::geometry::{Point, Rect};
use crate::plane::motion::{Motion, lcm};
use crate::plane::patch::Patch;
use crate::work::progress::Work;

/// A lift searches the ships of every other velocity, so their number is bounded.
const MOST_VELOCITIES: usize = 24;
const MOST_KINDS: usize = 1024;
const REMEMBERED_SHAPES: usize = 2048;

/// How far a cell can make itself felt by the last generation of a round.
const LIGHT_CONE: u32 = ROUND - 1 + REACH;

/// The kind of a marked zone, and its velocity, which is nought.
pub(super) const ZONE: u32 = 0;
pub(super) const AT_REST: usize = 0;

/// A ship at all times, or a zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ship {
    pub(super) kind: u32,
    /// The top-left cell of its hull, in the frame of its velocity.
    pub(super) corner: [i128; 2],
}

/// A species in a given phase at time 0. All ships of one kind look alike at any time.
#[derive(Clone)]
pub(super) struct Kind {
    pub velocity: usize,
    /// The width and height of the hull.
    pub size: [u64; 2],
    species: usize,
    /// For each time within the period: the phase, and its place in the hull.
    frames: Vec<(usize, Point)>,
}

impl Kind {
    pub fn period(&self) -> usize {
        self.frames.len()
    }
}

#[derive(Clone, Default)]
pub(crate) struct SpeciesTable {
    /// Each with its first kind, which is in phase 0 at time 0. The others follow.
    species: Vec<(Species, u32)>,
    pub(super) kinds: Vec<Kind>,
    pub(super) velocities: Vec<Motion>,
    /// The species and the phase that have a hash.
    phases: Map<u64, (usize, usize)>,
    /// Hashes of other shapes. Bit 0 tells whether the shape has been run.
    other_shapes: Vec<u32>,
}

/// A time's whole periods, and the rest.
#[inline]
pub(super) fn divided(time: u128, period: u64) -> (u128, u64) {
    match u64::try_from(time) {
        // The commonest ships have such periods, and older processors divide slowly.
        Ok(time) if period.is_power_of_two() => (
            (time >> period.trailing_zeros()).into(),
            time & (period - 1),
        ),
        Ok(time) => ((time / period).into(), time % period),
        Err(_) => (
            time / u128::from(period),
            (time % u128::from(period)) as u64,
        ),
    }
}

/// Where the frame of a velocity stands.
#[inline]
pub(super) fn drift(motion: Motion, time: u128) -> [i128; 2] {
    let jumps = divided(time, motion.period).0 as i128;
    motion.shift.wide().map(|shift| shift * jumps)
}

/// The most that a frame moves in so many generations.
fn travel(motion: Motion, generations: u32) -> [i64; 2] {
    let jumps = divided(
        (u64::from(generations) + motion.period - 1).into(),
        motion.period,
    )
    .0 as i64;
    [motion.shift.x * jumps, motion.shift.y * jumps]
}

/// The surroundings of a ship are no further than this from its hull.
pub(super) fn margin(motion: Motion) -> u64 {
    let [x, y] = travel(motion, ROUND - 1).map(i64::unsigned_abs);
    u64::from(LIGHT_CONE) + x.max(y)
}

fn hash(rows: impl Iterator<Item = u64>) -> u64 {
    let mut hasher = Folded::default();
    rows.for_each(|row| hasher.write_u32(row as u32));
    hasher.finish()
}

impl SpeciesTable {
    pub(super) fn kind(&self, ship: Ship) -> &Kind {
        &self.kinds[ship.kind as usize]
    }

    pub fn motion(&self, ship: Ship) -> Motion {
        self.velocities[self.kind(ship).velocity]
    }

    #[inline]
    pub fn hull(&self, ship: Ship, time: u128) -> Rect {
        let ([width, height], drift) = (self.kind(ship).size, drift(self.motion(ship), time));
        let [x, y] = [0, 1].map(|axis| (ship.corner[axis] + drift[axis]) as i64);
        Rect::new(x, y, width, height)
    }

    /// The rows of the ships of a kind, and their box within the hull.
    pub fn shape(&self, kind: u32, time: u128) -> (&[u64], Rect) {
        let kind = &self.kinds[kind as usize];
        let (phase, Point { x, y }) =
            kind.frames[divided(time, kind.frames.len() as u64).1 as usize];
        let phase = &self.species[kind.species].0.phases[phase];
        let bounds = Rect::new(x, y, phase.bounds.width(), phase.bounds.height());
        (&phase.rows, bounds)
    }

    /// The cells of a ship, and their box.
    pub fn cells(&self, ship: Ship, time: u128) -> (Patch<'_>, Rect) {
        let (hull, (rows, inner)) = (self.hull(ship, time), self.shape(ship.kind, time));
        let (outer, corner) = (hull.top_left(), inner.top_left());
        let (x, y) = (outer.x + corner.x, outer.y + corner.y);
        let bounds = Rect::new(x, y, inner.width(), inner.height());
        (Patch { x, y, rows }, bounds)
    }

    /// The box that a ship's hull sweeps in the `generations` that start at `time`.
    #[inline]
    fn path(&self, ship: Ship, time: u128, generations: u32) -> Rect {
        let (hull, [dx, dy]) = (
            self.hull(ship, time),
            travel(self.motion(ship), generations - 1),
        );
        let Point { x, y } = hull.top_left();
        let (width, height) = (
            hull.width() + dx.unsigned_abs(),
            hull.height() + dy.unsigned_abs(),
        );
        Rect::new(x + dx.min(0), y + dy.min(0), width, height)
    }

    /// The cells that could touch a ship in any round of the `generations` that start at `time`, if
    /// they stayed as they are until that round began.
    #[inline]
    pub fn surroundings(&self, ship: Ship, time: u128, generations: u32) -> Rect {
        self.path(ship, time, generations)
            .expanded(LIGHT_CONE.into())
    }

    /// Whether all that `window` has in `area` is whole ships that stay apart, from each other and
    /// from `ship`, in the round that starts at `time`.
    pub fn is_clear(&self, ship: Ship, time: u128, area: Rect, window: &mut Window) -> bool {
        const MOST_IN_COMPANY: usize = 12;
        let (mut company, mut count) = ([ship; MOST_IN_COMPANY], 1);
        while let Some(cell) = window.first_in(area) {
            let cluster = window.cluster(cell);
            let is_harmless = |&other: &Ship| {
                let is_apart = |&known: &Ship| self.stay_apart(known, other, time, ROUND);
                count < MOST_IN_COMPANY && company[..count].iter().all(is_apart)
            };
            let Some(other) = self.recognise(window, cluster, time).filter(is_harmless) else {
                return false;
            };
            company[count] = other;
            count += 1;
            window.erase(cluster);
        }
        true
    }

    /// Whether two ships of one velocity are always apart.
    pub fn always_apart(&self, a: Ship, b: Ship, time: u128) -> bool {
        let [first, second] = [a, b].map(|ship| self.kind(ship).frames.len() as u64);
        lcm(first, second).is_some_and(|period| self.stay_apart(a, b, time, period as u32))
    }

    /// Whether two ships are apart in each of the `generations` that start at `time`.
    pub fn stay_apart(&self, a: Ship, b: Ship, time: u128, generations: u32) -> bool {
        let [first, second] =
            [a, b].map(
                |ship| match self.kind(a).velocity == self.kind(b).velocity {
                    true => self.hull(ship, time),
                    false => self.path(ship, time, generations),
                },
            );
        first.expanded(REACH.into()).intersection(second).is_none()
            || (time..time + u128::from(generations))
                .all(|time| are_apart(self.cells(a, time).0, self.cells(b, time).0))
    }

    /// The ship that a cluster is, if its species is known.
    pub fn recognise(&self, window: &Window, cluster: Cluster, time: u128) -> Option<Ship> {
        let rows = window.rows_of(cluster);
        let &(species, phase) = self.phases.get(&hash(rows.clone()))?;
        let (Species { phases, .. }, first_kind) = &self.species[species];
        if !rows.eq(phases[phase].rows.iter().copied()) {
            return None;
        }
        let age = divided(time, phases.len() as u64).1 as usize;
        let kind = first_kind + ((phase + phases.len() - age) % phases.len()) as u32;
        let Kind {
            velocity, frames, ..
        } = &self.kinds[kind as usize];
        let (at, inner) = (
            window.bounds_of(cluster).top_left().wide(),
            frames[age].1.wide(),
        );
        let drift = drift(self.velocities[*velocity], time);
        let corner = [0, 1].map(|axis| at[axis] - inner[axis] - drift[axis]);
        Some(Ship { kind, corner })
    }

    /// Runs a cluster that is not known, and tells whether it has turned out to be a ship. Chaos makes
    /// endless shapes that never come again, so one is run only when it is seen a second time.
    pub fn learn(
        &mut self,
        window: &Window,
        cluster: Cluster,
        kernel: &Kernel,
        work: &mut Work,
    ) -> bool {
        let hash = hash(window.rows_of(cluster));
        self.other_shapes.resize(REMEMBERED_SHAPES, 0);
        let (slot, tag) = (hash as usize % REMEMBERED_SHAPES, (hash >> 32) as u32 & !1);
        let remembered = &mut self.other_shapes[slot];
        if *remembered != tag {
            *remembered = if *remembered == tag | 1 { tag | 1 } else { tag };
            return false;
        }
        *remembered |= 1;
        Species::discover(window.rows_of(cluster).collect(), kernel, work)
            .is_some_and(|species| self.add(species))
    }

    fn add(&mut self, species: Species) -> bool {
        if self.kinds.is_empty() {
            let (shift, period) = (Point::default(), 1);
            self.velocities.push(Motion { shift, period });
            self.kinds.push(Kind {
                velocity: AT_REST,
                size: [ZONE_SIDE as u64; 2],
                species: 0,
                frames: Vec::new(),
            });
        }
        let (shift, period) = (species.shift, species.phases.len());
        let (x, y, lowest) = Motion {
            shift,
            period: period as u64,
        }
        .velocity();
        let motion = Motion {
            shift: Point::new(x, y),
            period: lowest,
        };
        let known = self.velocities.iter().position(|&known| known == motion);
        let velocity = known.unwrap_or(self.velocities.len());
        let kinds: Vec<Kind> = (0..period)
            .map(|first| kind_of(&species, first, motion, velocity, self.species.len()))
            .collect();
        // A look at a ship's surroundings reads one window.
        let fits = |kind: &Kind| kind.size[0].max(kind.size[1]) + 2 * margin(motion) <= 64;
        if velocity > MOST_VELOCITIES || self.kinds.len() > MOST_KINDS || !kinds.iter().all(fits) {
            return false;
        }
        self.velocities.extend(known.is_none().then_some(motion));
        for (number, phase) in species.phases.iter().enumerate() {
            let hash = hash(phase.rows.iter().copied());
            self.phases.insert(hash, (self.species.len(), number));
        }
        self.species.push((species, self.kinds.len() as u32));
        self.kinds.extend(kinds);
        true
    }
}

/// The kind of a species that is in phase `first` at time 0.
fn kind_of(
    species: &Species,
    first: usize,
    motion: Motion,
    velocity: usize,
    number: usize,
) -> Kind {
    let period = species.phases.len();
    let in_frame = |time: usize| {
        let (laps, phase) = (((first + time) / period) as i64, (first + time) % period);
        let (bounds, drift) = (species.phases[phase].bounds, drift(motion, time as u128));
        let x = bounds.top_left().x + laps * species.shift.x - drift[0] as i64;
        let y = bounds.top_left().y + laps * species.shift.y - drift[1] as i64;
        (phase, Rect::new(x, y, bounds.width(), bounds.height()))
    };
    let boxes = (0..period).map(in_frame);
    let hull = (boxes.clone()).fold(Rect::default(), |hull, (_, bounds)| hull.union(bounds));
    let within = |at: Point| Point::new(at.x - hull.top_left().x, at.y - hull.top_left().y);
    Kind {
        velocity,
        size: [hull.width(), hull.height()],
        species: number,
        frames: boxes
            .map(|(phase, bounds)| (phase, within(bounds.top_left())))
            .collect(),
    }
}

/// Whether no cell has a neighbour in both of two ships.
pub(super) fn are_apart(a: Patch<'_>, b: Patch<'_>) -> bool {
    let (right, down, reach) = (
        b.x.saturating_sub(a.x),
        b.y.saturating_sub(a.y),
        i64::from(REACH),
    );
    right.unsigned_abs().max(down.unsigned_abs()) >= 48
        || (down..).zip(b.rows).all(|(y, &row)| {
            let beside =
                (y - reach..=y + reach).filter_map(|y| a.rows.get(usize::try_from(y).ok()?));
            let near = u128::from(beside.fold(0, |all, row| all | row)) << 48;
            let near = near | near << 1 | near >> 1;
            (near | near << 1 | near >> 1) & u128::from(row) << (48 + right) == 0
        })
}
