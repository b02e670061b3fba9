//! What the targets for the parsers share.

use lifeplane::format::{Format, Loader};

/// Reads `header` and then `bytes`. A refusal must be printable, and a pattern must come back the
/// same from a format that keeps its place.
pub fn read(header: &str, bytes: &[u8]) {
    let loader = Loader::new().memory_budget(4 << 20);
    let universe = match loader.read(&[header.as_bytes(), bytes].concat()[..]) {
        Ok(loaded) => loaded.universe,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let is_small_grid = |grid: lifeplane::rule::Grid| grid.rect().area() <= 1 << 16;
    if universe.population() > 2000 || !universe.rule().grid().is_none_or(is_small_grid) {
        return;
    }
    let formats = [Format::Rle, Format::Life105, Format::Macrocell];
    let format = formats[bytes.len() % formats.len()];
    let text = match universe.to_text(format) {
        Err(error) if error.kind() == lifeplane::ErrorKind::OutOfMemory => return,
        text => text.unwrap(),
    };
    let again = Loader::new().read(text.as_bytes()).unwrap();
    assert_eq!((again.format, again.warnings), (format, vec![]), "{text}");
    assert_eq!(again.universe.rule(), universe.rule(), "{text}");
    assert_eq!(again.universe, universe, "{text}");
}
