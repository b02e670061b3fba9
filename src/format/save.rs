//! The public ways to write a pattern.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::write::{Job, Output};
use super::{Format, Warning, write_atomically};
use crate::error::{Error, ErrorKind, Result};
use crate::pattern::Pattern;
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit, unobserved};

/// The usual level, 6, saves up to a tenth more, and takes several times as long.
const GZIP_LEVEL: u32 = 3;

impl Universe {
    /// Writes a file in the [`Format`] that its extension names, gzipped if it ends in `.gz`, and
    /// tells what that format could not hold. RLE and macrocell hold everything.
    ///
    /// The text goes to a temporary file that is then renamed, so a save that fails or is killed
    /// leaves the old file whole.
    ///
    /// ```no_run
    /// use lifeplane::Universe;
    ///
    /// let mut gun = Universe::load("gun.rle")?;
    /// gun.advance(1 << 40)?;
    /// gun.save("gun.mc.gz")?;
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the extension names no format, the file cannot be written, or as [`write`](Self::write).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        self.save_as(&path, Format::from_path(&path)?)
    }

    /// Does what [`save`](Self::save) does, in the given format whatever the extension.
    ///
    /// # Errors
    /// If the file cannot be written, or as [`write`](Self::write).
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<Vec<Warning>> {
        self.save_with(path, format, unobserved)
    }

    /// As [`save_as`](Self::save_as), and tells `observer` how many bytes of text are written.
    ///
    /// # Errors
    /// As [`save_as`](Self::save_as), and [`Cancelled`](crate::ErrorKind::Cancelled) if the
    /// observer breaks. An old file is then unchanged.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Warning>> {
        self.job(format).save(path.as_ref(), observer)
    }

    /// Writes to any writer, which needs no buffer of its own, and tells what the format could
    /// not hold.
    ///
    /// # Errors
    /// If writing fails, if the text would pass one of the [`limits`](crate::limits), if the
    /// format is only read, or if an apgcode is asked of a pattern that does not repeat.
    pub fn write(&self, writer: impl Write, format: Format) -> Result<Vec<Warning>> {
        self.job(format).write_to(writer)
    }

    /// The text that [`write`](Self::write) writes.
    ///
    /// # Errors
    /// As [`write`](Self::write), and if the format is [`Npy`](Format::Npy), which is no text.
    pub fn to_text(&self, format: Format) -> Result<String> {
        self.job(format).into_text()
    }

    /// As [`save_with`](Self::save_with), in the [`History`](Format::History) format. The cells of
    /// `envelope` that are dead here get state 2, which Golly shows as having been alive.
    ///
    /// # Errors
    /// As [`save_with`](Self::save_with), and under a rule with birth on 0.
    pub fn save_history(
        &self,
        path: impl AsRef<Path>,
        envelope: &Self,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Warning>> {
        self.history_job(envelope).save(path.as_ref(), observer)
    }

    /// As [`save_history`](Self::save_history), to any writer.
    ///
    /// ```
    /// use lifeplane::{Universe, patterns};
    ///
    /// let blinker = Universe::from(patterns::blinker());
    /// let mut text = Vec::new();
    /// blinker.write_history(&mut text, &blinker.envelope(1)?)?;
    /// assert!(text.ends_with(b"rule = LifeHistory\n.B$3A$.B!\n"));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`write`](Self::write), and under a rule with birth on 0.
    pub fn write_history(&self, writer: impl Write, envelope: &Self) -> Result<Vec<Warning>> {
        self.history_job(envelope).write_to(writer)
    }

    fn history_job<'a>(&'a self, envelope: &'a Self) -> Job<'a> {
        Job {
            envelope: Some(envelope),
            ..self.job(Format::History)
        }
    }

    pub(super) fn job(&self, format: Format) -> Job<'_> {
        Job {
            universe: self,
            format,
            area: None,
            envelope: None,
            generation: None,
            #[cfg(feature = "big")]
            far: None,
        }
    }
}

impl Job<'_> {
    pub(super) fn into_text(self) -> Result<String> {
        if self.format == Format::Npy {
            return Err(Error::new(
                ErrorKind::InvalidInput,
                "the npy format is no text: write or save it",
            ));
        }
        let mut bytes = Vec::new();
        self.write_to(&mut bytes)?;
        Ok(String::from_utf8(bytes).expect("every other format is written as UTF-8"))
    }

    pub(super) fn write_to(self, mut writer: impl Write) -> Result<Vec<Warning>> {
        self.write(Output::new(&mut writer, &mut Meter::silent()))
    }

    pub(super) fn save(
        self,
        path: &Path,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Warning>> {
        let is_gzip = (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        Meter::observe(Unit::Bytes, &mut observer, |meter| {
            meter.progress.generation = self.universe.generation();
            write_atomically(path, |file| {
                if !is_gzip {
                    return self.write(Output::new(file, meter));
                }
                let mut gzip = GzEncoder::new(file, Compression::new(GZIP_LEVEL));
                let warnings = self.write(Output::for_gzip(&mut gzip, meter))?;
                gzip.finish()?;
                Ok(warnings)
            })
        })
    }
}

impl Pattern {
    /// Writes the cells as a pattern of Life, just as [`Universe::save`] does.
    ///
    /// # Errors
    /// As [`Universe::save`], and if a cell lies beyond ±2^62.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        self.under_life()?.save(path)
    }

    /// The cells as the text of a pattern of Life.
    ///
    /// ```
    /// use lifeplane::{format::Format, patterns};
    ///
    /// let post = patterns::glider().to_text(Format::PlainRle)?;
    /// assert_eq!(post, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Universe::write`], and if a cell lies beyond ±2^62.
    pub fn to_text(&self, format: Format) -> Result<String> {
        self.under_life()?.to_text(format)
    }

    fn under_life(&self) -> Result<Universe> {
        let mut life = Universe::new();
        life.paste(self).map(|()| life)
    }
}
