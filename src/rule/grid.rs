//! The finite grids that a rule may name, and their notation.

use std::fmt;
use std::num::IntErrorKind;

use super::edges::{Edges, Surface};
use super::refusal::malformed;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, MAX_COORDINATE, MAX_GRID_SIDE};
use crate::plane::geometry::Rect;

const SIDE_NAME: &str = "rows or columns in a finite grid";

/// The finite grid of a rule such as `B3/S23:T30,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid(Surface);

impl Grid {
    /// A grid of the given size. Whole turns are taken out of a shift.
    ///
    /// One side may be 0, which leaves it unbounded: [`Edges::Dead`] then makes a strip, and
    /// [`Edges::Wrap`] a tube.
    ///
    /// ```
    /// use lifeplane::Rule;
    /// use lifeplane::rule::{Edges, Grid};
    ///
    /// let torus = Rule::LIFE.with_grid(Grid::new(30, 20, Edges::Wrap)?);
    /// assert_eq!(torus.to_string(), "B3/S23:T30,20");
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side passes [`MAX_GRID_SIDE`], if both are 0, or if the edges do not go with the size.
    pub fn new(width: u64, height: u64, edges: Edges) -> Result<Self> {
        limits::check(width.max(height).into(), MAX_GRID_SIDE, SIDE_NAME)?;
        let is_unbounded = width == 0 || height == 0;
        let message = match edges {
            _ if width == 0 && height == 0 => "a finite grid needs a width or a height",
            Edges::WrapShiftedX(0) | Edges::WrapShiftedY(0) | Edges::Dead | Edges::Wrap => "",
            _ if is_unbounded => "only a plane, or a torus without a shift, can have a side of 0",
            Edges::Sphere if width != height => "a sphere must be as wide as it is high",
            _ => "",
        };
        if !message.is_empty() {
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let edges = edges.reduced(width, height);
        Ok(Self(Surface {
            width,
            height,
            edges,
        }))
    }

    /// The cells of the grid, centred on the origin as in Golly. An unbounded side spans the plane.
    pub const fn rect(self) -> Rect {
        const fn length(side: u64) -> u64 {
            if side == 0 {
                2 * MAX_COORDINATE as u64 + 1
            } else {
                side
            }
        }
        let (width, height) = (length(self.0.width), length(self.0.height));
        Rect::new(-((width / 2) as i64), -((height / 2) as i64), width, height)
    }

    /// What lies beyond its sides.
    pub const fn edges(self) -> Edges {
        self.0.edges
    }

    pub(crate) fn surface(self) -> Surface {
        self.0
    }
}

/// Prints what follows the colon in a rule, such as `T30+5,20`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Surface {
            width,
            height,
            edges,
        } = self.0;
        let twist = |shifted| if shifted { "*+1" } else { "*" };
        match edges {
            Edges::Dead => write!(f, "P{width},{height}"),
            Edges::Wrap => write!(f, "T{width},{height}"),
            Edges::WrapShiftedX(shift) => write!(f, "T{width}{shift:+},{height}"),
            Edges::WrapShiftedY(shift) => write!(f, "T{width},{height}{shift:+}"),
            Edges::KleinBottleX { shifted } => write!(f, "K{width}{},{height}", twist(shifted)),
            Edges::KleinBottleY { shifted } => write!(f, "K{width},{height}{}", twist(shifted)),
            Edges::CrossSurface => write!(f, "C{width},{height}"),
            Edges::Sphere => write!(f, "S{width}"),
        }
    }
}

/// Parses the lower-case text after a rule's colon. Two unbounded sides make no grid.
pub(super) fn parse(suffix: &str) -> Result<Option<Grid>> {
    let Some(sides) = suffix.strip_prefix(['p', 't', 'k', 'c', 's']) else {
        return match suffix {
            "" => Ok(None),
            _ => Err(malformed(
                "a grid starts with P, T, K, C or S, as in :T30,20",
            )),
        };
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, ""));
    let x = Side::parse(width)?;
    let y = match height {
        "" => Side {
            length: x.length,
            ..Side::default()
        },
        _ => Side::parse(height)?,
    };
    let edges = match (suffix.as_bytes()[0], x.shift, y.shift) {
        (b'k', ..) if x.is_twisted && y.is_twisted => {
            return Err(malformed(
                "a Klein bottle has one twisted side: with two it is :C",
            ));
        }
        (b'k', _, 0) if x.is_twisted => Edges::KleinBottleX {
            shifted: x.is_shifted(),
        },
        (b'k', 0, _) if !x.is_twisted => Edges::KleinBottleY {
            shifted: y.is_shifted(),
        },
        (b'k', ..) => return Err(malformed("a Klein bottle's shift goes on its twisted side")),
        _ if x.is_twisted || y.is_twisted => {
            return Err(malformed("only a Klein bottle (:K) has a side with `*`"));
        }
        (b't', shift, 0) => Edges::WrapShiftedX(shift),
        (b't', 0, shift) => Edges::WrapShiftedY(shift),
        (b't', ..) => return Err(malformed("a torus can have only one shift")),
        (b'p', 0, 0) => Edges::Dead,
        (b'c', 0, 0) => Edges::CrossSurface,
        (b's', 0, 0) => Edges::Sphere,
        _ => return Err(malformed("only a torus or a Klein bottle can have a shift")),
    };
    if (x.length, y.length) == (0, 0) && (sides.is_empty() || !edges.is_twisted()) {
        return Ok(None);
    }
    match Grid::new(x.length, y.length, edges) {
        Err(error) if error.kind() == ErrorKind::InvalidInput => Err(malformed(error.to_string())),
        grid => grid.map(Some),
    }
}

/// One side of a grid, such as `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u64,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let (length, rest) = text.split_at(text.find(['*', '+', '-']).unwrap_or(text.len()));
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        let is_signed = shift.is_empty() || shift.starts_with(['+', '-']);
        let [length, number] = [length, shift].map(|text| if text.is_empty() { "0" } else { text });
        match (length.parse(), number.parse()) {
            (Ok(length), Ok(number)) if is_signed => Ok(Self {
                length,
                is_twisted: shift.len() < rest.len(),
                shift: number,
            }),
            (Err(cause), _) if *cause.kind() == IntErrorKind::PosOverflow => {
                Err(limits::passed(MAX_GRID_SIDE, SIDE_NAME))
            }
            _ => Err(malformed(
                "a grid's size is two numbers, as in :T30,20 or :T30+5,20",
            )),
        }
    }

    fn is_shifted(self) -> bool {
        !self.shift.unsigned_abs().is_multiple_of(self.length)
    }
}
