//! A glider crashes into the border of an array, and flies on in the plane.

use lifeplane::dense::step_two_bits;
use lifeplane::{Board, Rect, Result, Universe, patterns};

fn main() -> Result<()> {
    let glider = patterns::glider();
    let mut array: Vec<Vec<i32>> = glider.window(Rect::new(0, 0, 6, 6))?.to_rows()?;
    let mut plane = Universe::from(glider);
    for generation in 0..=24 {
        if generation % 8 == 0 {
            println!("Generation {generation}\n{:<12}plane", "array");
            let left = Board::from_rows(&array)?.to_string();
            let right = plane.window(Rect::new(0, 0, 10, 10))?.to_string();
            let mut left = left.lines();
            for row in right.lines() {
                println!("{:<12}{row}", left.next().unwrap_or_default());
            }
            println!();
        }
        step_two_bits(&mut array)?;
        plane.step()?;
    }
    Ok(())
}
