//! Spaceships that are known to be flying away from everything, and so need no tiles.
//!
//! Escaping gliders would otherwise be most of the work of any long run from a small start.

use super::grid::BORDER;
use crate::geometry::{Point, Rect};
use crate::limits::MAX_COORDINATE;
use crate::motion::{Motion, MovingBox};

/// Cells this far apart cannot affect each other within a round.
const CLEARANCE: i128 = 2 * BORDER as i128 + 3;

/// A ship lands this far before the end of the plane, where the tiles take care.
const EDGE_MARGIN: i64 = 256;

/// Bounds the cost of checking each new ship against the others. More stay on their tiles.
const MOST_SHIPS: usize = 512;

/// Cells that are the same after every round of eight generations, but moved.
#[derive(Clone)]
pub(super) struct Ship {
    /// From the top-left corner of `bounds`.
    cells: Vec<Point>,
    bounds: Rect,
    /// The move in one round.
    velocity: Point,
}

/// A ship's first and last coordinate along one axis, and its speed.
type Track = (i128, i128, i128);

fn tracks(bounds: Rect, velocity: Point) -> [Track; 2] {
    let (first, last) = (bounds.top_left(), bounds.bottom_right());
    [
        (first.x.into(), last.x.into(), velocity.x.into()),
        (first.y.into(), last.y.into(), velocity.y.into()),
    ]
}

impl Ship {
    /// The ship that an isolated group of cells is, if a round has only moved it.
    pub fn new(mut before: Vec<Point>, mut now: Vec<Point>) -> Option<Self> {
        before.sort_unstable();
        now.sort_unstable();
        let between = |a: Point, b: Point| Point::new(b.x - a.x, b.y - a.y);
        let velocity = between(*before.first()?, *now.first()?);
        let is_rigid = before.len() == now.len()
            && before
                .iter()
                .zip(&now)
                .all(|(&a, &b)| between(a, b) == velocity);
        let bounds = Rect::around(now.iter().copied())?;
        now.iter_mut()
            .for_each(|cell| *cell = between(bounds.top_left(), *cell));
        (is_rigid && velocity != Point::default()).then_some(Self {
            cells: now,
            bounds,
            velocity,
        })
    }

    /// Whether it is clear of `area`, and moving further off.
    pub fn is_leaving(&self, area: Rect) -> bool {
        let mut axes = self
            .tracks()
            .into_iter()
            .zip(tracks(area, Point::default()));
        area.is_empty()
            || axes.any(|((first, last, speed), (start, end, _))| {
                (speed > 0 && first - end > CLEARANCE) || (speed < 0 && start - last > CLEARANCE)
            })
    }

    /// Whether the two may ever come close enough to affect each other.
    pub fn may_meet(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|ship| MovingBox {
            corners: [ship.bounds.top_left(), ship.bounds.bottom_right()],
            motion: Motion {
                shift: ship.velocity,
                period: 1,
            },
        });
        own.encounter(other, CLEARANCE as i64, 0, None).is_some()
    }

    /// The rounds that it can fly before it nears the end of the plane.
    pub fn range(&self) -> u128 {
        let edge = i128::from(MAX_COORDINATE - EDGE_MARGIN);
        let rounds = self
            .tracks()
            .map(|(first, last, speed)| match speed.signum() {
                _ if first < -edge || last > edge => 0,
                1 => (edge - last) / speed,
                -1 => (-edge - first) / speed,
                _ => i128::MAX,
            });
        rounds[0].min(rounds[1]) as u128
    }

    fn tracks(&self) -> [Track; 2] {
        tracks(self.bounds, self.velocity)
    }

    fn bounds_after(&self, rounds: i64) -> Rect {
        let Point { x, y } = self.bounds.top_left();
        let (dx, dy) = (self.velocity.x * rounds, self.velocity.y * rounds);
        Rect::new(x + dx, y + dy, self.bounds.width(), self.bounds.height())
    }

    fn cells_from(&self, corner: Point) -> impl Iterator<Item = Point> + Send + Sync {
        self.cells
            .iter()
            .map(move |cell| Point::new(corner.x + cell.x, corner.y + cell.y))
    }
}

/// Ships of which no two will ever meet.
#[derive(Clone, Default)]
pub(super) struct Fleet {
    ships: Vec<Ship>,
    /// The rounds flown since the ships' bounds were brought up to date.
    flown: i64,
    /// The rounds after which some ship has to land.
    range: u128,
    /// An area that every ship is known to be leaving.
    checked: Option<Rect>,
}

impl Fleet {
    pub fn len(&self) -> usize {
        self.ships.len()
    }

    pub fn population(&self) -> u128 {
        self.ships.iter().map(|ship| ship.cells.len() as u128).sum()
    }

    /// The most rounds that may be flown at once.
    pub fn range(&self) -> u128 {
        if self.ships.is_empty() {
            u128::MAX
        } else {
            self.range
        }
    }

    pub fn fly(&mut self, rounds: u128) {
        if !self.ships.is_empty() {
            self.flown += rounds as i64;
            self.range -= rounds;
        }
    }

    pub fn has_checked(&self, area: Rect) -> bool {
        self.ships.is_empty() || self.checked == Some(area)
    }

    pub fn mark_checked(&mut self, area: Rect) {
        self.checked = Some(area);
    }

    /// The cells of the ships that meet `area`.
    pub fn cells_near(&self, area: Rect) -> impl Iterator<Item = Point> + Send + Sync {
        let placed = self
            .ships
            .iter()
            .map(|ship| (ship, ship.bounds_after(self.flown)));
        placed
            .filter(move |(_, bounds)| bounds.intersection(area).is_some())
            .flat_map(|(ship, bounds)| ship.cells_from(bounds.top_left()))
    }

    pub fn has_room(&self, newcomers: usize) -> bool {
        self.ships.len() + newcomers <= MOST_SHIPS
    }

    pub fn may_meet(&mut self, ship: &Ship) -> bool {
        self.update();
        self.ships.iter().any(|other| other.may_meet(ship))
    }

    pub fn push(&mut self, ship: Ship) {
        self.update();
        self.range = self.range().min(ship.range());
        self.checked = None;
        self.ships.push(ship);
    }

    /// The index and the cells of the last ship that passes `test`.
    pub fn find(&mut self, test: impl Fn(&Ship) -> bool) -> Option<(usize, Vec<Point>)> {
        self.update();
        let index = self.ships.iter().rposition(test)?;
        let ship = &self.ships[index];
        Some((index, ship.cells_from(ship.bounds.top_left()).collect()))
    }

    pub fn remove(&mut self, index: usize) {
        self.ships.swap_remove(index);
    }

    fn update(&mut self) {
        let flown = std::mem::take(&mut self.flown);
        if flown != 0 {
            self.ships
                .iter_mut()
                .for_each(|ship| ship.bounds = ship.bounds_after(flown));
        }
    }
}
