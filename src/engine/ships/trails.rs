//! The cells that carried ships have passed over, for an envelope.
//!
//! The ships of a stream all cover the same cells. So flights are only noted as they end, those on
//! one track are joined, and each stretch is drawn once.

use std::ops::Range;

use super::species_table::{Ship, SpeciesTable, drift};
use super::{Fleet, Id};
use crate::engine::window::Window;
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Op, Patch};

#[derive(Clone)]
pub(crate) struct Trails {
    /// The fleet's time before which nothing counts.
    start: u128,
    flights: Vec<Flight>,
}

/// Any ship on a track is where the one nearest to the origin is, at another time.
#[derive(Clone)]
struct Flight {
    kind: u32,
    /// That one's corner, and its times.
    corner: [i128; 2],
    times: Range<i128>,
}

/// A kind's period, and its shift in that time.
fn stride(species: &SpeciesTable, kind: u32) -> (i128, [i128; 2]) {
    let ship = at_origin(kind);
    let period = species.kind(ship).period();
    (period as i128, drift(species.motion(ship), period as u128))
}

fn at_origin(kind: u32) -> Ship {
    let corner = [0; 2];
    Ship { kind, corner }
}

/// The trail of one period of a kind, of two, of four and so on while that fits in a window. Each
/// comes with its generations.
fn stamps(species: &SpeciesTable, kind: u32) -> Vec<(i128, Window)> {
    let cells = |time| species.cells(at_origin(kind), time as u128);
    let stamp = |length: i128| {
        let area = (0..length).fold(Rect::default(), |all, time| all.union(cells(time).1));
        let mut window = Window::at(area.top_left());
        window.area().covers(area).then(|| {
            (0..length).for_each(|time| window.combine(Op::Or, cells(time).0));
            (length, window)
        })
    };
    let period = stride(species, kind).0;
    (0..)
        .map_while(|doublings| stamp(period << doublings))
        .collect()
}

impl Trails {
    pub fn new(fleet: &Fleet) -> Self {
        Self {
            start: fleet.time(),
            flights: Vec::new(),
        }
    }

    /// Notes a ship's flight up to the present.
    pub fn note(&mut self, fleet: &Fleet, id: Id) -> Result<()> {
        if self.flights.len() == self.flights.capacity() {
            self.join();
            self.flights.make_room(self.flights.len() + 1)?;
        }
        let Ship { kind, corner } = fleet.ship(id);
        let (period, shift) = stride(fleet.species(), kind);
        let axis = usize::from(shift[0].abs() < shift[1].abs());
        let lead = corner[axis].div_euclid(shift[axis]);
        let [first, last] = [self.start.max(fleet.time() - fleet.age(id)), fleet.time()]
            .map(|time| time as i128 + lead * period);
        self.flights.push(Flight {
            kind,
            corner: [0, 1].map(|axis| corner[axis] - lead * shift[axis]),
            times: first..last + 1,
        });
        Ok(())
    }

    fn join(&mut self) {
        (self.flights).sort_unstable_by_key(|it| (it.kind, it.corner, it.times.start));
        self.flights.dedup_by(|later, earlier| {
            let joins = (later.kind, later.corner) == (earlier.kind, earlier.corner)
                && later.times.start <= earlier.times.end;
            if joins {
                earlier.times.end = earlier.times.end.max(later.times.end);
            }
            joins
        });
    }

    /// Hands over the cells of every flight, many of them more than once.
    pub fn draw(
        mut self,
        species: &SpeciesTable,
        mut draw: impl FnMut(Patch<'_>) -> Result<()>,
    ) -> Result<()> {
        self.join();
        for flights in self.flights.chunk_by(|a, b| a.kind == b.kind) {
            let kind = flights[0].kind;
            let ((period, shift), stamps) = (stride(species, kind), stamps(species, kind));
            for Flight { corner, times, .. } in flights {
                let mut time = times.start;
                while time < times.end {
                    let (periods, rest) = (time.div_euclid(period), time.rem_euclid(period));
                    let fits = |(length, _): &&(i128, _)| rest == 0 && time + length <= times.end;
                    let (cells, generations) = match stamps.iter().rfind(fits) {
                        Some((length, stamp)) => (stamp.patch(), *length),
                        None => (species.cells(at_origin(kind), rest as u128).0, 1),
                    };
                    let within = Point::new(cells.x, cells.y).wide();
                    let [x, y] =
                        [0, 1].map(|i| (corner[i] + periods * shift[i] + within[i]) as i64);
                    draw(Patch { x, y, ..cells })?;
                    time += generations;
                }
            }
        }
        Ok(())
    }
}
