//! Far generations against `bgolly`, with files going both ways.

use std::path::{Path, PathBuf};
use std::process::Command;

use lifeplane::BigUniverse;
use lifeplane::big::BigUint;

use crate::two_to;

/// Has bgolly run a file from generation `start` for 2^`exponent` more, since any other step takes
/// it very long. Gives the population that it prints.
fn bgolly(input: &Path, start: &BigUint, exponent: u32, output: &Path) -> BigUint {
    let step = two_to(exponent);
    let printed = Command::new("bgolly")
        .args(["-a", "HashLife", "-i", &step.to_string()])
        .args(["-m", &(start + step).to_string(), "-o"])
        .args([output, input])
        .output();
    let printed = String::from_utf8(printed.expect("bgolly runs").stdout).unwrap();
    let population = printed.rsplit_once(": ").unwrap().1;
    population.trim().replace(',', "").parse().unwrap()
}

#[test]
#[ignore = "needs Golly"]
fn far_runs_agree_with_bgolly_and_files_go_both_ways() {
    let golly = std::env::var_os("GOLLY_DIR").map_or("/usr/share/golly".into(), PathBuf::from);
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    for name in [
        "Breeders/breeder.lif",
        "Puffers/puffer-train.rle",
        "Breeders/spacefiller.rle",
    ] {
        let path = golly.join("Patterns/Life").join(name);
        let start = BigUniverse::load(&path).unwrap();
        for total in [BigUint::from(10_u8).pow(40) + 7_u8, two_to(300) + 5_u8] {
            let (mut input, mut done, mut population) = (path.clone(), BigUint::ZERO, None);
            for exponent in (0..total.bits() as u32).filter(|&bit| total.bit(bit.into())) {
                let output = file(&format!("{exponent}.mc"));
                population = Some(bgolly(&input, &done, exponent, &output));
                (input, done) = (output, done + two_to(exponent));
            }
            let mut ours = start.advanced(total.clone()).unwrap();
            assert_eq!(Some(ours.population()), population, "{name}");
            let theirs = BigUniverse::load(&input).unwrap();
            assert!(theirs == ours && theirs.generation() == total, "{name}");

            ours.save(file("ours.mc")).unwrap();
            let population = bgolly(&file("ours.mc"), &total, 0, &file("next.mc"));
            ours.advance(1_u8).unwrap();
            assert_eq!(ours.population(), population, "{name}");
            let theirs = BigUniverse::load(file("next.mc")).unwrap();
            assert!(
                theirs == ours && theirs.generation() == total + 1_u8,
                "{name}"
            );
        }
    }
}
