//! Takes a glider gun and a puffer to generation 10^15, and looks at the result.

use std::time::Instant;

use lifeplane::{Rect, Universe, patterns};

fn main() -> lifeplane::Result<()> {
    for (name, start) in [
        ("Gosper gun", patterns::gosper_gun()),
        ("Puffer train", patterns::puffer_train()),
    ] {
        println!(
            "{name}\n{:>10} {:>22} {:>18}  {:<9} time",
            "generation", "population", "width", "engine"
        );
        let mut life = Universe::from(start);
        for power in (3..=15).step_by(3) {
            let started = Instant::now();
            life.advance(10_u128.pow(power) - life.generation())?;
            let width = life.bounds().map_or(0, Rect::width);
            let (generation, engine) = (format!("10^{power}"), life.active_engine());
            println!(
                "{generation:>10} {:>22} {width:>18}  {engine:<9} {:.1?}",
                life.population(),
                started.elapsed()
            );
        }
        println!(
            "Near the origin, at generation 10^15:\n{}\n",
            life.window(Rect::new(-2, -2, 60, 30))?
        );
    }
    Ok(())
}
