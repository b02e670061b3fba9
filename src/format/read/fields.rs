//! Splitting a line of a matrix into its entries.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// In the order in which they are believed: a decimal comma may stand between the others.
const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// What parts the entries of a line. `None` stands for spaces, or for nothing at all.
pub(super) fn delimiter_of(text: &str) -> Option<char> {
    DELIMITERS
        .into_iter()
        .find(|&delimiter| text.contains(delimiter))
}

pub(super) struct Splitter {
    pub delimiter: Option<char>,
    /// Made for the first line that has quotes, within which a delimiter parts nothing.
    csv: Option<Box<Reader>>,
}

impl Splitter {
    pub fn new(delimiter: Option<char>) -> Self {
        Self {
            delimiter,
            csv: None,
        }
    }

    /// The entries, as slices of the text without their quotes.
    pub fn split<'a>(&'a mut self, text: &'a str) -> impl Iterator<Item = &'a str> {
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
                    let end = match has_quotes {
                        true => self.end_of_quoted(text, delimiter),
                        false => text.bytes().position(|byte| byte == delimiter as u8),
                    };
                    (end.unwrap_or(text.len()), end.map(|end| end + 1))
                }
            };
            rest = next.map(|next| &text[next..]);
            Some(match &text[..end] {
                field if field.len() == 1 && field.as_bytes()[0].is_ascii_digit() => field,
                field => field.trim().trim_matches(['"', '\'']).trim(),
            })
        })
    }

    /// Where the delimiter after the first field is.
    fn end_of_quoted(&mut self, text: &str, delimiter: char) -> Option<usize> {
        let reader = self.csv.get_or_insert_with(|| {
            Box::new(
                ReaderBuilder::new()
                    .delimiter(delimiter as u8)
                    .terminator(Terminator::Any(b'\n'))
                    .build(),
            )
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
