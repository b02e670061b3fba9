//! Writing a file so that a failure, or being killed, leaves the old one whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::temporary::Temporary;
use crate::error::Result;

/// Writes any file as [`Universe::save`](crate::Universe::save) does: whole, or not at all.
///
/// `write` gets a buffered temporary file, which takes the place of `path` if all goes well.
/// Permissions are kept, as are the owner and the group where the system allows it, and symbolic
/// links are followed. A device, a pipe or an open descriptor such as `/dev/stdout` is written to
/// directly.
///
/// # Errors
/// If the file cannot be written, or `write` fails. The error names the path.
pub fn write_atomically<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let path = path.as_ref();
    let outcome = match replaceable_file(path) {
        Some(target) => replace(&target, write),
        None => append(path, write),
    };
    outcome.map_err(|error| error.in_file(path))
}

/// The regular file, present or future, that the path leads to.
fn replaceable_file(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return None;
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&path);
        let is_descriptors =
            |real: PathBuf| real.starts_with("/proc") || real == Path::new("/dev/fd");
        if fs::canonicalize(folder).is_ok_and(is_descriptors) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Some(path),
        }
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    let parent = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn append<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    buffered(&OpenOptions::new().append(true).open(path)?, write)
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // A rename needs no right to the old file, so opening it is what honours a read-only mark.
    let old = match OpenOptions::new().write(true).open(path) {
        Ok(old) => Some(old.metadata()?),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(cause.into()),
    };
    let folder = folder_of(path);
    let temporary = Temporary::create(folder)?;
    if let Some(old) = old {
        // Only root may give a file away, but anyone may give it to a group of their own. A save
        // that may do neither is still better than none.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&temporary.file, None, Some(old.gid()));
            let _ = fchown(&temporary.file, Some(old.uid()), None);
        }
        temporary.file.set_permissions(old.permissions())?;
    }
    let value = buffered(&temporary.file, write)?;
    temporary.file.sync_all()?;
    temporary.persist(folder, path)?;
    // The file is whole either way, and not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(value)
}

fn buffered<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    let value = write(&mut writer)?;
    writer.flush()?;
    Ok(value)
}
