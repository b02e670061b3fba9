//! Where a result is written: a file, a device or standard output.

use std::io;
use std::path::{Path, PathBuf};

use lifeplane::Universe;
use lifeplane::format::{Format, write_atomically};

use super::failure::Outcome;
use super::output::{printable, warn_of};
use super::progress::until_signalled;
use super::signals::Deferral;

#[derive(clap::Args)]
pub struct FormatOption {
    /// The format to write, whatever the extension: rle, plain-rle, macrocell, plaintext, life105,
    /// life106 or apgcode
    #[arg(long)]
    pub format: Option<Format>,
}

impl FormatOption {
    /// The destination of `-o`, if that was given.
    pub fn destination(&self, output: Option<&Path>) -> Outcome<Option<Destination>> {
        let destination = output.map(|path| Destination::new(path, self.format));
        destination.transpose()
    }
}

/// Where a pattern is to be written.
pub struct Destination {
    /// `None` stands for standard output.
    path: Option<PathBuf>,
    format: Format,
}

impl Destination {
    /// Refuses now what would fail only after a long run. `-` is standard output.
    pub fn new(path: &Path, format: Option<Format>) -> Outcome<Self> {
        let format = format.map_or_else(|| Format::from_path(path), Ok)?;
        if format == Format::MCell {
            return Err(fault(path, "MCell files are read but not written: try RLE"));
        }
        let path = writable(path)?.map(Path::to_owned);
        Ok(Self { path, format })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Writes a pattern that can be made again. A signal gives that up, and leaves no file behind.
    pub fn save(&self, universe: &Universe) -> lifeplane::Result<()> {
        match self.path().filter(|path| !is_stream(path)) {
            Some(path) => {
                let _deferral = Deferral::new();
                let warnings = universe.save_with(path, self.format, |_| until_signalled())?;
                warn_of(Some(path), &warnings);
                Ok(())
            }
            None => self.save_whole(universe),
        }
    }

    /// Writes the pattern to its end, and warns of what the format could not hold.
    pub fn save_whole(&self, universe: &Universe) -> lifeplane::Result<()> {
        let warnings = match &self.path {
            Some(path) => universe.save_as(path, self.format)?,
            None => universe.write(io::stdout().lock(), self.format)?,
        };
        warn_of(self.path(), &warnings);
        Ok(())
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

/// Whether the path leads to a device or a pipe.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn fault(path: &Path, why: &str) -> Box<dyn std::error::Error> {
    format!("{}: {why}", printable(&path.to_string_lossy())).into()
}
