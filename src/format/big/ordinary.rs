//! A `BigUniverse` as an ordinary one. Like a file's format, that warns of what it cannot hold.

use crate::big::BigUniverse;
use crate::error::Result;
use crate::format::{Warning, WarningKind};
use crate::universe::Universe;

impl BigUniverse {
    /// Gives up [the ordinary universe within](Self::as_universe), as analysis needs one, with a
    /// warning if that cannot count the generation.
    ///
    /// # Errors
    /// If a cell lies beyond ±2^62.
    pub fn into_universe(mut self) -> Result<(Universe, Option<Warning>)> {
        let counted = self.as_universe()?.generation();
        let warning = (self.generation() != counted.into()).then(|| {
            let message = format!(
                "analysis counts generations only up to 2^128 - 1, so it takes this one for {counted}"
            );
            Warning::new(WarningKind::GenerationLost, message, None)
        });
        self.set_generation(counted)?;
        Ok((self.edit(|near| Ok(std::mem::take(near)))?, warning))
    }
}
