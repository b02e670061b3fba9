//! The name, author and comments, written so that they stay text.

use super::Output;
use crate::error::Result;
use crate::format::comment_bytes;
use crate::limits::{self, MAX_COMMENT_BYTES};
use crate::universe::Metadata;

/// Golly splits very long lines, and takes the rest for cells.
const MOST_CHARACTERS: usize = 2000;

/// What starts the line of a name, of an author and of a comment.
pub(super) struct Tags(pub [&'static str; 3]);

pub(super) const HASH_TAGS: Tags = Tags(["#N ", "#O ", "#C "]);

pub(super) fn write(
    metadata: &Metadata,
    Tags([name, author, comment]): Tags,
    out: &mut Output<'_, '_>,
) -> Result<()> {
    let is_break = |c| matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut bytes = 0;
    let mut write_line = |mut tag, text: &str| {
        let mut characters = text
            .trim_end()
            .chars()
            .map(|character| match character {
                '\t' => '\t',
                _ if is_break(character) => ' ',
                _ if character.is_control() => char::REPLACEMENT_CHARACTER,
                _ => character,
            })
            .peekable();
        loop {
            let part: String = characters.by_ref().take(MOST_CHARACTERS).collect();
            bytes += comment_bytes(&part);
            limits::check(bytes.into(), MAX_COMMENT_BYTES, "bytes of comments")?;
            writeln!(out, "{}", format!("{tag}{part}").trim_end())?;
            if characters.peek().is_none() {
                return Ok(());
            }
            tag = comment;
        }
    };
    for (tag, text) in [(name, &metadata.name), (author, &metadata.author)] {
        text.iter().try_for_each(|text| write_line(tag, text))?;
    }
    metadata.comments.iter().try_for_each(|text| {
        text.replace("\r\n", "\n")
            .split(is_break)
            .try_for_each(|line| write_line(comment, line))
    })
}
