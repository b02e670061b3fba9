//! Where a result is written: a file, a device or standard output.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use lifeplane::big::BigRect;
use lifeplane::format::{Format, write_atomically};
use lifeplane::{BigUniverse, Progress};

use super::failure::{Outcome, usage};
use super::input::Input;
use super::numbers;
use super::output::{printable, warn_of};
use super::progress::until_signalled;
use super::signals::Deferral;
use super::stream::{self, Stream, is_stream};

#[derive(clap::Args)]
pub struct FormatOption {
    /// The format to write, whatever the extension: rle, plain-rle, history, macrocell, plaintext,
    /// life105, life106, apgcode, json, csv or npy
    #[arg(long)]
    pub format: Option<Format>,

    /// Write only this rectangle. A matrix or a picture then has its size
    #[arg(long, value_name = "X,Y,W,H", value_parser = numbers::rectangle, allow_hyphen_values = true)]
    pub window: Option<BigRect>,
}

impl FormatOption {
    /// The destination of `-o`, if that was given.
    pub fn destination(
        &self,
        output: Option<&Path>,
        input: &Input,
    ) -> Outcome<Option<Destination>> {
        if output.is_none() && self.window.is_some() {
            return Err(usage("--window needs -o"));
        }
        output
            .map(|path| self.destination_at(path, input))
            .transpose()
    }

    pub fn destination_at(&self, path: &Path, input: &Input) -> Outcome<Destination> {
        let destination = Destination::new(path, self.format)?;
        Ok(Destination {
            window: self.window.clone(),
            is_bounded: input.bounded,
            ..destination
        })
    }
}

/// Where a pattern is to be written.
pub struct Destination {
    /// `None` stands for standard output.
    path: Option<PathBuf>,
    format: Format,
    window: Option<BigRect>,
    /// Whether a matrix or a picture is to cover the finite grid.
    is_bounded: bool,
}

impl Destination {
    /// Refuses now what would fail only after a long run. `-` is standard output.
    pub fn new(path: &Path, format: Option<Format>) -> Outcome<Self> {
        let format = format.map_or_else(|| Format::from_path(path), Ok)?;
        match format {
            Format::MCell => {
                return Err(fault(path, "MCell files are read but not written: try RLE"));
            }
            Format::Png => return Err(fault(path, "a PNG image is drawn by `lifeplane render`")),
            _ => {}
        }
        let path = writable(path)?.map(Path::to_owned);
        Ok(Self {
            path,
            format,
            window: None,
            is_bounded: false,
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Writes a pattern that can be made again. A signal gives that up, and leaves no file behind.
    pub fn save(&self, universe: &BigUniverse) -> lifeplane::Result<()> {
        if self.path().is_none_or(is_stream) {
            return self.save_whole(universe);
        }
        let _deferral = Deferral::new();
        self.save_with(universe, |_| until_signalled())
    }

    /// Writes the pattern to its end, and warns of what the format could not hold.
    pub fn save_whole(&self, universe: &BigUniverse) -> lifeplane::Result<()> {
        self.save_with(universe, |_| ControlFlow::Continue(()))
    }

    /// As [`save_whole`](Self::save_whole), with the envelope if the format shows one.
    pub fn save_with_envelope(
        &self,
        universe: &BigUniverse,
        envelope: Option<&BigUniverse>,
    ) -> lifeplane::Result<()> {
        let Some(envelope) = envelope.filter(|_| self.format == Format::History) else {
            return self.save_whole(universe);
        };
        let cropped;
        let (cells, envelope) = match &self.window {
            Some(area) => {
                cropped = [universe.cropped(area)?, envelope.cropped(area)?];
                (cropped[0].as_universe()?, cropped[1].as_universe()?)
            }
            None => (universe.as_universe()?, envelope.as_universe()?),
        };
        let warnings = match self.path().filter(|path| !is_stream(path)) {
            Some(path) => cells.save_history(path, envelope, |_| ControlFlow::Continue(())),
            None => self.write_stream(|out| cells.write_history(out, envelope)),
        }?;
        warn_of(self.path(), &warnings);
        Ok(())
    }

    fn save_with(
        &self,
        universe: &BigUniverse,
        observer: fn(Progress) -> ControlFlow<()>,
    ) -> lifeplane::Result<()> {
        let (file, format) = (self.path().filter(|path| !is_stream(path)), self.format);
        let warnings = if let Some(area) = self.frame(universe) {
            let board = universe.board(&area)?;
            match file {
                Some(path) => board.save_with(path, format, observer),
                None => self.write_stream(|out| board.write(out, format)),
            }
        } else {
            let cropped = (self.window.as_ref().map(|area| universe.cropped(area))).transpose()?;
            let cells = cropped.as_ref().unwrap_or(universe);
            match file {
                Some(path) => cells.save_with(path, format, observer),
                None => self.write_stream(|out| cells.write(out, format)),
            }
        }?;
        warn_of(self.path(), &warnings);
        Ok(())
    }

    fn write_stream<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> lifeplane::Result<T>,
    ) -> lifeplane::Result<T> {
        let Some(path) = self.path() else {
            return write(&mut Stream(io::stdout().lock()));
        };
        write_to(path, |out| {
            if !(path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("gz")) {
                return write(out);
            }
            let mut gzip = GzEncoder::new(out, Compression::default());
            let value = write(&mut gzip)?;
            gzip.finish()?;
            Ok(value)
        })
    }

    /// The rectangle to write with its dead margins, if one is set and the format can hold them.
    fn frame(&self, universe: &BigUniverse) -> Option<BigRect> {
        let grid = universe.rule().grid().filter(|_| self.is_bounded);
        let has_margins = matches!(
            self.format,
            Format::Plaintext | Format::Json | Format::Csv | Format::Npy
        );
        (self.window.clone().or(grid.map(|grid| grid.rect().into()))).filter(|_| has_margins)
    }
}

/// Proves that a file can be written, by starting to replace it. `None` for standard output.
pub fn writable(path: &Path) -> Outcome<Option<&Path>> {
    let folder = (path.parent()).filter(|folder| !folder.as_os_str().is_empty());
    if path == Path::new("-") || path == Path::new("/dev/stdout") {
        return Ok(None);
    } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(fault(path, "it is a folder"));
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        return Err(fault(path, "its folder does not exist"));
    }
    // The reader of a pipe would take a trial for the whole output.
    if !is_stream(path) {
        let (_deferral, mut was_opened) = (Deferral::new(), false);
        let trial: lifeplane::Result<()> = write_atomically(path, |_| {
            was_opened = true;
            Err(io::Error::other("only a trial").into())
        });
        if !was_opened {
            trial?;
        }
    }
    Ok(Some(path))
}

/// Writes a file whole or not at all, or else a stream that a signal can give up.
pub fn write_to<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> lifeplane::Result<T>,
) -> lifeplane::Result<T> {
    if !is_stream(path) {
        return write_atomically(path, write);
    }
    let named = |cause: &io::Error| io::Error::other(format!("{}: {cause}", path.display()));
    let mut out = BufWriter::new(stream::open(path).map_err(|cause| named(&cause))?);
    write(&mut out)
        .and_then(|value| Ok(out.flush().map(|()| value)?))
        .map_err(|error| error.io_error().map(named).map_or(error, Into::into))
}

fn fault(path: &Path, why: &str) -> Box<dyn std::error::Error> {
    format!("{}: {why}", printable(&path.to_string_lossy())).into()
}
