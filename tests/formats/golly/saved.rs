//! The main job on real input: load, run with the default engine, and save as RLE.

use std::fs;

use lifeplane::{Point, Rule, Universe};

use super::answer::Answer;
use super::{bgolly, files_in, golly_dir};

/// The live cells of an RLE file of ours in reading order, read without the code under test.
fn cells_of(rle: &str) -> impl Iterator<Item = Point> {
    let position = rle.strip_prefix("#CXRLE Pos=").unwrap().split_once(' ');
    let (left, top) = position.unwrap().0.split_once(',').unwrap();
    let left: i64 = left.parse().unwrap();
    let (mut x, mut y, mut count) = (left, top.parse().unwrap(), 0);
    let lines = rle.lines().filter(|line| !line.starts_with(['#', 'x']));
    lines.flat_map(str::bytes).flat_map(move |symbol| {
        let (first, length) = (x, count.max(1));
        (x, y, count) = match symbol {
            b'0'..=b'9' => (x, y, 10 * count + i64::from(symbol - b'0')),
            b'$' => (left, y + length, 0),
            _ => (x + length, y, 0),
        };
        let live = if symbol == b'o' { length } else { 0 };
        (first..first + live).map(move |x| Point::new(x, y))
    })
}

#[test]
#[ignore = "needs Golly"]
fn every_life_pattern_is_saved_as_bgolly_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let (saved, mut seed, mut patterns) = (folder.path().join("saved.rle"), 1_u64, 0);
    let mut paths = files_in(&golly_dir().join("Patterns"));
    // bgolly does not open archives.
    paths.retain(|path| path.extension().is_none_or(|end| end != "zip"));
    paths.sort();
    for path in paths {
        let life = Universe::load(&path).ok();
        let Some(mut life) = life.filter(|life| life.rule().without_grid() == Rule::LIFE) else {
            continue;
        };
        // Golly steps a finite grid slowly, and the metapixels are slow to write.
        let longest: &[u64] = match life.population() {
            _ if life.rule().grid().is_some() => &[60, 300],
            ..1_000_000 => &[60, 300, 3000],
            _ => &[300],
        };
        for longest in longest {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            life.advance((1 + (seed >> 33) % longest).into()).unwrap();
            life.save(&saved).unwrap();

            let (generation, ours) = (life.generation(), fs::read_to_string(&saved).unwrap());
            let theirs = bgolly("HashLife", &path, generation, "mc")
                .or_else(|| bgolly("RuleLoader", &path, generation, "mc"));
            let place = format!("{} at {generation}", path.display());
            let mut cells = cells_of(&ours);
            Answer::parse(&theirs.expect(&place)).in_reading_order(&mut |cell| {
                assert_eq!(cells.next(), Some(cell), "{place}");
            });
            assert_eq!(cells.next(), None, "{place}");
        }
        patterns += 1;
    }
    assert!(patterns >= 170, "{patterns}");
}

#[test]
#[ignore = "needs Golly"]
fn bgolly_runs_a_history_on_to_the_same_cells_and_envelope() {
    let folder = tempfile::tempdir().unwrap();
    let (path, acorn) = (
        folder.path().join("history.rle"),
        lifeplane::patterns::acorn().into(),
    );
    fs::write(&path, crate::history::history(&acorn, 500).1).unwrap();
    let theirs = bgolly("RuleLoader", &path, 700, "rle").unwrap();
    let rows =
        |rle: &str| -> String { rle.lines().filter(|line| !line.starts_with('#')).collect() };
    assert_eq!(rows(&theirs), rows(&crate::history::history(&acorn, 700).1));
}
