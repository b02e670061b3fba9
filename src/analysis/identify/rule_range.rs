//! In which rules does an object evolve as it does?
//!
//! In those that agree with its own on every neighbourhood that occurs in one period. The engines
//! never spell a neighbourhood out, so the phases are stepped here, by looking each one up.

use super::cycle::{Cycle, check_size};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::MakeRoom;
use crate::memory::hash::Map;
use crate::plane::geometry::Point;
use crate::plane::patch::ones;
use crate::rule::Rule;

const SIDE: i64 = 16;

/// The rows of a square of cells, with a border of one cell, by the square's top-left cell.
type Squares = Map<Point, [u32; SIDE as usize + 2]>;

pub(super) fn of(cycle: &Cycle) -> Result<(Rule, Rule)> {
    let rule = &cycle.rule;
    if let Some(grid) = rule.grid() {
        let message = format!("it needs the plane without borders, not the finite grid :{grid}");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    rule.require_isotropy()?;
    let mut occurs = [false; 512];
    // Birth on 0 decides what the cells stand for, even where no cell has that neighbourhood.
    occurs[0] = true;
    let (mut cells, mut squares) = (cycle.cells.clone(), Squares::default());
    for time in 0..cycle.motion.period {
        check_size(cells.len() as u128, cycle.motion)?;
        let background = rule.background(cycle.generation % 2 + u128::from(time));
        occurs[usize::from(background)] = true;
        deal(cells.drain(..), &mut squares)?;
        for (corner, rows) in squares.drain() {
            for (y, rows) in (0..).zip(rows.windows(3)) {
                let near = rows[0] | rows[1] | rows[2];
                for x in ones(((near | near >> 1 | near >> 2) & ((1 << SIDE) - 1)).into()) {
                    // This is a mirror image, which an isotropic rule does not mind.
                    let stored = rows.iter().fold(0, |all, row| all << 3 | row >> x & 7);
                    let neighbourhood = stored as u16 ^ background;
                    occurs[usize::from(neighbourhood)] = true;
                    if rule.next_state(neighbourhood) != rule.next_state(background) {
                        cells.make_room(1)?;
                        cells.push(Point::new(corner.x + i64::from(x), corner.y + y));
                    }
                }
            }
        }
    }
    Ok(rule.range(&occurs))
}

/// Puts each cell in its square, and in the borders of the squares beside it.
fn deal(cells: impl Iterator<Item = Point>, squares: &mut Squares) -> Result<()> {
    let starts =
        |at: i64| ((at - 1).div_euclid(SIDE)..=(at + 1).div_euclid(SIDE)).map(|i| i * SIDE);
    for Point { x, y } in cells {
        squares.make_room(4)?;
        for top in starts(y) {
            for left in starts(x) {
                let rows = squares.entry(Point::new(left, top)).or_default();
                rows[(y + 1 - top) as usize] |= 1 << (x + 1 - left);
            }
        }
    }
    Ok(())
}
