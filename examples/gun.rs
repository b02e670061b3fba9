//! Watches Gosper's glider gun fire, then jumps a trillion generations ahead.

use lifeplane::{Rect, Result, Universe, patterns};

fn main() -> Result<()> {
    let mut life = Universe::from(patterns::gosper_gun());
    for generations in [0, 90, 1_000_000_000_000 - 90] {
        life.advance(generations)?;
        println!(
            "Generation {}: {} cells",
            life.generation(),
            life.population()
        );
        println!("{}\n", life.window(Rect::new(-1, -1, 48, 26))?);
    }
    if let Some(bounds) = life.bounds() {
        println!("The first glider has reached {}.", bounds.bottom_right());
    }
    Ok(())
}
