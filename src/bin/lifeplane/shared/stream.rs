//! Outputs that may block for ever: pipes, devices and the standard streams.
//!
//! While signals are deferred, a write that never returned would keep the program from saving its
//! work and from ending. So a write first waits until the stream has room, and fails if a signal has
//! come and the reader then takes nothing for a while. A reader that keeps reading gets everything.
//! Other systems than Unix have no such wait.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

pub struct Stream<W>(pub W);

/// Whether the path leads to a device or a pipe.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// Opens a device, or a pipe once it has a reader.
pub fn open(path: &Path) -> io::Result<Stream<File>> {
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&path.metadata()?.file_type()) {
        return unix::open_pipe(path).map(Stream);
    }
    OpenOptions::new().append(true).open(path).map(Stream)
}

#[cfg(not(unix))]
impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(unix)]
mod unix {
    use std::os::fd::AsFd;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::fs::{Mode, OFlags};
    use rustix::io::Errno;

    use super::{File, Path, Stream, Write, io};
    use crate::shared::signals;

    /// How often a wait looks for a signal, and how many times more it does so after one.
    const TICK: Duration = Duration::from_millis(20);
    const TICKS_AFTER_SIGNAL: u32 = 15;

    /// A pipe that has room takes so many bytes without blocking.
    const PIPE_BUF: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

    /// Repeats an attempt that takes a tick when it gives nothing.
    fn wait_for<T>(mut attempt: impl FnMut() -> io::Result<Option<T>>) -> io::Result<T> {
        /// Only one wait is patient, however many messages are still to be written.
        static HAS_GIVEN_UP: AtomicBool = AtomicBool::new(false);
        let mut ticks = 0;
        loop {
            if let Some(value) = attempt()? {
                return Ok(value);
            }
            ticks += u32::from(signals::status().is_some());
            if ticks == TICKS_AFTER_SIGNAL || HAS_GIVEN_UP.load(Ordering::Relaxed) {
                HAS_GIVEN_UP.store(true, Ordering::Relaxed);
                return Err(io::Error::other("the output was not read after the signal"));
            }
        }
    }

    pub fn open_pipe(path: &Path) -> io::Result<File> {
        let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let pipe = wait_for(|| match rustix::fs::open(path, flags, Mode::empty()) {
            Err(Errno::NXIO) => {
                std::thread::sleep(TICK);
                Ok(None)
            }
            opened => Ok(Some(opened?)),
        })?;
        rustix::fs::fcntl_setfl(&pipe, OFlags::empty())?;
        Ok(pipe.into())
    }

    impl<W: Write + AsFd> Write for Stream<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            if !signals::are_deferred() {
                return self.0.write(bytes);
            }
            let tick = TICK.try_into().map_err(io::Error::other)?;
            wait_for(
                || match poll(&mut [PollFd::new(&self.0, PollFlags::OUT)], Some(&tick)) {
                    Ok(0) | Err(Errno::INTR) => Ok(None),
                    // If the stream is faulty, the write will say how.
                    _ => Ok(Some(())),
                },
            )?;
            let written = self.0.write(&bytes[..bytes.len().min(PIPE_BUF)])?;
            self.0.flush().map(|()| written)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }
}
