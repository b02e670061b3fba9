//! The cells that have been alive on each tile, while a run gathers its [envelope](super::super::envelope).

use super::Store;
use super::slab::{Cells, INSIDE};

impl Store {
    /// From now on every visit adds to its tile's trace, and no tile is freed.
    pub fn begin_traces(&mut self) {
        self.traces = Some(Vec::new());
        self.wake_all();
    }

    #[inline]
    pub fn is_tracing(&self) -> bool {
        self.traces.is_some()
    }

    /// Adds the middle rows of a tile's window.
    pub fn add_to_trace(&mut self, tile: u32, rows: &[u64]) {
        if let Some(traces) = &mut self.traces {
            let trace = traces[tile as usize].as_flattened_mut();
            (trace.iter_mut().zip(rows)).for_each(|(seen, row)| *seen |= row & INSIDE);
        }
    }

    /// Stops tracing, and gives a trace for each tile's number.
    pub fn take_traces(&mut self) -> Vec<Cells> {
        self.traces.take().unwrap_or_default()
    }
}
