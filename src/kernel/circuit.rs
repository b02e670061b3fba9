//! The logic of one generation, for Life and for the other rules that only count neighbours.
//!
//! Inside a circuit the rows are interleaved: lane `j` of vector `i` holds row `8j + i`. The rows
//! above and below a vector are then the vectors beside it, and only the first and the last need
//! their lanes moved.

use super::vector::Vector;
use crate::rule::Rule;

pub(crate) trait Circuit<V: Vector> {
    /// The next generation of an interleaved window. Its outermost cells may be wrong.
    fn step(&self, rows: [V; 8]) -> [V; 8];
}

/// A circuit that is the same for every back end.
pub(super) trait AnyVector {
    fn step<V: Vector>(&self, rows: [V; 8]) -> [V; 8];
}

impl<V: Vector, C: AnyVector> Circuit<V> for C {
    #[inline(always)]
    fn step(&self, rows: [V; 8]) -> [V; 8] {
        AnyVector::step(self, rows)
    }
}

/// The vectors with the one above the first before them, and the one below the last after them.
#[inline(always)]
pub(super) fn padded<V: Vector>(rows: [V; 8]) -> [V; 10] {
    let [a, b, c, d, e, f, g, h] = rows;
    [h.previous_lanes(), a, b, c, d, e, f, g, h, a.next_lanes()]
}

/// Advances a window given as eight bands of eight rows, from the top.
#[inline(always)]
pub(crate) fn advance<V: Vector>(
    circuit: &impl Circuit<V>,
    bands: [V; 8],
    generations: u32,
) -> [V; 8] {
    let mut rows = V::transpose(bands);
    for _ in 0..generations {
        rows = circuit.step(rows);
    }
    V::transpose(rows)
}

/// For each cell, how many of it and its left and right neighbours are alive.
#[derive(Clone, Copy)]
struct RowSum<V> {
    ones: V,
    twos: V,
}

/// The sums of all rows, with those above the first vector before and below the last after.
#[inline(always)]
fn row_sums<V: Vector>(rows: [V; 8]) -> [RowSum<V>; 10] {
    let mut sums = [RowSum {
        ones: rows[0],
        twos: rows[0],
    }; 10];
    for i in 0..8 {
        let (ones, twos) = V::add(rows[i].shift_up(1), rows[i].shift_down(1), rows[i]);
        sums[i + 1] = RowSum { ones, twos };
    }
    sums[0] = RowSum {
        ones: sums[8].ones.previous_lanes(),
        twos: sums[8].twos.previous_lanes(),
    };
    sums[9] = RowSum {
        ones: sums[1].ones.next_lanes(),
        twos: sums[1].twos.next_lanes(),
    };
    sums
}

/// B3/S23.
pub(super) struct Life;

impl AnyVector for Life {
    #[inline(always)]
    fn step<V: Vector>(&self, mut rows: [V; 8]) -> [V; 8] {
        let sums = row_sums(rows);
        for i in 0..8 {
            let (above, own, below) = (sums[i], sums[i + 1], sums[i + 2]);
            rows[i] = match V::HAS_TERNARY {
                true => life_in_six_gates(rows[i], above, own, below),
                false => life_in_pairs(rows[i], above, below),
            };
        }
        rows
    }
}

/// Found by a search over circuits, so its steps have no plain meaning. Full adders need seven.
#[inline(always)]
fn life_in_six_gates<V: Vector>(alive: V, above: RowSum<V>, own: RowSum<V>, below: RowSum<V>) -> V {
    let a = V::ternary::<0x68>(below.twos, below.ones, above.twos);
    let b = V::ternary::<0x7E>(above.ones, below.ones, own.ones);
    let odd = V::ternary::<0x96>(above.ones, below.ones, own.ones);
    let c = V::ternary::<0xB9>(a, b, own.twos);
    let d = V::ternary::<0x16>(c, above.twos, below.twos);
    V::ternary::<0xA8>(alive, odd, d)
}

/// A cell lives if its eight neighbours make exactly one pair, with it or a neighbour left over.
#[inline(always)]
fn life_in_pairs<V: Vector>(alive: V, above: RowSum<V>, below: RowSum<V>) -> V {
    let (left, right) = (alive.shift_up(1), alive.shift_down(1));
    let (odd, carry) = V::add(above.ones, below.ones, left.xor(right));
    let (a, b, c, d) = (above.twos, below.twos, left.and(right), carry);
    let one_pair = a.xor(b).xor(c.xor(d)).and(a.or(b).xor(c.or(d)));
    one_pair.and(odd.or(alive))
}

/// A rule that depends only on the cell and on how many of its eight neighbours are alive.
#[derive(Clone, Debug)]
pub(super) struct Totalistic {
    /// The next state of a dead and of a live cell, in every bit, by the population of its 3×3.
    next: [[u64; 2]; 10],
}

impl Totalistic {
    pub fn new(rule: &Rule) -> Option<Self> {
        let mut next = [[None; 2]; 10];
        for cells in 0..512_u16 {
            let state = rule.next_state(cells);
            let known = &mut next[cells.count_ones() as usize][usize::from(cells >> 4 & 1)];
            if *known.get_or_insert(state) != state {
                return None;
            }
        }
        let mask = |state| if state == Some(true) { !0 } else { 0 };
        Some(Self {
            next: next.map(|states| states.map(mask)),
        })
    }

    pub fn is_life(&self) -> bool {
        let mut life = [[0; 2]; 10];
        (life[3], life[4]) = ([!0, !0], [0, !0]);
        self.next == life
    }
}

impl AnyVector for Totalistic {
    #[inline(always)]
    fn step<V: Vector>(&self, mut rows: [V; 8]) -> [V; 8] {
        let sums = row_sums(rows);
        for i in 0..8 {
            let (above, own, below) = (sums[i], sums[i + 1], sums[i + 2]);
            let (ones, carry) = V::add(above.ones, own.ones, below.ones);
            let (pairs, quads) = V::add(above.twos, own.twos, below.twos);
            let (twos, carry) = (pairs.xor(carry), pairs.and(carry));
            let (fours, eights) = (quads.xor(carry), quads.and(carry));

            let mut by_pairs = [ones; 5];
            for (next, [even, odd]) in by_pairs.iter_mut().zip(self.next.as_chunks().0) {
                let even = rows[i].select(V::splat(even[1]), V::splat(even[0]));
                let odd = rows[i].select(V::splat(odd[1]), V::splat(odd[0]));
                *next = ones.select(odd, even);
            }
            let low = twos.select(by_pairs[1], by_pairs[0]);
            let high = twos.select(by_pairs[3], by_pairs[2]);
            rows[i] = eights.select(by_pairs[4], fours.select(high, low));
        }
        rows
    }
}
