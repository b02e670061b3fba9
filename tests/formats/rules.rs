//! Rule strings. The canonical forms are those that bgolly 3.3 prints, where it knows the spelling.

use std::collections::HashSet;

use lifeplane::rule::{Edges, Grid};
use lifeplane::{ErrorKind, Rect, Rule};

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn spellings_print_canonically() {
    let cases: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "B3/23",
                "23/3",
                "23/B3",
                "S23/3",
                "3/S23",
                "s32b33",
                " B3 / S23 ",
                "B3_S23",
            ],
        ),
        (
            "B3/S23",
            &[
                "Life",
                "Conway's Life",
                "LifeHistory",
                "23/3/2",
                "B3/S23:",
                "B3/S23:T0,0",
                "R1,C2,S2-3,B3",
            ],
        ),
        (
            "B3678/S34678",
            &["Day & Night", "day-and-night", "DayNight"],
        ),
        ("B2/S", &["Seeds", "/2", "B2"]),
        ("B/S23", &["S23", "23/", "BS23"]),
        ("B36/S125", &["2x2"]),
        ("B2/S34H", &["b2/s34h", "34/2H"]),
        ("B1/S0V", &["b1s0v", "R1,C0,M1,S1..1,B1..1,NN"]),
        ("B2-a/S12", &["B2ceikn/S12", "b2-A_s21", "Just Friends"]),
        ("B2-an/S", &["B2ceik/S"]),
        ("B3aceij/S", &["B3-knqry/S"]),
        ("B4aceijkn/S", &["B4nkjieca/S"]),
        ("B4-rtwyz/S", &["B4aceijknq/S"]),
        ("B1c/S1c", &["B1c/S1-e"]),
        ("B2ac/S7", &["B2a2c/S7ce"]),
        ("MAPAAD//w", &["MAPAAD//w==", "mapAAD//w"]),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A", &[]),
        (LIFE_AS_MAP, &[]),
        (
            "B3/S23",
            &[
                "1,3,3,3,4",
                "r1b3t3s3t4",
                "B3/S2-3",
                "R1,C2,S2-3,B3,N*",
                "R1,C2,S2,3,B3,NC",
                "Life:T",
            ],
        ),
        ("B1234/S", &["B1-4/S", "B1-23-4/S"]),
        (
            "B2/S34H",
            &["R1,C2,S3-4,B2,NH", "R1,C2,S3-4,B2,NA", "B2omp/S34H"],
        ),
        (
            "B1/S0V",
            &["R1,C2,S0,B1,N+", "R1,C2,S0,B1,N2", "R1,C2,S0,B1,NB"],
        ),
        ("B4c5e6ei7e8/S", &["R1,C2,S,B4,NX", "R1,C2,S,B4,ND"]),
        ("B2o3mp/S2m34H", &["b2o3-os2m34h"]),
        ("B0123478/S01234678", &["AntiLife"]),
        ("W30", &["w30"]),
        ("B3/S23:K30,20*", &["Life:K30,20"]),
        ("B3/S23:K30*+1,20", &["Life:K30*+3,20"]),
        ("B3/S23:K30*,30", &["Life:K30*+30"]),
        ("B3/S23:K31*,20", &["Life:K31*+1,20"]),
        ("B3/S23:C30,30", &["Life:C30,"]),
        ("B3/S23:S30", &["Life:s30"]),
        ("B3/S23:T0,20", &["Life:T,20"]),
        ("B3/S23:P10,10", &["Life:p10"]),
        ("B3/S23:T10,10", &["B3/S23:T10+0,10", "B3/S23:T10,10+10"]),
        ("B3/S23:T10+3,10", &["B3/S23:T10+13,10", "B3/S23:T10+3"]),
        ("B3/S23:T30,20-2", &["LifeHistory:t30,20-2"]),
    ];
    for (canonical, spellings) in cases {
        for spelling in spellings.iter().chain([canonical]) {
            assert_eq!(rule(spelling).to_string(), *canonical, "{spelling}");
        }
    }
    assert_eq!(format!("{:?}", Rule::LIFE), "Rule(B3/S23)");
}

#[test]
fn rules_that_do_the_same_are_equal() {
    assert_eq!(
        HashSet::from([Rule::LIFE, rule(LIFE_AS_MAP), rule("B3aceijknqry/S23")]).len(),
        1
    );
    assert_ne!(Rule::LIFE, rule("Life:T5"));
    assert_eq!(Rule::LIFE, rule("Life:T5").without_grid());
}

#[test]
fn the_letters_of_a_count_share_out_its_arrangements() {
    for (count, letters) in (1..).zip(crate::HENSEL_LETTERS) {
        let rules: Vec<Rule> = letters
            .chars()
            .map(|letter| rule(&format!("B{count}{letter}/S")))
            .collect();
        for cells in 0..512_u16 {
            let takers = rules.iter().filter(|rule| rule.next_state(cells)).count();
            assert_eq!(
                takers,
                usize::from(cells & 16 == 0 && cells.count_ones() == count)
            );
        }
    }
}

#[test]
fn neighbourhoods_leave_out_the_right_cells() {
    let counted = |text| {
        (0..9)
            .filter(|bit| rule(text).next_state(1 << bit))
            .fold(0, |all, bit| all | 1 << bit)
    };
    assert_eq!(counted("B1/SV"), 0b010_101_010);
    assert_eq!(counted("B1/SH"), 0b110_101_011);
    assert_eq!(counted("B1c/S"), 0b101_000_101);
}

#[test]
fn grids_are_centred() {
    let grid = rule("B3/S23:T5,4-1").grid().unwrap();
    assert_eq!(
        (grid.rect(), grid.edges()),
        (Rect::new(-2, -2, 5, 4), Edges::WrapShiftedY(-1))
    );
    assert_eq!(
        Grid::new(0, 0, Edges::Dead).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
}

#[test]
fn refusals_name_the_rule_and_the_reason() {
    use ErrorKind::{LimitExceeded, Syntax, Unsupported};
    for (text, kind, reason) in [
        ("345/2/4", Unsupported, "4 states"),
        ("B2/S/C3", Unsupported, "3 states"),
        ("g4b2s345", Unsupported, "4 states"),
        ("R5,C0,M1,S34..58,B34..45,NM", Unsupported, "range 5"),
        ("R1,C3,M0,S2..3,B3..3,NM", Unsupported, "3 states"),
        ("W31", Unsupported, "odd"),
        ("W256", Syntax, "W254"),
        ("2,3,3,3,4", Unsupported, "range 2"),
        ("R1,C2,S2,B2,N3", Unsupported, "N3"),
        ("R1,C2,S5,B2,NN", Syntax, "count 5"),
        ("R1,C2,S9,B2", Syntax, "count 9"),
        ("1,3,2,3,4", Syntax, "no range"),
        ("B3-2/S", Syntax, "no range"),
        ("B4/S345L", Unsupported, "triangular"),
        ("BBM-Margolus-emulated", Unsupported, "two states"),
        ("B3/S23Investigator", Unsupported, "two states"),
        ("B2a/S2V", Unsupported, "`V`"),
        ("B2a/S2H", Syntax, "`a`"),
        ("B3/S23:K30*,20*", Syntax, "one twisted side"),
        ("B3/S23:K30*,20+1", Syntax, "its twisted side"),
        ("B3/S23:T30*,20", Syntax, "Klein bottle"),
        ("B3/S23:C30+1,20", Syntax, "shift"),
        ("B3/S23:S30,20", Syntax, "sphere"),
        ("B3/S23:C0,68", Syntax, "side of 0"),
        ("B3/S23:T0,68+1", Syntax, "side of 0"),
        (
            "B3/S23:T99999999999999999999999",
            LimitExceeded,
            "4294967296",
        ),
        ("", Syntax, "empty"),
        ("23", Syntax, "needs a `/`"),
        ("B3/B3", Syntax, "`b`"),
        ("B2/S5V", Syntax, "4 neighbours"),
        ("B2z/S", Syntax, "`z`"),
        ("B2-/S", Syntax, "needs letters"),
        ("B2a2/S", Syntax, "two ways"),
        ("MAPAAD", Syntax, "86"),
        ("B3/S23:P10+3,4", Syntax, "shift"),
        ("B3/S23:T10+3,4+1", Syntax, "one shift"),
        ("B3/S23:T30x20", Syntax, "two numbers"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        let message = error.to_string();
        assert!(
            error.kind() == kind && message.contains(text) && message.contains(reason),
            "{message}"
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_string() {
    assert_eq!(
        serde_json::to_string(&rule("HighLife:T8")).unwrap(),
        r#""B36/S23:T8,8""#
    );
    assert_eq!(
        serde_json::from_str::<Rule>(r#""23/3""#).unwrap(),
        Rule::LIFE
    );
    assert!(serde_json::from_str::<Rule>(r#""B9/S""#).is_err());
}
