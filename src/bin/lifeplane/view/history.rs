//! Earlier states, from which any earlier generation can be reached.

use std::sync::Arc;

use lifeplane::Universe;

const MAX_BYTES: usize = 256 << 20;
const MAX_STATES: usize = 1024;

struct State {
    universe: Arc<Universe>,
    bytes: usize,
    /// Whether running the state before it gives this one. An edited state cannot be made again.
    follows: bool,
}

/// States in order of generation.
#[derive(Default)]
pub struct History(Vec<State>);

impl History {
    /// Makes `universe` the latest state, and forgets any that are later.
    pub fn record(&mut self, universe: &Arc<Universe>, edited: bool) {
        let generation = universe.generation();
        self.0
            .retain(|state| state.universe.generation() <= generation);
        let same = self
            .0
            .pop_if(|last| last.universe.generation() == generation);
        self.0.push(State {
            universe: Arc::clone(universe),
            bytes: universe.memory_used(),
            follows: !edited && same.map_or(!self.0.is_empty(), |same| same.follows),
        });
        while self.0.len() > 2 && self.is_too_large() {
            self.thin();
        }
    }

    /// The latest state that is not past `generation`, or else the earliest of all.
    pub fn at_or_before(&self, generation: u128) -> Option<&Arc<Universe>> {
        let mut states = self.0.iter().map(|state| &state.universe);
        let earliest = states.clone().next();
        (states.rfind(|universe| universe.generation() <= generation)).or(earliest)
    }

    fn is_too_large(&self) -> bool {
        let bytes: usize = self.0.iter().map(|state| state.bytes).sum();
        self.0.len() > MAX_STATES || bytes > MAX_BYTES
    }

    /// Drops every other state that can be made again or, if there is none, the earliest.
    fn thin(&mut self) {
        let (length, mut index, mut drop_next) = (self.0.len(), 0, false);
        self.0.retain(|state| {
            index += 1;
            let spare = state.follows && index < length;
            drop_next ^= spare;
            !(spare && drop_next)
        });
        if self.0.len() == length {
            self.0.remove(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_keeps_its_start_and_its_edits() {
        let mut history = History::default();
        for generation in 0..5000 {
            let mut universe = Universe::new();
            universe.set_generation(generation);
            history.record(&Arc::new(universe), generation == 777);
        }
        assert!(history.0.len() <= MAX_STATES);
        let found = |generation| history.at_or_before(generation).unwrap().generation();
        assert_eq!([found(0), found(777), found(9999)], [0, 777, 4999]);
    }
}
