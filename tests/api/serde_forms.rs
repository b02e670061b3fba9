//! What users have stored must read back, so each form is spelt out.

use std::fmt::Debug;

use lifeplane::analysis::{self, Census, Fate, Finder, Kind, Limits};
use lifeplane::{Engine, Metadata, Pattern, Point, Rect, Rule, Symmetry, patterns};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[track_caller]
fn has_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, form: Value) {
    assert_eq!(serde_json::to_value(value).unwrap(), form);
    assert_eq!(&serde_json::from_value::<T>(form).unwrap(), value);
}

#[test]
fn cells_and_settings() {
    has_form(&Point::new(1, -2), json!({"x": 1, "y": -2}));
    has_form(
        &Rect::new(1, -2, 3, 4),
        json!({"x": 1, "y": -2, "width": 3, "height": 4}),
    );
    has_form(
        &Pattern::from([(0, 1), (5, 0)]),
        json!([{"x": 5, "y": 0}, {"x": 0, "y": 1}]),
    );
    has_form(
        &Symmetry::ALL,
        json!([
            "identity",
            "rotate90",
            "rotate180",
            "rotate270",
            "flip-x",
            "flip-y",
            "transpose",
            "anti-transpose"
        ]),
    );
    has_form(
        &"HighLife:T8".parse::<Rule>().unwrap(),
        json!("B36/S23:T8,8"),
    );
    use Engine::*;
    has_form(
        &[Auto, Set, Tiles, HashLife, Board],
        json!(["auto", "set", "tiles", "hashlife", "board"]),
    );
    let mut metadata = Metadata::default();
    metadata.name = Some("glider".into());
    has_form(
        &metadata,
        json!({"name": "glider", "author": null, "comments": []}),
    );
}

#[test]
fn identities() {
    let limits = Limits::default()
        .with_generations(1000)
        .with_period(60)
        .with_population(500);
    has_form(
        &limits,
        json!({"generations": 1000, "period": 60, "population": 500}),
    );
    has_form(
        &analysis::identify(patterns::glider(), limits).unwrap(),
        json!({
            "kind": "spaceship", "generation": 0, "period": 4, "displacement": [1, 1],
            "apgcode": "xq4_153", "name": "glider", "emits": {},
        }),
    );
    has_form(
        &analysis::settle(patterns::gosper_gun(), Limits::default()).unwrap(),
        json!({"grows": {
            "kind": "gun", "generation": null, "period": 30, "displacement": [0, 0],
            "apgcode": null, "name": null, "emits": {"xq4_153": 1},
        }}),
    );
    use Kind::*;
    has_form(
        &[Dies, StillLife, Oscillator, Spaceship, Gun, Puffer, Unknown],
        json!([
            "dies",
            "still-life",
            "oscillator",
            "spaceship",
            "gun",
            "puffer",
            "unknown"
        ]),
    );
}

#[test]
fn ash_and_matches() {
    let block = patterns::block();
    let object = json!({
        "apgcode": "xs4_33", "name": "block", "period": 1, "displacement": [0, 0], "cells": block,
    });
    let ash = json!({"generation": 0, "objects": [object]});
    let fate = analysis::settle(&block, Limits::default()).unwrap();
    has_form(&fate, json!({"settles": ash}));
    has_form(&Fate::Unknown, json!("unknown"));
    let settled = fate.ash().unwrap();
    has_form(&settled, ash);
    has_form(&settled.objects()[0], object);
    has_form(
        &Finder::new(&block).unwrap().find(&block),
        json!([{"bounds": Rect::new(0, 0, 2, 2), "phase": 0, "symmetry": "identity"}]),
    );
}

#[test]
fn parts_of_a_census() {
    let saved = include_str!("../analysis/data/census-format-1.json");
    let census: Census = serde_json::from_str(saved).unwrap();
    has_form(&census, serde_json::from_str(saved).unwrap());
    has_form(
        &census.get("xp2_7").unwrap(),
        json!({"count": 143, "sample": 1}),
    );
    has_form(
        &census.longest_lived()[0],
        json!({"soup": 2, "generations": 6219}),
    );
    has_form(census.growing(), json!({"count": 0, "samples": []}));
}

#[test]
fn the_match_of_a_ship() {
    let found = Finder::new(patterns::glider())
        .unwrap()
        .find(&patterns::glider())[0];
    has_form(
        &found,
        json!({
            "bounds": Rect::new(0, 0, 3, 3), "phase": 0, "symmetry": "identity",
            "displacement": [1, 1], "lane": -2, "timing": -9,
        }),
    );
    let fields = (
        found.bounds,
        found.phase,
        found.symmetry,
        found.displacement,
    );
    assert_eq!(
        postcard::to_allocvec(&found),
        postcard::to_allocvec(&fields)
    );
}
