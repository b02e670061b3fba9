//! What the kernel does with the tiles' windows.

use crate::engine::tiles::store::{Batch, Period, Slab, WakeSet, gather};
use crate::kernel::{Circuit, Job, Kernel, Vector, advance, advance_tracing};
use crate::work::costs;
use crate::work::progress::Work;

pub(in crate::engine::tiles) fn visit_cost(kernel: &Kernel, generations: u32) -> Work {
    kernel.cost() * Work::from(generations) + costs::VISIT
}

/// The hot loop: a *visit* reads a tile's window, advances it, and writes its middle.
pub(super) struct Visits<'a> {
    batch: Batch<'a>,
    generations: u32,
    wake_set: &'a mut WakeSet,
}

impl<'a> Visits<'a> {
    #[inline]
    pub fn make(batch: Batch<'a>, generations: u32, wake_set: &'a mut WakeSet, kernel: &Kernel) {
        batch.announce(wake_set);
        let visits = Self {
            batch,
            generations,
            wake_set,
        };
        match visits.batch.is_traced() {
            true => kernel.run(Traced(visits)),
            false => kernel.run(visits),
        }
    }
}

impl Job for Visits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self, circuit: &impl Circuit<V>) {
        for &tile in self.batch.tiles {
            let window = advance(circuit, self.batch.window(tile), self.generations);
            self.batch.write(tile, window, self.wake_set);
        }
    }
}

/// The same with traces. It is a job of its own, so that the hot loop keeps its registers.
struct Traced<'a>(Visits<'a>);

impl Job for Traced<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, circuit: &impl Circuit<V>) {
        let Self(mut visits) = self;
        for &tile in visits.batch.tiles {
            let mut trace = visits.batch.window(tile);
            let window = advance_tracing(circuit, trace, visits.generations, Some(&mut trace));
            visits.batch.write(tile, window, visits.wake_set);
            visits.batch.add_to_trace(tile, &trace);
        }
    }
}

/// Finds the period of a tile's window, if that is 1 or 2 and both copies have that window.
pub(super) struct FindPeriod<'a> {
    pub slab: &'a Slab,
    pub tile: u32,
}

impl Job for FindPeriod<'_> {
    type Output = Option<Period>;

    #[inline(always)]
    fn run<V: Vector>(self, circuit: &impl Circuit<V>) -> Option<Period> {
        let Self { slab, tile } = self;
        let links = &slab.links[tile as usize];
        let first = gather::<V>(&slab.cells[0], tile, links);
        let mut window = gather::<V>(&slab.cells[1], tile, links);
        for period in 0..3 {
            // What comes back within the part that is right comes back again within the next part,
            // so the tile itself is as it was for all of a round.
            let (mut north, mut south) = ([!0; 8], [!0; 8]);
            north[..period].fill(0);
            south[8 - period..].fill(0);
            let mut changes = window[0].xor(first[0]).and(V::load(&north));
            changes = changes.or(window[7].xor(first[7]).and(V::load(&south)));
            for band in 1..7 {
                changes = changes.or(window[band].xor(first[band]));
            }
            match (period, changes.intersects(!0 << (2 * period) >> period)) {
                (1, false) => return Some(Period::One),
                (2, false) => return Some(Period::Two),
                (0 | 2, true) => break,
                _ => window = advance(circuit, window, 1),
            }
        }
        None
    }
}
