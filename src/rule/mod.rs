//! Two-state rules of range 1, and the finite grids that they may name.

mod grid;

pub use grid::{Edges, Grid};

/// What decides the next state of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    table: [u64; 8],
    grid: Option<Grid>,
}

/// The bit of a neighbourhood that is the cell itself.
pub(crate) const CENTRE: u16 = 1 << 4;

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    const fn from_counts(birth: u16, survival: u16) -> Self {
        let mut table = [0; 8];
        let mut cells: u16 = 0;
        while cells < 512 {
            let counts = if cells & CENTRE == 0 { birth } else { survival };
            let alive = counts >> (cells & !CENTRE).count_ones() & 1;
            table[cells as usize / 64] |= (alive as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, grid: None }
    }

    /// Whether the centre of a 3×3 neighbourhood is alive in the next generation.
    ///
    /// The low nine bits of `neighbourhood` are, from high to low: NW N NE W centre E SW S SE.
    pub const fn next_state(&self, neighbourhood: u16) -> bool {
        self.table[neighbourhood as usize / 64 % 8] >> (neighbourhood % 64) & 1 == 1
    }

    /// The finite grid that the rule names, or `None` on the plane without borders.
    pub const fn grid(&self) -> Option<Grid> {
        self.grid
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
