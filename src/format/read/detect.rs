//! Recognising a format by content, and finding where the pattern starts among prose.

use super::lines::{Line, Lines, excerpt, strip_prefix_in_any_case};
use super::{apgcode, picture, rle, rle_header, tags};
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::limits::{self, MAX_COMMENT_BYTES};

/// After this many lines of cells, no header is to be expected.
const ENOUGH_VOTES: usize = 1000;

/// The format, and the number of the pattern's first line.
///
/// A header decides. Without one, each line votes for the format that it looks like.
pub(super) fn detect(lines: &mut Lines<'_>) -> Result<(Format, usize)> {
    // In the order of their first votes.
    let mut votes: Vec<(Format, usize)> = Vec::new();
    let mut first_vote = None;
    let mut first_prose = None;
    let (mut has_blocks, mut has_hash_comments, mut has_bang_comments) = (false, false, false);
    let mut first_row_of_hashes = None;
    while votes.iter().all(|(_, count)| *count < ENOUGH_VOTES) {
        if lines.is_far_ahead() {
            if votes.is_empty() {
                let what = "bytes of comments and prose before a pattern";
                return Err(limits::passed(MAX_COMMENT_BYTES, what));
            }
            break;
        }
        let Some(line) = lines.next()? else { break };
        if let Some(format) = header_of(line.text) {
            return Ok((format, line.number));
        }
        if picture::is_row_of_hashes(line.text) {
            first_row_of_hashes.get_or_insert(line.number);
        } else if let Some(tagged) = tags::tagged(line.text) {
            has_hash_comments = true;
            has_blocks |= tagged.tag == "P";
        } else if line.text.starts_with('!') {
            has_bang_comments = true;
        } else if let Some(format) = likeness(line.text) {
            first_vote.get_or_insert(line.number);
            match votes.iter_mut().find(|(known, _)| *known == format) {
                Some((_, count)) => *count += 1,
                None => votes.push((format, 1)),
            }
        } else if !line.text.is_empty() {
            refuse_other_kinds(&line)?;
            first_prose.get_or_insert_with(|| unknown_format(&line));
        }
    }
    let winner = votes.iter().rev().max_by_key(|(_, count)| *count);
    match (
        winner.map(|(format, _)| *format).zip(first_vote),
        first_prose,
    ) {
        (Some((Format::Plaintext, first)), _) if has_blocks => Ok((Format::Life105, first)),
        (Some(found), _) => Ok(found),
        (None, Some(error)) => Err(error),
        (None, None) => match first_row_of_hashes {
            Some(first) if !has_hash_comments => Ok((Format::Plaintext, first)),
            _ if has_bang_comments => Ok((Format::Plaintext, 1)),
            _ if has_hash_comments => Err(Error::new(
                ErrorKind::Syntax,
                "there are comments, but no pattern after them",
            )),
            _ => Err(Error::new(
                ErrorKind::Syntax,
                "there is no pattern: the input is empty",
            )),
        },
    }
}

/// The format that this line announces beyond doubt.
pub(super) fn header_of(text: &str) -> Option<Format> {
    if strip_prefix_in_any_case(text, "[M2]").is_some() {
        return Some(Format::Macrocell);
    }
    let Some(comment) = text.strip_prefix('#') else {
        return rle_header::find(text).map(|_| Format::Rle);
    };
    let version = strip_prefix_in_any_case(comment.trim_start(), "Life").map(str::trim_start);
    match version.and_then(|version| version.get(..4)) {
        Some("1.05") => Some(Format::Life105),
        Some("1.06") => Some(Format::Life106),
        _ => (tags::tagged(text)?.tag == "MCELL" || comment.starts_with("GAME "))
            .then_some(Format::MCell),
    }
}

/// The format whose cells this line looks like, allowing for a little damage.
fn likeness(text: &str) -> Option<Format> {
    let is_leaf =
        text.contains('$') && text.contains('*') && text.bytes().all(|b| b".*$".contains(&b));
    let is_node =
        text.split_whitespace().count() == 5 && text.split_whitespace().all(tags::is_number);
    if text.is_empty() {
        None
    } else if apgcode::looks_like(text) {
        Some(Format::Apgcode)
    } else if is_leaf || (is_node && !text.starts_with(['0', '1'])) {
        Some(Format::Macrocell)
    } else if tags::split_pair(text).is_some() {
        Some(Format::Life106)
    } else if rle::looks_like(text) {
        Some(Format::Rle)
    } else {
        picture::looks_like(text).then_some(Format::Plaintext)
    }
}

/// Scripts and rule tables often quote patterns, which must not pass for their content.
fn refuse_other_kinds(line: &Line<'_>) -> Result<()> {
    let starts = |starts: &[&str]| starts.iter().any(|start| line.text.starts_with(start));
    let kind = if line.text.ends_with("golly()")
        || starts(&["import golly", "from glife", "from golly"])
    {
        "a Golly script"
    } else if starts(&["@RULE"]) {
        "a Golly rule table"
    } else if starts(&["3D version="]) {
        "a three-dimensional pattern"
    } else {
        return Ok(());
    };
    let message = format!("this is {kind}, which is not supported");
    Err(Error::new(ErrorKind::Unsupported, message).at(line.place()))
}

fn unknown_format(line: &Line<'_>) -> Error {
    let hint = match line.text.as_bytes() {
        [b'<', ..] => " (it looks like HTML: was a web page saved in place of the pattern?)",
        text if text.contains(&0) => " (it looks like binary data)",
        _ => "",
    };
    let message = format!(
        "`{}` matches no known pattern format{hint}",
        excerpt(line.text)
    );
    line.fault(line.text, message)
}
