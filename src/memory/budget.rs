//! The ceiling on a universe's memory.

use crate::error::{Error, ErrorKind, Result};

/// A number of bytes that may be used, out of a ceiling that the user set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    ceiling: usize,
    bytes: usize,
}

impl Budget {
    pub const UNLIMITED: Self = Self::new(usize::MAX);

    pub const fn new(ceiling: usize) -> Self {
        Self {
            ceiling,
            bytes: ceiling,
        }
    }

    pub fn bytes(self) -> usize {
        self.bytes
    }

    /// What is left while something else holds `bytes`.
    pub fn less(self, bytes: usize) -> Self {
        Self {
            bytes: self.bytes.saturating_sub(bytes),
            ..self
        }
    }

    pub fn at_most(self, bytes: usize) -> Self {
        self.less(self.bytes.saturating_sub(bytes))
    }

    /// One of so many equal parts.
    pub fn share(self, parts: usize) -> Self {
        Self {
            bytes: self.bytes / parts,
            ..self
        }
    }

    pub fn check(self, bytes: usize) -> Result<()> {
        if bytes <= self.bytes {
            Ok(())
        } else {
            Err(self.exceeded())
        }
    }

    pub fn exceeded(self) -> Error {
        let size = [("GiB", 30), ("MiB", 20), ("KiB", 10)]
            .into_iter()
            .find(|&(_, shift)| self.ceiling > 0 && self.ceiling.trailing_zeros() >= shift)
            .map(|(unit, shift)| format!("{} {unit}", self.ceiling >> shift))
            .unwrap_or_else(|| format!("{} bytes", self.ceiling));
        let message = format!("the cells do not fit in the memory budget of {size}");
        Error::new(ErrorKind::OutOfMemory, message)
    }
}
