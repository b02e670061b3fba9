//! Pattern files: RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, apgcodes and arrays.
//!
//! [`Universe::load`](crate::Universe::load) and `str::parse` recognise the format by content,
//! gzipped or not. [`Universe::save`](crate::Universe::save) picks it by extension. A [`Loader`]
//! also takes a reader or a memory budget, and tells what was odd about the input.
//!
//! ```
//! use lifeplane::Universe;
//! use lifeplane::format::Format;
//!
//! let mut glider: Universe = "x = 3, y = 3\nbo$2bo$3o!".parse()?;
//! glider.advance(4)?;
//! assert_eq!(
//!     glider.to_text(Format::Rle)?,
//!     "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
//! );
//! # Ok::<(), lifeplane::Error>(())
//! ```

pub(crate) mod apgcode;
mod atomic;
#[cfg(feature = "big")]
mod big;
mod board;
mod load;
mod loader;
mod read;
mod save;
mod temporary;
mod warning;
mod write;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

pub use atomic::write_atomically;
pub use load::parse_rule;
pub use loader::{Loaded, Loader};
pub use warning::{Warning, WarningKind};

use crate::error::{Error, ErrorKind, Result};

/// A way to write a pattern in a file.
///
/// It prints as, and is parsed from, its name in lower case: `rle`, `life105` and so on.
/// `matrix` is parsed as [`Csv`](Self::Csv), and `coordinates` as [`Life106`](Self::Life106).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual format: `.rle`. It holds everything.
    #[default]
    Rle,
    /// A picture of `.` and `O`: `.cells` or `.txt`. It holds no rule, position or generation.
    Plaintext,
    /// Blocks of `.` and `*`: `.lif` or `.life`. It holds no generation.
    Life105,
    /// A list of coordinates: `_106.lif` or `.l06`. It holds only the cells and their position.
    /// Any table of coordinates, such as CSV under a header of `x,y`, is read as this.
    Life106,
    /// Golly's quadtree: `.mc`. It holds everything, and any number of cells.
    Macrocell,
    /// The format of Mirek's Cellebration: `.mcl`. It is read, but not written.
    MCell,
    /// The name of a still life, oscillator or spaceship, such as `xq4_153`: `.apg`.
    Apgcode,
    /// RLE without the `#CXRLE` line, as forums and LifeWiki have it. It holds no position or
    /// generation. No extension asks for it, and it is read as [`Rle`](Self::Rle).
    PlainRle,
    /// A matrix of 0 and 1 as nested lists: `.json`. It holds only the cells. Python's, NumPy's and
    /// C's lists are read too, and lists of coordinates.
    Json,
    /// A matrix of 0 and 1 with a line for each row: `.csv`. It holds only the cells. Other
    /// delimiters are read too, and bare digits.
    Csv,
    /// NumPy's binary array: `.npy`. It holds only the cells.
    Npy,
    /// An image with a pixel for each cell. It is read with the `images` feature, but not written.
    Png,
    /// RLE under LifeHistory, which shows the dead cells of an envelope too. Give that to
    /// [`save_history`](crate::Universe::save_history): any other call writes only the live cells.
    /// No extension asks for it, and it is read as [`Rle`](Self::Rle).
    History,
}

impl Format {
    const ALL: [Self; 13] = [
        Self::Rle,
        Self::Plaintext,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
        Self::MCell,
        Self::Apgcode,
        Self::PlainRle,
        Self::Json,
        Self::Csv,
        Self::Npy,
        Self::Png,
        Self::History,
    ];

    /// The format that a file's extension asks for, after any `.gz`. Without one it is RLE.
    ///
    /// # Errors
    /// If the extension names no format.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.to_ascii_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        match name.rsplit_once('.') {
            None | Some((_, "rle")) => Ok(Self::Rle),
            Some((_, "cells" | "txt")) => Ok(Self::Plaintext),
            Some((stem, "lif" | "life")) if stem.ends_with("_106") => Ok(Self::Life106),
            Some((_, "lif" | "life" | "l05")) => Ok(Self::Life105),
            Some((_, "l06")) => Ok(Self::Life106),
            Some((_, "mc")) => Ok(Self::Macrocell),
            Some((_, "mcl")) => Ok(Self::MCell),
            Some((_, "apg" | "apgcode")) => Ok(Self::Apgcode),
            Some((_, "json")) => Ok(Self::Json),
            Some((_, "csv")) => Ok(Self::Csv),
            Some((_, "npy")) => Ok(Self::Npy),
            Some((_, other)) => {
                let message = format!(
                    "`.{other}` names no pattern format: try .rle, .mc, .cells, .lif, .l06, .apg, .json, .csv or .npy"
                );
                Err(Error::new(ErrorKind::InvalidInput, message).in_file(path))
            }
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "rle",
            Self::Plaintext => "plaintext",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "macrocell",
            Self::MCell => "mcell",
            Self::Apgcode => "apgcode",
            Self::PlainRle => "plain-rle",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Npy => "npy",
            Self::Png => "png",
            Self::History => "history",
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |format: &Self| format.to_string().eq_ignore_ascii_case(name);
        let aliases = [("matrix", Self::Csv), ("coordinates", Self::Life106)];
        let alias = aliases
            .into_iter()
            .find(|(alias, _)| alias.eq_ignore_ascii_case(name));
        (alias
            .map(|(_, format)| format)
            .or(Self::ALL.into_iter().find(is_named)))
        .ok_or_else(|| {
            let message = format!(
                "no format is called `{name}`: try rle, plain-rle, history, macrocell, plaintext, \
                 life105, life106, apgcode, json, csv or npy"
            );
            Error::new(ErrorKind::InvalidInput, message)
        })
    }
}

/// What a comment costs against `MAX_COMMENT_BYTES`: its text, its tag and its line break.
fn comment_bytes(text: &str) -> u64 {
    text.len() as u64 + 4
}
