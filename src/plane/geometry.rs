//! Points, rectangles and symmetries. x grows rightwards and y downwards.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;

/// The plane divides into *blocks* whose sides are powers of two, and those of every size have a
/// corner here. Quadtree nodes and zoomed-out pixels are blocks. Golly divides the plane at the
/// same place, so macrocell files need no shifting.
pub(crate) const BLOCK_ORIGIN: Point = Point::new(0, 1);

/// The position of a cell: x grows rightwards and y downwards.
///
/// Whatever takes a point also takes an `(x, y)` pair. Points sort in reading order, row by row.
///
/// ```
/// use lifeplane::Point;
///
/// let mut cursor = Point::new(3, 4) + Point::new(10, 0);
/// cursor += (0, -1);
/// assert_eq!(cursor - (3, 3), Point::new(10, 0));
/// ```
///
/// `+` and `-` never panic or wrap. They stop at the ends of `i64`, where no cell can be alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("Coord", "Position", "Vec2"))]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The point, if it lies on the plane. Wide arguments let callers add without overflow.
    pub(crate) fn checked(x: i128, y: i128) -> Result<Self> {
        let limit = MAX_COORDINATE as u128;
        if x.unsigned_abs() <= limit && y.unsigned_abs() <= limit {
            return Ok(Self::new(x as i64, y as i64));
        }
        Err(Error::needs_big(format_args!(
            "a cell at ({x}, {y}) would lie beyond the coordinate limit of ±2^62"
        )))
    }

    /// x and y, wide enough for any sum of coordinates.
    pub(crate) const fn wide(self) -> [i128; 2] {
        [self.x as i128, self.y as i128]
    }

    /// Fails unless the point lies on the plane.
    pub(crate) fn check_range(self) -> Result<()> {
        Self::checked(self.x.into(), self.y.into()).map(drop)
    }

    /// The point `dx` to the right and `dy` down, if it lies on the plane.
    pub(crate) fn translated(self, dx: i64, dy: i64) -> Result<Self> {
        Self::checked(
            i128::from(self.x) + i128::from(dx),
            i128::from(self.y) + i128::from(dy),
        )
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Gives points an operator, which acts on x and on y, and its assigning form.
macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $on_each:ident) => {
        impl<P: Into<Point>> $Op<P> for Point {
            type Output = Self;

            fn $op(self, other: P) -> Self {
                let Self { x, y } = other.into();
                Self::new(self.x.$on_each(x), self.y.$on_each(y))
            }
        }

        impl<P: Into<Point>> $Assign<P> for Point {
            fn $assign(&mut self, other: P) {
                *self = self.$op(other);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, saturating_add);
operator!(Sub::sub, SubAssign::sub_assign, saturating_sub);

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (i64, i64) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells, which may be empty.
///
/// ```
/// use lifeplane::{Point, Rect};
///
/// let area = Rect::new(-2, 0, 5, 3);
/// assert_eq!(area.bottom_right(), Point::new(2, 2));
/// assert!(area.contains((2, 2)) && !area.contains((3, 2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("BoundingBox", "Region"))]
pub struct Rect {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Rect {
    /// Every position that a cell may have.
    pub(crate) const PLANE: Self = Self::new(
        -MAX_COORDINATE,
        -MAX_COORDINATE,
        2 * MAX_COORDINATE as u64 + 1,
        2 * MAX_COORDINATE as u64 + 1,
    );

    /// The rectangle of the given size whose top-left cell is at `x`, `y`.
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The smallest rectangle that holds both cells.
    pub fn from_corners(a: impl Into<Point>, b: impl Into<Point>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self::new(
            a.x.min(b.x),
            a.y.min(b.y),
            a.x.abs_diff(b.x).saturating_add(1),
            a.y.abs_diff(b.y).saturating_add(1),
        )
    }

    /// The smallest rectangle that holds all the cells, if there are any.
    pub(crate) fn around(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let first = cells.next()?;
        let (min, max) = cells.fold((first, first), |(min, max), cell| {
            (
                Point::new(min.x.min(cell.x), min.y.min(cell.y)),
                Point::new(max.x.max(cell.x), max.y.max(cell.y)),
            )
        });
        Some(Self::from_corners(min, max))
    }

    /// The first cell: the least x and y. `rect.top_left().x` is the left column.
    #[doc(alias("x", "y", "left", "top"))]
    pub const fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The last cell: the greatest x and y, stopping at `i64::MAX`.
    ///
    /// An empty rectangle has no last cell, and gives the place just before its first.
    pub const fn bottom_right(self) -> Point {
        Point::new(last(self.x, self.width), last(self.y, self.height))
    }

    /// The middle cell. Of two middle columns or rows it takes the later, so the centre of a
    /// [finite grid](crate::rule::Grid) is (0, 0).
    ///
    /// ```
    /// use lifeplane::{Point, Rect};
    ///
    /// assert_eq!(Rect::new(10, -2, 3, 4).center(), Point::new(11, 0));
    /// ```
    #[doc(alias("centre", "middle"))]
    pub const fn center(self) -> Point {
        Point::new(
            self.x.saturating_add_unsigned(self.width / 2),
            self.y.saturating_add_unsigned(self.height / 2),
        )
    }

    /// The number of columns.
    pub const fn width(self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u64 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    /// Whether it holds no cell.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether the cell lies inside.
    pub fn contains(self, cell: impl Into<Point>) -> bool {
        let Point { x, y } = cell.into();
        (x >= self.x && x.abs_diff(self.x) < self.width)
            && (y >= self.y && y.abs_diff(self.y) < self.height)
    }

    /// The cells that lie in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let first = Point::new(self.x.max(other.x), self.y.max(other.y));
        let (a, b) = (self.bottom_right(), other.bottom_right());
        (self.contains(first) && other.contains(first))
            .then(|| Self::from_corners(first, (a.x.min(b.x), a.y.min(b.y))))
    }

    /// Whether it holds every cell of a rectangle that is not empty.
    #[inline]
    pub(crate) fn covers(self, other: Self) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    /// The smallest rectangle that holds the cells of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, _) => other,
            _ => {
                let (a, b) = (self.top_left(), other.top_left());
                let (c, d) = (self.bottom_right(), other.bottom_right());
                let first = Point::new(a.x.min(b.x), a.y.min(b.y));
                Self::from_corners(first, Point::new(c.x.max(d.x), c.y.max(d.y)))
            }
        }
    }

    /// The rectangle with `margin` more cells on every side, stopping at the ends of `i64`.
    #[must_use]
    pub fn expanded(self, margin: u64) -> Self {
        let widen = |start: i64, length: u64| {
            let first = start.saturating_sub_unsigned(margin);
            let before = start.abs_diff(first);
            (first, length.saturating_add(before).saturating_add(margin))
        };
        let ((x, width), (y, height)) = (widen(self.x, self.width), widen(self.y, self.height));
        Self::new(x, y, width, height)
    }

    /// The rectangle turned about (0, 0) and then shifted, if it ends on the plane.
    pub(crate) fn moved(self, symmetry: Symmetry, [dx, dy]: [i128; 2]) -> Result<Self> {
        let image = |corner: Point| {
            let [x, y] = symmetry.map(corner.wide());
            Point::checked(x + dx, y + dy)
        };
        let corners = (image(self.top_left())?, image(self.bottom_right())?);
        Ok(Self::from_corners(corners.0, corners.1))
    }

    pub(crate) fn is_on_the_plane(self) -> bool {
        self.is_empty()
            || (Self::PLANE.contains(self.top_left()) && Self::PLANE.contains(self.bottom_right()))
    }

    /// Fails unless every cell of the rectangle lies on the plane.
    pub(crate) fn check_range(self) -> Result<()> {
        if self.is_on_the_plane() {
            return Ok(());
        }
        // The error names the corner that is at fault.
        self.top_left().check_range()?;
        self.bottom_right().check_range()
    }
}

const fn last(start: i64, length: u64) -> i64 {
    match length {
        0 => start.saturating_sub(1),
        _ => start.saturating_add_unsigned(length - 1),
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} at {}", self.width, self.height, self.top_left())
    }
}

/// One of the eight ways to turn or mirror the plane about the cell (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Symmetry {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise: (x, y) goes to (−y, x).
    Rotate90,
    /// A half turn: (x, y) goes to (−x, −y).
    Rotate180,
    /// A quarter turn anticlockwise: (x, y) goes to (y, −x).
    Rotate270,
    /// Left and right change places: (x, y) goes to (−x, y).
    FlipX,
    /// Top and bottom change places: (x, y) goes to (x, −y).
    FlipY,
    /// Rows become columns: (x, y) goes to (y, x).
    Transpose,
    /// The mirror in the other diagonal: (x, y) goes to (−y, −x).
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            own_inverse => own_inverse,
        }
    }

    /// The symmetry that does this one and then `next`.
    ///
    /// ```
    /// use lifeplane::Symmetry::{FlipX, FlipY, Rotate180};
    ///
    /// assert_eq!(FlipX.then(FlipY), Rotate180);
    /// ```
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // No two symmetries take this cell to the same place.
        const PROBE: [i128; 2] = [1, 2];
        let does_both = |both: &Self| both.map(PROBE) == next.map(self.map(PROBE));
        Self::ALL.into_iter().find(does_both).unwrap_or_default()
    }

    /// Where the cell goes.
    ///
    /// # Errors
    /// If it lies beyond ±2^62.
    pub fn apply(self, cell: impl Into<Point>) -> Result<Point> {
        let cell = cell.into();
        cell.check_range()?;
        let [x, y] = self.map(cell.wide());
        Ok(Point::new(x as i64, y as i64))
    }

    #[inline]
    pub(crate) fn map(self, [x, y]: [i128; 2]) -> [i128; 2] {
        let (transposes, flips) = self.steps();
        let cell = if transposes { [y, x] } else { [x, y] };
        [0, 1].map(|axis| if flips[axis] { -cell[axis] } else { cell[axis] })
    }

    /// Whether it transposes, and whether it then negates x and y.
    #[inline]
    pub(crate) const fn steps(self) -> (bool, [bool; 2]) {
        match self {
            Self::Identity => (false, [false, false]),
            Self::Rotate90 => (true, [true, false]),
            Self::Rotate180 => (false, [true, true]),
            Self::Rotate270 => (true, [false, true]),
            Self::FlipX => (false, [true, false]),
            Self::FlipY => (false, [false, true]),
            Self::Transpose => (true, [false, false]),
            Self::AntiTranspose => (true, [true, true]),
        }
    }
}
