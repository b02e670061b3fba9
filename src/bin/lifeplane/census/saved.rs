//! Censuses in files: writing one, and adding up several.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use lifeplane::analysis::Census;

use crate::shared::destination::write_to;
use crate::shared::failure::Outcome;
use crate::shared::output::printable;

/// Room for millions of kinds of object.
const MAX_SAVED_BYTES: u64 = 1 << 30;

/// Writes what `--json` prints.
pub fn save(census: &Census, path: &Path) -> lifeplane::Result<()> {
    write_to(path, |file| {
        serde_json::to_writer(&mut *file, census).map_err(io::Error::from)?;
        Ok(writeln!(file)?)
    })
}

pub fn merge(paths: &[impl AsRef<Path>]) -> Outcome<Census> {
    let mut total = None;
    for path in paths.iter().map(AsRef::as_ref) {
        merge_file(path, &mut total)
            .map_err(|error| printable(&format!("{}: {error}", path.display())))?;
    }
    Ok(total.ok_or("there is nothing to merge")?)
}

/// A file may hold several results, as when GNU parallel gathers them.
fn merge_file(path: &Path, total: &mut Option<Census>) -> Outcome {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    let mut source = BufReader::new(source.take(MAX_SAVED_BYTES));
    let mut parts = 0;
    let merged: Outcome = serde_json::Deserializer::from_reader(&mut source)
        .into_iter()
        .try_for_each(|part| {
            parts += 1;
            match total {
                Some(total) => total.merge(&part?)?,
                None => *total = Some(part?),
            }
            Ok(())
        });
    match parts {
        _ if source.get_ref().limit() == 0 => {
            Err("it passes the limit of 1 GiB: merge it in pieces".into())
        }
        0 => Err("it holds no census".into()),
        _ => merged,
    }
}
