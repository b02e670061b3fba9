//! A matrix of 0 and 1 with a line for each row: CSV, TSV, spaces or bare digits.
//!
//! It is read twice. A survey of the first rows finds the [`Layout`]: the delimiter, and what
//! surrounds the cells, such as a line with the size, a header that numbers the columns or a column
//! that numbers the rows. Then each line is split, and its entries go to an [`Array`].

use super::array::{self, Array};
use super::builder::{Builder, Pairs};
use super::faults::{excerpt, placed, syntax};
use super::fields::{Splitter, delimiter_of, number};
use super::lines::{Line, Lines};
use super::marks;
use crate::error::Result;
use crate::format::WarningKind;

/// So much of a line tells whether it is a row.
const SAMPLE: usize = 256;

/// So many rows tell how a table is laid out.
const SURVEYED_ROWS: usize = 1000;

/// An entry, which in a spreadsheet may be a mark such as `x`.
#[inline]
fn value_of(field: &str) -> Option<i128> {
    number(field).or_else(|| marks::state_of(field).map(i128::from))
}

/// Whether a line looks like a row, allowing for a little damage.
pub(super) fn looks_like(text: &str) -> bool {
    let end = (SAMPLE..text.len()).find(|&at| text.is_char_boundary(at));
    let text = &text[..end.unwrap_or(text.len())];
    let mut splitter = Splitter::new(delimiter_of(text));
    let has_marks = matches!(splitter.delimiter, Some(',' | ';'));
    let (mut cells, mut numbers, mut all) = (0, 0, 0);
    for field in splitter.split(text).filter(|field| !field.is_empty()) {
        let value = if has_marks {
            value_of(field)
        } else {
            number(field)
        };
        cells += usize::from(matches!(value, Some(0 | 1)));
        numbers += usize::from(value.is_some());
        all += 1;
    }
    let is_one_number = text.bytes().all(|byte| byte.is_ascii_digit());
    // One cell beside one word, as in `Figure 1`, is prose.
    (cells > 0 && cells == all)
        || (cells >= 2 && 2 * cells > all)
        || (numbers == all && all > 2 && !is_one_number)
}

fn is_row(line: &Line<'_>, builder: &Builder) -> bool {
    !builder.is_before_pattern(line) && looks_like(line.text)
}

/// The positive whole numbers of a line that could give a size, and perhaps the generations.
fn sides_in(text: &str) -> Option<Vec<u64>> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let words = words.filter(|word| !word.is_empty()).take(4);
    let sides: Option<Vec<u64>> = words
        .map(|word| word.parse().ok().filter(|_| !word.starts_with('0')))
        .collect();
    sides.filter(|sides| (1..=3).contains(&sides.len()))
}

/// The first of some numbers that count up from 0 or 1, far enough to be no cells.
fn counts_from(values: impl Iterator<Item = Option<i128>> + Clone) -> Option<i128> {
    let first = values
        .clone()
        .next()?
        .filter(|first| matches!(first, 0 | 1))?;
    let counts = values
        .clone()
        .zip(first..)
        .all(|(value, count)| value == Some(count));
    (counts && values.last()? >= Some(2)).then_some(first)
}

/// The start of a row.
struct RowStart {
    line: usize,
    /// The empty entries before the first that is not, and the number of all that are not.
    margin: usize,
    length: usize,
    /// The number of all its entries.
    width: usize,
    values: Vec<Option<i128>>,
}

impl RowStart {
    fn of(line: &Line<'_>, splitter: &mut Splitter) -> Self {
        let (mut margin, mut length, mut width, mut values) = (0, 0, 0, Vec::new());
        for field in splitter.split(splitter.text_of(line)) {
            margin += usize::from(length == 0 && field.is_empty());
            length += usize::from(!field.is_empty());
            width += 1;
            if !field.is_empty() && length <= SAMPLE {
                values.push(value_of(field));
            }
        }
        Self {
            line: line.number,
            margin,
            length,
            width,
            values,
        }
    }
}

/// What surrounds the cells of a table.
struct Layout {
    splitter: Splitter,
    first_row: usize,
    /// A line that gives the size: its number and its numbers.
    size: Option<(usize, Vec<u64>)>,
    /// The empty columns at the left.
    margin: usize,
    /// The first number of a column that numbers the rows.
    first_label: Option<i128>,
    /// Whether dead cells are written out. If not, they are the empty entries.
    has_zeros: bool,
}

impl Layout {
    fn survey(lines: &mut Lines<'_, '_>, builder: &Builder) -> Result<Self> {
        // A size line, or a row with one entry, need not show the delimiter.
        let (mut delimiter, mut size, mut rows) = (None, None, 0);
        while rows < 2 || (delimiter.is_none() && rows < SURVEYED_ROWS && !lines.is_far_ahead()) {
            let Some(line) = lines.next()? else { break };
            if rows == 0 && size.is_none() {
                size = sides_in(line.text).map(|sides| (line.number, sides));
            }
            if is_row(&line, builder) && !line.text.starts_with('#') {
                (delimiter, rows) = (delimiter_of(line.text).or(delimiter), rows + 1);
            }
        }
        lines.rewind();
        let (mut splitter, mut rows) = (Splitter::new(delimiter), Vec::new());
        while rows.len() < 4 || (rows.len() < SURVEYED_ROWS && !lines.is_far_ahead()) {
            let Some(line) = lines.next()? else { break };
            if is_row(&line, builder) && !line.text.starts_with('#') {
                rows.push(RowStart::of(&line, &mut splitter));
            }
        }
        lines.rewind();
        lines.release();
        Ok(Self::of(&rows, splitter, size))
    }

    fn of(mut rows: &[RowStart], splitter: Splitter, mut size: Option<(usize, Vec<u64>)>) -> Self {
        if let ([first, second, ..], Some((line, sides))) = (rows, &size)
            && first.line == *line
        {
            let is_cells = first
                .values
                .iter()
                .all(|value| matches!(value, Some(0 | 1)));
            let is_height = sides.contains(&(rows.len() as u64 - 1)) || rows.len() == SURVEYED_ROWS;
            // Where dead cells are left blank, rows differ in their live ones but not in their width.
            let has_zeros = rows.iter().any(|row| row.values.contains(&Some(0)));
            let is_like_next =
                first.length == second.length || (!has_zeros && first.width == second.width);
            match is_height && !(is_cells && is_like_next) {
                true => rows = &rows[1..],
                false => size = None,
            }
        }
        size = size.filter(|(line, _)| rows.first().is_some_and(|row| row.line != *line));
        let mut first_label = None;
        if let [header, first, ..] = rows
            && (counts_from(header.values.iter().copied()).is_some()
                || (header.values == [Some(0), Some(1)] && first.length == 3))
        {
            first_label = first.values[0].filter(|_| first.length == header.length + 1);
            rows = &rows[1..];
        }
        let first_label = first_label.or(counts_from(rows.iter().map(|row| row.values[0])));
        let mut cells = rows
            .iter()
            .flat_map(|row| &row.values[usize::from(first_label.is_some())..]);
        let has_zeros = cells.any(|&value| value == Some(0));
        let margin = rows
            .iter()
            .map(|row| row.margin)
            .min()
            .filter(|_| has_zeros);
        Self {
            splitter,
            first_row: rows.first().map_or(0, |row| row.line),
            size,
            margin: margin.unwrap_or(0),
            first_label,
            has_zeros,
        }
    }

    fn read_row(
        &mut self,
        line: &Line<'_>,
        array: &mut Array,
        builder: &mut Builder,
    ) -> Result<()> {
        let mut fields = self.splitter.split(self.splitter.text_of(line));
        if let Some(field) = fields
            .by_ref()
            .take(self.margin)
            .find(|field| !field.is_empty())
        {
            return Err(line.fault(
                field,
                "this entry stands in a column that the rows above leave empty",
            ));
        }
        if let (Some(first), Some(label)) = (
            self.first_label,
            self.first_label.and_then(|_| fields.next()),
        ) {
            if number(label) != Some(first + i128::from(array.height)) {
                return Err(
                    line.fault(label, "the first column numbers the rows, but not this one")
                );
            }
            builder.warn(WarningKind::TextIgnored, Some(line.place_of(label)), || {
                "ignored the first column, which numbers the rows".to_owned()
            });
        }
        // Beside zeros, empty entries may only trail, so one is a fault only once a cell follows.
        let mut gap = None;
        for field in fields {
            match (value_of(field), gap) {
                _ if field.is_empty() && self.has_zeros => gap = gap.or(Some(field)),
                (Some(value), None) => array.push(value, || line.place_of(field), builder)?,
                _ => {
                    return Err(array::no_cell(
                        gap.unwrap_or(field),
                        line.place_of(gap.unwrap_or(field)),
                    ));
                }
            }
        }
        array.end_row(builder)
    }
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut layout = Layout::survey(lines, builder)?;
    // Two columns alone would not have come here unless they were a matrix, but two beside the
    // numbers of the rows may be coordinates.
    let unlabelled = layout.first_label.is_none().then_some(Pairs::Matrix);
    let (mut array, mut size_fault) = (Array::new(builder.pairs.or(unlabelled)), None);
    let mut blocks = Blocks::default();
    while let Some(line) = lines.next()? {
        let delimiter = layout.splitter.delimiter;
        let is_empty_row = line
            .text
            .chars()
            .all(|c| c.is_whitespace() || Some(c) == delimiter);
        let has_entries = delimiter.is_some_and(|delimiter| line.whole.contains(delimiter));
        // A spreadsheet's errors, such as #DIV/0!, start like comments.
        let is_comment = line.text.starts_with(['#', '!'])
            && !(has_entries && !line.text.starts_with("# ") && looks_like(line.text));
        let outcome = if layout
            .size
            .as_ref()
            .is_some_and(|(number, _)| *number == line.number)
        {
            let message = format!(
                "`{}` is neither the size of the matrix nor a row of it",
                excerpt(line.text)
            );
            size_fault = Some(line.fault(line.text, message));
            Ok(())
        } else if is_empty_row && (layout.has_zeros || !has_entries) {
            blocks.part_at(array.height);
            Ok(())
        } else if is_comment {
            builder.take_comment(&line).map(drop)
        } else if is_empty_row
            || line.text.starts_with('#')
            || (line.number >= layout.first_row && is_row_or_damage(&line, builder))
        {
            builder.forgive_prose();
            builder
                .data()
                .and_then(|()| layout.read_row(&line, &mut array, builder))
        } else {
            builder.prose(&line);
            Ok(())
        };
        outcome.map_err(|error| placed(error, line.place()))?;
    }
    let (width, height) = (array.width, array.height);
    if let (Some((_, sides)), Some(fault)) = (layout.size, size_fault) {
        let fits = match sides[..] {
            [a, b, ..] => (a, b) == (height, width) || (a, b) == (width, height),
            _ => sides[0] == height || sides[0] == width,
        };
        if !fits {
            return Err(fault.after(format_args!("there are {height} rows of {width}")));
        }
    }
    blocks.warn_of_several(height, builder);
    if height == 0 {
        return Err(syntax("there is no row of 0 and 1"));
    }
    array.finish(Pairs::Matrix, builder)
}

/// After the last row, prose is only warned of. So a line that starts with a cell counts as a row.
fn is_row_or_damage(line: &Line<'_>, builder: &Builder) -> bool {
    let mut splitter = Splitter::new(delimiter_of(line.text));
    let first = splitter.split(line.text).next();
    matches!(first.and_then(number), Some(0 | 1)) || is_row(line, builder)
}

/// The runs of rows between blank lines.
#[derive(Default)]
struct Blocks {
    first_height: Option<u64>,
    is_uneven: bool,
}

impl Blocks {
    fn part_at(&mut self, rows: u64) {
        if rows > 0 {
            self.is_uneven |= !rows.is_multiple_of(*self.first_height.get_or_insert(rows));
        }
    }

    fn warn_of_several(mut self, rows: u64, builder: &mut Builder) {
        self.part_at(rows);
        if let (Some(height @ 2..), false) = (self.first_height, self.is_uneven)
            && rows > height
        {
            builder.warn(WarningKind::Ambiguous, None, || {
                format!("took the blocks of {height} rows between blank lines for one matrix")
            });
        }
    }
}
