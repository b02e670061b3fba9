//! `FILE.partial.*`: the unfinished work of a command that is to write FILE.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use super::destination::writable;
use super::failure::{Outcome, usage};
use super::output::{self, quoted};

pub struct Partial {
    path: PathBuf,
    /// The time between checkpoints, if there are any.
    interval: Option<Duration>,
    written: Instant,
}

impl Partial {
    /// The file beside `output`, unless that is missing or a device.
    pub fn beside(
        output: Option<&Path>,
        extension: &str,
        interval: Option<Duration>,
    ) -> Outcome<Option<Self>> {
        let is_device = |path: &Path| {
            let folder = path.parent().unwrap_or(path);
            ["/dev", "/dev/fd"].map(Path::new).contains(&folder) || path.starts_with("/proc")
        };
        let Some(output) = output.filter(|path| !is_device(path)) else {
            return match interval {
                Some(_) => Err(usage("--checkpoint needs -o with a file")),
                None => Ok(None),
            };
        };
        let mut path = output.to_owned();
        path.as_mut_os_string()
            .push(format!(".partial.{extension}"));
        if interval.is_some() {
            writable(&path)?;
        }
        Ok(Some(Self {
            path,
            interval,
            written: Instant::now(),
        }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same file for another format.
    pub fn with_extension(&self, extension: &str) -> Self {
        Self {
            path: self.path.with_extension(extension),
            ..*self
        }
    }

    pub fn has_checkpoints(&self) -> bool {
        self.interval.is_some()
    }

    pub fn is_due(&self) -> bool {
        (self.interval).is_some_and(|interval| self.written.elapsed() >= interval)
    }

    /// Writes a checkpoint. A failure is only a warning, since the work itself is sound.
    pub fn checkpoint(&mut self, write: impl FnOnce(&Path) -> lifeplane::Result<()>) {
        if let Err(error) = write(&self.path) {
            output::warn(format_args!("no checkpoint was written: {error}"));
        }
        // Counted from the end, so that a slow disk cannot take all the time.
        self.written = Instant::now();
    }

    /// Keeps work that would be lost, and tells where: here, or else in the temporary folder.
    pub fn rescue(&self, write: impl Fn(&Path) -> lifeplane::Result<()>) -> Outcome<PathBuf> {
        let Err(error) = write(&self.path) else {
            return Ok(self.path.clone());
        };
        // Another folder is no cure for that.
        if error.kind() == lifeplane::ErrorKind::OutOfMemory {
            return Err(error.into());
        }
        let elsewhere = || -> Outcome<PathBuf> {
            let folder = tempfile::Builder::new().prefix("lifeplane-").tempdir()?;
            let name = self.path.file_name().unwrap_or_default();
            write(&folder.path().join(name))?;
            Ok(folder.keep().join(name))
        };
        elsewhere().map_err(|_| error.into())
    }

    /// Removes the checkpoint of work that is finished.
    pub fn finish(self) {
        if self.has_checkpoints()
            && let Err(error) = fs::remove_file(&self.path)
            && error.kind() != io::ErrorKind::NotFound
        {
            output::warn(format_args!("{} stays: {error}", quoted(&self.path)));
        }
    }
}
