//! What the circuits of all rules share.
//!
//! Inside a circuit the rows are interleaved: of `n` registers, lane `j` of register `i` holds row
//! `nj + i`. The rows above and below a register are then the registers beside it, and only the
//! first and the last need their lanes moved. A circuit goes down the registers in order, and so
//! needs few of them at a time.

use std::ops::Range;

use super::register::Register;
use super::stages;
use super::vector::Vector;

pub(crate) trait Circuit<V: Vector> {
    /// Whether it takes several times as long as Life's.
    const IS_COSTLY: bool = false;

    /// The next generation of some interleaved bands, with dead cells all around, when
    /// they have been stepped so many times already.
    fn step(&self, bands: &mut [V], earlier: u32);
}

/// A circuit that is the same for every back end.
pub(super) trait AnyVector {
    const IS_COSTLY: bool = false;

    fn step<V: Vector>(&self, bands: &mut [V]);
}

/// Two circuits that take turns. They differ only under birth on 0.
impl<V: Vector, C: AnyVector> Circuit<V> for [C; 2] {
    const IS_COSTLY: bool = C::IS_COSTLY;

    #[inline(always)]
    fn step(&self, bands: &mut [V], earlier: u32) {
        self[earlier as usize % 2].step(bands);
    }
}

/// Advances a window given as eight bands of eight rows, from the top.
#[inline(always)]
pub(crate) fn advance<V: Vector>(
    circuit: &impl Circuit<V>,
    bands: [V; 8],
    generations: u32,
) -> [V; 8] {
    advance_tracing(circuit, bands, generations, None)
}

/// The same, and adds the live cells of each new generation to `trace`, as far as the last is right.
#[inline(always)]
pub(crate) fn advance_tracing<V: Vector, C: Circuit<V>>(
    circuit: &C,
    mut bands: [V; 8],
    generations: u32,
    mut trace: Option<&mut [V; 8]>,
) -> [V; 8] {
    // Only a whole window fills the lanes of the widest registers.
    if V::Register::LANES == 8 {
        advance_bands(circuit, &mut bands, 0..8, generations, trace);
        return bands;
    }
    if C::IS_COSTLY {
        return stages::advance(circuit, bands, generations, trace);
    }
    // In eight generations the live cells spread by a band at most, and the part that is right
    // shrinks by one.
    for margin in 0..generations.div_ceil(8).min(4) {
        let mut live = 0_u32;
        for (number, band) in bands.iter().enumerate() {
            live |= u32::from(band.intersects(!0)) << number;
        }
        let wanted = (live | live << 1 | live >> 1) & 0xFF << margin & 0xFF >> margin;
        if wanted == 0 {
            break;
        }
        let count = (wanted.ilog2() + 1 - wanted.trailing_zeros()).next_multiple_of(2) as usize;
        let first = (wanted.trailing_zeros() as usize).min(8 - count);
        let (part, length) = (first..first + count, (generations - 8 * margin).min(8));
        advance_bands(circuit, &mut bands, part, length, trace.as_deref_mut());
    }
    bands
}

#[inline(always)]
fn advance_bands<V: Vector>(
    circuit: &impl Circuit<V>,
    bands: &mut [V; 8],
    part: Range<usize>,
    generations: u32,
    trace: Option<&mut [V; 8]>,
) {
    let bands = &mut bands[part.clone()];
    let (mut interleaved, mut seen) = ([V::splat(0); 8], [V::splat(0); 8]);
    let (interleaved, seen) = (&mut interleaved[..bands.len()], &mut seen[..bands.len()]);
    reorder::<_, true>(V::registers(bands), V::registers(interleaved));
    step_through(
        circuit,
        interleaved,
        0..generations,
        trace.is_some().then_some(seen),
    );
    if let Some(trace) = trace {
        reorder::<_, false>(V::registers(bands), V::registers(seen));
        add_to(&mut trace[part], bands);
    }
    reorder::<_, false>(V::registers(bands), V::registers(interleaved));
}

/// Steps interleaved bands from each of some times, and adds each new generation to `seen`.
#[inline(always)]
pub(super) fn step_through<V: Vector>(
    circuit: &impl Circuit<V>,
    bands: &mut [V],
    times: Range<u32>,
    mut seen: Option<&mut [V]>,
) {
    for earlier in times {
        circuit.step(bands, earlier);
        if let Some(seen) = &mut seen {
            add_to(seen, bands);
        }
    }
}

#[inline(always)]
fn add_to<V: Vector>(all: &mut [V], bands: &[V]) {
    for i in 0..bands.len() {
        all[i] = all[i].or(bands[i]);
    }
}

/// Interleaves the rows, or puts them back in order.
#[inline(always)]
fn reorder<R: Register, const INTERLEAVES: bool>(in_order: &mut [R], interleaved: &mut [R]) {
    let squares = in_order.len() / R::LANES;
    for i in 0..squares {
        let mut square = [R::splat(0); 8];
        for j in 0..R::LANES {
            square[j] = match INTERLEAVES {
                true => in_order[squares * j + i],
                false => interleaved[R::LANES * i + j],
            };
        }
        R::transpose(&mut square);
        for j in 0..R::LANES {
            match INTERLEAVES {
                true => interleaved[R::LANES * i + j] = square[j],
                false => in_order[squares * j + i] = square[j],
            }
        }
    }
}

/// For each cell, how many of it and its left and right neighbours are alive.
#[derive(Clone, Copy)]
pub(super) struct RowSum<R> {
    pub ones: R,
    pub twos: R,
}

impl<R: Register> RowSum<R> {
    #[inline(always)]
    pub fn of(row: R) -> Self {
        let (ones, twos) = R::add(row.shift_up(1), row.shift_down(1), row);
        Self { ones, twos }
    }

    /// The sums of the rows above the first register, of the first, and below the last.
    #[inline(always)]
    pub fn at_the_ends(rows: &[R]) -> [Self; 3] {
        let (first, last) = (Self::of(rows[0]), Self::of(rows[rows.len() - 1]));
        let above = Self {
            ones: last.ones.previous_lanes(),
            twos: last.twos.previous_lanes(),
        };
        let below = Self {
            ones: first.ones.next_lanes(),
            twos: first.twos.next_lanes(),
        };
        [above, first, below]
    }
}
