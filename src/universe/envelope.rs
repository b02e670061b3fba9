//! Every cell that is alive at some time of a run.

use std::ops::ControlFlow;

use super::Universe;
use crate::engine::Engine;
use crate::error::Result;
use crate::work::progress::{Meter, Progress, Unit, unobserved};

impl Universe {
    /// The *envelope* of the next so many generations: every cell that is alive in any of them or now,
    /// in its place. It has this universe's rule and metadata, and the number of the last generation.
    ///
    /// ```
    /// use lifeplane::{Universe, patterns};
    ///
    /// let life = Universe::from(patterns::r_pentomino());
    /// assert_eq!(life.envelope(1103)?.population(), 8403);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// HashLife skips the generations between, so this runs on [`Engine::Tiles`] whatever engine was
    /// asked for. The run and the envelope each keep to the memory budget.
    ///
    /// # Errors
    /// As [`advance`](Self::advance), and under a rule whose background is alive in every other
    /// generation.
    #[doc(alias("history", "LifeHistory", "footprint"))]
    pub fn envelope(&self, generations: u128) -> Result<Self> {
        self.try_clone()?
            .advance_with_envelope(generations, unobserved)
    }

    /// Advances as [`advance_with`](Self::advance_with) does, and gives the [`envelope`](Self::envelope)
    /// of that run.
    ///
    /// # Errors
    /// As those two. The universe is then whole, and the envelope is lost.
    pub fn advance_with_envelope(
        &mut self,
        generations: u128,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        Meter::observe(Unit::Generations, &mut observer, |meter| {
            self.run_with_envelope(generations, meter)
        })
    }

    fn run_with_envelope(&mut self, generations: u128, meter: &mut Meter<'_>) -> Result<Self> {
        self.rule.refuse_alternation("so a run has no envelope")?;
        if generations == 0 {
            return self.try_clone();
        }
        self.auto.drop_cache();
        let asked = self.engine;
        let cells = self.run_on(Engine::Tiles, generations, meter, |cells, _, run| {
            cells.advance_with_envelope(run)
        });
        // A forced engine gets the cells back even after an error. If they no longer fit there, the
        // next run says so.
        let _ = self.set_engine(asked);
        let mut envelope = self.with_cells(cells?);
        envelope.set_engine(asked).map(|()| envelope)
    }
}
