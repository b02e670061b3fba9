//! A 64×64 piece of the plane, and the separate clusters of cells in it.

use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Op, Patch};

/// The most generations in a round of the tiles, and so the width of the border around one.
pub(super) const ROUND: u32 = 8;

/// Live cells that are no further than this from each other, in x and in y, share a neighbour.
pub(super) const REACH: u32 = 2;

/// The largest width and height of a ship.
pub(super) const LARGEST_SIDE: usize = 32;

#[derive(Clone)]
pub(crate) struct Window {
    pub corner: Point,
    pub rows: [u64; 64],
}

/// The live cells in a box that has [`REACH`] dead cells on every side, as far as the window shows.
#[derive(Clone, Copy)]
pub(crate) struct Cluster {
    top: usize,
    bottom: usize,
    /// A bit for each column of the box.
    columns: u64,
}

/// The bits from the lowest to the highest that is set.
fn filled(bits: u64) -> u64 {
    u64::MAX >> bits.leading_zeros() & u64::MAX << bits.trailing_zeros()
}

impl Cluster {
    /// Whether it may go on outside the window.
    pub fn is_cut(self) -> bool {
        let reach = REACH as usize;
        self.top < reach
            || self.bottom >= 64 - reach
            || self
                .columns
                .trailing_zeros()
                .min(self.columns.leading_zeros())
                < REACH
    }

    pub fn is_small(self) -> bool {
        self.bottom - self.top < LARGEST_SIDE && self.columns.count_ones() as usize <= LARGEST_SIDE
    }
}

impl Window {
    pub fn at(corner: Point) -> Self {
        Self {
            corner,
            rows: [0; 64],
        }
    }

    /// An empty window with the same middle as `area`.
    pub fn around(area: Rect) -> Self {
        let Point { x, y } = area.top_left();
        let margin = |length: u64| (64 - length as i64) / 2;
        Self::at(Point::new(
            x - margin(area.width()),
            y - margin(area.height()),
        ))
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, 64, 64)
    }

    pub fn patch(&self) -> Patch<'_> {
        Patch {
            x: self.corner.x,
            y: self.corner.y,
            rows: &self.rows,
        }
    }

    pub fn combine(&mut self, op: Op, patch: Patch<'_>) {
        patch.combine_into(op, self.corner, &mut self.rows);
    }

    /// Kills the live cells of a patch, and tells whether all of them were alive here.
    pub fn take(&mut self, patch: Patch<'_>) -> bool {
        let mut own = Self::at(self.corner);
        own.combine(Op::Or, patch);
        let rows = self.rows.iter_mut().zip(own.rows);
        rows.fold(0, |missing, (row, own)| {
            *row ^= own;
            missing | *row & own
        }) == 0
    }

    /// The column and row, within the window, of the first live cell in `area`.
    pub fn first_in(&self, area: Rect) -> Option<(u32, usize)> {
        let (columns, mut rows) = (self.patch().columns_in(area), self.patch().rows_in(area));
        let y = rows.find(|&y| self.rows[y] & columns != 0)?;
        Some(((self.rows[y] & columns).trailing_zeros(), y))
    }

    /// The cluster of the live cell at a column and row.
    pub fn cluster(&self, (x, y): (u32, usize)) -> Cluster {
        let reach = REACH as usize;
        let (mut top, mut bottom, mut columns) = (y, y, 1_u64 << x);
        loop {
            let near = columns | columns << 1 | columns >> 1;
            let near = near | near << 1 | near >> 1;
            let (mut row, mut live) = (top.saturating_sub(reach), 0);
            let earlier = (top, columns);
            while row <= (bottom + reach).min(63) {
                if self.rows[row] & near != 0 {
                    live |= self.rows[row] & near;
                    (top, bottom) = (top.min(row), bottom.max(row));
                }
                row += 1;
            }
            columns = filled(live | columns);
            let cluster = Cluster {
                top,
                bottom,
                columns,
            };
            if (top, columns) == earlier || !cluster.is_small() {
                return cluster;
            }
        }
    }

    /// The whole of a cluster, in the window that `read` gives around its box.
    pub fn recentred(&self, cluster: Cluster, read: impl FnOnce(Rect) -> Self) -> (Self, Cluster) {
        let window = read(self.bounds_of(cluster));
        // A window that has lost those cells since gives one dead cell, which is no ship.
        let first = window.first_in(self.bounds_of(cluster)).unwrap_or_default();
        let cluster = window.cluster(first);
        (window, cluster)
    }

    pub fn bounds_of(&self, cluster: Cluster) -> Rect {
        Rect::new(
            self.corner.x + i64::from(cluster.columns.trailing_zeros()),
            self.corner.y + cluster.top as i64,
            cluster.columns.count_ones().into(),
            (cluster.bottom - cluster.top + 1) as u64,
        )
    }

    /// The rows of a cluster, from the left edge of its box.
    pub fn rows_of(&self, cluster: Cluster) -> impl Iterator<Item = u64> + Clone {
        let rows = self.rows[cluster.top..=cluster.bottom].iter();
        rows.map(move |row| (row & cluster.columns) >> cluster.columns.trailing_zeros())
    }

    pub fn erase(&mut self, cluster: Cluster) {
        let rows = self.rows[cluster.top..=cluster.bottom].iter_mut();
        rows.for_each(|row| *row &= !cluster.columns);
    }
}
