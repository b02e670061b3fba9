//! The entries of a table: splitting a line into them, and reading one as a number.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::lines::Line;

/// In the order in which they are believed: a decimal comma may stand between the others.
const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// What parts the entries of a line. `None` stands for spaces, or for nothing at all.
pub(super) fn delimiter_of(text: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&mark| text.contains(mark))
}

pub(super) struct Splitter {
    pub delimiter: Option<char>,
    /// Finds the end of a quoted entry, within which a delimiter parts nothing. Making one takes
    /// longer than reading a small file, so that waits until a delimiter follows an open quote.
    csv: Option<Box<Reader>>,
}

impl Splitter {
    pub fn new(delimiter: Option<char>) -> Self {
        Self {
            delimiter,
            csv: None,
        }
    }

    /// The text to split. A tab at either end of a line may stand beside an empty entry.
    pub fn text_of<'a>(&self, line: &Line<'a>) -> &'a str {
        match self.delimiter {
            Some('\t') if line.whole.trim() == line.text => line.whole,
            _ => line.text,
        }
    }

    /// The entries without their quotes. They are slices of the text, so each knows its place.
    /// In a line of nothing but digits, each digit is one.
    pub fn split<'a>(&mut self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let has_quotes = text.contains('"');
        let mut rest = Some(text);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let (end, next) = match self.delimiter {
                None if is_digits => (1, Some(1).filter(|_| text.len() > 1)),
                None => match text.split_once(char::is_whitespace) {
                    Some((field, later)) => {
                        (field.len(), Some(text.len() - later.trim_start().len()))
                    }
                    None => (text.len(), None),
                },
                Some(delimiter) => {
                    let mut end = text.bytes().position(|byte| byte == delimiter as u8);
                    let quotes =
                        |end: usize| text[..end].bytes().filter(|&byte| byte == b'"').count();
                    if has_quotes && end.is_some_and(|end| quotes(end) % 2 == 1) {
                        end = self.end_of_quoted(text, delimiter);
                    }
                    (end.unwrap_or(text.len()), end.map(|end| end + 1))
                }
            };
            rest = next.map(|next| &text[next..]);
            Some(unquoted(&text[..end]))
        })
    }

    /// Where the delimiter after the first field is.
    fn end_of_quoted(&mut self, text: &str, delimiter: char) -> Option<usize> {
        let reader = self.csv.get_or_insert_with(|| {
            let mut csv = ReaderBuilder::new();
            csv.delimiter(delimiter as u8);
            Box::new(csv.terminator(Terminator::Any(b'\n')).build())
        });
        reader.reset();
        let mut taken = 0;
        while taken < text.len() {
            let (outcome, count, _) = reader.read_field(&text.as_bytes()[taken..], &mut [0; 64]);
            taken += count;
            if matches!(outcome, ReadFieldResult::Field { .. }) {
                return Some(taken - 1);
            }
        }
        None
    }
}

#[inline]
fn unquoted(field: &str) -> &str {
    match field.as_bytes() {
        [b'0'..=b'9'] => field,
        _ => field.trim().trim_matches(['"', '\'']).trim(),
    }
}

/// The two whole numbers that make up a line, however they are written.
pub(super) fn pair_in(text: &str) -> Option<[i128; 2]> {
    const LONGEST: usize = 100;
    if text.len() > LONGEST || !starts_like_number(text.trim_start_matches(['"', '\''])) {
        return None;
    }
    let delimiter = delimiter_of(text).unwrap_or(' ');
    let mut fields = text.split(delimiter).filter(|field| !field.is_empty());
    match (fields.next()?, fields.next()?, fields.next()) {
        (a, b, None) => Some([number(unquoted(a))?, number(unquoted(b))?]),
        _ => None,
    }
}

/// Whether an entry is a number, or one that is damaged.
pub(super) fn starts_like_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '−', '–']);
    digits.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether an entry is what programs and spreadsheets write in place of a number.
pub(super) fn is_missing(text: &str) -> bool {
    let words = ["", "nan", "inf", "-inf", "na", "n/a", "null", "#n/a"];
    let is_error = text.starts_with('#') && text.ends_with(['!', '?']) && !text.contains(' ');
    is_error || words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A whole number as programs print it: `1`, `-3`, `1.0`, `1,00`, `1e+00` or `True`.
#[inline]
pub(super) fn number(text: &str) -> Option<i128> {
    match text.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ => longer_number(text),
    }
}

fn longer_number(text: &str) -> Option<i128> {
    if let Ok(integer) = text.parse::<i128>() {
        // This leaves room to round down to a word.
        Some(integer).filter(|integer| integer.unsigned_abs() < 1 << 100)
    } else if let Ok(float) = text.parse() {
        whole(float)
    } else if text.contains([',', '−', '–']) {
        number(&text.replace(',', ".").replace(['−', '–'], "-"))
    } else {
        let is = |word: &str| word.eq_ignore_ascii_case(text);
        (is("true") || is("false")).then(|| is("true").into())
    }
}

pub(super) fn whole(float: f64) -> Option<i128> {
    /// Beyond this, a float may not be the number that was meant.
    const EXACT: f64 = (1_u64 << 53) as f64;
    (float.fract() == 0.0 && float.abs() < EXACT).then_some(float as i128)
}
