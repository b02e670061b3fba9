//! A stepper of single cells, written from the definitions of birth on 0 and of Golly's grids.

use std::collections::HashSet;

use lifeplane::rule::{Edges, Grid};
use lifeplane::{Pattern, Point, Rule};

/// The cell of the grid that is seen at a position, if any is.
fn seen(grid: Grid, cell: Point) -> Option<Point> {
    let (area, corner) = (grid.rect(), grid.rect().top_left());
    if area.contains(cell) {
        return Some(cell);
    }
    let (w, h) = (i128::from(area.width()), i128::from(area.height()));
    let (i, j) = (i128::from(cell.x - corner.x), i128::from(cell.y - corner.y));
    let (across, down) = (i.div_euclid(w), j.div_euclid(h));
    let (i, j) = match grid.edges() {
        Edges::Dead => return None,
        Edges::WrapShiftedX(shift) => (i + down * i128::from(shift), j),
        Edges::WrapShiftedY(shift) => (i, j + across * i128::from(shift)),
        Edges::KleinBottleX { shifted } if down != 0 => (w - 1 - i - i128::from(shifted), j),
        Edges::KleinBottleY { shifted } if across != 0 => (i, h - 1 - j - i128::from(shifted)),
        Edges::CrossSurface | Edges::Sphere if across != 0 && down != 0 => (i - across, j - down),
        Edges::CrossSurface if down != 0 => (w - 1 - i, j),
        Edges::CrossSurface => (i, h - 1 - j),
        Edges::Sphere if down != 0 => (if down < 0 { 0 } else { w - 1 }, i),
        Edges::Sphere => (j, if across < 0 { 0 } else { h - 1 }),
        _ => (i, j),
    };
    let [i, j] = [i.rem_euclid(w), j.rem_euclid(h)].map(|at| at as i64);
    Some(Point::new(corner.x + i, corner.y + j))
}

/// The cells that differ from the background, a generation after `generation`.
pub fn step(cells: &Pattern, rule: &Rule, generation: u128) -> Pattern {
    let background =
        |generation: u128| rule.next_state(0) && (rule.next_state(511) || generation % 2 == 1);
    let around = |cell: Point| {
        let near = (0..9).map(move |i| Point::new(cell.x + i % 3 - 1, cell.y + i / 3 - 1));
        near.map(|near| rule.grid().map_or(Some(near), |grid| seen(grid, near)))
    };
    let lives = |&cell: &Point| {
        let differs = around(cell).map(|near| near.is_some_and(|near| cells.contains(near)));
        let states = differs.fold(0, |bits, differs| {
            bits << 1 | u16::from(differs != background(generation))
        });
        rule.next_state(states) != background(generation + 1)
    };
    let near: HashSet<Point> = cells.iter().flat_map(around).flatten().collect();
    near.into_iter().filter(lives).collect()
}
