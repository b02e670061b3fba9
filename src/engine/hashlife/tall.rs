//! Steps of a tall tree, whose generations its owner counts.

use super::step::{self, LEAF_EXPONENT, Outcome};
use super::{HashLife, Length};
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
            let (least, longest) = (
                exponent.saturating_sub(MOST_HALVINGS),
                Length::power_of_two(exponent),
            );
            return Ok(self
                .step_between(least, longest, run)?
                .map(|length| length.exponent));
        }
        let Outcome::Done { .. } = step::step(&mut self.tree, Length::power_of_two(exponent), run)?
        else {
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

/// A step is a power of two, and what remains is a sum of those. Its lowest goes first, so that
/// the rest divides by any step length up to the next. `lowest_bit` finds that in what remains
/// after a shift to the right, unless nothing does.
/// A rule that alternates is treated as in [`HashLife::next_step`].
fn lowest_exponent(run: &Run<'_, '_>, lowest_bit: impl FnOnce(u32) -> Option<u32>) -> u32 {
    if run.kernel_now().is_odd() {
        return 0;
    }
    let skipped = u32::from(run.kernel.alternates());
    lowest_bit(skipped).map_or(0, |bit| bit + skipped)
}
