//! Checks three in-place step functions against the plane. One has the usual mistake.

use lifeplane::dense::{Difference, Plane, check_step, cross_check, step_markers, step_two_bits};
use lifeplane::{Board, Rect, Result, patterns};

const GENERATIONS: u128 = 100;

/// Overwrites each cell at once, so later cells see their neighbours' next states.
fn hasty(grid: &mut [Vec<i32>]) {
    for y in 0..grid.len() {
        for x in 0..grid[y].len() {
            let rows = grid.iter().take(y + 2).skip(y.saturating_sub(1));
            let around = rows.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1)));
            let count: i32 = around.sum();
            grid[y][x] = i32::from(count == 3 || (count == 4 && grid[y][x] == 1));
        }
    }
}

fn report(name: &str, verdict: Option<Difference>) {
    match verdict {
        None => println!("  {name}: agrees for {GENERATIONS} generations"),
        Some(difference) => println!("  {name}: {difference}"),
    }
}

fn main() -> Result<()> {
    if let Err(wrong) = check_step(|grid| hasty(grid)) {
        println!("The hasty step is wrong {wrong}\n");
    }

    let board: Board = patterns::r_pentomino().window(Rect::new(-10, -5, 20, 12))?;
    let grid: Vec<Vec<i32>> = board.to_rows()?;
    println!("{board}\n");

    println!("Is the array code right?");
    let cropped = Plane::Cropped;
    report(
        "markers",
        cross_check(&grid, GENERATIONS, cropped, step_markers)?,
    );
    report(
        "two bits",
        cross_check(&grid, GENERATIONS, cropped, step_two_bits)?,
    );
    report(
        "hasty",
        cross_check(&grid, GENERATIONS, cropped, |grid| hasty(grid))?,
    );

    println!("When does the border first change the outcome?");
    report(
        "markers",
        cross_check(&grid, GENERATIONS, Plane::Unbounded, step_markers)?,
    );
    Ok(())
}
