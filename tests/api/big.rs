use std::fmt::Display;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;

use lifeplane::big::{BigInt, BigRect, BigUint, Overview};
use lifeplane::format::{Format, Loaded, Loader, Warning};
use lifeplane::{Backend, BigUniverse, Engine, Error, Metadata, Rect, Result, Rule, Universe};

use crate::{Observer, Pair, count};

type Big = BigUniverse;
type BigObserver = Box<dyn FnMut(&BigUint) -> ControlFlow<()>>;
type Change = Box<dyn FnOnce(&mut Universe) -> Result<u8>>;

#[test]
fn cells_and_running() {
    signatures! {
        Big::new => fn() -> Big;
        Big::generation => fn(&Big) -> BigUint;
        Big::set_generation => fn(&mut Big, u8) -> Result<()>;
        Big::advance => fn(&mut Big, u8) -> Result<()>;
        Big::advanced => fn(&Big, u8) -> Result<Big>;
        Big::advance_with => fn(&mut Big, u8, BigObserver) -> Result<()>;
        Big::population => fn(&Big) -> BigUint;
        Big::is_empty => fn(&Big) -> bool;
        Big::bounds => fn(&Big) -> Option<BigRect>;
        Big::contains => fn(&Big, Pair) -> bool;
        Big::set => fn(&mut Big, Pair, bool) -> Result<()>;
        Big::insert_cells => fn(&mut Big, Vec<Pair>) -> Result<()>;
        Big::translated => fn(&Big, i8, u8) -> Result<Big>;
        Big::offset_from => fn(&Big, &Big) -> Result<Option<(BigInt, BigInt)>>;
        Overview::check_animation => fn(&Overview<'static>, u128) -> Result<()>;
        Big::cropped => fn(&Big, &BigRect) -> Result<Big>;
        Big::erase => fn(&mut Big, &BigRect) -> Result<()>;
        Big::fill => fn(&mut Big, &BigRect) -> Result<()>;
        Big::union_with => fn(&mut Big, &Big) -> Result<()>;
        Big::intersect_with => fn(&mut Big, &Big) -> Result<()>;
        Big::xor_with => fn(&mut Big, &Big) -> Result<()>;
        Big::subtract => fn(&mut Big, &Big) -> Result<()>;
        Big::window => fn(&Big, &BigRect) -> Result<Universe>;
        Big::overview => for<'a> fn(&'a Big, Option<&BigRect>) -> Result<Overview<'a>>;
        Big::as_universe => fn(&Big) -> Result<&Universe>;
        Big::edit => fn(&mut Big, Change) -> Result<u8>;
        BigRect::new => fn(i8, i8, u8, u8) -> BigRect;
    }
    assert_eq!(count::<(BigInt, BigInt)>(Big::new().cells()), 0);
    implements!(Big => Clone + Default + Eq + From<Universe> + FromStr<Err = Error>);
    implements!(BigRect => Clone + Default + Eq + Hash + Display + From<Rect>);
    implements!(Overview<'static>, Loaded<Big> => Clone);
    fields!(BigRect {
        x: BigInt,
        y: BigInt,
        width: BigUint,
        height: BigUint
    });
    fields!(Overview<'static> {
        universe: std::borrow::Cow<'static, Universe>,
        area: Option<Rect>,
        halvings: u64
    });
    const { assert!(lifeplane::limits::MAX_BIG_BITS >= 1100_u32) };
}

#[test]
fn settings_and_files() {
    signatures! {
        Big::rule => fn(&Big) -> &Rule;
        Big::set_rule => fn(&mut Big, Rule) -> Result<()>;
        Big::metadata => fn(&Big) -> &Metadata;
        Big::metadata_mut => fn(&mut Big) -> &mut Metadata;
        Big::engine => fn(&Big) -> Engine;
        Big::active_engine => fn(&Big) -> Engine;
        Big::set_engine_with => fn(&mut Big, Engine, Observer) -> Result<()>;
        Big::set_backend => fn(&mut Big, Backend) -> Result<()>;
        Big::memory_budget => fn(&Big) -> usize;
        Big::set_memory_budget => fn(&mut Big, usize);
        Big::threads => fn(&Big) -> usize;
        Big::set_threads => fn(&mut Big, usize);
        Big::load => fn(PathBuf) -> Result<Big>;
        Big::save => fn(&Big, PathBuf) -> Result<Vec<Warning>>;
        Big::save_with => fn(&Big, PathBuf, Format, Observer) -> Result<Vec<Warning>>;
        Big::write => fn(&Big, Vec<u8>, Format) -> Result<Vec<Warning>>;
        Big::to_text => fn(&Big, Format) -> Result<String>;
        Loader::load_big_with => fn(&Loader, PathBuf, Observer) -> Result<Loaded<Big>>;
        Loader::read_big => fn(&Loader, std::io::Empty) -> Result<Loaded<Big>>;
    }
    fields!(Loaded<Big> { universe: Big });
}

#[cfg(feature = "images")]
#[test]
fn plots() {
    use lifeplane::render::{Plot, Sampling};
    signatures! {
        Plot::record_big_with => fn(&mut Big, u8, Sampling, BigObserver) -> Result<Plot>;
    }
}

#[test]
fn what_front_ends_share() {
    signatures! {
        Overview::place => fn(&Overview<'static>, Rect) -> BigRect;
        Big::normalized => fn(&Big) -> Result<Big>;
        Big::board => fn(&Big, &BigRect) -> Result<lifeplane::Board>;
        Big::into_universe => fn(Big) -> Result<(Universe, Option<Warning>)>;
    }
}
