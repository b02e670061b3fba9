//! Any rule at all, looked up in its table with byte shuffles.
//!
//! The three cells above a cell and the three of its own row pick one of 64 bytes, and the three
//! below pick a bit of that. A shuffle does this for every byte of a register, so eight passes do
//! all its cells: each pass takes those at one bit of every byte. The same six cells also serve
//! the upper of their two rows, in a second table, so rows are taken in pairs.

use super::circuit::Circuit;
use super::register::Register;
use crate::rule::Rule;

/// Byte `i` is two to the power of `i`.
#[cfg(not(target_arch = "aarch64"))]
pub(super) const POWERS_OF_TWO: u64 = 0x8040_2010_0804_0201;

#[derive(Clone, Debug)]
pub(super) struct Lookup {
    /// Bit `below` of byte `above + 8 own` is the next state of a cell, where each is the three
    /// cells of a row, with the leftmost lowest.
    pub table: [u8; 64],
    /// The same as bit `above` of byte `own + 8 below`.
    upper_table: [u8; 64],
}

impl Lookup {
    pub fn new(rule: &Rule) -> Self {
        let (mut table, mut upper_table) = ([0; 64], [0; 64]);
        for cells in 0..512_u16 {
            let [above, own, below] = [0, 3, 6].map(|shift| usize::from(cells >> shift & 7));
            let lives = u8::from(rule.next_state(cells.reverse_bits() >> 7));
            table[above + 8 * own] |= lives << below;
            upper_table[own + 8 * below] |= lives << above;
        }
        Self { table, upper_table }
    }
}

/// A register whose bytes can index a table.
pub(super) trait Shuffle: Register {
    type Table: Copy;

    fn table(entries: &[u8; 64]) -> Self::Table;

    /// The entry for each byte, which must be below 64.
    fn look_up(self, table: Self::Table) -> Self;

    /// Two to the power of each byte, which must be below 8.
    fn powers_of_two(self) -> Self;

    /// Moves the bits of each byte down by one. The top one becomes whether `entries` has the one bit
    /// that is set in `bits`. The bit that drops out must be 0.
    fn push_bits(self, entries: Self, bits: Self) -> Self;
}

impl<R: Shuffle, const N: usize> Circuit<[R; N]> for [Lookup; 2] {
    #[inline(always)]
    fn step(&self, bands: &mut [[R; N]], earlier: u32) {
        let lookup = &self[earlier as usize % 2];
        let tables = [R::table(&lookup.upper_table), R::table(&lookup.table)];
        let next = bands.as_flattened_mut();
        // The rows as they are, between the one above the first and the one below the last.
        let mut rows = [[R::splat(0); N]; 9];
        let rows = &mut rows.as_flattened_mut()[..next.len() + 2];
        rows[0] = next[next.len() - 1].previous_lanes();
        rows[next.len() + 1] = next[0].next_lanes();
        for (row, next) in rows[1..].iter_mut().zip(&mut *next) {
            *row = std::mem::replace(next, R::splat(0));
        }
        macro_rules! passes {
            ($($bit:literal)*) => { $(pass::<R, $bit>(rows, tables, next);)* };
        }
        passes!(0 1 2 3 4 5 6 7);
    }
}

/// Pushes the next state of the cells at one bit of every byte, for all but the outer two `rows`.
#[inline(always)]
fn pass<R: Shuffle, const BIT: u32>(rows: &[R], tables: [R::Table; 2], next: &mut [R]) {
    let (mut above, mut upper) = (threes::<R, BIT>(rows[0]), threes::<R, BIT>(rows[1]));
    for (next, rows) in next
        .as_chunks_mut::<2>()
        .0
        .iter_mut()
        .zip(rows[2..].as_chunks::<2>().0)
    {
        let (lower, below) = (threes::<R, BIT>(rows[0]), threes::<R, BIT>(rows[1]));
        let pair = upper.or(lower.shift_up(3));
        next[0] = next[0].push_bits(pair.look_up(tables[0]), above.powers_of_two());
        next[1] = next[1].push_bits(pair.look_up(tables[1]), below.powers_of_two());
        (above, upper) = (lower, below);
    }
}

/// In each byte, the cell at one of its bits between its left and right neighbours.
#[inline(always)]
fn threes<R: Register, const BIT: u32>(row: R) -> R {
    let moved = match BIT {
        0 => row.shift_up(1),
        _ => row.shift_down(BIT - 1),
    };
    moved.and(R::splat(0x0707_0707_0707_0707))
}
