//! Steps of a tall tree, whose generations its owner counts.

use super::step::{self, LEAF_EXPONENT, Outcome};
use super::{HashLife, lowest_exponent};
use crate::engine::Run;
use crate::error::Result;

/// A step that does not fit in memory is halved at most so many times. There are thousands of
/// lengths, and much shorter steps would never get to the end.
const MOST_HALVINGS: u32 = 16;

impl HashLife {
    /// Takes the next step, and gives its exponent unless the run paused. `lowest_bit` is as for
    /// [`lowest_exponent`]. A leap is not held to the length that has proved to fit, nor shortened.
    pub fn step_tall(
        &mut self,
        lowest_bit: impl FnOnce(u32) -> Option<u32>,
        is_leap: bool,
        run: &mut Run<'_, '_>,
    ) -> Result<Option<u32>> {
        if self.tree.table.memory_used() > run.budget.bytes() {
            self.tree = self.tree.compacted(run.budget)?;
        }
        let exponent = lowest_exponent(run, lowest_bit);
        if !is_leap {
            let exponent = exponent.min(self.max_exponent);
            return self.step_between(exponent.saturating_sub(MOST_HALVINGS), exponent, run);
        }
        let Outcome::Done { .. } = step::step(&mut self.tree, exponent, run)? else {
            return Ok(None);
        };
        self.max_exponent = self.max_exponent.max(exponent);
        Ok(Some(exponent))
    }

    /// Goes back to short steps, since the cells have changed.
    pub fn restart_steps(&mut self) {
        self.max_exponent = LEAF_EXPONENT;
    }
}
