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

/// Unrolls the eight passes, so that each shifts by a constant.
macro_rules! for_each_bit {
    ($name:ident => $task:expr) => { for_each_bit!($name => $task; 0 1 2 3 4 5 6 7) };
    ($name:ident => $task:expr; $($bit:literal)*) => { $({ const $name: u32 = $bit; $task; })* };
}

impl<R: Shuffle, const N: usize> Circuit<[R; N]> for [Lookup; 2] {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn step(&self, bands: &mut [[R; N]], earlier: u32) {
        let lookup = &self[earlier as usize % 2];
        let tables = [R::table(&lookup.upper_table), R::table(&lookup.table)];
        let rows = bands.as_flattened_mut();
        let (top, bottom) = (rows[rows.len() - 1].previous_lanes(), rows[0].next_lanes());
        // For each pass, the threes of the row above the pair in hand and of its upper row.
        let mut carried = [[R::splat(0); 2]; 8];
        for_each_bit!(BIT => carried[BIT as usize] = [threes::<R, BIT>(top), threes::<R, BIT>(rows[0])]);
        // They do not fit in the registers, and are cheapest if they simply stay in memory.
        let carried = std::hint::black_box(&mut carried);
        for upper in (0..rows.len() / 2).map(|pair| 2 * pair) {
            let later = [rows[upper + 1], *rows.get(upper + 2).unwrap_or(&bottom)];
            let mut next = [R::splat(0); 2];
            for_each_bit!(BIT => pass::<R, BIT>(&mut carried[BIT as usize], later, tables, &mut next));
            [rows[upper], rows[upper + 1]] = next;
        }
    }
}

/// Pushes the next state of the cells at one bit of every byte, for a pair of rows.
#[inline(always)]
fn pass<R: Shuffle, const BIT: u32>(
    carried: &mut [R; 2],
    later: [R; 2],
    tables: [R::Table; 2],
    next: &mut [R; 2],
) {
    let [lower, below] = [threes::<R, BIT>(later[0]), threes::<R, BIT>(later[1])];
    let [above, upper] = std::mem::replace(carried, [lower, below]);
    let pair = upper.or(lower.shift_up(3));
    next[0] = next[0].push_bits(pair.look_up(tables[0]), above.powers_of_two());
    next[1] = next[1].push_bits(pair.look_up(tables[1]), below.powers_of_two());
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
