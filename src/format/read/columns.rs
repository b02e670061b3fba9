//! The header of a table of coordinates, and the lines that stand under it.

use super::builder::Builder;
use super::faults::excerpt;
use super::fields::{Splitter, delimiter_of, number, starts_like_number};
use super::lines::Line;
use super::record::{Record, Role};
use super::tags;
use crate::error::Result;

const MOST_COLUMNS: usize = 64;

pub(super) struct Columns {
    names: Vec<(Role, String)>,
    splitter: Splitter,
    /// The columns of x and y.
    pub x: usize,
    pub y: usize,
    record: Record,
    /// R, and a printed data frame, number the lines in a column that the header leaves out.
    /// This is the number of the next, if they do.
    next_label: Option<i128>,
    /// Whether that is settled, as it is by the first line of numbers.
    has_begun: bool,
}

/// A line under a header.
pub(super) struct Row<'a> {
    pub entries: Vec<&'a str>,
    /// Those under x and y.
    pub position: [Option<&'a str>; 2],
    /// Whether it is no longer than the header, and has the next label if lines have one.
    pub has_shape: bool,
}

impl Columns {
    /// Two columns without a header: x, and then y.
    pub fn unnamed() -> Self {
        let names = vec![(Role::X, "x".into()), (Role::Y, "y".into())];
        Self {
            has_begun: true,
            ..Self::new(names, Splitter::new(None), 0, 1)
        }
    }

    fn new(names: Vec<(Role, String)>, splitter: Splitter, x: usize, y: usize) -> Self {
        Self {
            names,
            splitter,
            x,
            y,
            record: Record::default(),
            next_label: None,
            has_begun: false,
        }
    }

    /// The columns of a line that names x once and y once. It may be a comment, as NumPy writes it.
    pub fn of(line: &Line<'_>) -> Option<Self> {
        // `#C` and `#R` are tags, and name no column.
        let is_tagged = matches!(line.text.as_bytes(), [b'#', b'A'..=b'W', ..] | [b'!', ..]);
        if is_tagged || line.text.len() > 16 * MOST_COLUMNS || !Role::may_name_x(line.text) {
            return None;
        }
        let mut splitter = Splitter::new(delimiter_of(line.text));
        let text = splitter.text_of(line);
        let text = text
            .strip_prefix(['#', '%'])
            .map_or(text, |text| text.trim_start_matches(' '));
        let names = entries(&mut splitter, text).into_iter();
        let names: Vec<_> = names.map(|name| (Role::of(name), name)).collect();
        let only = |role| {
            let first = names.iter().position(|name| name.0 == role);
            first.filter(|_| first == names.iter().rposition(|name| name.0 == role))
        };
        let (x, y) = (only(Role::X)?, only(Role::Y)?);
        // A spreadsheet letters the columns of a matrix, and some of those letters are names.
        if (names.iter()).any(|&(role, name)| role == Role::Unknown && name.len() == 1) {
            return None;
        }
        let names = names.into_iter().map(|(role, name)| (role, name.into()));
        Some(Self::new(names.collect(), splitter, x, y))
    }

    pub fn is_pair(&self) -> bool {
        self.names.len() == 2 && self.next_label.is_none()
    }

    /// The x and y of a line that is two integers, under two columns. Any separator will do.
    #[inline]
    pub fn plain_pair<'a>(&mut self, line: &Line<'a>) -> Option<[&'a str; 2]> {
        let pair = tags::split_pair(line.text).filter(|_| self.is_pair())?;
        self.has_begun = true;
        Some([pair[self.x], pair[self.y]])
    }

    pub fn split<'a>(&mut self, line: &Line<'a>) -> Row<'a> {
        // Lines that were typed may not all keep to the header's delimiter.
        if (self.splitter.delimiter).is_none_or(|mark| !line.text.contains(mark)) {
            self.splitter = Splitter::new(delimiter_of(line.text));
        }
        let text = self.splitter.text_of(line);
        let mut entries = entries(&mut self.splitter, text);
        if !self.has_begun {
            let first = entries.first().and_then(|label| number(label));
            let has_label = entries.len() == self.names.len() + 1;
            self.next_label = first.filter(|first| has_label && matches!(first, 0 | 1));
        }
        let has_label = self.next_label.is_some() && !entries.is_empty();
        let label = has_label.then(|| entries.remove(0)).and_then(number);
        Row {
            position: [self.x, self.y].map(|at| entries.get(at).copied()),
            has_shape: entries.len() <= self.names.len() && label == self.next_label,
            entries,
        }
    }

    fn count_row(&mut self) {
        (self.has_begun, self.next_label) = (true, self.next_label.map(|label| label + 1));
    }

    /// Whether a line has the shape of the header, with what may be numbers under x and y.
    pub fn fits(&mut self, line: &Line<'_>) -> bool {
        let row = self.split(line);
        let is_number = |entry: Option<&str>| entry.is_some_and(starts_like_number);
        let fits = row.has_shape && row.position.into_iter().all(is_number);
        if fits {
            self.count_row();
        }
        fits
    }

    /// Adds the cell of a line, if it is alive.
    pub fn read(&mut self, line: &Line<'_>, row: &Row<'_>, builder: &mut Builder) -> Result<()> {
        self.count_row();
        if !row.has_shape {
            let message = format!(
                "`{}` is no position: it needs two whole numbers, and a name in a header for any more",
                excerpt(line.text)
            );
            return Err(line.fault(line.text, message));
        }
        let [x, y] = row.position.map(Option::unwrap_or_default);
        if let Some((entry, _)) = [(x, y), (y, x)].into_iter().find(may_be_thousands) {
            let message = "this may be thousands or a decimal: write the number without `,` or `.`";
            return Err(line.fault(entry, message));
        }
        for (at, (role, name)) in self.names.iter().enumerate() {
            let entry = row.entries.get(at).copied().unwrap_or(&line.text[..0]);
            (self.record.set(*role, name, entry))
                .map_err(|error| error.at(line.place_of(entry)))?;
        }
        self.record.finish(|| line.place(), builder)
    }
}

/// Spreadsheets pad lines with empty entries, so those at the end are left out.
fn entries<'a>(splitter: &mut Splitter, text: &'a str) -> Vec<&'a str> {
    if tags::is_number(text) {
        return vec![text];
    }
    let mut entries: Vec<_> = splitter.split(text).take(MOST_COLUMNS + 2).collect();
    while entries.pop_if(|entry| entry.is_empty()).is_some() {}
    entries
}

/// `2.000` is 2 beside `3.000`, but may well be 2,000 beside `3`.
fn may_be_thousands(&(entry, other): &(&str, &str)) -> bool {
    let has_group = entry.ends_with(",000") || (entry.ends_with(".000") && !other.contains('.'));
    has_group && number(entry) != Some(0)
}
