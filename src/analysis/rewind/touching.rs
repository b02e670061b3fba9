//! Separates spaceships from what they already touch.
//!
//! In the last generation before a collision, two ships may lie side by side in one island of cells.
//! Nothing in the island shows where one ends, so known ships are taken out of it, in every way that
//! they fit, until what is left repeats. Running those pieces back and forwards again tells whether
//! they could have come together like that.

use std::collections::BTreeSet;

use super::pieces::{self, Piece, Tracer};
use crate::analysis::cells::{from_first, plus};
use crate::analysis::scratch::scratch_with;
use crate::error::Result;
use crate::pattern::patterns;
use crate::plane::geometry::Point;

/// The pieces must have been able to come together over so many generations.
const CHECKED_GENERATIONS: u128 = 16;

/// Ships fit into dense chaos in very many ways, so the search ends once the clusters that it could
/// not separate have cost trials of so many cells.
const MAX_TRIED_CELLS: usize = 1 << 16;

/// Larger ships are not looked for.
const MAX_SHIP_CELLS: usize = 64;

pub(super) struct Separator {
    /// Each phase and orientation of the known ships, sorted and relative to its first cell.
    ships: BTreeSet<Vec<Point>>,
    generations: u128,
    cells_left: usize,
}

impl Separator {
    /// Knows the ships among the `free` pieces of a pattern, and Life's four commonest if they fly.
    pub fn new(free: &[Piece], generations: u128, tracer: &mut Tracer<'_, '_>) -> Result<Self> {
        let mut known = free.to_vec();
        for ship in [
            patterns::glider,
            patterns::lwss,
            patterns::mwss,
            patterns::hwss,
        ] {
            let mut cells = Vec::from_iter(ship());
            cells.sort_unstable();
            known.extend(tracer.piece(&cells)?);
        }
        known.retain(|piece| piece.is_ship() && piece.orbit.phases[0].len() <= MAX_SHIP_CELLS);
        let phases: BTreeSet<_> = known.iter().flat_map(|ship| &ship.orbit.phases).collect();
        let mut ships = BTreeSet::new();
        for symmetry in tracer.rule().symmetries() {
            for phase in &phases {
                let turned = phase.iter().map(|&cell| symmetry.apply(cell));
                let mut turned = turned.collect::<Result<Vec<_>>>()?;
                turned.sort_unstable();
                ships.insert(from_first(turned).1);
            }
        }
        Ok(Self {
            ships,
            generations: generations.min(CHECKED_GENERATIONS),
            cells_left: MAX_TRIED_CELLS,
        })
    }

    /// A sorted cluster as ships and at most one other piece, if it can have come from those.
    pub fn separate(
        &mut self,
        cluster: &[Point],
        tracer: &mut Tracer<'_, '_>,
    ) -> Result<Option<Vec<Piece>>> {
        let (mut taken, cells_left) = (Vec::new(), self.cells_left);
        // Mostly one ship touches one other thing, and that takes few trials.
        for most in [1, usize::MAX] {
            if self.take_ships(cluster, cluster, most, &mut taken, tracer)? {
                self.cells_left = cells_left;
                return Ok(Some(taken));
            }
        }
        Ok(None)
    }

    /// Adds to `taken` pieces that make up the `rest` of the cluster, by backtracking: up to `most`
    /// ships in all, and what is left.
    fn take_ships(
        &mut self,
        cluster: &[Point],
        rest: &[Point],
        most: usize,
        taken: &mut Vec<Piece>,
        tracer: &mut Tracer<'_, '_>,
    ) -> Result<bool> {
        let Some(cells_left) = self.cells_left.checked_sub(rest.len()) else {
            return Ok(false);
        };
        self.cells_left = cells_left;
        if rest.is_empty() {
            return self.come_together(taken, cluster, tracer);
        }
        if let Some(last) = tracer.piece(rest)? {
            taken.push(last);
            if self.come_together(taken, cluster, tracer)? {
                return Ok(true);
            }
            taken.pop();
        }
        if taken.len() == most {
            return Ok(false);
        }
        // Ships are taken in the order of their first cells, so that each set is tried once.
        let previous = taken.last().map(|ship| ship.first);
        for &first in rest.iter().filter(|&&cell| Some(cell) > previous) {
            for cells in self.ships_at(first, rest) {
                let mut others = rest.to_vec();
                others.retain(|cell| !cells.contains(cell));
                let count = taken.len();
                taken.extend(tracer.piece(&cells)?);
                if self.take_ships(cluster, &others, most, taken, tracer)? {
                    return Ok(true);
                }
                taken.truncate(count);
            }
        }
        Ok(false)
    }

    /// The cells of each ship that starts at `first` and lies within the sorted `cells`.
    fn ships_at(&self, first: Point, cells: &[Point]) -> Vec<Vec<Point>> {
        let is_alive = |&cell: &Point| cells.binary_search(&plus(first, cell)).is_ok();
        let fitting = self.ships.iter().filter(|ship| ship.iter().all(is_alive));
        fitting
            .map(|ship| ship.iter().map(|&cell| plus(first, cell)).collect())
            .collect()
    }

    fn come_together(
        &self,
        pieces: &[Piece],
        cluster: &[Point],
        tracer: &mut Tracer<'_, '_>,
    ) -> Result<bool> {
        let earlier = scratch_with(tracer.rule(), pieces::rewound(pieces, self.generations)?)?;
        let now = scratch_with(tracer.rule(), cluster.iter().copied())?;
        tracer.becomes(&earlier, self.generations, &now)
    }
}
