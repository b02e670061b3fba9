//! Builds a glider of OTCA metapixels, by Brice Due, and checks that it flies.
//!
//! It takes the files of a dead and of a live metapixel that are programmed for Life:
//! `cargo run --release --example metafied_glider -- off.mc on.mc`.
//! Without them it only draws a glider of beehives and dots.

use lifeplane::{Pattern, Rect, Result, Universe, patterns};

const PITCH: u64 = 2048;

/// A metapixel takes this long over one generation of its own.
const PERIOD: u128 = 35_328;

/// The cells that get a tile. The glider needs dead ones to fly into.
const FIELD: Rect = Rect::new(-3, -3, 10, 10);

fn metafied(cells: &Universe, off: &Universe, on: &Universe, pitch: u64) -> Result<Universe> {
    let (nothing, pitch) = (Universe::new(), (pitch, pitch));
    let mut field = Universe::new();
    field.fill(FIELD)?;
    (field - cells)?.metafied(&nothing, off, pitch)? | cells.metafied(&nothing, on, pitch)?
}

/// Which metapixels are lit: those with more than `threshold` live cells.
fn lit(life: &Universe, tile: Rect, threshold: u128) -> Result<Pattern> {
    let (first, last, corner) = (FIELD.top_left(), FIELD.bottom_right(), tile.top_left());
    let mut cells = Pattern::new();
    for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
        let (left, top) = (corner.x + x * PITCH as i64, corner.y + y * PITCH as i64);
        if life
            .cropped(Rect::new(left, top, PITCH, PITCH))?
            .population()
            > threshold
        {
            cells.insert((x, y));
        }
    }
    Ok(cells)
}

fn main() -> Result<()> {
    let glider = Universe::from(patterns::glider());
    let [_, off, on] = &Vec::from_iter(std::env::args_os())[..] else {
        let (dot, beehive) = ("$bo!".parse()?, patterns::beehive().into());
        println!("{}", metafied(&glider, &dot, &beehive, 5)?.to_pattern()?);
        println!("Name the files of a dead and of a live OTCA metapixel to see it fly.");
        return Ok(());
    };
    let (off, on) = (Universe::load(off)?, Universe::load(on)?);
    let (tile, threshold) = (
        on.bounds().unwrap_or_default(),
        off.population().midpoint(on.population()),
    );
    let mut life = metafied(&glider, &off, &on, PITCH)?;
    for generation in 0..=4 {
        // A metapixel's display shows the state that it had a period ago.
        life.advance(PERIOD)?;
        let shown = lit(&life, tile, threshold)?;
        println!(
            "Generation {}, of {} cells:\n{shown}\n",
            life.generation(),
            life.population()
        );
        assert_eq!(shown, patterns::glider().advanced(generation)?);
    }
    Ok(())
}
