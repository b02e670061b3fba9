//! The public ways to write a `BigUniverse`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use num_bigint::BigUint;

use crate::big::BigUniverse;
use crate::error::Result;
use crate::format::write::Job;
use crate::format::{Format, Warning};
use crate::work::progress::{Progress, unobserved};

impl BigUniverse {
    /// As [`Universe::save`](crate::Universe::save).
    ///
    /// # Errors
    /// If the extension names no format, the file cannot be written, or as [`write`](Self::write).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        self.save_with(&path, Format::from_path(&path)?, unobserved)
    }

    /// As [`Universe::save_with`](crate::Universe::save_with).
    ///
    /// # Errors
    /// As [`save`](Self::save), or if the observer breaks.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Warning>> {
        (self.job(format, &self.generation())).save(path.as_ref(), observer)
    }

    /// As [`Universe::write`](crate::Universe::write). Macrocell, RLE and Life 1.06 hold any
    /// position.
    ///
    /// # Errors
    /// As [`Universe::write`](crate::Universe::write), and if Life 1.05 is asked of a cell beyond
    /// ±2^62.
    pub fn write(&self, writer: impl Write, format: Format) -> Result<Vec<Warning>> {
        self.job(format, &self.generation()).write_to(writer)
    }

    /// The text that [`write`](Self::write) writes.
    ///
    /// # Errors
    /// As [`write`](Self::write), and if the format is [`Npy`](Format::Npy), which is no text.
    pub fn to_text(&self, format: Format) -> Result<String> {
        self.job(format, &self.generation()).into_text()
    }

    fn job<'a>(&'a self, format: Format, generation: &'a BigUint) -> Job<'a> {
        let (near, far) = self.parts();
        Job {
            generation: Some(generation),
            far: far.map(|tree| (self, tree)),
            ..near.job(format)
        }
    }
}
