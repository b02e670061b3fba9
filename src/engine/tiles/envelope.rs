//! Running the tiles while noting every cell that is alive on the way.
//!
//! Each visit adds all its generations to the tile's *trace*. A tile that sleeps does again what it did
//! two rounds ago, and so has nothing to add. The ships that are carried leave [`Trails`].

use super::store::patch;
use super::{Around, Tiles};
use crate::engine::Run;
#[cfg(doc)]
use crate::engine::ships::Trails;
use crate::error::Result;
use crate::plane::patch::{Patch, Stroke};
use crate::work::costs;

impl Tiles {
    /// Runs as `advance` does, and adds every cell that was alive to `envelope`.
    pub fn trace(
        &mut self,
        run: &mut Run<'_, '_>,
        advance: fn(&mut Self, &mut Run<'_, '_>) -> Result<()>,
        envelope: &mut Self,
    ) -> Result<()> {
        let budget = run.budget;
        // A trace is a third copy of each tile.
        run.budget = budget.less(budget.bytes() / 3);
        self.stepper.drop_memo();
        self.store.begin_traces();
        if let Around::Plane(carrier) = &mut self.around {
            carrier.begin_trails();
        }
        let outcome = advance(self, run);
        let traces = self.store.take_traces();
        let trails = match &mut self.around {
            Around::Plane(carrier) => Some(carrier.take_trails()),
            Around::Finite(_) => None,
        };
        outcome?;
        let mut draw = |cells: Patch<'_>| {
            (envelope.store).write(Stroke::Set, &|visit| visit(cells), budget)?;
            run.meter.charge(costs::CONVERSION)
        };
        for (tile, place) in self.store.slab().tiles() {
            draw(patch(&traces[tile as usize], place))?;
        }
        match trails.transpose()?.zip(self.fleet()) {
            Some((trails, fleet)) => trails.draw(fleet.species(), draw),
            None => Ok(()),
        }
    }
}
