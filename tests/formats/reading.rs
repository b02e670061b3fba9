//! The same glider in every format, as people save, paste and type it.

use std::io::{self, Read};

use lifeplane::format::{Format, Loader, WarningKind};
use lifeplane::{Pattern, Universe};

use crate::{at, cells, glider, gzip, kinds, load};

const SAMPLES: [(Format, &str); 6] = [
    (
        Format::Rle,
        "#N Glider\n#C Café\nx = 3, y = 3, rule = B3/S23\nbo$2b\no$3o!\n",
    ),
    (Format::Plaintext, "!Name: Glider\n!Café\n.O\n..O\nOOO\n"),
    (
        Format::Life105,
        "#Life 1.05\n#D Café\n#N\n#P 0 0\n.*\n..*\n***\n",
    ),
    (
        Format::Life106,
        "#Life 1.06\n#D Café\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    ),
    (
        Format::Macrocell,
        "[M2] (test)\n#C Café\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ),
    (
        Format::MCell,
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Café\n#L .A$..A\n#L $3A\n",
    ),
];

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let (first, second) = text.as_bytes().split_at(9);
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n").into(),
        text.replace(' ', "\u{a0}").into(),
        text.replace(' ', "\u{a0}")
            .chars()
            .map(|c| c as u8)
            .collect(),
        format!("\n\n{text}\n\n\x1a").into(),
        each_line(text, |line| format!("\t  {line}")).into(),
        each_line(text, |line| format!("> {line}")).into(),
        each_line(text, |line| format!("\u{200b}{line}")).into(),
        format!("[code]{}[/code]", text.trim_end()).into(),
        format!("[CODE]\n{text}[/CODE]\n").into(),
        format!("```text\n{text}```\n").into(),
        marked.as_bytes().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        gzip(text.as_bytes()),
        gzip(&utf16(&marked, u16::to_le_bytes)),
        [gzip(first), gzip(b""), gzip(second), vec![0; 5]].concat(),
    ]
}

#[test]
fn every_format_is_read_however_it_was_saved() {
    for (format, text) in SAMPLES {
        for bytes in encodings(text) {
            let (loaded, shown) = (load(&bytes), String::from_utf8_lossy(&bytes));
            assert_eq!(loaded.format, format, "{shown:?}");
            assert_eq!(cells(&loaded.universe), glider(), "{shown:?}");
            assert_eq!(loaded.universe.metadata().comments, ["Café"], "{shown:?}");
            assert_eq!(loaded.warnings, [], "{shown:?}");
        }
    }
}

#[test]
fn prose_around_a_pattern_is_skipped_with_a_warning() {
    let bare = [
        (Format::Rle, "bo$2bo$3o\n"),
        (Format::Plaintext, ".O\n..O\nOOO\n"),
        (Format::Life106, "1 0\n2 1\n0 2\n1 2\n2 2\n"),
    ];
    for (format, text) in SAMPLES.into_iter().chain(bare) {
        for post in [
            format!("Look, Bob found this in 1970 for $5:\n\n{text}\nHope it helps!\nbox 2 of 3\n"),
            format!("ok...\n```\n{text}```\nand a second one:\n```\n{text}```\n"),
        ] {
            let loaded = load(&post);
            assert_eq!(
                (loaded.format, cells(&loaded.universe)),
                (format, glider()),
                "{post}"
            );
            assert_eq!(loaded.warnings[0].kind(), WarningKind::TextIgnored);
            assert_eq!(loaded.warnings[0].place(), at(1, 1));
        }
    }
}

#[test]
fn a_reader_may_give_one_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }
    for bytes in encodings(SAMPLES[0].1) {
        assert_eq!(
            cells(&Loader::new().read(Trickle(&bytes)).unwrap().universe),
            glider()
        );
    }
}

#[test]
fn a_line_ending_may_straddle_two_reads() {
    for padding in 65_520..65_540 {
        let text = format!("!{}\r\n.O\r\n..O\r\nOOO\r\n", "-".repeat(padding));
        assert_eq!(text.parse::<Pattern>().unwrap(), glider());
    }
}

#[test]
fn rle_may_be_wrapped_at_any_column() {
    let expected: Pattern = (12..25).map(|x| (x, 0)).chain([(0, 11), (2, 11)]).collect();
    for rule in [
        "B36/S238",
        "B2-a3i/S12-k:T100+5,60",
        "MAPFgFoF2gXgH5oF4B+gH4A6A",
    ] {
        let text = format!("x = 25, y = 12, rule = {rule}\n12b13o11$obo!");
        for width in 3..70 {
            let wrapped = each_line(&text, |line| {
                let parts = line
                    .as_bytes()
                    .chunks(width)
                    .map(|part| str::from_utf8(part).unwrap());
                parts.collect::<Vec<_>>().join("\n")
            });
            let universe = load(&wrapped).universe;
            assert_eq!(universe.rule().to_string(), rule, "{wrapped}");
            assert!(cells(&universe).is_translation_of(&expected), "{wrapped}");
        }
    }
}

#[test]
fn spellings_of_rle() {
    for text in [
        "X = 3, Y = 3, RULE = b36/s23\nbo$2bo$3o!",
        "X = 3, Y = 3, RULE = B36/S23\nBO$2BO$3O!",
        "x=3,y=3,Rule=B36/S23,h=0,v=0\nbo$2bo$3o!",
        "x = 3 y = 3 rule = B36 / S23\nbo $ 2 bo $ 03o !",
        "y = 3; x = 3; rule: High Life (a classic)\nbo$2bo$3o!",
        "rule = B36/S23\n.A$2.A$3A!",
        "x = 3, y = 3, rule = B36/S23 bo$2bo$3o! and so on",
        "Try this: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "put it at x = 5, y = 9\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "#C a comment that was\nwrapped: 2o$2o\n!\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B36/S23\nbo$\n#C Stop!\n2bo$\n\n3o2$!",
        "#R B36/S23\nbo$2bo$3o!",
        "Here: [code=rle]#r 23/36\nbo$2bo$3o[/code] and more",
        "<pre><code>x = -3, y = 3, rule = B36/S23\nbo$2bo$3o</code></pre>",
        "x = 3, y = 3, rule = B36/S23\nthe pattern is:\nb x\n$2bo$3o\nso\n--\nBob",
        "x = 3, y = 3, rule = B36/S23Super\nHG\n$2bo$3o!",
        "#r 23/36\nLook!\n...\n* x\nbo$2bo$3o!",
        "#r B2/S\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "#R is for remark\n#r 23/36\n`bo$2bo$3o!`",
        "x = 3, y = 3, rule = B36/S23History\nBC$2DE$3A!",
        "x = 3, y = 3, rule = HighLifeSuper\nXpA$2HW$AGo!",
    ] {
        let universe = load(text).universe;
        assert_eq!(universe.rule().to_string(), "B36/S23", "{text}");
        assert_eq!(cells(&universe), glider(), "{text}");
    }
}

#[test]
fn spellings_of_pictures_and_lists() {
    for text in [
        ".#.\n..#\n###",
        ".x\n..x\nxxx",
        "\n    .O.\n    ..O\n    OOO\n    ",
        ". O .\n. . O\nO O O",
        "   *\n    *\n  ***",
        "!a comment that was\nwrapped\n.o\n!between rows\n..o\nooo",
        "#####\n# Glider\n#####\n.O\n..O\nOOO",
        "·█·\n··█\n███",
        "#P 0 0\n.*\n#P 0 1\n..*\n***",
        "#LIFE 1.05\n#p −1 –1\n.\n..*\n...*\n.***",
        "#life 1.06\n+1\t0\n2,1\n0 ; 2\n1  2\n2 2",
        "$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
        "[m2]\n1 0 0 0 1\n1 0 0 1 1\n1 1 0 1 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5",
        "#MCell\n#L .A$..\nA$3B",
        "XQ4_456",
        "Here: [code].O\n..O\nOOO[/code] ok",
        "bo$2bo$3o!\nx = 2, y = 1\n2o!",
        "bobbbbbbbbbb\nbbbbbbbbbb$2bo$3o!",
    ] {
        assert_eq!(cells(&load(text).universe), glider(), "{text}");
    }
    assert_eq!(" \n".parse::<Pattern>().unwrap(), Pattern::new());
    assert_eq!("##\n##".parse::<Pattern>().unwrap().len(), 4);
}

#[test]
fn a_lone_macrocell_leaf_is_centred() {
    assert_eq!(
        cells(&load("[M2]\n$$$.....*$......*$....***$").universe),
        glider()
    );
}

#[test]
fn position_and_generation_in_other_spellings() {
    for head in [
        "#cxrle gen=12 pos=-3,4",
        "#CXRLE Pos = -3, 4  Gen = 12",
        "#C first\n#CXRLE Pos=-3,4\nGen=12",
        "#P -3 4\n#CXRLE Gen=12",
    ] {
        let universe = load(format!("{head}\nx = 3, y = 3\nbo$2bo$3o!")).universe;
        assert_eq!(
            cells(&universe),
            glider().translated(-3, 4).unwrap(),
            "{head}"
        );
        assert_eq!(universe.generation(), 12, "{head}");
    }
}

#[test]
fn what_may_change_the_pattern_is_warned_of() {
    use WarningKind::{Ambiguous, CellsLost, MaybeTruncated, StatesLost};
    for (text, kind, population) in [
        ("x = 3, y = 1, rule = LifeHistory\nAFA!", StatesLost, 2),
        ("x = 3, y = 3\nbo$2bo$2o", MaybeTruncated, 4),
        ("[M2]\n*$\n**$\n4 2 0 0 0", MaybeTruncated, 2),
        ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", CellsLost, 4),
        (".O\n  O\nOOO", Ambiguous, 5),
        ("x = 3, y = 1, rule = B3/S2\n3\n2o!", Ambiguous, 2),
        ("!Rule: B36/S23\nOOO", WarningKind::RuleLost, 3),
    ] {
        let loaded = load(text);
        assert_eq!(
            (kinds(&loaded.warnings), loaded.universe.population()),
            (vec![kind], population),
            "{text}"
        );
    }
}

#[test]
fn mcell_margins_are_placed_as_bgolly_places_them() {
    let text = "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 40x30\n#WRAP 1\n#L $$..3A6.$..A$$$$";
    let universe: Universe = text.parse().unwrap();
    assert_eq!(
        cells(&universe),
        Pattern::from([(1, 1), (2, 1), (3, 1), (1, 2)])
    );
}
