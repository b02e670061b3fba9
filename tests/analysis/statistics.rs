//! Heat, volatility and mod are LifeWiki's. The rest is counted with the hash-set reference.

use lifeplane::analysis::{Limits, Statistics, identify, statistics};
use lifeplane::{ErrorKind, Pattern, Universe, patterns};

use crate::{advanced, pattern, under};

fn of(life: impl Into<Universe>) -> Statistics {
    let life = life.into();
    statistics(&life, &identify(&life, Limits::default()).unwrap()).unwrap()
}

#[test]
fn classics_have_their_published_figures() {
    for (name, period, figures) in [
        ("block", 1, "0.0 0.00 1"),
        ("blinker", 2, "4.0 0.80 1"),
        ("beacon", 2, "2.0 0.25 2"),
        ("pulsar", 3, "42.7 0.73 3"),
        ("pentadecathlon", 15, "22.4 1.00 15"),
        ("glider", 4, "4.0 1.00 2"),
        ("lwss", 4, "11.0 1.00 2"),
    ] {
        let cells = patterns::by_name(name).unwrap();
        let found = of(&cells);
        assert_eq!(
            format!(
                "{:.1} {:.2} {}",
                found.heat, found.volatility, found.mod_period
            ),
            figures
        );
        let phases: Vec<_> = (0..period).map(|time| advanced(&cells, time)).collect();
        let envelope: Pattern = phases.iter().flat_map(Pattern::iter).collect();
        assert_eq!(found.envelope.to_pattern().unwrap(), envelope);
        assert_eq!(found.rotor + found.stator, envelope.len() as u128);
        let populations = || phases.iter().map(|phase| phase.len() as u128);
        assert_eq!(Some(found.least_population), populations().min());
        assert_eq!(Some(found.most_population), populations().max());
    }
}

#[test]
fn a_predecessor_runs_to_its_cycle_first() {
    let traffic_light = of(pattern("3o$bo!"));
    assert_eq!(
        (
            traffic_light.heat,
            traffic_light.rotor,
            traffic_light.stator
        ),
        (16.0, 16, 4)
    );
}

#[test]
fn other_grids_have_other_turns() {
    assert_eq!(of(under("B2/S34H", pattern("o$bo!"))).heat, 4.0);
    let glider = of(under("B3/S23:T8,8", patterns::glider()));
    assert_eq!((glider.mod_period, glider.stator), (32, 0));
}

#[test]
fn the_identity_must_be_periodic_and_the_patterns_own() {
    let identity = |cells| identify(cells, Limits::default()).unwrap();
    for other in [patterns::gosper_gun(), patterns::blinker()] {
        let error = statistics(patterns::pulsar(), &identity(other)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
    }
}
