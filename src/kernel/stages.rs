//! Leaving out the rows of a window that are sure to come back as they are.
//!
//! The generations go in *stages*, each as long as all the earlier ones. A row that a stage has brought
//! back as it was comes back again after any multiple of that length, unless a change reaches it from
//! another row. So still lifes and blinkers are stepped in the first stage alone.
//!
//! On soups that leaves out a third of the rows. Finding them pays only where a row is costly, as it
//! is under a rule that needs its table.

use super::circuit::{Circuit, step_through};
use super::register::Register;
use super::vector::Vector;

/// The commonest period.
const FIRST_STAGE: u32 = 2;

/// After this, no row of a window is right.
const MOST_GENERATIONS: u32 = 31;

/// The rows of a window, and some more so that a register can be read at any of those.
type Rows = [u64; 72];

/// For each four bits, the lanes that they pick.
static LANES_OF: [[u64; 4]; 16] = {
    let (mut masks, mut i) = ([[0; 4]; 16], 0);
    while i < 64 {
        masks[i / 4][i % 4] = ((i as u64 / 4) >> (i % 4) & 1).wrapping_neg();
        i += 1;
    }
    masks
};

/// As [`advance_tracing`](super::advance_tracing), for registers of two or four lanes.
#[inline(always)]
pub(super) fn advance<V: Vector>(
    circuit: &impl Circuit<V>,
    mut bands: [V; 8],
    generations: u32,
    mut trace: Option<&mut [V; 8]>,
) -> [V; 8] {
    let generations = generations.min(MOST_GENERATIONS);
    let (mut rows, mut traced, mut live) = ([0; 72], [0; 72], 0);
    for (i, register) in V::registers(&mut bands).iter().enumerate() {
        register.store(&mut rows[i * V::Register::LANES..]);
        live |= register.live_lanes() << (i * V::Register::LANES);
    }
    let mut seen = [V::splat(0); 8];
    // These are sets of rows. Dead ones come back after any number of generations.
    let (mut changed, mut done, mut last) = (live, 0, 1);
    while done < generations && live != 0 {
        let length = done.max(FIRST_STAGE).min(generations - done);
        // Only the last stage may be no multiple of the one before, which is a power of two.
        if length & (last - 1) != 0 {
            changed = u64::MAX;
        }
        let times = done..done + length;
        (done, last) = (times.end, length);
        let right = u64::MAX << done & u64::MAX >> done;
        let written = spread(std::mem::take(&mut changed), length) & spread(live, done) & right;
        if written == 0 {
            continue;
        }
        let part = Part::around::<V>(spread(written, length) & spread(live, done));
        let (stepped, seen) = (&mut bands[..part.bands], &mut seen[..part.bands]);
        part.read(&rows, V::registers(stepped));
        if trace.is_some() {
            seen.fill(V::splat(0));
        }
        step_through(circuit, stepped, times, trace.is_some().then_some(seen));
        changed = part.write::<_, false>(V::registers(stepped), &mut rows, written, right);
        if trace.is_some() {
            part.write::<_, true>(V::registers(seen), &mut traced, written, right);
        }
    }
    for band in 0..8 {
        bands[band] = V::load(&rows.as_chunks().0[band]);
        if let Some(trace) = &mut trace {
            trace[band] = trace[band].or(V::load(&traced.as_chunks().0[band]));
        }
    }
    bands
}

/// The rows from so many before the first of some to as many after the last. Each is a bit.
#[inline(always)]
fn spread(rows: u64, by: u32) -> u64 {
    let [above, below] =
        [rows.trailing_zeros(), rows.leading_zeros()].map(|gap| gap.saturating_sub(by));
    if rows == 0 {
        0
    } else {
        u64::MAX << above & u64::MAX >> below
    }
}

/// Some bands' worth of rows, from any row on.
///
/// They are interleaved a square of lanes at a time. Where those do not come out even, the last
/// square overlaps the one before.
#[derive(Clone, Copy)]
struct Part {
    first: usize,
    bands: usize,
}

impl Part {
    /// The least that holds these rows and a square.
    #[inline(always)]
    fn around<V: Vector>(rows: u64) -> Self {
        let (first, end) = (rows.trailing_zeros(), 64 - rows.leading_zeros());
        let bands = ((end - first).div_ceil(8) as usize).clamp(V::Register::LANES / 2, 8);
        let first = (first as usize).min(64 - 8 * bands);
        Self { first, bands }
    }

    #[inline(always)]
    fn read<R: Register>(self, rows: &Rows, registers: &mut [R]) {
        let count = registers.len();
        for square in 0..count.div_ceil(R::LANES) {
            let i = (square * R::LANES).min(count - R::LANES);
            let mut square = [R::splat(0); 8];
            for j in 0..R::LANES {
                square[j] = R::load(&rows[(self.first + count * j + i) % 64..]);
            }
            R::transpose(&mut square);
            registers[i..][..R::LANES].copy_from_slice(&square[..R::LANES]);
        }
    }

    /// Replaces, or `ADDS` to, the cells in some rows and columns. Tells the rows that this changes.
    #[inline(always)]
    fn write<R: Register, const ADDS: bool>(
        self,
        registers: &[R],
        rows: &mut Rows,
        written: u64,
        columns: u64,
    ) -> u64 {
        let (count, mut changed) = (registers.len(), 0);
        for square in 0..count.div_ceil(R::LANES) {
            let i = (square * R::LANES).min(count - R::LANES);
            let mut square = [R::splat(0); 8];
            square[..R::LANES].copy_from_slice(&registers[i..][..R::LANES]);
            R::transpose(&mut square);
            for (j, &new) in square[..R::LANES].iter().enumerate() {
                let y = (self.first + count * j + i) % 64;
                let mask = R::load(&LANES_OF[(written >> y) as usize % 16]).and(R::splat(columns));
                let old = R::load(&rows[y..]);
                let changes = old.xor(if ADDS { old.or(new) } else { new }).and(mask);
                old.xor(changes).store(&mut rows[y..]);
                changed |= changes.live_lanes() << y;
            }
        }
        changed
    }
}
