//! Housekeeping between rounds: lifting escaped ships off their tiles, and freeing empty tiles.

use super::Tiles;
use super::bits::Bits;
use super::fleet::Ship;
use super::grid::{BORDER, Cells, Grid, SIDE, is_empty, live_sides, patch, tile_area};
use crate::engine::Run;
use crate::geometry::{Point, Rect};
use crate::progress::Work;

/// A group of more tiles or cells than this is not tried as a ship.
const MOST_SHIP_TILES: usize = 12;
const MOST_SHIP_CELLS: u64 = 200;

/// A sweep is due after this many new tiles, and an eighth of those that there are.
const LEAST_NEW_TILES: usize = 4;

const SWEEP_COST: Work = 30;

/// A group of tiles that may hold a ship.
struct Candidate {
    tiles: Vec<u32>,
    area: Rect,
    /// Worked out only for a group that is far enough from the others.
    ship: Option<Ship>,
}

impl Tiles {
    /// A sweep finds something to do only if the pattern has moved, and whatever moves creates
    /// tiles. So sweeps are paced by the number of new tiles, not by rounds.
    pub(super) fn sweep_if_due(&mut self, length: u32, run: &mut Run<'_, '_>) {
        if self.created_since_sweep < LEAST_NEW_TILES + self.grid.len() / 8 || self.has_edits {
            return;
        }
        self.created_since_sweep = 0;
        run.meter.work += SWEEP_COST * self.grid.len() as Work;

        let mut occupied = self.occupied();
        let rounds_left = run.meter.remaining() / u128::from(BORDER);
        let (flying, shortest_flight) = (self.fleet.len(), run.tuning.shortest_flight);
        if length == BORDER && self.lengths == [BORDER; 2] && rounds_left >= shortest_flight {
            self.lift_ships(&mut occupied, shortest_flight);
            run.counts.ships_lifted += (self.fleet.len() - flying) as u64;
        }
        self.free_unneeded(&occupied);
    }

    /// Frees what tiles it can, without waiting for a sweep.
    pub(super) fn free_empty(&mut self) {
        self.free_unneeded(&self.occupied());
    }

    /// The tiles with a live cell in either copy, or an edit that the neighbours must hear of.
    fn occupied(&self) -> Bits {
        let mut occupied = self.edited.clone();
        for (tile, _) in self.grid.tiles() {
            if !is_empty(self.grid.now(tile)) || !is_empty(self.grid.before(tile)) {
                occupied.insert(tile);
            }
        }
        occupied
    }

    fn lift_ships(&mut self, occupied: &mut Bits, shortest_flight: u128) {
        let (mut candidates, mut staying) = self.small_moving_groups(occupied);
        // A group that stays is in the way of others, so go on until no more drop out.
        loop {
            let (count, mut kept) = (candidates.len(), Vec::new());
            for mut candidate in candidates {
                if self.can_lift(&mut candidate, staying, &kept, shortest_flight) {
                    kept.push(candidate);
                } else {
                    staying = staying.union(candidate.area);
                }
            }
            candidates = kept;
            if candidates.len() == count {
                break;
            }
        }
        for Candidate { tiles, ship, .. } in candidates {
            for tile in tiles {
                self.grid.erase(tile);
                occupied.remove(tile);
            }
            ship.into_iter().for_each(|ship| self.fleet.push(ship));
        }
    }

    /// The groups that may be ships, and an area that covers all the others.
    fn small_moving_groups(&self, occupied: &Bits) -> (Vec<Candidate>, Rect) {
        let (mut candidates, mut staying) = (Vec::new(), Rect::default());
        let mut unseen = occupied.clone();
        let mut group = Vec::new();
        for (first, _) in self.grid.tiles() {
            if !unseen.contains(first) {
                continue;
            }
            take_group(&self.grid, first, &mut unseen, &mut group);
            let area = area_of(group.iter().filter_map(|&tile| self.grid.place(tile)));
            if group.len() <= MOST_SHIP_TILES
                && group.iter().any(|&tile| self.wake_set.awake.contains(tile))
            {
                candidates.push(Candidate {
                    tiles: group.clone(),
                    area,
                    ship: None,
                });
            } else {
                staying = staying.union(area);
            }
        }
        (candidates, staying)
    }

    /// Whether a group is a ship that is leaving `staying`, and will meet no other ship.
    fn can_lift(
        &mut self,
        candidate: &mut Candidate,
        staying: Rect,
        others: &[Candidate],
        shortest_flight: u128,
    ) -> bool {
        // The margin covers the empty tiles around what stays.
        let staying = if staying.is_empty() {
            staying
        } else {
            staying.expanded(2 * SIDE as u64)
        };
        if candidate.area.intersection(staying).is_some() || !self.fleet.has_room(others.len() + 1)
        {
            return false;
        }
        if candidate.ship.is_none() {
            candidate.ship = as_ship(&self.grid, &candidate.tiles);
        }
        candidate.ship.as_ref().is_some_and(|ship| {
            ship.is_leaving(staying)
                && ship.range() >= shortest_flight
                && !self.fleet.may_meet(ship)
                && !others
                    .iter()
                    .flat_map(|other| &other.ship)
                    .any(|other| other.may_meet(ship))
        })
    }

    /// Frees the tiles whose windows are empty in both copies.
    fn free_unneeded(&mut self, occupied: &Bits) {
        for tile in 1..self.grid.links.len() as u32 {
            let is_seen_from = |(direction, &neighbour): (usize, &u32)| {
                let sides = || {
                    live_sides(self.grid.now(neighbour)) | live_sides(self.grid.before(neighbour))
                };
                occupied.contains(neighbour) && sides() >> (7 - direction) & 1 == 1
            };
            if !occupied.contains(tile)
                && self.grid.place(tile).is_some()
                && !self.grid.links[tile as usize]
                    .iter()
                    .enumerate()
                    .any(is_seen_from)
            {
                self.grid.free(tile);
                self.wake_set.awake.remove(tile);
            }
        }
        self.extent = area_of(self.grid.tiles().map(|(_, place)| place));
    }
}

fn area_of(places: impl Iterator<Item = Point>) -> Rect {
    let cover = |places: Rect| tile_area(places.top_left()).union(tile_area(places.bottom_right()));
    Rect::around(places).map(cover).unwrap_or_default()
}

/// Moves from `unseen` to `group` the tiles that are joined to `first`, at corners too.
fn take_group(grid: &Grid, first: u32, unseen: &mut Bits, group: &mut Vec<u32>) {
    group.clear();
    group.push(first);
    unseen.remove(first);
    let mut next = 0;
    while let Some(&tile) = group.get(next) {
        for &neighbour in &grid.links[tile as usize] {
            if unseen.contains(neighbour) {
                unseen.remove(neighbour);
                group.push(neighbour);
            }
        }
        next += 1;
    }
}

/// A group has a whole empty tile all round it, so it went through the last round undisturbed.
fn as_ship(grid: &Grid, group: &[u32]) -> Option<Ship> {
    let patches = |copy: fn(&Grid, u32) -> &Cells| {
        group
            .iter()
            .filter_map(move |&tile| Some(patch(copy(grid, tile), grid.place(tile)?)))
    };
    let population = |copy| patches(copy).map(|patch| patch.population()).sum::<u64>();
    let cells = |copy| patches(copy).flat_map(|patch| patch.cells()).collect();
    let now = population(Grid::now);
    if now > MOST_SHIP_CELLS || now != population(Grid::before) {
        return None;
    }
    Ship::new(cells(Grid::before), cells(Grid::now))
}
