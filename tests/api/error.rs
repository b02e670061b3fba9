use std::fmt::Display;
use std::io;
use std::path::Path;

use lifeplane::{Error, ErrorKind, Place, Universe};

use crate::Plain;

#[test]
fn items() {
    signatures! {
        Error::kind => fn(&Error) -> ErrorKind;
        Error::place => fn(&Error) -> Option<Place>;
        Error::path => fn(&Error) -> Option<&Path>;
        Error::io_error => fn(&Error) -> Option<&io::Error>;
        |result| result => fn(lifeplane::Result<u8>) -> Result<u8, Error>;
        |result| result => fn(lifeplane::Result<u8, ()>) -> Result<u8, ()>;
        |line, column| Place::Text { line, column } => fn(usize, usize) -> Place;
        |row, column| Place::Array { row, column } => fn(usize, usize) -> Place;
    }
    implements!(Error => Clone + std::error::Error + From<io::Error> + 'static);
    implements!(ErrorKind => Plain);
    implements!(Place => Plain + Display);
    use ErrorKind::*;
    let _ = [
        Syntax,
        Unsupported,
        InvalidInput,
        OutOfRange,
        LimitExceeded,
        OutOfMemory,
        Cancelled,
        Io,
    ];
}

#[test]
fn an_error_returned_from_main_shows_its_kind_and_whole_message() {
    let error = Universe::load("no-such-file.rle").unwrap_err();
    assert!(error.to_string().starts_with("no-such-file.rle: "));
    assert_eq!(format!("{error:?}"), format!("Error(Io, \"{error}\")"));
}
