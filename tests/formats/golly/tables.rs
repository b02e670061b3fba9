//! Rule tables against Golly's RuleLoader.

use std::fs;
use std::process::Command;

use lifeplane::format::{Format, WarningKind, parse_rule};
use lifeplane::{Pattern, Universe};
use quickcheck::Gen;

use super::answer::Answer;
use crate::rule_tables::table;
use crate::{cells, glider, kinds};

/// Each neighbourhood with its size, and all its symmetries.
const SYMMETRIES: [(&str, usize, &str); 4] = [
    (
        "Moore",
        8,
        "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute",
    ),
    (
        "vonNeumann",
        4,
        "none rotate4 reflect_horizontal rotate4reflect permute",
    ),
    (
        "hexagonal",
        6,
        "none rotate2 rotate3 rotate6 rotate6reflect permute",
    ),
    ("oneDimensional", 2, "none reflect permute"),
];

/// The cells that bgolly makes of `start` under a table, and perhaps on a grid such as `:T8,8`.
fn in_bgolly(table: &str, grid: &str, start: &Universe, generations: u128) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    let rle = start.to_text(Format::Rle).unwrap();
    let rle = rle.replace(&start.rule().to_string(), &format!("Mine{grid}"));
    fs::write(folder.path().join("Mine.rule"), table).unwrap();
    fs::write(folder.path().join("in.rle"), rle).unwrap();
    let output = Command::new("bgolly")
        .args(["-a", "RuleLoader", "-s", "./", "-o", "out.mc", "-m"])
        .args([&generations.to_string(), "in.rle"])
        .current_dir(&folder)
        .output()
        .expect("bgolly is installed");
    let text = fs::read_to_string(folder.path().join("out.mc"))
        .unwrap_or_else(|_| panic!("{output:?}\n{table}"));
    Answer::parse(&text).cells().into_iter().collect()
}

/// Variables in any order and with their states in any order, and lines that repeat some of them.
fn random_lines(random: &mut Gen, neighbours: usize) -> String {
    let mut pick = |from: &[&'static str]| *random.choose(from).unwrap();
    let names = ["d", "a", "Z", "c1", "b"];
    let mut lines = String::new();
    for name in names {
        let states = pick(&["0,1", "0,1", "1,0", "1,0", "1,1,0", "0", "1"]);
        lines += &format!("var {name}={{{states}}}\n");
    }
    // This keeps empty space empty.
    lines += &format!("{}0\n", "0,".repeat(neighbours + 1));
    for _ in 0..5 {
        let entries = [&names[..], &["0", "0", "1"]].concat();
        let inputs: Vec<_> = (0..=neighbours).map(|_| pick(&entries)).collect();
        let output = pick(&[&inputs[..], &["0", "1"]].concat());
        lines += &format!("{},{output}\n", inputs.join(","));
    }
    lines
}

#[test]
#[ignore = "needs Golly"]
fn random_tables_with_variables_run_as_in_bgolly_under_every_symmetry() {
    let mut random = Gen::from_size_and_seed(10, 1);
    let soup = Universe::from(Pattern::soup(80, 80, 0.5, 1).unwrap());
    for (neighbourhood, size, symmetries) in SYMMETRIES {
        for symmetry in symmetries.split(' ').flat_map(|symmetry| [symmetry; 12]) {
            let text = table(neighbourhood, symmetry, &random_lines(&mut random, size));
            let (rule, warnings) = parse_rule(&text).unwrap();
            let mut life = soup.clone();
            life.set_rule(rule).unwrap();
            life.step().unwrap();
            assert!(cells(&life) == in_bgolly(&text, "", &soup, 1), "{text}");
            assert_eq!(warnings, []);
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn bgolly_does_differ_under_a_table_with_birth_on_0() {
    let text = table(
        "Moore",
        "permute",
        "0,0,0,0,0,0,0,0,0,1\n1,1,1,1,1,1,1,1,1,0",
    );
    let (rule, warnings) = parse_rule(&text).unwrap();
    assert_eq!(kinds(&warnings), [WarningKind::Ambiguous]);
    let mut life = Universe::from(glider());
    life.set_rule(format!("{rule}:T8,8").parse().unwrap())
        .unwrap();
    assert_ne!(
        cells(&life.advanced(1).unwrap()),
        in_bgolly(&text, ":T8,8", &life, 1)
    );
}
