//! The cells that an apgcode spells.

use crate::error::{Error, ErrorKind, Place, Result};
use crate::plane::geometry::Point;
use crate::plane::patch::ones;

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
