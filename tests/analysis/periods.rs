//! Whatever repeats: with dying sparks, at any size, on finite grids, and by a claimed period.

use std::collections::HashMap;

use lifeplane::analysis::{Finder, Kind, Limits, Reason, check_period, identify, settle};
use lifeplane::{ErrorKind, Pattern, Universe, patterns};

use crate::{advanced, beside, pattern, under};

/// Tim Coe's ship, which leaves a spark behind in some phases.
const COE_SHIP: &str = "xq16_gcbgzvgg826frc";

#[test]
fn a_dying_spark_belongs_to_its_ship() {
    for phase in 0..16 {
        let ship = advanced(&pattern(COE_SHIP), phase);
        let found = identify(&ship, Limits::default()).unwrap();
        assert_eq!(
            (found.apgcode(), found.generation()),
            (Some(COE_SHIP), Some(0))
        );
        // Beside a block the pattern never repeats as a whole.
        for cells in [beside(&ship, &patterns::block(), 90, 90), ship] {
            let ash = settle(&cells, Limits::default()).unwrap().ash().unwrap();
            assert_eq!((ash.generation(), ash.counts()[COE_SHIP]), (0, 1));
            assert_eq!(ash.population(), cells.len() as u128);
        }
        assert!(Finder::any_phase(advanced(&pattern(COE_SHIP), phase), Limits::default()).is_ok());
    }
}

/// Over a million cells, in a few nodes.
fn field_of_pulsars() -> Universe {
    let mut field = Universe::from(patterns::pulsar());
    field.set_engine(lifeplane::Engine::HashLife).unwrap();
    for side in (5..13).map(|level| 1 << level) {
        field = (&field | field.translated(side, 0).unwrap()).unwrap();
        field = (&field | field.translated(0, side).unwrap()).unwrap();
    }
    field
}

#[test]
fn only_a_limit_that_was_set_binds_what_repeats_as_a_whole() {
    let (field, limits) = (field_of_pulsars(), Limits::default());
    assert!(field.population() > limits.population().into());
    assert_eq!(identify(&field, limits).unwrap().period(), Some(3));
    let strict = identify(&field, limits.with_population(limits.population())).unwrap();
    assert_eq!(strict.reason(), Some(Reason::Population));

    // A glider crosses a cell in 4 generations.
    let torus = under("B3/S23:T1500,1500", patterns::glider());
    assert_eq!(identify(&torus, limits).unwrap().period(), Some(6000));
    let strict = identify(&torus, limits.with_period(limits.period())).unwrap();
    assert_eq!(strict.reason(), Some(Reason::Period));
}

#[test]
fn a_claimed_period_is_checked_and_reduced() {
    let glider = check_period(patterns::glider(), 4 * 9 * 25 * 1_000_003).unwrap();
    assert_eq!(
        glider,
        identify(patterns::glider(), Limits::default()).unwrap()
    );
    let both = beside(&patterns::pulsar(), &patterns::blinker(), 50, 0);
    for (claim, least) in [
        (6, Some(6)),
        (6 << 50, Some(6)),
        (3, None),
        (1 << 50, None),
        (1, None),
    ] {
        let found = check_period(&both, claim).unwrap();
        assert_eq!(found.period(), least, "{claim}");
        assert_eq!(
            found.reason(),
            least.is_none().then_some(Reason::WrongPeriod)
        );
    }
    assert_eq!(
        check_period(patterns::block(), 1).unwrap().kind(),
        Kind::StillLife
    );
    assert_eq!(
        check_period(&both, 0).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
}

/// The first generation that comes again, and after how many, from a list of every state.
fn first_repeat(mut life: Universe) -> (u128, u64) {
    let mut seen = HashMap::new();
    loop {
        let mut cells = Vec::from_iter(life.cells());
        cells.sort();
        let background = life.rule().next_state(0) && life.generation() % 2 == 1;
        if let Some(first) = seen.insert((cells, background), life.generation()) {
            return (first, (life.generation() - first) as u64);
        }
        life.step().unwrap();
    }
}

#[test]
fn a_finite_grid_has_a_period_and_an_onset() {
    let mut longest = (0, 0);
    for rule in [
        "B3/S23:T16,16",
        "B3/S23:K16*,14",
        "B3/S23:P14,14",
        "B36/S23:C16,16",
        "B026/S1:T6,6",
    ] {
        for seed in 0..20 {
            let soup = Pattern::soup(6, 6, 0.5, seed).unwrap();
            let life = under(rule, soup.translated(-3, -3).unwrap());
            let (onset, period) = first_repeat(life.clone());
            let found = identify(&life, Limits::default()).unwrap();
            assert_eq!(found.generation(), Some(onset), "{rule} {seed}");
            assert!(
                found.kind() == Kind::Dies || found.period() == Some(period),
                "{rule} {seed}"
            );
            assert_eq!(found.apgcode(), None);
            longest = (longest.0.max(onset), longest.1.max(period));
        }
    }
    assert!(longest.0 > 256 && longest.1 > 32, "{longest:?}");
}
