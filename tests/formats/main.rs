//! Pattern files and rules, through the public API.

mod arrays;
mod cases;
mod containers;
mod golly;
mod history;
mod limits;
mod misreads;
mod names;
mod observers;
mod reading;
mod refusals;
mod rle_guesses;
mod round_trips;
mod rule_tables;
mod rules;
mod saving;
mod writing;

use std::path::{Path, PathBuf};

use lifeplane::format::{Format, Loaded, Loader, Warning, WarningKind};
use lifeplane::{Error, Pattern, Place, Universe};

/// The formats that keep the shape of any pattern.
const SHAPE_FORMATS: [Format; 5] = [
    Format::Rle,
    Format::Plaintext,
    Format::Life105,
    Format::Life106,
    Format::Macrocell,
];

/// The letters that may follow each count from 1 to 7.
const HENSEL_LETTERS: [&str; 7] = [
    "ce",
    "aceikn",
    "aceijknqry",
    "aceijknqrtwyz",
    "aceijknqry",
    "aceikn",
    "ce",
];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/formats")
        .join(name)
}

fn glider() -> Pattern {
    Pattern::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

#[track_caller]
fn load(bytes: impl AsRef<[u8]>) -> Loaded {
    match Loader::new().read(bytes.as_ref()) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error}\nin {:?}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> Error {
    match Loader::new().read(bytes.as_ref()) {
        Ok(loaded) => panic!(
            "{loaded:?}\nfrom {:?}",
            String::from_utf8_lossy(bytes.as_ref())
        ),
        Err(error) => error,
    }
}

fn cells(universe: &Universe) -> Pattern {
    universe.to_pattern().unwrap()
}

fn kinds(warnings: &[Warning]) -> Vec<WarningKind> {
    warnings.iter().map(Warning::kind).collect()
}

fn at(line: usize, column: usize) -> Option<Place> {
    Some(Place::Text { line, column })
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    use std::io::Write;
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
