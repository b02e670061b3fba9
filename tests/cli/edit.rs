//! `lifeplane edit`, and `find` on patterns too large to list.

use lifeplane::{Pattern, Rect, Symmetry, Universe, patterns};
use serde_json::json;

use crate::{Folder, lifeplane};

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

#[track_caller]
fn edited(steps: &str) -> Universe {
    lifeplane(&words(&format!("edit {steps} -o -")))
        .success()
        .parse()
        .unwrap()
}

#[test]
fn steps_apply_in_the_order_given_and_may_repeat() -> lifeplane::Result<()> {
    let mut expected = patterns::acorn()
        .translated(-3, 1)?
        .transformed(Symmetry::Rotate90)?;
    expected = (expected | patterns::pulsar()).translated(2, -7)?;
    (0..5).try_for_each(|_| expected.step())?;
    expected = expected
        .transformed(Symmetry::AntiTranspose)?
        .normalized()?;
    expected =
        (expected ^ patterns::loafer()).cropped(Rect::new(-1, 1, 12, 30)) - patterns::block();
    expected.retain(|cell| cell.y != 4);
    expected.extend([(-2, -2), (-1, -2)]);
    for engine in ["auto", "set", "tiles", "hashlife"] {
        let life = edited(&format!(
            "acorn --shift -3,1 --transform rotate90 --or pulsar --engine {engine} --shift 2,-7 \
             --advance 5 --comment one --transform anti-transpose --normalize --xor loafer \
             --crop -1,1,12,30 --minus block --erase -9,4,99,1 --fill -2,-2,2,1 --name -x --comment two"
        ));
        assert_eq!(
            (life.to_pattern()?, life.generation()),
            (expected.clone(), 5)
        );
        assert_eq!(life.metadata().name.as_deref(), Some("-x"));
        assert_eq!(life.metadata().comments, ["one", "two"]);
    }
    assert_eq!(
        edited("glider --and block").to_pattern()?,
        Pattern::from([(1, 0)])
    );
    assert_eq!(edited("glider --rewind 4"), edited("glider --shift -1,-1"));
    assert_eq!(
        edited("acorn --canonical"),
        edited("acorn --transform flip-x --normalize --canonical --normalize")
    );
    Ok(())
}

#[test]
fn the_pitch_is_the_size_of_the_tiles_unless_that_is_nearly_a_power_of_two() {
    let cells = |steps| edited(steps).to_pattern().unwrap();
    assert_eq!(
        cells("obo$o! --metafy o!,2o$2o$o!").to_string(),
        "OOO.OO\nOO..OO\nO...O.\nOOO.O.\nOO....\nO....."
    );
    assert_eq!(
        cells("o$bo! --metafy !,o!,5x7"),
        Pattern::from([(0, 0), (5, 7)])
    );
    let overlapping = lifeplane(&words("edit 2o! --metafy !,o2056bo! --json"));
    assert_eq!(
        overlapping.state()["bounds"],
        json!(["0", "0", "4105", "0"])
    );
    assert!(overlapping.stderr.contains("pitch of 2048×1"));
}

#[test]
fn a_change_of_meaning_is_warned_of() {
    for (steps, warning) in [
        (
            "glider --rule B36/S23 --or block",
            "block has the rule B3/S23, but the result keeps B36/S23",
        ),
        (
            "glider --rule B2/S34H --transform flip-x",
            "not the same in every direction",
        ),
    ] {
        let finished = lifeplane(&words(&format!("edit {steps}")));
        assert!(
            finished.status == Some(0) && finished.stderr.contains(warning),
            "{finished:?}"
        );
    }
    edited("glider --rule B2/S34H --transform transpose");
}

#[test]
fn a_fault_names_its_step_and_writes_nothing() {
    let folder = Folder::new();
    let output = folder.file("out.rle");
    for (steps, status, message) in [
        (
            "--shift 2^1099,1 --shift 2^1099,0",
            1,
            "step 2, --shift: a cell would",
        ),
        (
            "--or missing.rle",
            1,
            "step 1, --or: missing.rle: no such file",
        ),
        ("--metafy !,!", 1, "both tiles are empty"),
        ("--transform sideways", 2, "try rotate90"),
        ("--crop 1,2,3", 2, "left, top, width and height"),
    ] {
        let steps = [&["edit", "glider", "-o", &output], &words(steps)[..]].concat();
        lifeplane(&steps).assert_fails(status, message);
    }
    assert!(folder.names().is_empty());
}

#[test]
fn the_digest_is_the_librarys() {
    let digest = Universe::from(patterns::acorn()).digest().unwrap();
    let printed = lifeplane(&words("edit acorn --transform flip-y --digest")).success();
    assert_eq!(
        printed.trim_end(),
        digest.map(|byte| format!("{byte:02x}")).concat()
    );
}

#[test]
fn find_counts_more_than_it_can_list() {
    let folder = Folder::new();
    let [gun, gliders] = ["gun.mc", "gliders.mc"].map(|name| folder.file(name));
    lifeplane(&["edit", "gosper-gun", "--advance", "3e10", "-o", &gun]).success();
    let find = |more: &[&str]| {
        lifeplane(
            &[
                &["find", &gun, "glider", "--any-phase", "--memory", "16M"],
                more,
            ]
            .concat(),
        )
    };
    find(&[]).assert_fails(1, "--count needs no list");
    let counted = find(&["--count", "--json", "--extract", "-o", &gliders]);
    assert_eq!(counted.state(), json!({"count": 1_000_000_000}));
    assert_eq!(Universe::load(gliders).unwrap().population(), 5_000_000_000);

    let found = &lifeplane(&words("find 3o$o$bo! glider --json")).state()["matches"][0];
    assert_eq!(
        (&found["displacement"], &found["heading"]),
        (&json!([-1, -1]), &json!("NW"))
    );
}
