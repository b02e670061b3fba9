//! Which sleeping tiles may sleep on through a round of another length.
//!
//! Sleep shows only that a tile repeats under the present length, and a call that is no multiple of
//! eight generations ends in a shorter round. But a tile whose window is the same in both copies, and
//! has a period of 1, is right after any number of generations. With a period of 2 it is right after
//! any even number. Such a tile is *at rest* until it is next visited.

use super::bits::Bits;
use crate::error::Result;

/// The untested tiles are tested once there are this many for each that is awake, and this many more.
const MOST_UNTESTED: (usize, usize) = (4, 16);

/// Tests must be paid for by this many visits each, or they would slow what never rests.
const VISITS_PER_TEST: usize = 2;

#[derive(Clone, Copy)]
pub(in crate::engine::tiles) enum Period {
    One,
    Two,
}

/// A tile that is in none of the sets has a period of 1.
#[derive(Clone, Default)]
pub(super) struct Rest {
    /// The tiles that have been visited since they were tested, and about their number.
    untested: Bits,
    untested_count: usize,
    visits: usize,
    /// Those that were found to have a period of 2, and to have neither 1 nor 2.
    blinking: Bits,
    restless: Bits,
}

impl Rest {
    pub fn sets(&mut self) -> [&mut Bits; 3] {
        [&mut self.untested, &mut self.blinking, &mut self.restless]
    }

    pub fn restart(&mut self) {
        (self.untested_count, self.visits) = (0, 0);
    }

    /// Wakes the tiles that may not sleep through a round of a new length.
    pub fn wake(&self, length: u32, awake: &mut Bits) {
        awake.add(&self.untested);
        awake.add(&self.restless);
        if length % 2 == 1 {
            awake.add(&self.blinking);
        }
    }

    /// Moves the tiles that are awake to the list of those to visit.
    #[inline]
    pub fn list(&mut self, awake: &mut Bits, visiting: &mut Vec<u32>) {
        self.untested_count += awake.drain_into_both(visiting, &mut self.untested);
        self.visits = self.visits.saturating_add(visiting.len());
    }

    /// Tests the untested tiles that sleep, if they are many beside those that are about to be visited.
    #[inline]
    pub fn test_if_due(
        &mut self,
        visiting: &[u32],
        mut period_of: impl FnMut(u32) -> Result<Option<Period>>,
    ) -> Result<()> {
        if self.untested_count <= MOST_UNTESTED.0 * visiting.len() + MOST_UNTESTED.1
            || self.visits < VISITS_PER_TEST * self.untested_count
        {
            return Ok(());
        }
        let mut next = 0;
        while let Some(tile) = self.untested.first_from(next) {
            next = tile + 1;
            if visiting.binary_search(&tile).is_err() {
                let period = period_of(tile)?;
                self.sets().into_iter().for_each(|set| set.remove(tile));
                match period {
                    Some(Period::One) => {}
                    Some(Period::Two) => self.blinking.insert(tile),
                    None => self.restless.insert(tile),
                }
            }
        }
        self.untested.tighten();
        (self.untested_count, self.visits) = (visiting.len(), 0);
        Ok(())
    }
}
