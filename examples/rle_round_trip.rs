//! Reads RLE as it was pasted from a forum, runs it, writes it, and reads it back.

use lifeplane::Universe;
use lifeplane::format::{Format, Loader};

const POST: &str = "\
Here is the smallest orthogonal spaceship:

[code]
#N Lightweight spaceship
#O John Conway
x = 5, y = 4, rule = Life
bo2bo$o4b$o3bo$4o!
[/code]";

fn main() -> lifeplane::Result<()> {
    let loaded = Loader::new().read(POST.as_bytes())?;
    for warning in &loaded.warnings {
        println!("While reading: {warning}");
    }
    let mut ship = loaded.universe;
    ship.advance(1_000_000_000_000)?;

    let rle = ship.to_text(Format::Rle)?;
    println!("\nA trillion generations later:\n\n{rle}");

    let again: Universe = rle.parse()?;
    assert!(again == ship && again.generation() == ship.generation());
    println!("That reads back as the same cells. As plaintext:\n");
    for warning in again.write(std::io::stdout(), Format::Plaintext)? {
        println!("While writing: {warning}");
    }
    Ok(())
}
