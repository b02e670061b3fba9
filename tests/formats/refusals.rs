//! Damaged input gets an error that names the cause and the place, and is never misread.

use lifeplane::ErrorKind::{self, Io, Syntax, Unsupported};
use lifeplane::Universe;

use crate::{at, gzip, refusal};

#[test]
fn damage_is_named_with_its_place() {
    let cases: &[(&str, ErrorKind, (usize, usize), &str)] = &[
        ("x = 3, y = 3\nbo$2b?$3o!", Syntax, (2, 6), "`?`"),
        ("bo$2b…o$\n3o!", Syntax, (1, 6), "ellipsis"),
        (
            "x = 3, y = 3\nbo$0o$3o!",
            Syntax,
            (2, 5),
            "count before this is 0",
        ),
        ("x = 3, y = 3\nbo$2bo$3", Syntax, (2, 1), "cut short"),
        (
            "x = 3, y = 3\nbo$\nRead more\n2bo$3o!",
            Syntax,
            (3, 1),
            "Read more",
        ),
        ("x = 3, y = 1\n3o\nx = 2, y = 1\n2o!", Syntax, (3, 3), "`=`"),
        ("x = three, y = 3\n3o!", Syntax, (1, 5), "three"),
        ("x = 3, y = 1, rlue = B36/S23\n3o!", Syntax, (1, 15), "rlue"),
        ("x = 3, y = 1, B36/S23\n3o!", Syntax, (1, 12), "B36/S23"),
        ("#r B9/S\nx = 3, y = 1\n3o!", Syntax, (1, 4), "digit 9"),
        (
            "#CXRLE Pos=1\nx = 1, y = 1\no!",
            Syntax,
            (1, 12),
            "position",
        ),
        (
            "#CXRLE Gen=-5\nx = 1, y = 1\no!",
            Syntax,
            (1, 12),
            "generation",
        ),
        ("x = 2, y = 1\nAB!", Unsupported, (2, 2), "state 2"),
        (
            "x = 2, y = 1, rule = LifeHistory\nAG!",
            Unsupported,
            (2, 2),
            "state 7",
        ),
        (
            "x = 2, y = 1, rule = WireWorld\nAB!",
            Unsupported,
            (1, 22),
            "WireWorld",
        ),
        ("!Name: a\n.O.\n.0O\nOOO", Syntax, (3, 2), "`0`"),
        (".O.\n…O\nOOO", Syntax, (2, 1), "ellipsis"),
        (".O.\nO O.\nOOO", Syntax, (2, 2), "ambiguous"),
        (".O.\nand also\nOOO", Syntax, (2, 1), "and also"),
        ("!Name: a\n.O.\n-O-", Syntax, (3, 1), "`-`"),
        (".bo.\nOOOO\n.O..", Syntax, (1, 2), "`b`"),
        ("Dear Bob,\n...\nbye", Syntax, (1, 1), "no known"),
        ("<html>\n...\n*\n</html>", Syntax, (1, 1), "HTML"),
        (
            "#C a x = 3, y = 3, rule = B36/S23 bo$2bo$\n3o!",
            Syntax,
            (2, 1),
            "line break",
        ),
        ("#Life 1.05\n#P 1 one\n*", Syntax, (2, 4), "position"),
        ("#Life 1.05\n1 2 3\n3 4", Syntax, (2, 1), "1 2 3"),
        ("#Life 1.06\n1 2\n3", Syntax, (3, 1), "two whole numbers"),
        (
            "#Life 1.06\n1 2\n3.5 4",
            Syntax,
            (3, 1),
            "two whole numbers",
        ),
        ("#Life 1.06\n.*\n**", Syntax, (2, 1), ".*"),
        ("[M2]\n*$\n5 1 0 0 0", Syntax, (3, 3), "level 3"),
        ("[M2]\n*$\n4 2 0 0 0", Syntax, (3, 3), "node 2"),
        ("[M2]\n*$\n4 1 0 0", Syntax, (3, 1), "five numbers"),
        ("[M2]\n*$\n4 1 0 0 O", Syntax, (3, 9), "`O`"),
        ("[M2]\n........*$", Syntax, (2, 9), "8×8"),
        ("[M2]\n1 0 2 0 0", Unsupported, (2, 5), "state 2"),
        (
            "#MCell\n#GAME Margolus\n#RULE NW1,NN1\n#L A",
            Unsupported,
            (2, 7),
            "Margolus",
        ),
        ("#MCell\n#L A?A", Syntax, (2, 5), "`?`"),
        ("xs6_69", Syntax, (1, 5), "names 6 cells but holds 4"),
        ("xq4_15!3", Syntax, (1, 7), "`!`"),
        (
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            Unsupported,
            (1, 1),
            "holds no cells",
        ),
        (
            "local g = golly()\ng.parse('3o$2o!')",
            Unsupported,
            (1, 1),
            "script",
        ),
        (
            "\nDear reader,\nno pattern here.",
            Syntax,
            (2, 1),
            "no known",
        ),
    ];
    for &(text, kind, (line, column), word) in cases {
        let error = refusal(text);
        assert_eq!(
            (error.kind(), error.place()),
            (kind, at(line, column)),
            "{error}\n{text}"
        );
        assert!(error.to_string().contains(word), "{error}\n{text}");
    }
}

#[test]
fn files_without_a_pattern_are_named() {
    let mut damaged = gzip(b"bo$2bo$3o!\nand more text after the end");
    let checksum = damaged.len() - 6;
    damaged[checksum] ^= 1;
    let cases: [(&[u8], &str); 7] = [
        (b"", "empty"),
        (b"#N Glider\n#C The rest is missing.\n", "no pattern"),
        (b"x = 3, y = 3, rule = B3/S23\n", "cut short"),
        (b"PK\x03\x04\x14\0\0\0", "zip"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"{\\rtf1 x = 3, y = 1\\\n3o!}", "RTF"),
        (&damaged, "gzip data is damaged"),
    ];
    for (bytes, word) in cases {
        let error = refusal(bytes);
        assert!(error.to_string().contains(word), "{error}");
    }
    let error = Universe::load("no/such/file.rle").unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (Io, Some("no/such/file.rle".as_ref()))
    );
}

#[test]
fn messages_hold_no_escape_codes() {
    let error = refusal("x = 1, y = 1, rule = \x1b[2J\no!").to_string();
    let warning = crate::load("\x1b]0;title\x07\nx = 1, y = 1\no!").warnings[0].to_string();
    for message in [error, warning] {
        assert!(
            message.contains("\\u{1b}") && !message.contains(char::is_control),
            "{message:?}"
        );
    }
}
