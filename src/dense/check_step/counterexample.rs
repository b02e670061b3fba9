//! What is wrong with the result of a step, in words and in a picture.

use std::fmt;

use super::Rows;

/// A row of more digits than this is printed without spaces, so that three boards fit side by side.
const WIDEST_SPACED: usize = 12;

/// A board on which a step function fails, from [`check_step`](super::check_step).
///
/// It prints as the cause, and then the board beside the expected and the actual result. `Debug`
/// prints the same, so `unwrap` and `?` in a test or in `main` show the picture too.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The array that the step was given.
    pub board: Vec<Vec<i32>>,
    /// The next generation of that array.
    pub expected: Vec<Vec<i32>>,
    /// The array as the step left it, or `None` if the step panicked or returned an error.
    pub actual: Option<Vec<Vec<i32>>>,
    cause: String,
}

impl Counterexample {
    /// `outcome` is the array that the step left, or why it did not finish.
    pub(super) fn unless_right(
        board: Rows,
        expected: Rows,
        outcome: Result<Rows, String>,
    ) -> Option<Self> {
        let (cause, actual) = match outcome {
            Ok(actual) => (fault(&expected, &actual)?, Some(actual)),
            Err(cause) => (cause, None),
        };
        Some(Self {
            board,
            expected,
            actual,
            cause,
        })
    }
}

/// The first thing that is wrong with `actual`: its size, then a marker, then a cell.
fn fault(expected: &Rows, actual: &Rows) -> Option<String> {
    if actual == expected {
        return None;
    }
    if actual.len() != expected.len() {
        return Some(format!("the step left {}", counted(actual.len(), "row")));
    }
    let width = expected[0].len();
    if let Some(y) = actual.iter().position(|row| row.len() != width) {
        let columns = counted(actual[y].len(), "column");
        return Some(format!("the step left {columns} in row {y}"));
    }
    let mut places = (0..actual.len()).flat_map(|y| (0..width).map(move |x| (y, x)));
    let marker = (places.clone()).find(|&(y, x)| !matches!(actual[y][x], 0 | 1));
    let (y, x) = marker.or_else(|| places.find(|&(y, x)| actual[y][x] != expected[y][x]))?;
    let note = marker.map_or("", |_| ", a leftover marker");
    Some(format!(
        "row {y}, column {x} should be {} but is {}{note}",
        expected[y][x], actual[y][x]
    ))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A title and then a line for each row, with the cells aligned.
fn picture(title: &str, rows: &Rows) -> Vec<String> {
    let lengths = rows.iter().flatten().map(|cell| cell.to_string().len());
    let digits = lengths.max().unwrap_or(1);
    let is_packed = digits == 1 && rows.iter().any(|row| row.len() > WIDEST_SPACED);
    let line = |row: &Vec<i32>| {
        let cells: Vec<String> = row.iter().map(|cell| format!("{cell:digits$}")).collect();
        cells.join(if is_packed { "" } else { " " })
    };
    std::iter::once(title.into())
        .chain(rows.iter().map(line))
        .collect()
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = counted(self.board.len(), "row");
        let columns = counted(self.board.first().map_or(0, Vec::len), "column");
        writeln!(f, "on a board of {rows} and {columns}, {}\n", self.cause)?;
        let pictures = [
            picture("board", &self.board),
            picture("expected", &self.expected),
            match &self.actual {
                Some(actual) => picture("actual", actual),
                None => vec!["actual".into(), "(none)".into()],
            },
        ];
        let widths =
            (pictures.each_ref()).map(|lines| lines.iter().map(String::len).fold(0, usize::max));
        for y in 0..pictures.iter().map(Vec::len).fold(0, usize::max) {
            let parts = pictures.iter().zip(widths).map(|(lines, width)| {
                format!("{:width$}", lines.get(y).map_or("", String::as_str))
            });
            writeln!(f, "{}", parts.collect::<Vec<_>>().join("   ").trim_end())?;
        }
        write!(f, "\nboard = {:?}", self.board)
    }
}

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
