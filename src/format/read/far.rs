//! Where readers put what a universe cannot take, when a `BigUniverse` is being read. They pass
//! numbers on as text, and so need no big integers of their own.

use super::Overflow;
use super::canvas::Canvas;
use super::lines::Line;
use super::tags;
use crate::error::{Error, ErrorKind, Result};
use crate::quadtree::{Node, NodeTable};

/// Whether a whole number is negative, and its digits.
pub(in crate::format) type Number<'a> = (bool, &'a str);

pub(in crate::format) trait Far {
    /// Fails if a number that starts with these digits is sure to pass the limit.
    fn check_length(&self, digits: &str) -> Result<()>;

    /// Sets the generation, or with `None` leaves it to the universe.
    fn set_generation(&mut self, digits: Option<&str>) -> Result<()>;

    /// Takes the corner of all the cells, and tells where to draw them. They are moved at the end.
    fn set_corner(&mut self, corner: [Number<'_>; 2]) -> Result<(i128, i128)>;

    /// Moves the words that follow: right until the row ends, or down for good.
    fn skip(&mut self, axis: usize, digits: &str) -> Result<()>;

    fn end_row(&mut self);

    /// Whether words are being moved, so that none may go to the universe.
    fn has_skipped(&self) -> bool;

    fn add_word(&mut self, x: i128, y: i128, word: u64) -> Result<()>;

    fn add_cell(&mut self, cell: [Number<'_>; 2]) -> Result<()>;

    fn set_tree(&mut self, table: NodeTable, root: Node) -> Result<()>;

    fn clear(&mut self);

    fn is_empty(&self) -> bool;

    /// Joins its cells with those that went to the universe.
    #[cfg(feature = "big")]
    fn finish(self: Box<Self>, near: crate::Universe) -> Result<crate::BigUniverse>;
}

pub(super) fn or_refuse(far: &mut Overflow, refusal: Error) -> Result<&mut Box<dyn Far>> {
    far.as_mut().ok_or(refusal)
}

/// The two numbers that [`tags::split_pair`] gives.
pub(super) fn numbers(pair: [&str; 2]) -> [Number<'_>; 2] {
    pair.map(|text| tags::split_sign(text).unwrap_or((false, "0")))
}

pub(super) fn read_generation(line: &Line<'_>, text: &str, canvas: &mut Canvas) -> Result<()> {
    let digits = text.trim().replace(',', "");
    match (tags::generation(line, text), &mut canvas.far) {
        (Err(error), Some(far)) if error.kind() == ErrorKind::OutOfRange => {
            (far.set_generation(Some(&digits))).map_err(|error| error.at(line.place_of(text)))
        }
        (generation, far) => {
            canvas.universe.set_generation(generation?);
            far.iter_mut().try_for_each(|far| far.set_generation(None))
        }
    }
}
