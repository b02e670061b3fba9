//! Text that could pass for another pattern than it holds.

use lifeplane::format::{Format, Loader, WarningKind};
use lifeplane::{Pattern, Rule, Universe};

use crate::{at, cells, glider, kinds, load, refusal};

#[test]
fn rows_that_start_with_a_hash_are_rows() {
    for text in [
        "#.O\n.O.\n#..",
        "#.#\n.#.\n#..",
        "#.*\n.*.\n*..",
        "#-#\n-#-\n#--",
        "#Life 1.05\n#.*\n.*.\n*..",
    ] {
        assert_eq!(
            cells(&load(text).universe),
            "obo$bo$o!".parse().unwrap(),
            "{text}"
        );
    }
    assert_eq!(cells(&load("###\n.O.\n..O\nOOO").universe), glider());
    assert_eq!(
        kinds(&load(".O.\n###\nOOO").warnings),
        [WarningKind::Ambiguous]
    );
    assert!(
        refusal("XOX\nOOX")
            .to_string()
            .contains("either could be the dead cell")
    );
}

#[test]
fn shorthand_in_pictures() {
    assert_eq!(
        cells(&load("$*\n.,*").universe),
        Pattern::from([(10, 0), (2, 1)])
    );
    assert_eq!(
        cells(&load("! a\n2k3h@!\n2.2O\n! b\nO").universe),
        Pattern::from([(2, 1), (3, 1), (0, 2)])
    );
    let labelled = load("#Life 1.05\n#P 0 0\n.*  glider\n..*\n***");
    assert_eq!(
        (cells(&labelled.universe), kinds(&labelled.warnings)),
        (glider(), vec![WarningKind::TextIgnored])
    );
}

#[test]
fn the_rule_is_that_of_the_header_or_else_of_a_line() {
    let high_life: Rule = "B36/S23".parse().unwrap();
    for text in [
        "#rB36/S23\n3o!",
        "#Rb36s23\n3o!",
        "#rHighLife\n3o!",
        "#r 23/3\nx = 3, y = 1, rule = B36/S23\n3o!",
    ] {
        assert_eq!(*load(text).universe.rule(), high_life, "{text}");
    }
    let late = load("x = 3, y = 1, rule = B36/S23\n#r 23/3\n3o!");
    assert_eq!(
        (*late.universe.rule(), kinds(&late.warnings)),
        (high_life, vec![WarningKind::Ambiguous])
    );
    assert!(refusal("#rB39/S23\n3o!").to_string().contains("digit 9"));
}

#[test]
fn a_refused_rule_is_blamed_alone_and_can_be_replaced() {
    for rule in [
        "WireWorld",
        "345/2/4",
        "R5,C0,M1,S34..58,B34..45,NM",
        "B3/S23:Q5",
    ] {
        for runs in ["bo\n$2bo$3o!", ".A\n$2.A$3A!"] {
            let text = format!("x = 3, y = 3, rule = {rule}\n{runs}");
            let error = refusal(&text);
            assert!(
                error.place() == at(1, 22) && error.to_string().contains(&format!("`{rule}`")),
                "{error}"
            );
            let life = Loader::new()
                .fallback_rule(Rule::LIFE)
                .read(text.as_bytes())
                .unwrap()
                .universe;
            assert_eq!((cells(&life), *life.rule()), (glider(), Rule::LIFE));
        }
    }
    let text = b"x = 3, y = 1, rule = WireWorld\nA2BC!";
    assert!(refusal(text).to_string().contains("WireWorld"));
    let error = Loader::new()
        .fallback_rule(Rule::LIFE)
        .read(&text[..])
        .unwrap_err();
    assert!(error.to_string().contains("state 2"), "{error}");
}

#[test]
fn text_that_held_cells_is_never_an_empty_pattern() {
    for text in [
        "#Life 1.05\n#D a glider\nbo$2bo$3o!",
        "#Life 1.06\n#D a glider\n.O.\n..O",
        "[M2]\n#R B3/S23\nbo$2bo$3o!",
        "#MCell 4\n#D a glider\n.A$..A$AAA",
        ".....\nQQQQ QQ",
        "#CXRLE Pos=50,50\nx = 3, y = 1, rule = B3/S23:T10,10\n3o!",
    ] {
        refusal(text);
    }
}

#[test]
fn marks_are_dropped_with_a_warning() {
    for text in [
        "x = 4, y = 1, rule = LifeHistory\nABCD!",
        "#MCell 4\n#GOLLY LifeHistory\n#L ABCD",
        "[M2]\n#CLL state-numbering lifelib\n#R LifeHistory\n1 3 6 0 0\n1 131 10 0 0\n2 1 2 0 0",
    ] {
        let loaded = load(text);
        assert_eq!(
            cells(&loaded.universe).normalized().unwrap(),
            Pattern::from([(0, 0), (2, 0)]),
            "{text}"
        );
        assert_eq!(kinds(&loaded.warnings), [WarningKind::MarksLost], "{text}");
    }
    assert_eq!(load("x = 1, y = 1, rule = LifeHistory\nA!").warnings, []);
}

#[test]
fn a_position_that_golly_would_wrap_is_warned_of() {
    for (x, format, warnings) in [
        (1 << 31, Format::Rle, 1),
        (1 << 30, Format::Rle, 0),
        (1 << 31, Format::Macrocell, 0),
    ] {
        let life = Universe::from(glider().translated(x, 0).unwrap());
        assert_eq!(life.write(Vec::new(), format).unwrap().len(), warnings);
    }
}

#[test]
fn rows_that_are_wider_than_the_header_are_warned_of() {
    for (header, runs, warnings) in [
        ("x = 3, y = 2", "3o$3bo!", 1),
        ("x = 70, y = 2", "70bo$o!", 1),
        ("x = 4, y = 2", "3o$3bo!", 0),
        ("x = 0, y = 0", "3o$3bo!", 0),
    ] {
        let loaded = load(format!("#CXRLE Pos=-9,5\n{header}\n{runs}"));
        assert_eq!(loaded.warnings.len(), warnings, "{header}");
    }
}

#[test]
fn a_row_of_a_matrix_is_taken_for_neither_a_size_nor_a_position() {
    for (table, rle) in [
        (",1,\n1,1,1", "bo$3o!"),
        (",1,1,\n1,,,1\n,1,1,", "b2o$o2bo$b2o!"),
        ("1,1,\n,1,\n1,1,1", "2o$bo$3o!"),
        (";1;1\n1;1;", "b2o$2o!"),
        (",0,1\n0,0,1\n1,1,0", "bo$o!"),
    ] {
        let expected: Pattern = rle.parse().unwrap();
        assert_eq!(cells(&load(table).universe), expected, "{table}");
    }
    let padded_list = load(",1,1\n,3,2").universe;
    assert_eq!(cells(&padded_list), Pattern::from([(1, 1), (3, 2)]));
    assert!(refusal("1,0\n1,0,1\n0,1,0").place().is_some());
}
