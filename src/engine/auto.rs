//! Choice of engine.
use super::{Run, Storage};
use crate::error::Result;
#[derive(Clone, Default)]
pub(crate) struct Auto {}
impl Auto {
    pub fn advance(&mut self, cells: &mut Storage, run: &mut Run<'_>) -> Result<()> {
        if run.meter.remaining() > 100_000 && cells.engine() == super::Engine::Tiles {
            cells.convert(super::Engine::HashLife, None, run.budget)?;
        }
        cells.simulator_mut().advance(run)
    }
}
