use std::collections::HashSet;
use std::process::Command;

use lifeplane::Board;
use lifeplane::dense::{Counterexample, check_step, step_markers, step_two_bits};

type Rows = Vec<Vec<i32>>;

const AROUND: [(i32, i32); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

fn size(rows: &Rows) -> (i32, i32) {
    (rows.len() as i32, rows[0].len() as i32)
}

/// A cell, or 0 outside the array.
fn at(rows: &Rows, y: i32, x: i32) -> i32 {
    let cell = rows.get(y as usize).and_then(|row| row.get(x as usize));
    cell.copied().unwrap_or(0)
}

fn life(cell: i32, neighbours: i32) -> i32 {
    i32::from(neighbours == 3 || (neighbours == 2 && cell == 1))
}

fn count(y: i32, x: i32, read: impl Fn(i32, i32) -> i32) -> i32 {
    AROUND.iter().map(|(dy, dx)| read(y + dy, x + dx)).sum()
}

/// Overwrites the cells in reading order with what `next` makes of the array as it then is.
fn overwrite(rows: &mut Rows, next: impl Fn(&Rows, i32, i32) -> i32) {
    let (height, width) = size(rows);
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        rows[y as usize][x as usize] = next(rows, y, x);
    }
}

/// Life from a copy of the array, whose neighbours are read through `read`.
fn reading(rows: &mut Rows, read: impl Fn(&Rows, i32, i32) -> i32) {
    let old = rows.clone();
    overwrite(rows, |_, y, x| {
        life(at(&old, y, x), count(y, x, |y, x| read(&old, y, x)))
    });
}

fn under(rows: &mut Rows, rule: impl Fn(i32, i32) -> bool) {
    let old = rows.clone();
    overwrite(rows, |_, y, x| {
        rule(at(&old, y, x), count(y, x, |y, x| at(&old, y, x))).into()
    });
}

/// The first pass of the solution with markers: 2 dies, and 3 is born.
fn mark(rows: &mut Rows, was_alive: fn(i32) -> bool) {
    overwrite(rows, |rows, y, x| {
        let (cell, neighbours) = (
            at(rows, y, x),
            count(y, x, |y, x| was_alive(at(rows, y, x)).into()),
        );
        [[0, 3], [2, 1]][cell as usize][life(cell, neighbours) as usize]
    });
}

fn right(rows: &mut Rows) {
    reading(rows, at);
}

/// A bug, and the most cells and live cells that a board needs to show it.
type Bug = (&'static str, fn(&mut Rows), usize, i32);

const BUGS: [Bug; 20] = [
    (
        "counts cells that it has changed",
        |rows| {
            overwrite(rows, |rows, y, x| {
                life(at(rows, y, x), count(y, x, |y, x| at(rows, y, x)))
            })
        },
        3,
        3,
    ),
    (
        "counts the cell itself",
        |rows| under(rows, |cell, n| life(cell, n + cell) == 1),
        2,
        2,
    ),
    (
        "wraps around",
        |rows| {
            let (height, width) = size(rows);
            reading(rows, |old, y, x| {
                at(old, y.rem_euclid(height), x.rem_euclid(width))
            })
        },
        3,
        2,
    ),
    (
        "clamps to the edge",
        |rows| {
            let (height, width) = size(rows);
            reading(rows, |old, y, x| {
                at(old, y.clamp(0, height - 1), x.clamp(0, width - 1))
            })
        },
        2,
        1,
    ),
    (
        "runs on into the next row of a flat copy",
        |rows| {
            let (flat, width) = (vec![rows.concat()], size(rows).1);
            reading(rows, |_, y, x| at(&flat, 0, y * width + x))
        },
        3,
        2,
    ),
    (
        "tests > 0 for >= 0",
        |rows| reading(rows, |old, y, x| at(old, y, x) * i32::from(y > 0)),
        3,
        3,
    ),
    (
        "takes the board to be square",
        |rows| {
            let height = size(rows).0;
            reading(rows, |old, y, x| at(old, y, x) * i32::from(x < height))
        },
        3,
        3,
    ),
    (
        "lists a neighbour twice",
        |rows| {
            let old = rows.clone();
            overwrite(rows, |_, y, x| {
                let neighbours = count(y, x, |y, x| at(&old, y, x));
                life(
                    at(&old, y, x),
                    neighbours - at(&old, y + 1, x - 1) + at(&old, y + 1, x + 1),
                )
            })
        },
        4,
        3,
    ),
    (
        "is born on two",
        |rows| under(rows, |_, n| n == 2 || n == 3),
        3,
        2,
    ),
    (
        "is born on three or more",
        |rows| under(rows, |cell, n| life(cell, n) == 1 || (cell == 0 && n > 3)),
        6,
        4,
    ),
    (
        "survives on four",
        |rows| under(rows, |cell, n| life(cell, n) == 1 || (cell == 1 && n == 4)),
        6,
        5,
    ),
    (
        "has no case for eight",
        |rows| under(rows, |cell, n| life(cell, n) == 1 || (cell == 1 && n == 8)),
        9,
        9,
    ),
    (
        "forgets the second pass",
        |rows| mark(rows, |cell| cell == 1 || cell == 2),
        1,
        1,
    ),
    (
        "takes a newborn cell for a live one",
        |rows| {
            mark(rows, |cell| cell != 0);
            overwrite(rows, |rows, y, x| at(rows, y, x) % 2)
        },
        6,
        3,
    ),
    (
        "returns early for one row",
        |rows| {
            if rows.len() > 1 {
                right(rows)
            }
        },
        1,
        1,
    ),
    (
        "indexes past the edge",
        |rows| reading(rows, |old, y, x| old[y.max(0) as usize][x.max(0) as usize]),
        1,
        0,
    ),
    (
        "keeps its padding",
        |rows| {
            right(rows);
            rows.push(vec![0; rows[0].len()])
        },
        1,
        0,
    ),
    (
        "copies into 25×25",
        |rows| {
            let mut copy = [[0; 25]; 25];
            for (to, row) in copy.iter_mut().zip(&*rows) {
                to[..row.len()].copy_from_slice(row);
            }
            right(rows)
        },
        26,
        0,
    ),
    (
        "packs a row into 64 bits",
        |rows| reading(rows, |old, y, x| at(old, y, x) * i32::from(x < 64)),
        3 * 66,
        3,
    ),
    (
        "numbers the cells in a byte",
        |rows| {
            let (flat, (height, width)) = (rows.concat(), size(rows));
            reading(rows, |_, y, x| {
                match (0..height).contains(&y) && (0..width).contains(&x) {
                    true => flat[usize::from((y * width + x) as u8)],
                    false => 0,
                }
            })
        },
        290,
        3,
    ),
];

#[test]
fn each_bug_is_shown_on_a_small_board() {
    for (name, step, most_cells, most_live) in BUGS {
        let wrong = check_step(step).expect_err(name);
        let cells = wrong.board.concat();
        assert!(cells.len() <= most_cells, "{name}: {wrong}");
        assert!(cells.iter().sum::<i32>() <= most_live, "{name}: {wrong}");

        let (mut expected, mut actual) = (wrong.board.clone(), wrong.board.clone());
        right(&mut expected);
        assert_eq!(wrong.expected, expected, "{name}");
        if let Some(reported) = wrong.actual {
            step(&mut actual);
            assert!(reported == actual && actual != expected, "{name}");
        }
    }
}

#[test]
fn right_code_passes_on_boards_of_every_kind() -> Result<(), Counterexample> {
    check_step(step_markers)?;
    check_step(step_two_bits)?;
    let mut seen = HashSet::new();
    check_step(|rows| {
        seen.insert(rows.clone());
        right(rows)
    })?;
    assert_eq!(seen.iter().filter(|rows| size(rows) == (3, 3)).count(), 512);
    for (height, width) in [(1, 25), (25, 1), (10, 25), (25, 25), (26, 26), (260, 3)] {
        assert!(seen.contains(&vec![vec![1; width]; height]));
    }
    assert!(seen.iter().all(|rows| !rows.concat().is_empty()));
    assert!(seen.iter().map(|rows| rows.concat().len()).sum::<usize>() < 70_000);
    Ok(())
}

#[test]
fn the_report_names_the_cause_and_draws_three_boards() {
    let marker = check_step(|rows| {
        mark(rows, |cell| cell == 1 || cell == 2);
        overwrite(rows, |rows, y, x| [0, 1, 0, -1][at(rows, y, x) as usize]);
    });
    let report = "\
on a board of 2 rows and 2 columns, row 1, column 1 should be 1 but is -1, a leftover marker

board   expected   actual
1 1     1 1         1  1
1 0     1 1         1 -1

board = [[1, 1], [1, 0]]";
    let marker = marker.unwrap_err();
    assert_eq!([format!("{marker}"), format!("{marker:?}")], [report; 2]);

    let says = |step: fn(&mut Rows), words: &str| {
        let report = check_step(step).unwrap_err().to_string();
        assert!(report.contains(words), "{report}");
    };
    says(|rows| rows.clear(), "the step left 0 rows");
    says(|rows| rows[0].push(0), "the step left 2 columns in row 0");
    says(|rows| rows[1][0] = 0, "check_step.rs:");
    says(|rows| rows[1][0] = 0, "index out of bounds");
    says(|_| std::panic::panic_any(7), "the step panicked at");

    let failed = check_step(|rows| Board::new(9, 9)?.copy_to_rows(rows)).unwrap_err();
    assert!(failed.actual.is_none() && failed.to_string().contains("failed: the array has"));
}

#[test]
fn a_fault_that_does_not_come_again_is_still_reported() {
    let mut calls = 0;
    let wrong = check_step(|rows| {
        right(rows);
        calls += 1;
        rows[0][0] ^= i32::from(calls == 900);
    });
    let wrong = wrong.unwrap_err();
    assert_eq!(wrong.actual.unwrap()[0][0], 1 - wrong.expected[0][0]);
}

/// The test harness captures what a panic prints, so this runs itself again without that.
#[test]
fn only_the_panics_of_the_step_are_kept_off_the_terminal() {
    const IS_CHILD: &str = "LIFEPLANE_TEST_PANICS";
    if std::env::var_os(IS_CHILD).is_some() {
        let wrong = check_step(|_| {
            std::thread::spawn(|| panic!("on another thread"))
                .join()
                .unwrap_err();
            panic!("in the step")
        });
        assert!(wrong.unwrap_err().to_string().contains("in the step"));
        panic!("afterwards");
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["only_the_panics_of_the_step", "--nocapture"]);
    let printed = child
        .env(IS_CHILD, "1")
        .env("RUST_BACKTRACE", "0")
        .output()
        .unwrap()
        .stderr;
    let printed = String::from_utf8(printed).unwrap();
    assert!(
        printed.contains("on another thread") && printed.contains("afterwards"),
        "{printed}"
    );
    assert!(!printed.contains("in the step"), "{printed}");
}
