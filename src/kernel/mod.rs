//! One 64×64 window of cells, stepped in vector registers.
//!
//! The algorithm is written once over [`Register`], [`Vector`] and [`Circuit`]. A [`Kernel`] holds the choice of
//! them, and makes it once for each [`Job`], outside the job's loops.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod circuit;
mod diagram;
mod edges;
mod life;
#[cfg(vectors)]
mod lookup;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod register;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod stages;
#[cfg(test)]
mod tests;
mod totalistic;
mod vector;

pub use backend::Backend;
pub(crate) use circuit::{Circuit, advance, advance_tracing};
pub(crate) use edges::EdgeWindow;
pub(crate) use vector::Vector;

use crate::rule::Rule;
use crate::work::costs;
use circuit::AnyVector;
use diagram::Diagram;
use life::Life;
use register::Register;
use totalistic::Totalistic;

/// A rule compiled for a processor.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    /// Always one that this processor supports: the unsafe calls below rest on that.
    backend: Backend,
    logic: Logic,
    parity: Parity,
}

/// The generations from which a kernel may start.
#[derive(Clone, Debug)]
enum Parity {
    Any,
    /// With the kernel for the odd ones.
    Even(Box<Kernel>),
    Odd,
}

/// The circuits for the first generation of a job and for the second, which go on taking turns.
#[derive(Clone, Debug)]
enum Logic {
    Life,
    Totalistic([Totalistic; 2]),
    /// For the portable back end, which has no byte shuffle.
    Diagram([Diagram; 2]),
    /// With the back end that looks up: AVX2 stands in for AVX-512 without VBMI.
    #[cfg(vectors)]
    Lookup(Box<[lookup::Lookup; 2]>, Backend),
}

impl Logic {
    fn new(rules: [Rule; 2], backend: Backend) -> Self {
        if rules.iter().all(|rule| rule.without_grid() == Rule::LIFE) {
            return Self::Life;
        }
        if let [Some(first), Some(second)] = rules.each_ref().map(Totalistic::new) {
            return Self::Totalistic([first, second]);
        }
        match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 if !avx512::can_look_up() => Self::new(rules, Backend::Avx2),
            #[cfg(vectors)]
            Backend::Avx512 | Backend::Avx2 | Backend::Neon | Backend::Simd128 => {
                Self::Lookup(Box::new(rules.each_ref().map(lookup::Lookup::new)), backend)
            }
            _ => Self::Diagram(rules.each_ref().map(Diagram::new)),
        }
    }
}

/// Work to be compiled for every back end and circuit.
///
/// `run` and all that it does with `V` must be `#[inline(always)]` and free of closures, or it
/// will be compiled without the back end's instructions and run many times slower.
pub(crate) trait Job {
    type Output;

    fn run<V: Vector>(self, circuit: &impl Circuit<V>) -> Self::Output;
}

impl Kernel {
    /// Falls back on the portable back end if this processor lacks `backend`.
    pub fn new(rule: &Rule, backend: Backend) -> Self {
        let backend = if backend.is_supported() {
            backend
        } else {
            Backend::Portable
        };
        let [even, odd] = [0, 1].map(|generation| rule.as_stored(generation));
        let kernel = |rules, parity| Self {
            backend,
            logic: Logic::new(rules, backend),
            parity,
        };
        let parity = match rule.alternates() {
            true => Parity::Even(Box::new(kernel([odd, even], Parity::Odd))),
            false => Parity::Any,
        };
        kernel([even, odd], parity)
    }

    /// Whether the rule [alternates](Rule::alternates). A new kernel then starts from even generations.
    pub fn alternates(&self) -> bool {
        !matches!(self.parity, Parity::Any)
    }

    pub fn is_odd(&self) -> bool {
        matches!(self.parity, Parity::Odd)
    }

    /// The kernel for cells that are so many generations past an even one.
    #[inline]
    pub fn starting_at(&self, generation: u128) -> &Self {
        debug_assert!(!self.is_odd());
        match &self.parity {
            Parity::Even(odd) if generation % 2 == 1 => odd,
            _ => self,
        }
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Roughly the nanoseconds that one generation of one window takes.
    pub fn cost(&self) -> u64 {
        let with_avx512 = match &self.logic {
            Logic::Life => costs::LIFE,
            Logic::Totalistic([counts, _]) => {
                costs::TOTALISTIC + costs::TOTALISTIC_TERM * counts.terms() as u64
            }
            Logic::Diagram([diagram, _]) => {
                costs::DIAGRAM + costs::DIAGRAM_NODE * diagram.len() as u64
            }
            #[cfg(vectors)]
            Logic::Lookup(_, backend) => return costs::RULE_LOOKUP * backend.slowdown(),
        };
        with_avx512 * self.backend.slowdown()
    }

    /// Advances a window in which bit `x` of `rows[y]` is the cell (x, y).
    ///
    /// The part that is right shrinks by one cell on each side with each generation.
    pub fn advance(&self, rows: &mut [u64; 64], generations: u32) {
        self.run(Window { rows, generations });
    }

    #[inline]
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        match &self.logic {
            Logic::Life => self.run_with(&[Life, Life], job),
            Logic::Totalistic(counts) => self.run_with(counts, job),
            Logic::Diagram(diagram) => portable::run(diagram, job),
            // SAFETY: `Logic::new` checked for VBMI.
            #[cfg(target_arch = "x86_64")]
            Logic::Lookup(tables, Backend::Avx512) => unsafe { avx512::look_up(tables, job) },
            // SAFETY: a `Lookup` is made only for a vector back end, and those of x86-64 all have AVX2.
            #[cfg(target_arch = "x86_64")]
            Logic::Lookup(tables, _) => unsafe { avx2::look_up(tables, job) },
            // SAFETY: a `Lookup` is made only for a vector back end, which here is NEON.
            #[cfg(target_arch = "aarch64")]
            Logic::Lookup(tables, _) => unsafe { neon::look_up(tables, job) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Logic::Lookup(tables, _) => simd128::look_up(tables, job),
        }
    }

    #[inline]
    fn run_with<J: Job>(&self, circuit: &[impl AnyVector; 2], job: J) -> J::Output {
        match self.backend {
            // SAFETY: `new` checked that this processor supports the back end.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => unsafe { avx512::run(circuit, job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => unsafe { avx2::run(circuit, job) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => unsafe { neon::run(circuit, job) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Simd128 => simd128::run(circuit, job),
            _ => portable::run(circuit, job),
        }
    }
}

struct Window<'a> {
    rows: &'a mut [u64; 64],
    generations: u32,
}

impl Job for Window<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, circuit: &impl Circuit<V>) {
        let bands = self.rows.as_chunks_mut().0;
        let mut window = [V::splat(0); 8];
        for i in 0..8 {
            window[i] = V::load(&bands[i]);
        }
        window = advance(circuit, window, self.generations);
        for i in 0..8 {
            bands[i] = window[i].lanes();
        }
    }
}
