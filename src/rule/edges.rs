//! What lies beyond the sides of a finite grid.

use crate::limits::MAX_COORDINATE;
use crate::plane::geometry::{Point, Rect};

/// What lies beyond the sides of a finite grid. Columns and rows count from 0 at its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside are always dead.
    #[default]
    Dead,
    /// Opposite sides join: a torus, or a tube if the grid is unbounded one way.
    Wrap,
    /// A torus where below the bottom of column i lies the top of column i + shift.
    WrapShiftedX(i64),
    /// A torus where beyond the right end of row j lies the left end of row j + shift.
    WrapShiftedY(i64),
    /// A Klein bottle where below the bottom of column i lies the top of column width − 1 − i.
    KleinBottleX {
        /// Whether it is the column before that one. An odd width has no shift.
        shifted: bool,
    },
    /// A Klein bottle where beyond the right end of row j lies the left end of row height − 1 − j.
    KleinBottleY {
        /// Whether it is the row before that one. An odd height has no shift.
        shifted: bool,
    },
    /// Both pairs of opposite sides join with a twist.
    CrossSurface,
    /// The top joins the left side, and the bottom the right side. The grid must be square.
    Sphere,
}

impl Edges {
    /// Neighbourhoods are not turned where they cross a twisted edge, so what lies beyond one is no
    /// copy of the grid, and holds for only one generation.
    pub(crate) fn is_twisted(self) -> bool {
        use Edges::{Dead, Wrap, WrapShiftedX, WrapShiftedY};
        !matches!(self, Dead | Wrap | WrapShiftedX(_) | WrapShiftedY(_))
    }

    /// The same edges for a grid of this size, without whole turns in a shift.
    pub(crate) fn reduced(self, width: u64, height: u64) -> Self {
        let turn = |shift: i64, side: u64| shift.checked_rem(side as i64).unwrap_or(shift);
        let is_even = |side: u64| side.is_multiple_of(2);
        match self {
            Self::WrapShiftedX(shift) if turn(shift, width) == 0 => Self::Wrap,
            Self::WrapShiftedY(shift) if turn(shift, height) == 0 => Self::Wrap,
            Self::WrapShiftedX(shift) => Self::WrapShiftedX(turn(shift, width)),
            Self::WrapShiftedY(shift) => Self::WrapShiftedY(turn(shift, height)),
            Self::KleinBottleX { shifted } => Self::KleinBottleX {
                shifted: shifted && is_even(width),
            },
            Self::KleinBottleY { shifted } => Self::KleinBottleY {
                shifted: shifted && is_even(height),
            },
            unshifted => unshifted,
        }
    }
}

/// A finite grid with its top-left cell at (0, 0). A side of 0 is unbounded in both directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    pub width: u64,
    pub height: u64,
    /// [Reduced](Edges::reduced).
    pub edges: Edges,
}

impl Surface {
    /// An unbounded side goes on past the end of the plane, so that the end is never taken for an edge.
    pub fn area(self) -> Rect {
        const FAR: i64 = MAX_COORDINATE + (1 << 20);
        let span = |side| {
            if side == 0 {
                (-FAR, 2 * FAR as u64)
            } else {
                (0, side)
            }
        };
        let ((x, width), (y, height)) = (span(self.width), span(self.height));
        Rect::new(x, y, width, height)
    }

    /// Cuts up what lies in a small `area`, off the grid but within `depth` of it, or within 1 of a
    /// twisted edge. Hands over each piece as a rectangle of the grid, and where that appears.
    pub fn for_each_beyond(self, area: Rect, depth: u32, visit: impl FnMut(Rect, Point)) {
        let depth = if self.edges.is_twisted() { 1 } else { depth };
        match (
            area.intersection(self.area().expanded(depth.into())),
            self.edges,
        ) {
            (None, _) | (_, Edges::Dead) => {}
            (Some(area), Edges::Wrap) => self.for_each_copy(area, 0, false, visit),
            (Some(area), Edges::WrapShiftedX(shift)) => {
                self.for_each_copy(area, shift, false, visit)
            }
            (Some(area), Edges::WrapShiftedY(shift)) => {
                self.for_each_copy(area, shift, true, visit)
            }
            (Some(area), _) => self.for_each_twisted(area, visit),
        }
    }

    /// A torus tiles the plane with rows of copies, each `shift` further on, or else with columns.
    fn for_each_copy(
        self,
        area: Rect,
        shift: i64,
        in_columns: bool,
        mut visit: impl FnMut(Rect, Point),
    ) {
        fn swapped<T>(swaps: bool, a: T, b: T) -> (T, T) {
            if swaps { (b, a) } else { (a, b) }
        }
        let (x, y) = swapped(in_columns, area.top_left().x, area.top_left().y);
        let (across, down) = swapped(in_columns, area.width(), area.height());
        let (width, height) = swapped(in_columns, self.width, self.height);
        for row in spans(y, down, height) {
            let columns = spans(x + row.copy * shift, across, width);
            for column in columns.filter(|column| (column.copy, row.copy) != (0, 0)) {
                let from = swapped(in_columns, column.from, row.from);
                let size = swapped(in_columns, column.length, row.length);
                let to = swapped(in_columns, x + column.offset, y + row.offset);
                visit(Rect::new(from.0, from.1, size.0, size.1), to.into());
            }
        }
    }

    fn for_each_twisted(self, area: Rect, mut visit: impl FnMut(Rect, Point)) {
        let (first, last) = (area.top_left(), area.bottom_right());
        let (width, height) = (self.width as i64, self.height as i64);
        let mut visit = |x, y| {
            let (i, j) = self.twisted(x, y);
            visit(Rect::new(i, j, 1, 1), Point::new(x, y));
        };
        for y in [-1, height]
            .into_iter()
            .filter(|y| (first.y..=last.y).contains(y))
        {
            (first.x..=last.x).for_each(|x| visit(x, y));
        }
        for x in [-1, width]
            .into_iter()
            .filter(|x| (first.x..=last.x).contains(x))
        {
            (first.y.max(0)..=last.y.min(height - 1)).for_each(|y| visit(x, y));
        }
    }

    /// The cell that is seen one step outside a twisted grid.
    fn twisted(self, x: i64, y: i64) -> (i64, i64) {
        let (width, height) = (self.width as i64, self.height as i64);
        let wrap = |at: i64, side: i64| match (0..side).contains(&at) {
            true => at,
            false => at.rem_euclid(side),
        };
        let nearest = (x.clamp(0, width - 1), y.clamp(0, height - 1));
        let (is_beside, is_over) = (x != nearest.0, y != nearest.1);
        let (x, y) = match self.edges {
            Edges::KleinBottleX { shifted } if is_over => (width - 1 - x - i64::from(shifted), y),
            Edges::KleinBottleY { shifted } if is_beside => {
                (x, height - 1 - y - i64::from(shifted))
            }
            Edges::CrossSurface | Edges::Sphere if is_beside && is_over => nearest,
            Edges::CrossSurface if is_over => (width - 1 - x, y),
            Edges::CrossSurface => (x, height - 1 - y),
            Edges::Sphere => (nearest.1, nearest.0),
            _ => (x, y),
        };
        (wrap(x, width), wrap(y, height))
    }
}

/// The part of a stretch of cells that lies in one copy of a side.
struct Span {
    copy: i64,
    /// Where it starts in that copy, and in the stretch.
    from: i64,
    offset: i64,
    length: u64,
}

fn spans(first: i64, length: u64, side: u64) -> impl Iterator<Item = Span> {
    let (side, mut offset) = (side as i64, 0);
    let (mut copy, mut from) = match first {
        _ if side == 0 || (0..side).contains(&first) => (0, first),
        _ => (first.div_euclid(side), first.rem_euclid(side)),
    };
    std::iter::from_fn(move || {
        let rest = length - offset as u64;
        let length = if side == 0 {
            rest
        } else {
            rest.min((side - from) as u64)
        };
        let span = Span {
            copy,
            from,
            offset,
            length,
        };
        (copy, from, offset) = (copy + 1, 0, offset + length as i64);
        (length > 0).then_some(span)
    })
}
