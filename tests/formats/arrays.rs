//! Matrices and lists of coordinates, as programs and spreadsheets write them.

use lifeplane::format::{Format, Loader, WarningKind};
use lifeplane::{Board, ErrorKind, Pattern, Place, Universe};

use crate::{at, cells, glider, kinds, load, refusal};

const ROWS: [[u8; 4]; 3] = [[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]];

#[track_caller]
fn board(bytes: impl AsRef<[u8]>) -> Vec<Vec<u8>> {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    let loaded = Loader::new().bounded().read(bytes.as_ref());
    let life = loaded
        .unwrap_or_else(|error| panic!("{error}\nin {shown}"))
        .universe;
    life.window(life.rule().grid().unwrap().rect())
        .unwrap()
        .to_rows()
        .unwrap()
}

/// The rows, with each cell spelt and joined so.
fn spelt([dead, alive]: [&str; 2], between_cells: &str, between_rows: &str) -> String {
    ROWS.map(|row| {
        row.map(|cell| [dead, alive][usize::from(cell)])
            .join(between_cells)
    })
    .join(between_rows)
}

#[test]
fn tables_keep_their_cells_and_their_size() {
    let bits = |cells, rows| spelt(["0", "1"], cells, rows);
    for text in [
        bits(",", "\n"),
        bits(", ", ",\r\n") + ",\r\n,,,,\r\n",
        bits(";", "\n"),
        bits("\t", "\n"),
        bits(" ", "\n\n"),
        bits("", "\n"),
        format!("|{}|", bits("|", "|\n|")),
        format!(",{}", bits(",", "\n,")),
        format!("\u{feff}sep=;\nMy board;;;\n;;;\n{}", bits(";", "\n")),
        format!(
            "# saved by numpy\n{}",
            spelt(["0.000000e+00", "1.000000e+00"], " ", "\n")
        ),
        format!("A,B,C,D\n{}", spelt(["\"0\"", "\"1\""], ",", "\n")),
        format!("0,1,2,3\n{}", bits(",", "\n")),
        format!("3 4\n{}", bits(" ", "\n")),
        format!("4,3\n{}", bits("", "\n")),
        format!("3\n{}", bits(" ", "\n")),
        spelt(["0,0", "1,0"], ";", "\n"),
        spelt(["FALSE", "TRUE"], ",", "\n"),
        spelt(["", "1"], ",", "\n"),
        spelt(["", "1"], "\t", "\n"),
        spelt(["", "x"], ";", "\n"),
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,1,0\n2,1,1,1,0".into(),
        "   0  1  2  3\n0  0  1  0  0\n1  0  0  1  0\n2  1  1  1  0".into(),
        spelt(["_", "#"], "", "\n"),
        spelt(["-", "*"], " ", "\n"),
        spelt(["0", "X"], "", "\n"),
        spelt([".", "1"], "", "\n"),
        spelt(["⬜", "⬛"], "", "\n"),
    ] {
        assert_eq!(board(&text), ROWS, "{text}");
        assert_eq!(cells(&load(&text).universe), glider(), "{text}");
    }
    assert_eq!(board("---\nxxx\n---"), [[0; 3], [1; 3], [0; 3]]);
    assert_eq!(board("1\n0\n1"), [[1], [0], [1]]);
}

#[test]
fn a_bounded_picture_keeps_the_spaces_that_are_its_dead_cells() {
    let text = "     \n     \n XXX \n     \n     \n";
    let mut rows = [[0; 5]; 5];
    rows[2] = [0, 1, 1, 1, 0];
    assert_eq!(board(text), rows);
    assert_eq!(board(format!("! Blinker\n\n{text}\n")), rows);
    assert_eq!(board(spelt([" ", "#"], "", "\r\n")), ROWS);
    assert_eq!(board("  .O.\n  OO. \n  "), [[0, 1, 0], [1, 1, 0]]);
    assert_eq!(cells(&load(text).universe), "3o!".parse().unwrap());
}

#[test]
fn lists_keep_their_cells_and_their_size() {
    let bits = |cells, rows| spelt(["0", "1"], cells, rows);
    for text in [
        format!("[[{}]]", bits(",", "],[")),
        format!("[\n [\n  {}\n ]\n]", bits(",\n  ", "\n ],\n [\n  ")),
        format!(
            "// a board\n{{\"width\": 4, \"size\": [3, 4], \"cells\": [[{}]], \"name\": \"x\"}}",
            bits(",", "],[")
        ),
        format!(
            "board = [\n  [{}],  # last\n]",
            spelt(["False", "True"], ", ", "],\n  [")
        ),
        format!(
            "Input: board = [[{}]]\nOutput: [[0,0,0,0]]",
            bits(",", "],[")
        ),
        format!(
            ">>> a\narray([[{}]], dtype=uint8)",
            bits(", ", "],\n       [")
        ),
        format!("[[{}]]", spelt(["0.", "1."], " ", "]\n [")),
        format!("int board[3][4] = {{{{{}}}}};", bits(",", "}, /* row */ {")),
        format!("(({}))", bits(", ", "), (")),
        format!("[{}]", bits(", ", "]\n[")),
        format!("A = [{}];", bits(" ", "; ")),
        format!("A = [{}];", bits(" ", "\n")),
        format!("[\"{}\"]", bits("", "\",\n \"")),
        format!("rows = ['{}']", spelt([".", "O"], "", "', '")),
        format!("[[{}]]", spelt(["\".\"", "\"#\""], ",", "],[")),
        format!(
            "```json\n[[{}],]\n```",
            spelt(["\"0\"", "\"1\""], ",", "],[")
        ),
    ] {
        assert_eq!(board(&text), ROWS, "{text}");
        assert_eq!(load(&text).format, Format::Json, "{text}");
    }
    assert!(load("[]").universe.is_empty());
}

#[test]
fn lists_of_pairs_are_coordinates() {
    for text in [
        "[(1, -1), (2, 0), (0, 1), (1, 1), (2, 1)]",
        "cells = {(0, 1), (1, 1), (2, 0),\n (1, -1), (2, 1)}",
        "[[0,1],[1,1],[1,-1],[2,0],[2,1]]",
        "(1,-1) (2,0)\n(0,1) (1,1)\n(2,1)",
        r#"[{"x":1,"y":-1},{"x":2,"y":0},{"x":0,"y":1},{"x":1,"y":1},{"x":2,"y":1}]"#,
    ] {
        let loaded = load(text);
        assert_eq!(
            cells(&loaded.universe),
            glider().translated(0, -1).unwrap(),
            "{text}"
        );
        assert_eq!(loaded.warnings, [], "{text}");
    }
}

#[test]
fn two_columns_of_bits_are_warned_of_until_the_format_is_named() {
    let (matrix, coordinates) = (
        Pattern::from([(0, 0), (1, 0), (0, 1)]),
        Pattern::from([(1, 1), (1, 0)]),
    );
    for (text, guess) in [
        ("1,1\n1,0", &coordinates),
        ("[(1,1),(1,0)]", &coordinates),
        ("[[1,1],[1,0]]", &matrix),
    ] {
        let loaded = load(text);
        assert_eq!(
            (&cells(&loaded.universe), kinds(&loaded.warnings)),
            (guess, vec![WarningKind::Ambiguous])
        );
        for (name, expected) in [("matrix", &matrix), ("coordinates", &coordinates)] {
            let loaded = Loader::new()
                .format(name.parse().unwrap())
                .read(text.as_bytes())
                .unwrap();
            assert_eq!(
                (&cells(&loaded.universe), loaded.warnings),
                (expected, vec![]),
                "{text}"
            );
        }
        assert_eq!(board(text), [[1, 1], [1, 0]]);
    }
    assert_eq!(load("#Life 1.06\n1 1\n1 0").warnings, []);
}

#[test]
fn faults_are_named_with_their_places() {
    for (text, place, words) in [
        ("0,1,0\n0,1\n1,1,1", at(2, 1), "ragged"),
        ("010\n0110\n111", at(2, 1), "ragged"),
        ("[[0,1,0],\n [0,1],\n [1,1,1]]", at(2, 1), "ragged"),
        ("[[0,1],\n [0,1,1]]", at(2, 1), "ragged"),
        ("0,1,0\n0,2,0\n1,1,1", at(2, 3), "`2` is no cell"),
        ("NaN,1,0\n0,1,0\n1,1,1", at(1, 1), "`NaN`"),
        ("#DIV/0!,1,0\n0,1,0\n1,1,1", at(1, 1), "`#DIV/0!`"),
        ("0,1,0\n0,,1\n1,1,1", at(2, 3), "empty"),
        ("[[null,1,0],[1,1,1]]", at(1, 3), "`null`"),
        ("[[0,0.5,0]]", at(1, 5), "`0.5`"),
        ("[[0 1 ... 0]\n ...\n [1 1 ... 1]]", at(1, 7), "ellipsis"),
        ("[[0,1,0],\n[1,1,", at(2, 1), "cut short"),
        ("4 3\n0 1 0\n1 1 1", at(1, 1), "2 rows of 3"),
        (
            "0 1 0\n1 1 1\nand then\n0 0 1",
            at(3, 1),
            "within the pattern",
        ),
    ] {
        let error = refusal(text);
        assert!(
            error.place() == place && error.to_string().contains(words),
            "{error}\nin {text}"
        );
    }
    let error = Loader::new().bounded().read(&b"3o!"[..]).unwrap_err();
    assert!(error.to_string().contains("matrix or a picture"), "{error}");
    assert_eq!(
        kinds(&load("010\n111\n\n010\n111").warnings),
        [WarningKind::Ambiguous]
    );
}

/// As NumPy's description of the format has it.
fn npy(kind: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}");
    [
        b"\x93NUMPY\x01\x00\x76\x00",
        format!("{header:117}\n").as_bytes(),
        data,
    ]
    .concat()
}

#[test]
fn npy_files_of_every_numeric_type() {
    let flat = ROWS.as_flattened();
    for (kind, one) in [
        ("|b1", &[1][..]),
        ("|b1", &[255]),
        ("<i8", &1_i64.to_le_bytes()),
        (">u2", &1_u16.to_be_bytes()),
        ("<f8", &1_f64.to_le_bytes()),
        (">f4", &1_f32.to_be_bytes()),
        ("<f2", &[0x00, 0x3C]),
    ] {
        let data: Vec<u8> = flat
            .iter()
            .flat_map(|cell| one.iter().map(move |byte| byte * cell))
            .collect();
        assert_eq!(board(npy(kind, "False", "3, 4", &data)), ROWS, "{kind}");
    }
    let by_columns: Vec<u8> = (0..12).map(|i| ROWS[i % 3][i / 3]).collect();
    assert_eq!(board(npy("|u1", "True", "3, 4", &by_columns)), ROWS);
    assert_eq!(
        cells(&load(npy("|i1", "False", "1, 2", &[5, 0xFF])).universe),
        Pattern::from([(5, -1)])
    );

    let error = refusal(npy("|u1", "False", "1, 3", &[0, 1, 7]));
    assert_eq!(error.place(), Some(Place::Array { row: 0, column: 2 }));
    for (file, words) in [
        (npy("|u1", "False", "3, 4", &flat[1..]), "ends early"),
        (npy("|u1", "False", "12,", flat), "1 dimensions"),
        (npy("|O", "False", "3, 4", flat), "`|O`"),
        (npy("<f8", "False", "4000000000, 4000000000", flat), "limit"),
    ] {
        assert!(refusal(&file).to_string().contains(words), "{words}");
    }
}

#[test]
fn a_board_is_written_whole_and_a_universe_for_its_bounds() {
    let written = |format| {
        let mut bytes = Vec::new();
        assert_eq!(
            Board::from_rows(&ROWS)
                .unwrap()
                .write(&mut bytes, format)
                .unwrap(),
            []
        );
        bytes
    };
    assert_eq!(
        serde_json::from_slice::<[[u8; 4]; 3]>(&written(Format::Json)).unwrap(),
        ROWS
    );
    assert_eq!(written(Format::Csv), b"0,1,0,0\n0,0,1,0\n1,1,1,0\n");
    assert_eq!(written(Format::Plaintext), b".O..\n..O.\nOOO.\n");
    assert_eq!(
        written(Format::Npy),
        npy("|u1", "False", "3, 4", ROWS.as_flattened())
    );

    let life = Universe::from(glider().translated(5, 5).unwrap());
    assert_eq!(
        life.to_text(Format::Json).unwrap(),
        "[[0,1,0],\n [0,0,1],\n [1,1,1]]\n"
    );
    assert_eq!(
        kinds(&life.write(Vec::new(), Format::Csv).unwrap()),
        [WarningKind::PositionLost]
    );
    assert_eq!(
        life.to_text(Format::Npy).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
}

#[test]
fn boards_of_any_shape_come_back_from_their_files() {
    let folder = tempfile::tempdir().unwrap();
    for (width, height) in (1..6)
        .flat_map(|width| [1, 2, 3, 11].map(|height| (width, height)))
        .chain([(200, 3)])
    {
        for (seed, name) in (0..).zip(["a.json", "a.csv", "a.npy", "a.cells", "a.csv.gz"]) {
            for density in [0.0, 0.5, 1.0] {
                let (board, path) = (
                    Board::soup(width, height, density, seed).unwrap(),
                    folder.path().join(name),
                );
                board.save(&path).unwrap();
                assert_eq!(Board::load(&path).unwrap(), board, "{name}\n{board}");
            }
        }
    }
    for format in [Format::Json, Format::Csv, Format::Npy] {
        let mut bytes = Vec::new();
        Universe::new().write(&mut bytes, format).unwrap();
        assert!(load(bytes).universe.is_empty());
    }
}
