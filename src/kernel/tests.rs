//! Every circuit on every back end, against the rule's own table.

use std::cell::Cell;

use super::{Backend, Circuit, Job, Kernel, Logic, Register, Vector, advance};
use crate::rule::Rule;

fn random_rows(seed: u64) -> [u64; 64] {
    let mut state = seed;
    std::array::from_fn(|_| {
        state = state
            .wrapping_mul(0x5851_F42D_4C95_7F2D)
            .wrapping_add(0x1405_7B7E_F767_814F);
        (state ^ state >> 29)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(32)
    })
}

/// The next generation of all but the outermost cells, one cell at a time.
fn stepped(rule: &Rule, rows: &[u64; 64]) -> [u64; 64] {
    let mut next = [0; 64];
    for (x, y) in (1..63).flat_map(|x| (1..63).map(move |y| (x, y))) {
        let around = (0..9).map(|i| (rows[y - 1 + i / 3] >> (x - 1 + i % 3) & 1) as u16);
        next[y] |= u64::from(rule.next_state(around.fold(0, |bits, cell| bits << 1 | cell))) << x;
    }
    next
}

fn check(rule: &Rule, seed: u64) {
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        check_kernel(rule, &Kernel::new(rule, backend), seed);
    }
}

fn check_kernel(rule: &Rule, kernel: &Kernel, seed: u64) {
    let mut expected = random_rows(seed);
    for generations in 0..=4 {
        assert_advances(rule, kernel, random_rows(seed), generations, &expected);
        expected = stepped(rule, &expected);
    }
}

fn assert_advances(
    rule: &Rule,
    kernel: &Kernel,
    mut rows: [u64; 64],
    generations: usize,
    expected: &[u64; 64],
) {
    kernel.advance(&mut rows, generations as u32);
    let (valid, backend) = (
        u64::MAX >> generations & u64::MAX << generations,
        kernel.backend(),
    );
    for y in generations..64 - generations {
        assert_eq!(
            rows[y] & valid,
            expected[y] & valid,
            "{rule} on {backend}, row {y}"
        );
    }
}

#[test]
fn life_is_right_for_every_neighbourhood() {
    // A random window holds each of the 512 neighbourhoods about seven times.
    (0..8).for_each(|seed| check(&Rule::LIFE, seed));
}

#[test]
fn empty_rows_are_skipped_and_none_that_cells_spread_to() {
    // Under the last two, cells spread at the speed of light.
    for rule in ["B3/S23", "B12/S1", "B1e2a/S"].map(|rule| rule.parse::<Rule>().unwrap()) {
        for (first, height) in (0..64)
            .step_by(4)
            .flat_map(|first| [1, 4, 12, 30].map(|height| (first, height)))
        {
            let mut start = random_rows(first as u64);
            start[..first].fill(0);
            start[(first + height).min(64)..].fill(0);
            let mut expected = start;
            for generations in 1..=17 {
                expected = stepped(&rule, &expected);
                for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
                    assert_advances(
                        &rule,
                        &Kernel::new(&rule, backend),
                        start,
                        generations,
                        &expected,
                    );
                }
            }
        }
    }
}

/// Ash with a few rows of chaos, which may reach the ash in any stage.
#[test]
fn rows_that_come_back_are_right_beside_those_that_do_not() {
    for rule in ["B3/S23", "B3/S2-i34q", "B2-a/S12"].map(|rule| rule.parse::<Rule>().unwrap()) {
        let ash = (0..150).fold(random_rows(7), |rows, _| stepped(&rule, &rows));
        for (first, height) in (0..64)
            .step_by(7)
            .flat_map(|first| [(first, 1), (first, 9)])
        {
            let (mut start, rows) = (ash, first..(first + height).min(64));
            start[rows.clone()].copy_from_slice(&random_rows(first as u64)[rows]);
            let mut expected = start;
            for generations in 1..=17 {
                expected = stepped(&rule, &expected);
                for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
                    let kernel = Kernel::new(&rule, backend);
                    assert_advances(&rule, &kernel, start, generations, &expected);
                }
            }
        }
    }
}

/// Counts the bands that a circuit is given.
struct Counting<'a, C>(&'a C, Cell<usize>);

impl<V: Vector, C: Circuit<V>> Circuit<V> for Counting<'_, C> {
    const IS_COSTLY: bool = C::IS_COSTLY;

    fn step(&self, bands: &mut [V], earlier: u32) {
        self.1.set(self.1.get() + bands.len());
        self.0.step(bands, earlier);
    }
}

/// Tells how many bands 16 generations of a column of blocks take.
struct StillLifes;

impl Job for StillLifes {
    type Output = usize;

    fn run<V: Vector>(self, circuit: &impl Circuit<V>) -> usize {
        let blocks = V::load(&[0, 3, 3, 0, 0, 3, 3, 0]).shift_up(30);
        let counting = Counting(circuit, Cell::new(0));
        advance(&counting, [blocks; 8], 16);
        counting.1.get()
    }
}

#[test]
fn where_rows_are_costly_still_lifes_take_only_the_first_stage() {
    for backend in [Backend::Portable, Backend::Avx2] {
        let kernel = Kernel::new(&"B3/S23-q".parse().unwrap(), backend);
        assert_eq!(kernel.run(StillLifes), 2 * 8, "{backend}");
    }
}

#[test]
fn totalistic_rules_are_right() {
    let digits = |counts: u64| {
        (0..9)
            .filter(|n| counts >> n & 1 == 1)
            .map(|n| n.to_string())
            .collect::<String>()
    };
    for bits in random_rows(1) {
        check(
            &format!("B{}/S{}", digits(bits & !1), digits(bits >> 9))
                .parse()
                .unwrap(),
            bits,
        );
    }
    check(&"B3/S23:T64,64".parse().unwrap(), 2);
}

#[test]
fn any_table_is_right() {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for seed in 0..16 {
        let bits = random_rows(seed).into_iter().chain(random_rows(!seed));
        let digits: String = bits
            .take(84)
            .map(|bits| char::from(BASE64[bits as usize % 64]))
            .collect();
        check(&format!("MAPA{digits}A").parse().unwrap(), seed);
    }
    for rule in [
        "B/S",
        "B/S012345678",
        "B2/S34H",
        "B13/S02V",
        "B2-a/S12",
        "B3-j4c/S2-i34q",
    ] {
        check(&rule.parse().unwrap(), 3);
    }
}

#[test]
fn life_gets_its_own_circuit_however_it_is_written() {
    for rule in ["B3/S23", "B3/S23:T64,64"] {
        assert!(matches!(
            Kernel::new(&rule.parse().unwrap(), Backend::Portable).logic,
            Logic::Life
        ));
    }
}

#[test]
fn only_the_portable_back_end_needs_a_diagram() {
    let rule = "B3-j4c/S2-i34q".parse().unwrap();
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        let is_diagram = matches!(Kernel::new(&rule, backend).logic, Logic::Diagram(_));
        assert_eq!(is_diagram, backend == Backend::Portable, "{backend}");
    }
}

#[test]
fn a_back_end_of_another_processor_is_never_used() {
    let foreign = if cfg!(target_arch = "aarch64") {
        Backend::Avx2
    } else {
        Backend::Neon
    };
    assert!(Backend::Portable.is_supported() && !foreign.is_supported());
    assert_eq!(
        Kernel::new(&Rule::LIFE, foreign).backend(),
        Backend::Portable
    );
}

/// Checks the operations that no circuit uses, and tells the vector's name.
struct Operations;

impl Job for Operations {
    type Output = &'static str;

    fn run<V: Vector>(self, _: &impl Circuit<V>) -> &'static str {
        for lane in 0..8 {
            let vector = V::load(&std::array::from_fn(|j| {
                if j == lane { 0b110 << 60 } else { 0 }
            }));
            assert!(vector.intersects(0b011 << 60) && !vector.intersects(!(0b110 << 60)));
        }
        let halves = [1, 2, 3, 4, 5, 6, 7, u32::MAX];
        assert_eq!(V::load_halves(&halves).lanes(), halves.map(u64::from));
        assert_eq!(
            V::load_halves(&halves).or(V::splat(1 << 32)).low_halves(),
            halves
        );
        if V::Register::HAS_TERNARY {
            // These three arguments run through the table in order.
            let [a, b, c] = [0xF0, 0xCC, 0xAA].map(V::Register::splat);
            let wrong = Register::ternary::<0x6A>(a, b, c).xor(Register::splat(0x6A));
            assert!(!wrong.intersects(!0));
        }
        std::any::type_name::<V>()
    }
}

#[test]
fn each_back_end_runs_its_own_vectors() {
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        let name = Kernel::new(&Rule::LIFE, backend).run(Operations);
        assert!(name.contains(&backend.to_string()), "{name}");
    }
}
