//! A zip archive that holds one pattern, and perhaps the table of its rule.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::faults::{excerpt, syntax, unsupported};
use super::source::read_up_to;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::limits::{MAX_GZIP_BYTES, MAX_RULE_FILE_BYTES};

/// What Golly's archives hold beside their patterns.
const COMPANIONS: [&str; 12] = [
    "colors", "gif", "htm", "html", "icons", "lua", "md", "pl", "py", "rule", "table", "tree",
];

pub(super) struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    names: Vec<String>,
}

impl Archive {
    pub fn new(source: impl Read) -> Result<Self> {
        let packed = read_up_to(source, MAX_GZIP_BYTES, "bytes in a zip archive")?;
        let zip = ZipArchive::new(Cursor::new(packed)).map_err(damaged)?;
        let names = zip.file_names().flatten().map(String::from).collect();
        Ok(Self { zip, names })
    }

    pub fn pattern(&mut self) -> Result<Vec<u8>> {
        let best = self.names.iter().filter_map(|name| rank(name)).max();
        let is_best = |name: &&String| best.is_some() && rank(name) == best;
        match self.names.iter().filter(is_best).collect::<Vec<_>>()[..] {
            [name] => self.read(&name.clone(), MAX_GZIP_BYTES),
            [] => Err(unsupported("the zip archive holds no pattern file")),
            ref all @ [first, second, ..] => Err(unsupported(format!(
                "the zip archive holds {} patterns, such as `{}` and `{}`: unpack it first",
                all.len(),
                excerpt(first),
                excerpt(second)
            ))),
        }
    }

    /// The file of this name, in any folder.
    pub fn rule_file(&mut self, file: &str) -> Option<Result<Vec<u8>>> {
        let name =
            (self.names.iter()).find(|name| name.rsplit(['/', '\\']).next() == Some(file))?;
        Some(self.read(&name.clone(), MAX_RULE_FILE_BYTES))
    }

    fn read(&mut self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let file = self.zip.by_name(name).map_err(damaged)?;
        match read_up_to(file, limit, "decompressed bytes in a file of a zip archive") {
            Err(error) if error.kind() == ErrorKind::Io => Err(damaged(error)),
            outcome => outcome,
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    syntax(format!("the zip archive cannot be read: {cause}"))
}

/// How likely a member is to be the pattern: one that is not set aside by a `_`, has a pattern's
/// extension and is at the top level comes first. `None` if it cannot be.
fn rank(name: &str) -> Option<[bool; 3]> {
    // Some programs write `./a.rle`, `/a.rle` or `folder\a.rle`.
    let parts = || (name.split(['/', '\\'])).filter(|part| !matches!(*part, "" | "." | ".."));
    let (_, extension) = parts().next_back()?.rsplit_once('.').unwrap_or_default();
    let extension = &*extension.to_lowercase();
    let is_hidden = parts().any(|part| part.starts_with('.') || part == "__MACOSX");
    if is_hidden || name.ends_with(['/', '\\']) || COMPANIONS.contains(&extension) {
        return None;
    }
    let is_set_aside = parts().any(|part| part.starts_with('_'));
    let is_named = !matches!(extension, "" | "txt") && Format::from_path(name).is_ok();
    Some([!is_set_aside, is_named, parts().count() == 1])
}
