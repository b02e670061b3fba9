//! The public ways to read a `BigUniverse`.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;

use super::overflow::FarCells;
use crate::big::BigUniverse;
use crate::error::{Error, Result};
use crate::format::read::{self, Overflow};
use crate::format::{Loaded, Loader};
use crate::memory::budget::Budget;
use crate::work::progress::{Meter, Progress, unobserved};

impl Loader {
    /// As [`load_with`](Self::load_with), for positions and generations of any size.
    ///
    /// # Errors
    /// As [`load_with`](Self::load_with).
    pub fn load_big_with(
        &self,
        path: impl AsRef<Path>,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Loaded<BigUniverse>> {
        let path = path.as_ref();
        joined(self.load_file(path, self.overflow(), observer)?)
            .map_err(|error| error.in_file(path))
    }

    /// As [`read`](Self::read), for positions and generations of any size.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_big(&self, mut reader: impl Read) -> Result<Loaded<BigUniverse>> {
        let meter = &mut Meter::silent();
        joined(read::read(&mut reader, None, self, self.overflow(), meter)?)
    }

    fn overflow(&self) -> Overflow {
        Some(Box::new(FarCells::new(Budget::new(self.memory_budget))))
    }
}

fn joined((loaded, far): (Loaded, Overflow)) -> Result<Loaded<BigUniverse>> {
    Ok(Loaded {
        universe: match far {
            Some(far) => far.finish(loaded.universe)?,
            None => loaded.universe.into(),
        },
        format: loaded.format,
        warnings: loaded.warnings,
    })
}

impl BigUniverse {
    /// As [`Universe::load`](crate::Universe::load). Macrocell, RLE and Life 1.06 may have
    /// positions and generations up to the [limit](crate::limits::MAX_BIG_BITS).
    ///
    /// # Errors
    /// As [`Universe::load`](crate::Universe::load).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Loader::new().load_big_with(path, unobserved)?.universe)
    }
}

/// Parses text in any [`Format`](crate::format::Format).
impl FromStr for BigUniverse {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Loader::new().read_big(text.as_bytes())?.universe)
    }
}
