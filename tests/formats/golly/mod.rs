//! Agreement with Golly, run as a program. These need Debian's `golly` package:
//!
//! ```text
//! cargo test --test formats -- --ignored
//! ```
//!
//! `GOLLY_DIR` names the folder with `Patterns` and `Rules`, if it is not `/usr/share/golly`.

mod answer;
mod saved;
mod tables;
mod warnings;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine as _};
use lifeplane::format::{Format, Loader};
use lifeplane::{Board, Engine, Error, ErrorKind, Pattern, Universe, patterns};

use self::answer::Answer;
use crate::{cells, load};

fn golly_dir() -> PathBuf {
    env::var_os("GOLLY_DIR").map_or("/usr/share/golly".into(), PathBuf::from)
}

/// What bgolly writes, as `mc` or `rle`, at an absolute generation. `None` if it refuses the file.
fn bgolly(algorithm: &str, input: &Path, generation: u128, extension: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out").with_extension(extension);
    Command::new("bgolly")
        .args([
            "-q",
            "-q",
            "-a",
            algorithm,
            "-m",
            &generation.to_string(),
            "-s",
        ])
        .args([
            golly_dir().join("Rules/"),
            "-o".into(),
            output.clone(),
            input.into(),
        ])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .expect("bgolly is installed");
    fs::read_to_string(output).ok()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_in(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// Runs both programs on from a file, and compares all that they end with.
fn compare(path: &Path, mut universe: Universe, generations: u128) {
    universe.advance(generations).unwrap();
    let (end, name) = (universe.generation(), path.display());
    let Some(text) =
        bgolly("HashLife", path, end, "mc").or_else(|| bgolly("RuleLoader", path, end, "mc"))
    else {
        // These algorithms write only RLE, without a position.
        let text = bgolly("QuickLife", path, end, "rle")
            .or_else(|| bgolly("Larger than Life", path, end, "rle"))
            .unwrap_or_else(|| panic!("bgolly refuses {name}"));
        return assert!(
            cells(&load(text).universe).is_translation_of(&cells(&universe)),
            "{name}"
        );
    };
    let answer = Answer::parse(&text);
    assert_eq!(answer.generation, end, "{name}");
    assert_eq!(answer.population(), universe.population(), "{name}");
    assert_eq!(answer.bounds(), universe.bounds(), "{name}");
    if answer.population() < 1 << 20 {
        assert!(
            answer
                .cells()
                .into_iter()
                .all(|cell| universe.contains(cell)),
            "{name}"
        );
    }
    if !answer.rule.starts_with("Life") && !answer.rule.starts_with("Banks") {
        assert_eq!(
            answer.rule.replace('_', "/"),
            universe.rule().to_string(),
            "{name}"
        );
    }
    let loader = Loader::new().fallback_rule(*universe.rule());
    assert!(
        loader.read(text.as_bytes()).unwrap().universe == universe,
        "{name}"
    );
}

/// A refusal must name what is out of scope, and bgolly must bear it out.
fn check_refusal(path: &Path, error: &Error) {
    assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
    let message = error.to_string();
    if message.contains("zip archive") || message.contains("script") {
        return assert!(
            path.extension()
                .is_some_and(|end| end == "zip" || end == "lua"),
            "{error}"
        );
    }
    assert!(message.contains("rule `"), "{error}");
    let is_archive = path.extension().is_some_and(|end| end == "zip");
    assert!(
        is_archive || bgolly("QuickLife", path, 0, "rle").is_none(),
        "{error}"
    );
    // It was not for want of a two-state table.
    let name = message
        .split('`')
        .nth(1)
        .unwrap()
        .split(':')
        .next()
        .unwrap();
    let table = fs::read(golly_dir().join(format!("Rules/{name}.rule"))).unwrap_or_default();
    let is_two = |line: &str| ["n_states:2", "num_states=2"].contains(&line.trim());
    assert!(
        !String::from_utf8_lossy(&table).lines().any(is_two),
        "{error}"
    );
}

#[test]
#[ignore = "needs Golly"]
fn every_file_of_the_collection_matches_or_is_refused_by_name() {
    let (mut matched, mut refused) = (0, 0);
    for path in files_in(&golly_dir().join("Patterns")) {
        match Universe::load(&path) {
            // bgolly does not open archives.
            Ok(universe) if path.extension().is_some_and(|end| end == "zip") => {
                assert!(!universe.is_empty())
            }
            Ok(universe) => {
                let generations = if universe.population() < 100_000 {
                    37
                } else {
                    3
                };
                compare(&path, universe, generations);
                matched += 1;
            }
            Err(error) => {
                check_refusal(&path, &error);
                refused += 1;
            }
        }
    }
    println!("{matched} files match and {refused} are refused");
    assert!(matched >= 208 && refused >= 100);
}

#[test]
#[ignore = "needs Golly"]
fn bgolly_carries_on_from_our_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut gun = Universe::from(patterns::gosper_gun().translated(-1001, 77).unwrap());
    let metadata = gun.metadata_mut();
    metadata.name = Some("A gun!\n3o$3o!".into());
    metadata.comments.push("é3o$".repeat(9000));
    for (generations, name) in [
        (0, "a.lif"),
        (0, "a.l06"),
        (101, "a.rle"),
        (0, "a.rle.gz"),
        (0, "a.mc"),
        (1 << 40, "a.mc.gz"),
    ] {
        let path = folder.path().join(name);
        gun.advance(generations).unwrap();
        gun.save(&path).unwrap();
        compare(&path, gun.clone(), 45);
    }
}

#[test]
#[ignore = "needs Golly"]
fn we_carry_on_from_the_macrocell_files_of_bgolly() {
    let breeder = golly_dir().join("Patterns/Life/Breeders/breeder.lif");
    let [mut earlier, later] =
        [501, 1200].map(|end| load(bgolly("HashLife", &breeder, end, "mc").unwrap()).universe);
    earlier.advance(699).unwrap();
    assert_eq!(
        (earlier.generation(), cells(&earlier)),
        (1200, cells(&later))
    );
}

#[test]
#[ignore = "needs Golly"]
fn random_rules_run_as_in_bgolly_on_every_grid() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soup.rle");
    let grids = [
        "",
        ":P50,50",
        ":P0,50",
        ":T50,50",
        ":T50,0",
        ":T50+9,50",
        ":K50*,50",
        ":K50*+1,50",
        ":K50,50*",
        ":K50,50*+1",
        ":C50,50",
        ":S50",
    ];
    for (seed, grid) in (0..).zip(grids.iter().flat_map(|grid| [grid; 9])) {
        let bits = Board::soup(512, 1, 0.4, seed).unwrap();
        // The first and the last bit decide the background: dead, alive or alternating.
        let has = |bit: i64, last: i64| match bit {
            0 => seed % 3 > 0,
            _ if bit == last => seed % 3 == 1,
            _ => bits.contains((bit, 0)),
        };
        let list = |first: i64, last| {
            (0..9)
                .filter(|&n| has(first + n, last))
                .map(|n| n.to_string())
                .collect::<String>()
        };
        let byte = |i: i64| (0..8).fold(0, |byte, bit| byte << 1 | u8::from(has(8 * i + bit, 511)));
        let rule = match seed / 3 % 3 {
            0 => format!("B{}/S{}", list(0, 17), list(9, 17)),
            1 if seed % 3 == 0 => format!("W{}", byte(1) & !1),
            1 => format!("B02-a{}/S1e3jk{}", 3 + seed % 5, 7 + seed % 3 % 2),
            _ => format!(
                "MAP{}",
                BASE64_STANDARD_NO_PAD.encode((0..64).map(byte).collect::<Vec<_>>())
            ),
        };
        let mut start = Universe::from(
            Pattern::soup(50, 50, 0.5, seed)
                .unwrap()
                .translated(-25, -25)
                .unwrap(),
        );
        start
            .set_rule(format!("{rule}{grid}").parse().unwrap())
            .unwrap();
        start.set_generation(u128::from(seed % 2));
        start.save(&path).unwrap();
        let ours = start.advanced(21).unwrap();
        // QuickLife alone runs every kind of rule, and it writes no position.
        let theirs = load(bgolly("QuickLife", &path, ours.generation(), "rle").unwrap()).universe;
        assert_eq!(theirs.rule().to_string(), ours.rule().to_string());
        assert!(cells(&theirs).is_translation_of(&cells(&ours)), "{ours:?}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn every_kind_of_rule_runs_as_in_bgolly_on_every_engine() {
    let hensel = (1..)
        .zip(crate::HENSEL_LETTERS)
        .flat_map(|(count, letters)| {
            letters
                .chars()
                .map(move |letter| format!("B{count}{letter}/S{count}-{letter}"))
        });
    let others = [
        "B36/S23",
        "B2/S013V",
        "B2/S34H",
        "B2-a/S12",
        "MAPF3yK2Q",
        "MAPFgFo92gXgH5oK4B+gH4a6A",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAzzzAAAA",
        "W30",
        "B0123478/S34678",
        "B3/S23:K44*+1,45",
        "B3/S23:C45,44",
        "B3/S23:S44",
        "B3/S23:T0,44",
        "B3/S23:P45,44",
        "B3/S23:T45,44",
        "B3/S23:T45+7,44",
        "B3/S23:T44,45-3",
        "B2/S34H:T44-5,44",
        "B2-a/S12:T44,47+9",
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soup.rle");
    let soup = Universe::from(Pattern::soup(44, 44, 0.5, 7).unwrap())
        .to_text(Format::Rle)
        .unwrap();
    for rule in hensel.chain(others.map(String::from)) {
        fs::write(
            &path,
            soup.split_once('\n').unwrap().1.replace("B3/S23", &rule),
        )
        .unwrap();
        for (engine, generations) in [
            (Engine::Set, 1),
            (Engine::Tiles, 11),
            (Engine::HashLife, 19),
        ] {
            let mut universe = Universe::load(&path).unwrap();
            universe.set_engine(engine).unwrap();
            compare(&path, universe, generations);
        }
    }
}
