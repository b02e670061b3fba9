use std::fmt::Display;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::str::FromStr;

use lifeplane::iter::Cells;
use lifeplane::{
    Backend, Board, Engine, Error, Metadata, Pattern, Point, Progress, Rect, Result, Rule, Universe,
};

use crate::{Observer, Pair, Plain, names};

#[test]
fn cells_and_running() {
    signatures! {
        Universe::new => fn() -> Universe;
        Universe::population => fn(&Universe) -> u128;
        Universe::is_empty => fn(&Universe) -> bool;
        Universe::bounds => fn(&Universe) -> Option<Rect>;
        Universe::contains => fn(&Universe, Pair) -> bool;
        Universe::insert => fn(&mut Universe, Pair) -> Result<bool>;
        Universe::remove => fn(&mut Universe, Pair) -> Result<bool>;
        Universe::paste => fn(&mut Universe, &Pattern) -> Result<()>;
        Universe::paste_board => fn(&mut Universe, &Board, Pair) -> Result<()>;
        Universe::clear => fn(&mut Universe);
        Universe::cells => fn(&Universe) -> Cells<'_>;
        Universe::to_pattern => fn(&Universe) -> Result<Pattern>;
        Universe::window => fn(&Universe, Rect) -> Result<Board>;
        Universe::window_into => fn(&Universe, Rect, &mut Board) -> Result<()>;
        Universe::step => fn(&mut Universe) -> Result<()>;
        Universe::advance => fn(&mut Universe, u128) -> Result<()>;
        Universe::advance_with => fn(&mut Universe, u128, Observer) -> Result<()>;
    }
    implements!(Universe => Clone + Default + Eq + FromStr<Err = Error>);
    implements!(Universe => From<Pattern> + for<'a> From<&'a Pattern> + for<'a> From<&'a Universe>);
    implements!(Cells<'_> => FusedIterator<Item = Point>);
    implements!(Progress => Copy + Eq);
    fields!(Progress {
        generation: u128,
        done: u128,
        total: u128
    });
}

#[test]
fn settings() {
    signatures! {
        Universe::rule => fn(&Universe) -> &Rule;
        Universe::set_rule => fn(&mut Universe, Rule) -> Result<()>;
        Universe::generation => fn(&Universe) -> u128;
        Universe::set_generation => fn(&mut Universe, u128);
        Universe::engine => fn(&Universe) -> Engine;
        Universe::active_engine => fn(&Universe) -> Engine;
        Universe::set_engine => fn(&mut Universe, Engine) -> Result<()>;
        Universe::backend => fn(&Universe) -> Backend;
        Universe::set_backend => fn(&mut Universe, Backend) -> Result<()>;
        Universe::memory_budget => fn(&Universe) -> usize;
        Universe::set_memory_budget => fn(&mut Universe, usize);
        Universe::memory_used => fn(&Universe) -> usize;
        Universe::threads => fn(&Universe) -> usize;
        Universe::set_threads => fn(&mut Universe, usize);
        Universe::metadata => fn(&Universe) -> &Metadata;
        Universe::metadata_mut => fn(&mut Universe) -> &mut Metadata;
    }
    implements!(Metadata => Clone + Default + Eq + Hash);
    fields!(Metadata { name: Option<String>, author: Option<String>, comments: Vec<String> });
}

#[test]
fn engine() {
    use Engine::*;
    implements!(Engine => Plain + Default + Display + FromStr<Err = Error>);
    assert_eq!(Engine::default(), Auto);
    assert_eq!(
        names(&[Auto, Set, Tiles, HashLife, Board]),
        ["auto", "set", "tiles", "hashlife", "board"]
    );
}

#[test]
fn backend() {
    use Backend::*;
    signatures! {
        Backend::ALL => &[Backend];
        Backend::detect => fn() -> Backend;
        Backend::is_supported => fn(Backend) -> bool;
    }
    implements!(Backend => Plain + Display);
    assert_eq!(
        names(&[Avx512, Avx2, Neon, Portable]),
        ["avx512", "avx2", "neon", "portable"]
    );
}

#[test]
fn the_calls_of_a_game() {
    signatures! {
        Universe::set => fn(&mut Universe, Pair, bool) -> Result<()>;
        Universe::toggle => fn(&mut Universe, Pair) -> Result<bool>;
        Universe::cells_in => fn(&Universe, Rect) -> Cells<'_>;
        Universe::population_in => fn(&Universe, Rect) -> u128;
    }
}

#[test]
fn envelopes_and_the_browser_back_end() {
    signatures! {
        Universe::envelope => fn(&Universe, u128) -> Result<Universe>;
        Universe::advance_with_envelope => fn(&mut Universe, u128, Observer) -> Result<Universe>;
    }
    assert_eq!(names(&[Backend::Simd128]), ["simd128"]);
}
