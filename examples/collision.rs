//! Builds collisions from parts: two gliders at right angles, and a gun aimed at an eater.

use lifeplane::{Pattern, Result, Symmetry, Universe, patterns};

fn after(start: &Pattern, generations: u128) -> Result<Pattern> {
    let mut life = Universe::from(start);
    life.advance(generations)?;
    life.to_pattern()
}

fn main() -> Result<()> {
    let rightwards = patterns::glider();
    let leftwards = rightwards.transformed(Symmetry::FlipX)?;
    println!(
        "Two gliders:\n{}\n",
        &rightwards | leftwards.translated(12, 2)?
    );

    for delay in 0..2 {
        for dy in 0..7 {
            let second = after(&leftwards, delay)?.translated(12, dy)?;
            let debris = after(&(&rightwards | second), 300)?;
            print!("The second {dy} lower and {delay} ahead: ");
            match name_of(&debris)? {
                Some(name) => println!("{name}"),
                None => println!("{} cells", debris.len()),
            }
        }
    }

    let machine = patterns::gosper_gun() | patterns::eater().translated(40, 26)?;
    let later = after(&machine, 30_000_000)?;
    println!("\nA gun and an eater, a million gliders later:\n{later}");
    Ok(())
}

/// The classic that `debris` is, in any position and orientation.
fn name_of(debris: &Pattern) -> Result<Option<&'static str>> {
    for symmetry in Symmetry::ALL {
        let turned = debris.transformed(symmetry)?;
        let matches = |name: &&str| {
            patterns::by_name(name).is_some_and(|classic| classic.is_translation_of(&turned))
        };
        if let Some(name) = patterns::names().find(matches) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}
