//! A zip archive that holds one pattern, and perhaps the table of its rule.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use super::decode::read_up_to;
use super::lines::excerpt;
use super::rules::RuleFiles;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::limits::{MAX_GZIP_BYTES, MAX_RULE_FILE_BYTES};

type Archive = ZipArchive<Cursor<Vec<u8>>>;

/// What Golly's archives hold beside their patterns.
const COMPANIONS: [&str; 12] = [
    "colors", "gif", "htm", "html", "icons", "lua", "md", "pl", "py", "rule", "table", "tree",
];

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Syntax,
        format!("the zip archive cannot be read: {cause}"),
    )
}

/// The pattern file. The archive's rule files go before the others.
pub(super) fn unpack(source: impl Read, rule_files: &mut RuleFiles) -> Result<Vec<u8>> {
    let packed = read_up_to(source, MAX_GZIP_BYTES, "bytes in a zip archive")?;
    let mut archive = ZipArchive::new(Cursor::new(packed)).map_err(damaged)?;
    let names: Vec<String> = (archive.file_names().flatten()).map(String::from).collect();
    let pattern = entry(&mut archive, the_pattern(&names)?, MAX_GZIP_BYTES)?;
    let mut others = std::mem::replace(rule_files, Box::new(|_| None));
    *rule_files = Box::new(move |file| {
        match names
            .iter()
            .find(|name| name.rsplit(['/', '\\']).next() == Some(file))
        {
            Some(name) => Some(entry(&mut archive, name, MAX_RULE_FILE_BYTES)),
            None => others(file),
        }
    });
    Ok(pattern)
}

fn the_pattern(names: &[String]) -> Result<&str> {
    // The likeliest have a pattern's extension, and are at the top level.
    let rank = |name: &&String| {
        let extension = Path::new(name)
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        // Some programs write `./a.rle`, `/a.rle` or `folder\a.rle`.
        let parts = || {
            name.split(['/', '\\'])
                .filter(|part| !matches!(*part, "" | "." | ".."))
        };
        let is_hidden = parts().any(|part| part.starts_with('.') || part == "__MACOSX");
        let is_file = !name.ends_with(['/', '\\']);
        let is_set_aside = parts().any(|part| part.starts_with('_'));
        let is_named = !matches!(&*extension, "" | "txt") && Format::from_path(name).is_ok();
        (is_file && !is_hidden && !COMPANIONS.contains(&&*extension)).then_some((
            !is_set_aside,
            is_named,
            parts().count() == 1,
        ))
    };
    let best = names.iter().filter_map(|name| rank(&name)).max();
    let likeliest: Vec<&String> = names
        .iter()
        .filter(|name| best.is_some() && rank(name) == best)
        .collect();
    let message = match likeliest[..] {
        [name] => return Ok(name),
        [] => "the zip archive holds no pattern file".to_owned(),
        [first, second, ..] => format!(
            "the zip archive holds {} patterns, such as `{}` and `{}`: unpack it first",
            likeliest.len(),
            excerpt(first),
            excerpt(second)
        ),
    };
    Err(Error::new(ErrorKind::Unsupported, message))
}

fn entry(archive: &mut Archive, name: &str, limit: u64) -> Result<Vec<u8>> {
    let file = archive.by_name(name).map_err(damaged)?;
    read_up_to(file, limit, "decompressed bytes in a file of a zip archive").map_err(|error| {
        match error.kind() {
            ErrorKind::Io => damaged(error),
            _ => error,
        }
    })
}
