use std::io::Write;

use lifeplane::format::{self, Format, Loaded, Loader, Warning};
use lifeplane::{Engine, Result, Universe};

use crate::Observer;

#[test]
fn loading_saving_and_changing_engine() {
    type Writing = Box<dyn FnOnce(&mut dyn Write) -> Result<u8>>;
    signatures! {
        Loader::load_with => fn(&Loader, String, Observer) -> Result<Loaded>;
        Universe::save_with => fn(&Universe, String, Format, Observer) -> Result<Vec<Warning>>;
        Universe::set_engine_with => fn(&mut Universe, Engine, Observer) -> Result<()>;
        format::write_atomically => fn(String, Writing) -> Result<u8>;
    }
}
