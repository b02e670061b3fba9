//! Rules that are given as tables, trees and MCell's games.

use std::fs;

use lifeplane::format::{Loader, WarningKind, parse_rule};
use lifeplane::{ErrorKind, Rule, Universe};

use crate::{at, kinds, load, refusal};

pub fn table(neighbourhood: &str, symmetries: &str, lines: &str) -> String {
    format!(
        "@RULE Mine\nWords.\n@TABLE\nn_states:2\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n{lines}\n@COLORS\n1 255 0 0\n"
    )
}

#[test]
fn tables_under_each_kind_of_symmetry() {
    let any = "var a={0,1}\nvar b={a}\nvar c=a\nvar d={0, 1}\n";
    for (neighbourhood, symmetries, lines, rule) in [
        (
            "Moore",
            "permute",
            "0,1,1,1,0,0,0,0,0,1 # birth\n1111000001\n1 1 1 0 0 0 0 0 0 1\n1,a,b,c,d,{0,1},{0,1},{0,1},{0,1},0",
            "B3/S23",
        ),
        (
            "Moore",
            "rotate4reflect",
            "0,1,1,0,0,0,0,0,0,1",
            "B2a/S012345678",
        ),
        ("Moore", "rotate8", "0,1,0,1,0,0,0,0,0,1", "B2ce/S012345678"),
        (
            "vonNeumann",
            "rotate4",
            "0,1,0,0,0,1\n1,a,a,a,a,0",
            "B1/S123V",
        ),
        (
            "hexagonal",
            "rotate6reflect",
            "0,1,0,1,0,0,0,1",
            "B2m/S0123456H",
        ),
        ("vonNeumann", "none", "a,b,c,d,{0,1},b", "MAPAAD//w"),
    ] {
        let text = table(neighbourhood, symmetries, &format!("{any}{lines}"));
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), rule, "{text}");
    }
    let mirrored: Rule = table("Moore", "reflect_horizontal", "0,0,1,0,0,0,0,0,0,1")
        .parse()
        .unwrap();
    assert_eq!(
        [8, 6, 2, 0].map(|bit| mirrored.next_state(1 << bit)),
        [true, true, false, false]
    );
    let line: Rule = table("oneDimensional", "none", "0,1,0,1").parse().unwrap();
    assert_eq!([5, 3].map(|bit| line.next_state(1 << bit)), [true, false]);
}

/// The populations are bgolly's.
#[test]
fn the_variables_of_a_line_expand_in_the_order_of_golly() {
    for (variables, populations) in [
        ("var a={0,1}\nvar b={0,1}", [1, 1, 1, 1]),
        ("var b={1,0}\nVAR a={0,1}", [1, 5, 13, 25]),
    ] {
        let text = table(
            "vonNeumann",
            "rotate4",
            &format!("{variables}\n0,a,b,0,0,b"),
        );
        let mut life: Universe = "o!".parse().unwrap();
        life.set_rule(text.parse().unwrap()).unwrap();
        let ours = [0, 1, 2, 3].map(|generations| life.advanced(generations).unwrap().population());
        assert_eq!(ours, populations, "{variables}");
    }
}

#[test]
fn a_table_with_birth_on_0_is_warned_of_wherever_it_stands() {
    let text = table(
        "Moore",
        "permute",
        "0,0,0,0,0,0,0,0,0,1\n1,1,1,1,1,1,1,1,1,0",
    );
    let rle = "x = 3, y = 3, rule = Mine:T8,8\nbo$2bo$3o!\n";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Mine.rule"), &text).unwrap();
    fs::write(folder.path().join("a.rle"), rle).unwrap();
    let beside = Loader::new().load(folder.path().join("a.rle")).unwrap();
    for warnings in [
        load(format!("{rle}{text}")).warnings,
        beside.warnings,
        parse_rule(&text).unwrap().1,
    ] {
        assert_eq!(kinds(&warnings), [WarningKind::Ambiguous]);
        assert!(warnings[0].to_string().contains("Golly gives other cells"));
    }
    assert_eq!(parse_rule("B0/S01234567").unwrap().1, []);
    assert_eq!(
        parse_rule(&table("Moore", "permute", "0110000001"))
            .unwrap()
            .1,
        []
    );
}

#[test]
fn a_tree_decides_on_the_neighbours_and_then_the_cell() {
    // Its root is north, and each cell copies that neighbour.
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    let text = format!("@RULE Fall\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}");
    assert_eq!(text.parse::<Rule>().unwrap().to_string(), "MAPAAD//w");
    let error = text.replace("5 6 7", "5 6 8").parse::<Rule>().unwrap_err();
    assert_eq!(error.place(), at(14, 1));
    assert!(
        text.replace("\n5 6 7", "")
            .parse::<Rule>()
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn faults_in_a_table_name_their_line() {
    for (text, line, words) in [
        (table("Moore", "none", "0,1,1"), 7, "10 entries"),
        (table("vonNeumann", "none", "0,1,q,0,0,1"), 7, "`q`"),
        (
            table("vonNeumann", "none", "var a={0,1}\n0,1,0,0,0,a"),
            8,
            "next state",
        ),
        (table("vonNeumann", "rotate8", ""), 6, "`rotate8`"),
        (table("Margolus", "none", ""), 5, "`margolus`"),
        (
            table("Moore", "none", "").replace(":2", ":3"),
            4,
            "3 states",
        ),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert!(
            error.place() == at(line, 1) && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn a_pattern_finds_its_table_after_it_or_beside_it() {
    let (rle, seeds) = (
        "x = 2, y = 1, rule = Mine:T9,9\n2o!\n",
        table("Moore", "permute", "0110000001"),
    );
    assert_eq!(
        load(format!("{rle}{seeds}")).universe.rule().to_string(),
        "B2/S012345678:T9,9"
    );
    assert!(
        refusal(format!("{rle}{}", seeds.replace(":2", ":4")))
            .to_string()
            .contains("4 states")
    );
    let unused = load(format!("x = 2, y = 1, rule = B3/S23\n2o!\n{seeds}"));
    assert_eq!(
        (*unused.universe.rule(), kinds(&unused.warnings)),
        (Rule::LIFE, vec![WarningKind::TextIgnored])
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("inner/a.rle");
    fs::create_dir(folder.path().join("inner")).unwrap();
    fs::write(folder.path().join("Mine.rule"), &seeds).unwrap();
    fs::write(&path, rle.replace("Mine", "../Mine")).unwrap();
    assert_eq!(
        Universe::load(&path).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    fs::write(&path, rle).unwrap();
    fs::write(path.with_file_name("Mine.rule"), &seeds).unwrap();
    assert_eq!(
        Universe::load(&path).unwrap().rule().to_string(),
        "B2/S012345678:T9,9"
    );
}

#[test]
fn the_two_state_games_of_mcell() {
    let file = |game, rule| format!("#MCell 4.20\n#GAME {game}\n#RULE {rule}\n#BOARD 0x0\n#L 3A");
    for (game, text, rule) in [
        ("Vote for Life", "46789", "B4678/S35678"),
        (
            "Weighted Life",
            "NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,\n#RULE SE1,HI0,RS2,RS3,RB3",
            "B3/S23",
        ),
        (
            "Weighted Life",
            "NW0,NN1,NE0,WW0,ME0,EE0,SW0,SS0,SE0,HI0,RS1,RB1",
            "MAPAAD//w",
        ),
        ("General binary", "C0,NN,S16a,Ba2bab3ab7a", "B1/SV"),
        (
            "Neumann binary",
            "201101001100101101001011001101001",
            "B13/S024V",
        ),
        ("Rules table", "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "B3/S23"),
    ] {
        assert_eq!(
            load(file(game, text)).universe.rule().to_string(),
            rule,
            "{game}"
        );
    }
    for (game, text, words) in [
        ("Weighted Life", "NW1,HI5,RB1", "5 states"),
        ("Rules table", "1,0,0,0,2", "3 states"),
        ("Neumann binary", "3012", "3 states"),
        ("Vote for Life", "5/6", "not written as"),
        ("Margolus", "MS,D0;8", "`Margolus`"),
    ] {
        let error = refusal(file(game, text));
        assert!(error.to_string().contains(words), "{error}");
    }
}
