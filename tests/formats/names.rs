//! Tables and objects are read by their names, whatever their order and spelling.

use lifeplane::format::{Format, Loader, WarningKind};
use lifeplane::{Pattern, Rule};

use crate::{at, cells, glider, kinds, load, refusal};

/// Not the same when x and y change places, and with a first cell that could pass for a row of 0 and 1.
const CELLS: [(i64, i64); 4] = [(1, 0), (8, 2), (-9, 2), (17, 3)];

/// A text for each cell, in which `X`, `Y` and `N` stand for its position and its number.
fn each(template: &str, between: &str) -> String {
    let texts = (0..).zip(CELLS).map(|(n, (x, y))| {
        let numbers = [("X", x), ("Y", y), ("N", n)].into_iter();
        numbers.fold(template.to_owned(), |text, (name, value)| {
            text.replace(name, &value.to_string())
        })
    });
    texts.collect::<Vec<_>>().join(between)
}

#[track_caller]
fn assert_reads(text: &str, warnings: &[WarningKind]) {
    let loaded = load(text);
    assert_eq!(cells(&loaded.universe), Pattern::from(CELLS), "{text}");
    assert_eq!(kinds(&loaded.warnings), warnings, "{text}");
}

#[test]
fn tables_of_coordinates() {
    for (header, line) in [
        ("", "X.0,Y.0"),
        ("", "X.000e+00 Y.000e+00"),
        ("", "X.000\tY.000"),
        ("", "X,0;Y,0"),
        ("", "X.0, Y"),
        ("", "\"X\",\"Y\""),
        ("", "'X' 'Y'"),
        ("x,y", "X,Y"),
        ("X Y", "X Y"),
        ("Y,X", "Y,X"),
        ("y;x", "Y;X;;"),
        ("row,col", "Y,X"),
        ("Column\tRow", "X\tY"),
        ("r c", "Y,X"),
        ("posY, posX", "Y, X"),
        ("row_index,col_index", "Y,X"),
        ("\"Y (cells)\",\"X (cells)\"", "\"Y\",\"X\""),
        ("# y x", "Y.000000000000000000e+00 X.000000000000000000e+00"),
        ("Cells (row, col):\n```", "Y,X"),
        ("#row,col", "Y,X"),
        (",x,y", "N,X,Y"),
        (",,y,x", ",,Y,X"),
        ("\ty\tx", "N5\tY\tX"),
        ("\"\",\"y\",\"x\"", "\"N\",Y,X"),
        ("Unnamed: 0,x,y", "N,X.0,Y.0"),
        ("id,x,y", "#REF!,X,Y"),
        ("x,id,y", "X,cell N,Y"),
        ("   y  x", "N  Y  X"),
        ("generation,x,y", "0,X,Y"),
        ("x,y,alive", "X,Y,True\n5,N,False"),
        ("state;row;col", "alive;Y;X\ndead;N;5\n;;"),
        ("x y is_dead", "X Y 0\n5 N 1"),
    ] {
        let text = format!("{header}\n{}\n", each(line, "\n"));
        assert_reads(&text, &[]);
        assert_eq!(load(&text).format, Format::Life106, "{text}");
        let named = Loader::new().format(Format::Life106).read(text.as_bytes());
        assert_eq!(cells(&named.unwrap().universe), CELLS.into(), "{text}");
    }
}

#[test]
fn what_stands_around_coordinates_is_passed_over_with_a_warning() {
    for (header, line) in [
        ("My cells, 2024\n\nrow,col\n4", "Y,X"),
        ("| y | x |\n|---|--:|", "| Y | X |"),
        ("y,x,note", "Y,X,\"one; or, two\""),
        (",y,x\n-,-,-", "N,Y,X"),
        ("first,second", "X,Y"),
        ("40 30", "X,Y"),
        ("40,30", "X Y"),
        ("", "N,X,Y"),
        (",0,1", "N,X,Y"),
    ] {
        let text = format!("{header}\n{}\n", each(line, "\n"));
        assert_reads(&text, &[WarningKind::TextIgnored]);
    }
    // No board of this size holds the other cells.
    let loaded = load("3 3\n7,3\n8,3");
    assert_eq!(cells(&loaded.universe), [(3, 3), (7, 3), (8, 3)].into());
}

#[test]
fn a_header_settles_columns_of_bits() {
    for text in [
        "row,col\n0,1\n1,1",
        "x,y,alive\n1,0,1\n1,1,1\n0,0,0",
        r#"{"columns": ["y", "x"], "data": [[0, 1], [1, 1]]}"#,
    ] {
        assert_eq!(
            cells(&load(text).universe),
            [(1, 0), (1, 1)].into(),
            "{text}"
        );
    }
    assert_eq!(load("row,col\n0,1\n1,1").warnings, []);
    for header in ["x,y,z", "A,C,R", "row col", "rows, columns\n3, 3"] {
        let text = format!("{header}\n010\n001\n111");
        assert_eq!(cells(&load(&text).universe), glider(), "{text}");
        let text = format!("{header}\n0,1,0\n0,0,1\n1,1,1");
        assert_eq!(cells(&load(&text).universe), glider(), "{text}");
    }
}

#[test]
fn lists_of_objects() {
    for (whole, object, between) in [
        ("[@]", r#"{"y":Y,"x":X}"#, ","),
        ("[@]", r#"{"id":N,"Row":Y.0,"Col":"X"}"#, ","),
        ("[@,]", "{'y': Y, 'x': X, 'alive': True}", ",\n"),
        (
            "[@]",
            r#"{"state":"dead","x":5,"y":N},{"state":"alive","x":X,"y":Y}"#,
            ",",
        ),
        (
            "[@]",
            r#"{"x":X,"value":1,"y":Y},{"x":5,"value":0,"y":N}"#,
            ",",
        ),
        ("const cells = [@];", "{y: Y, x: X}", ", "),
        ("[@]", "Cell(row=Y, col=X)", ", "),
        ("@", r#"{"y": Y, "x": X}"#, "\n"),
        ("{@}", r#""N":{"y":Y,"x":X}"#, ","),
        (
            r#"{"x":5,"y":5,"name":"a \"[[1]]\"","cells":[@],"size":[9,9]}"#,
            r#"{"y":Y,"x":X}"#,
            ",",
        ),
        (
            r#"{"columns":["row","col"],"index":[0,1,2,3],"data":[@]}"#,
            "[Y,X]",
            ",",
        ),
    ] {
        let text = whole.replace('@', &each(object, between));
        assert_reads(&text, &[]);
        if let Ok(json) = serde_json::from_str::<serde_json::Value>(&text) {
            assert_reads(&format!("{json:#}"), &[]);
        }
    }
    assert_reads(&format!("# (row, col)\n[{}]", each("(Y, X)", ", ")), &[]);
    let coloured = each(r#"{"colour":[9,0,0],"y":Y,"x":X}"#, ",");
    assert_reads(&format!("[{coloured}]"), &[WarningKind::TextIgnored]);
}

#[test]
fn x_and_y_in_other_code_are_no_cells() {
    for before in [
        "void f()\n{\n  int x = 0;\n  int y = 0;\n}",
        "int f() {\n  for (x = 0; x < 3; x++) { y = 1; }\n}",
        "Look :(\n```",
        "view = View(Point(x=a, y=b))",
        r#"{"origin": {"x": 5, "y": 5}, "cells":"#,
    ] {
        let text = format!("{before}\n[[0,1,0],[0,0,1],[1,1,1]]");
        assert_eq!(cells(&load(&text).universe), glider(), "{text}");
    }
}

#[test]
fn rows_of_strings_may_have_spaces_and_escapes() {
    for rows in [
        r#"[[" ","X"," "],[" "," ","X"],["X","X","X"]]"#,
        r#"[["","O",""],["","","O"],["O","O","O"]]"#,
        r#"[" # ","  #","\u0023##"]"#,
        r#"["\u00b7\u2588\u00b7","\u00b7\u00b7\u2588","\u2588\u2588\u2588"]"#,
        "[[0,1,0],[0,0,1],[1,1,1]]",
    ] {
        let compact = format!(r#"{{"name":"Glider","size":[3,3],"board":{rows},"width":3}}"#);
        let indented = format!("{:#}", compact.parse::<serde_json::Value>().unwrap());
        for text in [rows, &compact, &indented] {
            let loaded = load(text);
            assert_eq!(
                (cells(&loaded.universe), loaded.warnings),
                (glider(), vec![]),
                "{text}"
            );
        }
    }
}

#[test]
fn a_key_gives_the_rule() {
    let high_life: Rule = "B36/S23".parse().unwrap();
    for text in [
        r#"{"rule": "B36\/S23", "cells": [[0,1,0],[0,0,1],[1,1,1]]}"#,
        "{'cells': ['.O.', '..O', 'OOO'],\n 'Rule': 'HighLife'}",
        "{\n \"meta\": {\n  \"rulestring\": \"23/36\"\n },\n \"cells\": [[1,0],[2,1],[0,2],[1,2],[2,2]]\n}",
    ] {
        let loaded = load(text);
        assert_eq!(
            (cells(&loaded.universe), loaded.warnings),
            (glider(), vec![]),
            "{text}"
        );
        assert_eq!(*loaded.universe.rule(), high_life, "{text}");
    }
    let on_torus = load(r#"{"cells": [[0,1,0],[0,0,1],[1,1,1]], "rule": "B3/S23:T3,3"}"#);
    assert_eq!(
        cells(&on_torus.universe),
        glider().translated(-1, -1).unwrap()
    );
    let unread = load(r#"{"rule": {"birth": [3, 6]}, "cells": [[0,1,0]]}"#);
    assert_eq!(kinds(&unread.warnings), [WarningKind::RuleLost]);
}

#[test]
fn a_doubt_is_an_error_that_names_its_cause() {
    for (text, place, words) in [
        ("x,y\n8,2x\n9,2", at(2, 3), "`y` is `2x`"),
        ("x,y\n8,\n9,2", at(2, 1), "`y` is empty"),
        ("x,y\nNaN,2\n9,2", at(2, 1), "`x` is `NaN`"),
        ("8,2x\n9,2\n7,3", at(1, 3), "`y` is `2x`"),
        ("NaN,2.0\n9.0,2.0\n7.0,3.0", at(1, 1), "`x` is `NaN`"),
        ("x,y\n9,2\n#DIV/0!,2", at(3, 1), "`x` is `#DIV/0!`"),
        (
            "{\n\"x\": [\n0,\n1\n],\n\"y\": [\n1,\n1\n]\n}",
            at(10, 1),
            "an object of its own",
        ),
        ("x,y\n8.5,2\n9,2", at(2, 1), "`x` is `8.5`"),
        ("x,y\n8,2\n9,2,1\n7,3", at(3, 1), "a name in a header"),
        ("x;y\n8;2\n9;2.000", at(3, 3), "thousands"),
        ("x,y\n\"1,000\",2\n9,2", at(2, 2), "thousands"),
        (
            "8,5,1\n9,5,1\n7,6,1",
            at(1, 1),
            "a header that names x and y",
        ),
        ("x,y,state\n8,2,1\n9,2,2", at(3, 5), "`state` is `2`"),
        ("x,y,state\n8,2,1\n9,2,", at(3, 1), "`state` is empty"),
        (
            "x,y,lit\n8,2,1\n9,2,0",
            at(3, 1),
            "`lit` may say that this cell is dead",
        ),
        ("gen,x,y\n0,8,2\n1,8,3", at(3, 1), "several generations"),
        (r#"[{"x":8},{"x":9,"y":2}]"#, at(1, 1), "one for y"),
        (r#"[{"x":8,"y":2},{"y":2}]"#, at(1, 22), "one for x"),
        (
            r#"[{"x":8,"y":2},{"x":null,"y":2}]"#,
            at(1, 21),
            "`x` is `null`",
        ),
        (
            r#"[{"x":80,"y":20,"col":8,"row":2}]"#,
            at(1, 1),
            "another name",
        ),
        (r#"[{"x":8,"y":2}, ...]"#, at(1, 17), "ellipsis"),
        (r#"[{"x":8,"y":2},{"x":9"#, at(1, 1), "cut short"),
        (r#"{"x":[8,9],"y":[2,2]}"#, at(1, 1), "`x` is `[`"),
        (
            r#"{"rule":"345/2/4","cells":[[0,1,0]]}"#,
            at(1, 10),
            "two-state",
        ),
    ] {
        let error = refusal(text);
        assert!(
            error.place() == place && error.to_string().contains(words),
            "{error}\nin {text}"
        );
    }
}
