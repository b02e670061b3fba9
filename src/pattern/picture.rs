//! `Display` and `Debug`, both of bounded length.

use std::fmt::{self, Write};

use super::Pattern;
use crate::plane::geometry::{Point, Rect};

/// The most columns, and the most rows, of a picture.
const MAX_SIDE: u64 = 1024;

/// The most cells that `Debug` lists.
const MAX_LISTED: usize = 32;

/// Draws the bounds of the pattern with `O` for a live cell and `.` for a dead one, without a
/// final line break. Past 1,024 columns or rows it gives the population and the bounds instead.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let area = self.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
        draw(f, area, self.len() as u64, |cell| self.contains(cell))
    }
}

/// Lists a few cells in reading order, and summarises many.
impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.len() > MAX_LISTED {
            return f
                .debug_struct("Pattern")
                .field("len", &self.len())
                .field("bounds", &self.bounds())
                .finish_non_exhaustive();
        }
        f.write_str("Pattern ")?;
        let mut list = f.debug_set();
        for cell in self.sorted() {
            list.entry(&format_args!("{cell}"));
        }
        list.finish()
    }
}

/// Writes `area` as a picture, or as one line if it is too large for that.
pub(crate) fn draw(
    f: &mut fmt::Formatter<'_>,
    area: Rect,
    population: u64,
    is_alive: impl Fn(Point) -> bool,
) -> fmt::Result {
    if area.width().max(area.height()) > MAX_SIDE {
        return write!(f, "{population} cells in {area}, too large to draw");
    }
    let corner = area.top_left();
    for row in 0..area.height() as i64 {
        if row > 0 {
            f.write_char('\n')?;
        }
        for column in 0..area.width() as i64 {
            let cell = Point::new(corner.x + column, corner.y + row);
            f.write_char(if is_alive(cell) { 'O' } else { '.' })?;
        }
    }
    Ok(())
}
