//! Files with far cells and late generations.

use lifeplane::big::BigRect;
use lifeplane::format::{Format, WarningKind};
use lifeplane::{BigUniverse, ErrorKind, Pattern, Universe, patterns};

use crate::{assert_holds, assert_refused, big, far, moved, two_to};

/// These were saved by a release, and must open in every later one.
#[test]
fn saved_files_open() {
    let glider = patterns::glider();
    let cells = &moved(&glider, &far(100), &-far(70)) | &moved(&glider, &0.into(), &0.into());
    for text in [include_str!("saved/far.mc"), include_str!("saved/far.rle")] {
        let life: BigUniverse = text.parse().unwrap();
        assert_holds(&life, &cells);
        assert_eq!(life.generation(), two_to(130) + 1_u8);
        assert_eq!(life.rule().to_string(), "B36/S23");
        assert_eq!(life.metadata().name.as_deref(), Some("Two gliders"));
    }
    assert_holds(&include_str!("saved/far.l06").parse().unwrap(), &cells);
}

#[test]
fn a_file_that_bgolly_saved_has_its_place_and_generation() {
    let text = include_str!("saved/golly-glider.mc");
    let life: BigUniverse = text.parse().unwrap();
    assert_holds(&life, &moved(&patterns::glider(), &far(128), &far(128)));
    assert_eq!(life.generation(), two_to(130));
    assert_refused(
        text.parse::<Universe>(),
        ErrorKind::OutOfRange,
        "BigUniverse",
    );
}

#[test]
fn rle_has_the_far_position_and_the_long_counts() {
    let mut life = BigUniverse::new();
    life.fill(&BigRect::new(-far(64), far(70), 40_u8, 1_u8))
        .unwrap();
    life.set((0, far(70)), true).unwrap();
    life.set((-far(64) + 1, far(71)), true).unwrap();
    assert_eq!(
        life.to_text(Format::Rle).unwrap(),
        "#CXRLE Pos=-18446744073709551616,1180591620717411303424 Gen=0\n\
         x = 18446744073709551617, y = 1180591620717411303425, rule = B3/S23\n\
         40o18446744073709551576bo1180591620717411303424$bo!\n"
    );
}

#[test]
fn long_runs_and_wrapped_counts_are_read_in_their_place() {
    let text = "#CXRLE Pos=4611686018427387000,0\n2000o1844674407\n3709551616b1000o$o!";
    let row = |length| (0..length).map(|x| (x, 0)).collect::<Pattern>();
    let left = far(62) - 904;
    let mut cells = moved(&row(2000), &left, &0.into());
    cells.extend(moved(&row(1000), &(&left + 2000 + far(64)), &0.into()));
    cells.insert((left, 1.into()));
    assert_holds(&text.parse().unwrap(), &cells);
}

#[test]
fn other_formats_warn_of_what_they_lose_or_refuse() {
    let mut glider = big(patterns::glider()).advanced(two_to(200)).unwrap();
    let lost = |life: &BigUniverse, format| {
        let warnings = life.write(Vec::new(), format).unwrap();
        warnings
            .iter()
            .map(|warning| warning.kind())
            .collect::<Vec<_>>()
    };
    for format in [Format::Plaintext, Format::PlainRle, Format::Npy] {
        let expected = [WarningKind::GenerationLost, WarningKind::PositionLost];
        assert_eq!(lost(&glider, format), expected);
    }
    assert_eq!(lost(&glider, Format::Macrocell), []);
    assert_eq!(glider.to_text(Format::Apgcode).unwrap().trim(), "xq4_153");
    assert_refused(
        glider.to_text(Format::Life105),
        ErrorKind::Unsupported,
        "life105",
    );
    glider.set((0, 0), true).unwrap();
    assert_refused(glider.to_text(Format::Csv), ErrorKind::Unsupported, "csv");
    glider.fill(&BigRect::new(0, 0, two_to(100), 1_u8)).unwrap();
    assert_refused(glider.to_text(Format::Rle), ErrorKind::LimitExceeded, ".mc");
}

#[test]
fn far_cells_are_refused_on_a_finite_grid() {
    for text in [
        "#CXRLE Pos=1180591620717411303424,0\nx = 1, y = 1, rule = B3/S23:T8,8\no!",
        "x = 0, y = 0, rule = B3/S23:T8,8\no1180591620717411303424bo!",
    ] {
        assert_refused(text.parse::<BigUniverse>(), ErrorKind::OutOfRange, "T8,8");
    }
}
