//! The circuits for B3/S23.

use super::circuit::{AnyVector, RowSum};
use super::register::Register;
use super::vector::Vector;

pub(super) struct Life;

impl AnyVector for Life {
    #[inline(always)]
    fn step<V: Vector>(&self, bands: &mut [V]) {
        let rows = V::registers(bands);
        let [mut above, mut first, last] = RowSum::at_the_ends(rows);
        let end = rows.len() - 2;
        for i in 0..end / 2 {
            let below = RowSum::of(rows[2 * i + 2]);
            (above, first) = (step_two(&mut rows[2 * i..], above, first, below), below);
        }
        step_two(&mut rows[end..], above, first, last);
    }
}

/// Steps the first two registers, given the sums above, of the first and below. Tells the second's.
#[inline(always)]
fn step_two<R: Register>(
    rows: &mut [R],
    above: RowSum<R>,
    first: RowSum<R>,
    below: RowSum<R>,
) -> RowSum<R> {
    let second = RowSum::of(rows[1]);
    if R::HAS_TERNARY {
        rows[0] = in_six_gates(rows[0], above, first, second);
        rows[1] = in_six_gates(rows[1], first, second, below);
    } else {
        let both = TwoRows::of(first, second);
        rows[0] = both.with(above, rows[0]);
        rows[1] = both.with(below, rows[1]);
    }
    second
}

/// Found by a search over circuits, so its steps have no plain meaning. Full adders need seven.
#[inline(always)]
fn in_six_gates<R: Register>(alive: R, above: RowSum<R>, own: RowSum<R>, below: RowSum<R>) -> R {
    let a = R::ternary::<0x68>(below.twos, below.ones, above.twos);
    let b = R::ternary::<0x7E>(above.ones, below.ones, own.ones);
    let odd = R::ternary::<0x96>(above.ones, below.ones, own.ones);
    let c = R::ternary::<0xB9>(a, b, own.twos);
    let d = R::ternary::<0x16>(c, above.twos, below.twos);
    R::ternary::<0xA8>(alive, odd, d)
}

/// The sum of two neighbouring rows, which serves the cells of both.
#[derive(Clone, Copy)]
struct TwoRows<R> {
    ones: R,
    /// Whether its pairs are odd in number, and whether they are one or two.
    odd_pairs: R,
    few_pairs: R,
}

impl<R: Register> TwoRows<R> {
    #[inline(always)]
    fn of(a: RowSum<R>, b: RowSum<R>) -> Self {
        let (carry, differ) = (a.ones.and(b.ones), a.twos.xor(b.twos));
        Self {
            ones: a.ones.xor(b.ones),
            odd_pairs: differ.xor(carry),
            few_pairs: differ.or(a.twos.xor(carry)),
        }
    }

    /// A cell lives if its 3×3 holds three cells, or four with itself. Those are the counts that make
    /// two pairs, if a cell left over is rounded up to a pair.
    #[inline(always)]
    fn with(self, third: RowSum<R>, alive: R) -> R {
        let is_even = self
            .odd_pairs
            .xor(third.twos)
            .xor(self.ones.or(third.ones))
            .not();
        // Where the pairs are even in number, this tells two from none and from four.
        let is_two = self.few_pairs.xor(third.twos.and(self.odd_pairs.not()));
        is_even.and(is_two).and(self.ones.xor(third.ones).or(alive))
    }
}
