//! A temporary file that leaves nothing behind, even if the process is killed while writing it.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{Builder, TempPath};

pub(super) struct Temporary {
    pub file: File,
    /// A file without a name vanishes with the process. Only Linux has those, and not on every
    /// file system.
    name: Option<TempPath>,
}

fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".lifeplane-").suffix(".tmp");
    builder
}

impl Temporary {
    pub fn create(folder: &Path) -> io::Result<Self> {
        if let Ok(file) = unnamed::create(folder) {
            return Ok(Self { file, name: None });
        }
        let named = builder().make_in(folder, |path| File::create_new(path))?;
        let (file, name) = named.into_parts();
        Ok(Self {
            file,
            name: Some(name),
        })
    }

    /// Puts the file at `path`, in the folder that it was made in.
    pub fn persist(self, folder: &Path, path: &Path) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            // A link cannot replace a file, so it takes a rename too.
            None => (builder().make_in(folder, |name| unnamed::link(&self.file, name))?)
                .into_temp_path(),
        };
        name.persist(path).map_err(|failure| failure.error)
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    fn descriptor(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666))?);
        // Without /proc it could never be given a name.
        std::fs::metadata(descriptor(&file))?;
        Ok(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let flags = AtFlags::SYMLINK_FOLLOW;
        Ok(rustix::fs::linkat(CWD, descriptor(file), CWD, name, flags)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
