//! What the targets for the parsers share.

use lifeplane::format::{Format, Loader};
use lifeplane::{BigUniverse, Universe};

/// Reads `header` and then `bytes`. A refusal must be printable, and a pattern must come back the
/// same from a format that keeps its place.
pub fn read(header: &str, bytes: &[u8]) {
    let loader = Loader::new().memory_budget(4 << 20);
    let file = [header.as_bytes(), bytes].concat();
    let universe = match loader.read(&file[..]) {
        Ok(loaded) => loaded.universe,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            return read_big(&loader, &file);
        }
    };
    if universe.population() > 2000 {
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

/// The same for a file that an ordinary universe has refused, perhaps for its far cells.
fn read_big(loader: &Loader, file: &[u8]) {
    let universe = match loader.read_big(file) {
        Ok(loaded) if loaded.universe.population() <= 200_u8.into() => loaded.universe,
        Ok(_) => return,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let text = match universe.to_text([Format::Rle, Format::Macrocell][file.len() % 2]) {
        Err(error) if error.kind() == lifeplane::ErrorKind::OutOfMemory => return,
        text => text.unwrap(),
    };
    let again: BigUniverse = text.parse().unwrap();
    assert_eq!(again.generation(), universe.generation(), "{text}");
    assert_eq!(again, universe, "{text}");
}

/// As [`read`]. If the text is a matrix, it must also come back with its size.
pub fn read_array(header: &str, bytes: &[u8]) {
    read(header, bytes);
    let (loader, text) = (
        Loader::new().memory_budget(4 << 20),
        [header.as_bytes(), bytes].concat(),
    );
    let _ = loader.clone().format(Format::Life106).read(&text[..]);
    let Ok(loaded) = loader.clone().format(Format::Csv).bounded().read(&text[..]) else {
        return;
    };
    let board = |life: &Universe| {
        let area = life.rule().grid().unwrap().rect();
        (area.area() < 1 << 16).then(|| life.window(area).unwrap())
    };
    if let Some(first) = board(&loaded.universe) {
        let mut file = Vec::new();
        first
            .write(
                &mut file,
                [Format::Json, Format::Csv, Format::Npy][bytes.len() % 3],
            )
            .unwrap();
        assert_eq!(
            board(&loader.bounded().read(&file[..]).unwrap().universe),
            Some(first)
        );
    }
}

/// Reads a file after each change has replaced one of its bytes.
pub fn read_damaged(mut file: Vec<u8>, changes: &[(u16, u8)]) {
    for &(at, byte) in changes {
        let at = usize::from(at) % file.len();
        file[at] = byte;
    }
    read("", &file);
}
