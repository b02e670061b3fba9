//! The circuit for rules that depend only on the cell and on how many of its neighbours are alive.
//!
//! The population of a 3×3 is some pairs, and perhaps a cell left over. For each number of pairs, the
//! rule is one of the sixteen functions of that cell and of the middle one. Each has its own gates,
//! chosen by a jump that is always the same, and most rules need none for most numbers.

use super::circuit::{AnyVector, RowSum};
use super::register::Register;
use super::vector::Vector;
use crate::rule::Rule;

#[derive(Clone, Debug)]
pub(super) struct Totalistic {
    /// For each number of pairs, bit `2 left_over + alive` is the next state.
    functions: [u8; 5],
}

impl Totalistic {
    pub fn new(rule: &Rule) -> Option<Self> {
        let (mut known, mut functions) = ([0_u8; 5], [0_u8; 5]);
        for cells in 0..512_u16 {
            let (count, lives) = (cells.count_ones() as usize, rule.next_state(cells));
            let (pairs, bit) = (
                count / 2,
                1 << (2 * (count % 2) + usize::from(cells >> 4 & 1)),
            );
            if known[pairs] & bit != 0 && (functions[pairs] & bit != 0) != lives {
                return None;
            }
            known[pairs] |= bit;
            functions[pairs] |= if lives { bit } else { 0 };
        }
        Some(Self { functions })
    }

    /// The numbers of pairs that need gates.
    pub fn terms(&self) -> usize {
        self.functions
            .iter()
            .filter(|&&function| function != 0)
            .count()
    }

    /// A jump serves `BLOCK` registers: as many as the processor can hold with their counts.
    #[inline(always)]
    fn step_blocks<R: Register, const BLOCK: usize>(&self, rows: &mut [R]) {
        let [mut above, mut own, last] = RowSum::at_the_ends(rows);
        for first in 0..rows.len() / BLOCK {
            let (block, rest) = rows[first * BLOCK..].split_at_mut(BLOCK);
            let mut counts = [Count::new(block[0], [own; 3]); BLOCK];
            for i in 0..BLOCK {
                let below = match (block.get(i + 1), rest.first()) {
                    (Some(&row), _) | (None, Some(&row)) => RowSum::of(row),
                    (None, None) => last,
                };
                counts[i] = Count::new(block[i], [above, own, below]);
                (above, own) = (own, below);
            }
            let mut next = [R::splat(0); BLOCK];
            add_term::<_, BLOCK, 0>(self.functions[0], &counts, &mut next);
            add_term::<_, BLOCK, 1>(self.functions[1], &counts, &mut next);
            add_term::<_, BLOCK, 2>(self.functions[2], &counts, &mut next);
            add_term::<_, BLOCK, 3>(self.functions[3], &counts, &mut next);
            add_term::<_, BLOCK, 4>(self.functions[4], &counts, &mut next);
            block.copy_from_slice(&next);
        }
    }
}

impl AnyVector for Totalistic {
    #[inline(always)]
    fn step<V: Vector>(&self, bands: &mut [V]) {
        match V::Register::HAS_TERNARY {
            true => self.step_blocks::<_, 4>(V::registers(bands)),
            false => self.step_blocks::<_, 2>(V::registers(bands)),
        }
    }
}

/// A cell, and the population of its 3×3: `left_over + 2 (twos[0] + twos[1]) + 4 fours`.
#[derive(Clone, Copy)]
struct Count<R> {
    alive: R,
    left_over: R,
    twos: [R; 2],
    fours: R,
}

impl<R: Register> Count<R> {
    #[inline(always)]
    fn new(alive: R, [a, b, c]: [RowSum<R>; 3]) -> Self {
        let (left_over, carry) = R::add(a.ones, b.ones, c.ones);
        let (twos, fours) = R::add(a.twos, b.twos, c.twos);
        let twos = [twos, carry];
        Self {
            alive,
            left_over,
            twos,
            fours,
        }
    }

    #[inline(always)]
    fn has_pairs(self, pairs: usize) -> R {
        let ([a, b], fours) = (self.twos, self.fours);
        match pairs {
            0 => a.or(b).or(fours).not(),
            1 => a.xor(b).and(fours.not()),
            2 => a.xor(fours).and(b.xor(fours)),
            3 => a.xor(b).and(fours),
            _ => a.and(b).and(fours),
        }
    }

    /// The function whose bit `2 left_over + alive` is its value, given as a constant.
    #[inline(always)]
    fn function(self, function: u8) -> R {
        let (a, b) = (self.alive, self.left_over);
        let is_negated = function & 1 == 1;
        let positive = if is_negated { 15 - function } else { function };
        let plain = match positive {
            0 => R::splat(0),
            2 => a.and(b.not()),
            4 => b.and(a.not()),
            6 => a.xor(b),
            8 => a.and(b),
            10 => a,
            12 => b,
            _ => a.or(b),
        };
        if is_negated { plain.not() } else { plain }
    }
}

/// Brings to life the cells with so many pairs for which a function holds.
#[inline(always)]
fn add_term<R: Register, const BLOCK: usize, const PAIRS: usize>(
    function: u8,
    counts: &[Count<R>; BLOCK],
    next: &mut [R; BLOCK],
) {
    macro_rules! jump {
        ($($function:literal)*) => {
            match function {
                $($function => for i in 0..BLOCK {
                    next[i] = next[i].or(counts[i].has_pairs(PAIRS).and(counts[i].function($function)));
                })*
                _ => {}
            }
        };
    }
    jump!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}
