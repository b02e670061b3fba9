//! Growth, proved and measured. The `yl` codes are Catagolue's.

use lifeplane::analysis::{Fate, Growth, Kind, Limits, Reason, identify, settle};
use lifeplane::patterns;

use crate::{beside, pattern, under};

#[test]
fn a_switch_engine_has_its_code_whatever_its_debris() {
    // Paul Callahan's ten cells. The pulsar's population must not count.
    let engine = pattern("6bo$4bob2o$4bobo$4bo$2bo$obo!");
    for cells in [beside(&engine, &patterns::pulsar(), 300, 200), engine] {
        let found = identify(cells, Limits::default()).unwrap();
        assert_eq!(
            (found.kind(), found.growth()),
            (Kind::Puffer, Some(Growth::Linear))
        );
        assert_eq!(
            found.apgcode(),
            Some("yl144_1_16_afb5f3db909e60548f086e22ee3353ac")
        );
    }
}

#[test]
fn a_wickstretcher_is_proved() {
    let found = identify(pattern(TUBSTRETCHER), Limits::default()).unwrap();
    assert_eq!(
        (found.kind(), found.period()),
        (Kind::Wickstretcher, Some(4))
    );
    assert_eq!(found.speed().as_deref(), Some("c/4 diagonal"));
    assert!(matches!(
        settle(pattern(TUBSTRETCHER), Limits::default()),
        Ok(Fate::Grows(_))
    ));
}

/// Found by Nicolay Beluchenko.
const TUBSTRETCHER: &str =
    "7b3o$7bo$8bo$10b2o$11bo2$8b2o3bo$3o5b2o2bobo$o6bobo3bo$bo4b2o$3b4obo$4b2o!";

#[test]
fn growth_without_a_proof_is_measured() {
    let limits = Limits::default()
        .with_generations(20_000)
        .with_population(50_000);
    let blocked = beside(
        &patterns::gosper_gun(),
        &patterns::block(),
        100_014,
        100_000,
    );
    let gun = identify(&blocked, limits).unwrap();
    assert_eq!(
        (gun.kind(), gun.reason()),
        (Kind::Unknown, Some(Reason::Generations))
    );
    assert_eq!(gun.growth(), Some(Growth::Linear));
    assert!(gun.apgcode().unwrap().starts_with("yl30_1_5_"));
    assert_eq!(settle(blocked, limits).unwrap(), Fate::Unknown);

    let filler = identify(
        under("B12345678/S012345678", pattern("o!")),
        limits.with_population(500_000),
    )
    .unwrap();
    assert_eq!(
        (filler.growth(), filler.reason()),
        (Some(Growth::Quadratic), Some(Reason::Population))
    );
}

#[cfg(feature = "serde")]
#[test]
fn an_unknown_identity_survives_json() {
    let limits = Limits::default().with_population(100_000);
    let filler = identify(under("B12345678/S012345678", pattern("o!")), limits).unwrap();
    let json = serde_json::to_string(&filler).unwrap();
    assert!(
        json.ends_with(r#""reason":"population","measured_growth":"quadratic"}"#),
        "{json}"
    );
    assert_eq!(filler, serde_json::from_str(&json).unwrap());
}
