//! The invariant, tested by brute force.

use super::fleet::Fleet;
use super::species_table::{Ship, ZONE, are_apart};
use crate::engine::window::{REACH, ROUND, Window};
use crate::plane::geometry::{Point, Rect};

impl Fleet {
    /// Panics unless the invariant holds for the coming round. Of many ships it tests only some.
    /// `step` gives what the tiles have, in the given area, after so many generations on their own.
    pub fn assert_invariant(&self, step: impl Fn(Rect, u32) -> Window) {
        const ALL_UP_TO: usize = 16;
        let (species, count) = (self.species(), self.index.ships.len());
        let round = (self.clock / u128::from(ROUND)) as usize;
        let chosen = match self.len() {
            ..=ALL_UP_TO => 0..count,
            _ if !round.is_multiple_of(self.len() / ALL_UP_TO) => return,
            _ => round / (self.len() / ALL_UP_TO) % count..count,
        };
        let ships = self.index.ships[chosen]
            .iter()
            .filter(|ship| ship.kind != ZONE);
        for &ship in ships.take(if self.len() > ALL_UP_TO { 1 } else { ALL_UP_TO }) {
            let area = species.surroundings(ship, self.clock, ROUND);
            let is_close = |other: &Ship| {
                let hull = species.hull(*other, self.clock);
                *other != ship && hull.intersection(area.expanded(ROUND.into())).is_some()
            };
            let others: Vec<Ship> = self.ships().filter(is_close).collect();
            let is_alone = step(area, 0).first_in(area).is_none();
            for generations in (0..ROUND).filter(|_| !(is_alone && others.is_empty())) {
                let time = self.clock + u128::from(generations);
                let (cells, tiles) = (species.cells(ship, time).0, step(area, generations));
                let is_near = |cell: Point| {
                    let area = Rect::from_corners(cell, cell).expanded(REACH.into());
                    tiles.first_in(area).is_some()
                };
                assert!(
                    !cells.cells().any(is_near),
                    "{ship:?} touches the tiles at {time}"
                );
                let is_apart = |&other: &Ship| are_apart(cells, species.cells(other, time).0);
                assert!(
                    others.iter().all(is_apart),
                    "{ship:?} touches a ship at {time}"
                );
            }
        }
    }
}
