//! The JSON of the subcommands is a contract: keys may be added, but these stay as they are.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn run(arguments: &str, input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_lifeplane"))
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

fn printed(arguments: &str, input: &str, status: i32) -> String {
    let output = run(arguments, input);
    assert_eq!(
        output.status.code(),
        Some(status),
        "{arguments}: {output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

fn answer(arguments: &str, status: i32) -> Value {
    serde_json::from_str(&printed(&format!("{arguments} --json"), "", status)).unwrap()
}

fn no_range(kind: &str) -> String {
    let needs = "it needs a still life, an oscillator or a spaceship";
    format!("no rule range: {needs}, and the kind is: {kind}")
}

fn gosper_gun() -> Value {
    json!({"kind": "gun", "period": 30, "displacement": [0, 0], "speed": null, "apgcode": null,
           "name": null, "generation": null, "emits": {"xq4_153": 1},
           "growth": "linear", "reason": null, "reason_code": null, "min_rule": null, "max_rule": null,
           "no_rule_range": no_range("gun"),
           "streams": [{"apgcode": "xq4_153", "count": 1, "displacement": [1, 1], "heading": "SE"}]})
}

#[test]
fn identify() {
    assert_eq!(
        answer("identify bo$2bo$3o!", 0),
        json!({"kind": "spaceship", "period": 4, "displacement": [1, 1], "speed": "c/4 diagonal",
               "apgcode": "xq4_153", "name": "glider", "generation": "0", "emits": {},
               "growth": null, "reason": null, "heat": 4.0, "volatility": 1.0, "rotor": 10,
               "stator": 0, "least_population": 5, "most_population": 5, "mod": 2,
               "reason_code": null, "min_rule": "B3aijn/S2ae3jnr",
               "max_rule": "B2ikn34-r5-n678/S0234-k5678", "no_rule_range": null, "streams": []})
    );
    assert_eq!(answer("identify gosper-gun", 0), gosper_gun());
    assert_eq!(answer("identify block", 0)["kind"], "still-life");
    assert_eq!(answer("identify diehard", 0)["kind"], "dies");
    assert_eq!(
        answer("identify diehard --max-generations 100", 0),
        json!({"kind": "unknown", "period": null, "displacement": null, "speed": null,
               "apgcode": null, "name": null, "generation": null, "emits": {}, "growth": null,
               "reason": "nothing is proved within 100 generations: raise --max-generations",
               "reason_code": "generations", "min_rule": null, "max_rule": null,
               "no_rule_range": no_range("unknown"), "streams": []})
    );
}

#[test]
fn identify_checks_a_period_and_marks_what_is_measured() {
    assert_eq!(answer("identify pulsar --period 3e9", 0)["period"], 3);
    assert_eq!(answer("identify pulsar --period 4", 0)["kind"], "unknown");
    assert_eq!(
        answer("identify glider --rule Life:T20,20", 0)["period"],
        80
    );
    let filler = "o! --rule B12345678/S012345678 --max-population 1e5";
    let found = answer(&format!("identify {filler}"), 0);
    assert_eq!(
        (&found["growth"], &found["measured"]),
        (&json!("quadratic"), &json!(true))
    );
    assert!(printed(&format!("settle {filler}"), "", 1).contains("measured, not proved"));
    assert!(printed("identify r-pentomino", "", 0).contains("settles at generation 1103"));
    let envelope = printed("identify blinker --envelope -", "", 0);
    assert!(crate::pattern(&envelope).is_translation_of(&crate::pattern("bo$3o$bo!")));
}

#[test]
fn statistics_that_cannot_be_given_are_warned_of() {
    for (name, kind) in [
        ("gosper-gun", "gun"),
        ("diehard", "dies"),
        ("r-pentomino", "unknown"),
    ] {
        let asked = run(&format!("identify {name} --statistics"), "");
        let warning = String::from_utf8(asked.stderr).unwrap();
        assert!(
            warning.starts_with("warning: --statistics") && warning.contains(kind),
            "{warning}"
        );
        assert!(asked.status.success());
        assert_eq!(
            asked.stdout,
            printed(&format!("identify {name}"), "", 0).as_bytes()
        );
    }
    assert!(run("identify pulsar --statistics", "").stderr.is_empty());
}

#[test]
fn only_json_holds_a_very_long_apgcode() {
    let blocks = format!("{0}${0}!", "2o2b".repeat(600));
    assert!(printed("identify -", &blocks, 0).len() < 300);
    assert!(printed("identify - --json", &blocks, 0).len() > 1400);
}

#[test]
fn settle() {
    assert_eq!(
        answer("settle r-pentomino", 0),
        json!({"fate": "settles", "generation": "1103", "population": "116", "objects": {
            "xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4,
            "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1}})
    );
    assert_eq!(
        answer("settle 3o! --list", 0)["list"],
        json!([{"apgcode": "xp2_7", "name": "blinker", "bounds": ["0", "0", "2", "0"],
                "period": 2, "displacement": [0, 0]}])
    );
    assert_eq!(
        answer("settle gosper-gun", 1),
        json!({"fate": "grows", "generation": null, "population": null, "objects": null,
               "identity": gosper_gun()})
    );
    assert_eq!(
        answer("settle acorn --max-generations 1e3", 1),
        json!({"fate": "unknown", "generation": null, "population": null, "objects": null,
               "reason": "nothing is proved within 1000 generations: raise --max-generations",
               "reason_code": "generations"})
    );
}

#[test]
fn find() {
    assert_eq!(
        answer("find 2o3bo$2o3bo$5bo! 3o!", 0),
        json!({"count": 1, "matches": [
            {"bounds": ["5", "0", "5", "2"], "phase": 0, "symmetry": "rotate90"}]})
    );
    assert_eq!(answer("find obo$b2o$bo! bo$2bo$3o!", 0)["count"], 0);
    assert_eq!(
        answer("find obo$b2o$bo! bo$2bo$3o! --any-phase", 0)["count"],
        1
    );
    // The glider's leftmost diagonal is x − y = −2, and it has had a cell at x ≥ 0 for 9 generations.
    let glider = &answer("find glider glider", 0)["matches"][0];
    assert_eq!(
        (&glider["lane"], &glider["timing"]),
        (&json!("-2"), &json!("-9"))
    );
    assert_eq!(answer("find 3o$3o! block --dead !", 0)["count"], 2);
    let rest = printed("find 2o3bo$2o3bo$5bo! 3o! --replace ! -o -", "", 0);
    assert_eq!(crate::pattern(&rest), crate::pattern("2o$2o!"));
}

const SAVED: &str = include_str!("data/census-format-1.json");

#[test]
fn census() {
    let saved: Value = serde_json::from_str(SAVED).unwrap();
    let found = answer("census --seed demo --soups 20", 0);
    for (key, value) in saved.as_object().unwrap() {
        assert!(key == "format" || found[key] == *value, "{key}");
    }

    let rest = printed("census --seed demo --first 20 --soups 10 --json", "", 0);
    assert_eq!(
        printed("census --merge -", &(rest + SAVED), 0),
        printed("census --seed demo --soups 30", "", 0)
    );

    let record = &saved["longest_lived"][0];
    let number = record["soup"]
        .as_str()
        .unwrap()
        .strip_prefix("demo")
        .unwrap();
    let soup = printed(&format!("census --seed demo --show {number}"), "", 0);
    let ash: Value = serde_json::from_str(&printed("settle - --json", &soup, 0)).unwrap();
    assert_eq!(ash["generation"], record["generation"]);
}

#[test]
fn failures_name_their_cause() {
    for (arguments, input, status, cause) in [
        (
            "census --merge -",
            &*SAVED.repeat(2),
            1,
            "soup 0 would be counted twice",
        ),
        ("census --merge -", &SAVED[..100], 1, "line 1 column 100"),
        ("census --merge -", "", 1, "no census"),
        (
            "census --merge - --max-period 9",
            "",
            2,
            "cannot be used with",
        ),
        ("census --seed demo", "", 2, "--soups"),
        (
            "census --seed demo --first 2^63 --soups 2^63",
            "",
            1,
            "2^64",
        ),
        ("settle glider --rule B3/S23:T20,20", "", 1, "finite grid"),
    ] {
        let output = run(arguments, input);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {errors}");
        assert!(
            errors.contains(cause) && output.stdout.is_empty(),
            "{arguments}: {errors}"
        );
    }
}
