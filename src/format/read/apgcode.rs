//! An apgcode on a line of its own.

use super::builder::Builder;
use super::faults::{excerpt, syntax, unsupported};
use super::lines::{Line, Lines};
use super::tags::is_number;
use crate::error::{Place, Result};
use crate::format::apgcode::decode;
use crate::limits::{self, MAX_LINE_BYTES};

/// The kind, the number and the rest of a code such as `xq4_153`.
fn split(text: &str) -> Option<(String, &str, &str)> {
    let (prefix, rest) = text.split_once('_')?;
    let (kind, number) = prefix.split_at_checked(2)?;
    let kind = kind.to_ascii_lowercase();
    match kind.as_str() {
        "xs" | "xp" | "xq" | "yl" => is_number(number),
        "ov" | "zz" => number.is_empty(),
        _ => false,
    }
    .then_some((kind, number, rest))
}

pub(super) fn looks_like(text: &str) -> bool {
    split(text).is_some()
}

/// A code, which a hard wrap may have spread over several lines.
struct Code {
    cells: String,
    /// The population that a still life claims.
    population: Option<String>,
    line: usize,
    column: usize,
    /// The line on which it may go on.
    next_line: Option<usize>,
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut found: Option<Code> = None;
    builder.for_each_line(lines, |builder, line| {
        let is_digits = |text: &str| {
            text.bytes()
                .all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase())
        };
        match &mut found {
            _ if builder.take_comment(line)? => {}
            None if looks_like(line.text) => found = Code::start(line)?,
            Some(code) if code.next_line == Some(line.number) && is_digits(line.text) => {
                code.cells.push_str(line.text);
                code.next_line = next_line(line);
                limits::check(
                    code.cells.len() as u128,
                    MAX_LINE_BYTES,
                    "bytes in an apgcode",
                )?;
            }
            _ => builder.prose(line),
        }
        Ok(())
    })?;
    found.map_or(Ok(()), |code| code.draw(builder))
}

/// Only a long line can have been wrapped.
fn next_line(line: &Line<'_>) -> Option<usize> {
    (line.text.len() >= 20).then_some(line.number + 1)
}

impl Code {
    fn start(line: &Line<'_>) -> Result<Option<Self>> {
        let Some((kind, number, cells)) = split(line.text) else {
            return Ok(None);
        };
        if !kind.starts_with('x') {
            let message = format!(
                "the apgcode `{}` holds no cells: only xs, xp and xq codes do",
                excerpt(line.text)
            );
            return Err(unsupported(message));
        }
        Ok(Some(Self {
            cells: cells.to_owned(),
            population: (kind == "xs").then(|| number.to_owned()),
            line: line.number,
            column: line.indentation() + line.text.len() - cells.len(),
            next_line: next_line(line),
        }))
    }

    fn draw(&self, builder: &mut Builder) -> Result<()> {
        let place = |column| Place::Text {
            line: self.line,
            column: self.column + column,
        };
        builder.has_data = true;
        let mut population: u64 = 0;
        decode(&self.cells, |cell| {
            population += 1;
            builder.canvas.add_cell(cell.x.into(), cell.y.into())
        })
        .map_err(|error| match error.place() {
            Some(Place::Text { column, .. }) => error.at(place(column)),
            _ => error,
        })?;
        let message = match &self.population {
            Some(claimed) if claimed.parse() != Ok(population) => format!(
                "the apgcode names {} cells but holds {population}: was it cut short?",
                excerpt(claimed)
            ),
            None if population == 0 => "the apgcode holds no cells: was it cut short?".to_owned(),
            _ => return Ok(()),
        };
        Err(syntax(message).at(place(1)))
    }
}
