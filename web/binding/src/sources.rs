//! Where a universe comes from: a name, a file's bytes or a seed.

use std::io::{self, Read};

use lifeplane::format::Loader;
use lifeplane::{BigUniverse, Board, ErrorKind, Universe, patterns};
use wasm_bindgen::prelude::*;

use crate::errors::{Result, error};
use crate::universe::Life;
use crate::values::{Listener, integer};

const HEADROOM: usize = 8 << 20;

#[wasm_bindgen]
extern "C" {
    /// Bytes that stay on JavaScript's side, since a copy of them all might not fit.
    pub type Source;

    #[wasm_bindgen(method, js_name = read)]
    fn read_into(this: &Source, buffer: &mut [u8]) -> usize;
}

impl Read for &Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.read_into(buffer))
    }
}

fn blank(budget: usize) -> Universe {
    let mut life = Universe::new();
    life.set_memory_budget(budget);
    life
}

#[wasm_bindgen]
pub fn names() -> Vec<String> {
    patterns::names().map(str::to_owned).collect()
}

/// Every universe starts as this one. Small allocations abort where large ones fail, so this is
/// where a program that never frees its universes is told that the memory is full.
#[wasm_bindgen]
pub fn empty(budget: usize) -> Result<Life> {
    let mut headroom = Vec::<u8>::new();
    headroom.try_reserve_exact(HEADROOM).map_err(|_| {
        let message = "the module's memory is full: free() the universes that are done with";
        error(ErrorKind::OutOfMemory, message)
    })?;
    std::hint::black_box(headroom);
    Ok(blank(budget).into())
}

#[wasm_bindgen]
pub fn classic(name: &str, budget: usize) -> Option<Life> {
    let mut life = BigUniverse::from(Universe::from(patterns::by_name(name)?));
    life.set_memory_budget(budget);
    Some(Life(life))
}

#[wasm_bindgen]
pub fn read(
    source: &Source,
    format: Option<String>,
    is_bounded: bool,
    budget: usize,
    listener: &Listener,
) -> Result<Life> {
    let mut loader = Loader::new().memory_budget(budget);
    if let Some(format) = format {
        loader = loader.format(format.parse()?);
    }
    if is_bounded {
        loader = loader.bounded();
    }
    let loaded = loader.read_big(source)?;
    listener.warn_of(&loaded.warnings);
    Ok(Life(loaded.universe))
}

#[wasm_bindgen]
pub fn soup(width: &str, height: &str, density: f64, seed: &str, budget: usize) -> Result<Life> {
    let board = Board::soup(integer(width)?, integer(height)?, density, integer(seed)?)?;
    let mut life = blank(budget);
    life.paste_board(&board, (0, 0))?;
    Ok(life.into())
}
