use std::fmt::Display;
use std::hash::Hash;
use std::io;
use std::str::FromStr;

use lifeplane::format::{Format, Loaded, Loader, Warning, WarningKind};
use lifeplane::{Error, Place, Result, Universe};

use crate::{Plain, names};

#[test]
fn loading_and_saving() {
    signatures! {
        Universe::load => fn(String) -> Result<Universe>;
        Universe::save => fn(&Universe, String) -> Result<Vec<Warning>>;
        Universe::save_as => fn(&Universe, String, Format) -> Result<Vec<Warning>>;
        Universe::write => fn(&Universe, Box<dyn io::Write>, Format) -> Result<Vec<Warning>>;
        Universe::to_text => fn(&Universe, Format) -> Result<String>;
        Loader::new => fn() -> Loader;
        Loader::memory_budget => fn(Loader, usize) -> Loader;
        Loader::load => fn(&Loader, String) -> Result<Loaded>;
        Loader::read => fn(&Loader, Box<dyn io::Read>) -> Result<Loaded>;
    }
    implements!(Loader => Clone + Default);
    implements!(Loaded => Clone);
    fields!(Loaded { universe: Universe, format: Format, warnings: Vec<Warning> });
}

#[test]
fn formats() {
    use Format::*;
    signatures! {
        Format::from_path => fn(String) -> Result<Format>;
    }
    implements!(Format => Plain + Default + Display + FromStr<Err = Error>);
    assert_eq!(
        names(&[Rle, Plaintext, Life105, Life106, Macrocell, MCell, Apgcode]),
        [
            "rle",
            "plaintext",
            "life105",
            "life106",
            "macrocell",
            "mcell",
            "apgcode"
        ]
    );
}

#[test]
fn warnings() {
    use WarningKind::*;
    signatures! {
        Warning::kind => fn(&Warning) -> WarningKind;
        Warning::place => fn(&Warning) -> Option<Place>;
    }
    implements!(Warning => Clone + Eq + Hash + Display);
    implements!(WarningKind => Plain);
    let _ = [
        TextIgnored,
        MaybeTruncated,
        Ambiguous,
        StatesLost,
        CellsLost,
    ];
    let _ = [RuleLost, PositionLost, GenerationLost, MetadataLost];
}

#[test]
fn arrays_and_loader_settings() {
    use lifeplane::{Board, Progress, Rule};
    type Observer = fn(Progress) -> std::ops::ControlFlow<()>;
    signatures! {
        Loader::format => fn(Loader, Format) -> Loader;
        Loader::fallback_rule => fn(Loader, Rule) -> Loader;
        Loader::bounded => fn(Loader) -> Loader;
        Board::load => fn(String) -> Result<Board>;
        Board::save => fn(&Board, String) -> Result<Vec<Warning>>;
        Board::save_with => fn(&Board, String, Format, Observer) -> Result<Vec<Warning>>;
        Board::write => fn(&Board, Box<dyn io::Write>, Format) -> Result<Vec<Warning>>;
        WarningKind::MarksLost => WarningKind;
    }
    assert_eq!(
        names(&[Format::Json, Format::Csv, Format::Npy, Format::Png]),
        ["json", "csv", "npy", "png"]
    );
}

#[test]
fn dark_images_and_rules_with_warnings() {
    signatures! {
        Loader::dark_ground => fn(Loader) -> Loader;
        lifeplane::format::parse_rule => fn(&str) -> Result<(lifeplane::Rule, Vec<Warning>)>;
    }
}

#[test]
fn history() {
    signatures! {
        Universe::save_history => fn(&Universe, std::path::PathBuf, &Universe, crate::Observer) -> Result<Vec<Warning>>;
        Universe::write_history => fn(&Universe, Vec<u8>, &Universe) -> Result<Vec<Warning>>;
    }
    assert_eq!(names(&[Format::History]), ["history"]);
}
