//! The cells of an apgcode: strips five rows high, with one base-32 digit for each column.

use std::collections::BTreeMap;

use crate::error::{Error, ErrorKind, Place, Result};
use crate::geometry::{Point, Rect, Symmetry};
use crate::patch::ones;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The most empty columns that one `y` and its digit stand for.
const LONGEST_GAP: u64 = 39;

/// The whole code of an object, given every phase of its period: of the codes of all phases
/// under all the symmetries, the shortest, and of those the first in ASCII.
pub(crate) fn canonical(
    phases: &[Vec<Point>],
    is_stationary: bool,
    symmetries: &[Symmetry],
) -> Result<String> {
    let mut best: Option<String> = None;
    for phase in phases {
        for symmetry in symmetries {
            let cells: Result<Vec<_>> = phase.iter().map(|&cell| symmetry.apply(cell)).collect();
            let code = encode(cells?);
            if best
                .as_ref()
                .is_none_or(|best| (code.len(), &code) < (best.len(), best))
            {
                best = Some(code);
            }
        }
    }
    let code = best.unwrap_or_default();
    Ok(match (is_stationary, phases) {
        (true, [still]) => format!("xs{}_{code}", still.len()),
        (true, _) => format!("xp{}_{code}", phases.len()),
        (false, _) => format!("xq{}_{code}", phases.len()),
    })
}

/// What follows the underscore for these cells as they stand, wherever they are.
///
/// The length grows with the width and the height of their box, which the caller must bound.
pub(crate) fn encode(cells: impl IntoIterator<Item = Point>) -> String {
    let cells: Vec<Point> = cells.into_iter().collect();
    let Some(corner) = Rect::around(cells.iter().copied()).map(Rect::top_left) else {
        return "0".to_owned();
    };
    let mut columns: BTreeMap<(u64, u64), usize> = BTreeMap::new();
    for cell in cells {
        let (x, y) = (cell.x.abs_diff(corner.x), cell.y.abs_diff(corner.y));
        *columns.entry((y / 5, x)).or_default() |= 1 << (y % 5);
    }
    let mut code = String::new();
    let (mut strip_now, mut next_x) = (0, 0);
    for ((strip, x), digit) in columns {
        while strip_now < strip {
            code.push('z');
            (strip_now, next_x) = (strip_now + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(LONGEST_GAP);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            next_x += gap;
        }
        code.push(DIGITS[digit].into());
        next_x += 1;
    }
    code
}

/// Hands over the cells of what follows the underscore, with the box's corner at the origin.
///
/// A syntax error is placed on line 1, at its column within `code`.
pub(crate) fn decode(code: &str, mut add: impl FnMut(Point) -> Result<()>) -> Result<()> {
    let (mut x, mut top) = (0, 0);
    let mut characters = code.chars().zip(1..);
    while let Some((character, column)) = characters.next() {
        let fault = |message: String| {
            Error::new(ErrorKind::Syntax, message).at(Place::Text { line: 1, column })
        };
        match character.to_digit(36) {
            Some(digit @ 0..32) => {
                ones(digit.into()).try_for_each(|row| add(Point::new(x, top + i64::from(row))))?;
                x += 1;
            }
            Some(32) => x += 2,
            Some(33) => x += 3,
            Some(34) => match characters.next().and_then(|(next, _)| next.to_digit(36)) {
                Some(digit) => x += 4 + i64::from(digit),
                None => {
                    let message = "this `y` of the apgcode needs one more letter or digit after it";
                    return Err(fault(message.to_owned()));
                }
            },
            Some(_) => (x, top) = (0, top + 5),
            None => return Err(fault(format!("`{character}` has no place in an apgcode"))),
        }
    }
    Ok(())
}
