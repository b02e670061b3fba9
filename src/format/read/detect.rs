//! Recognising a format by content, and finding where the pattern starts among prose.

use super::array::Pairs;
use super::lines::{Line, Lines, excerpt, strip_prefix_in_any_case};
use super::list::{self, Seeker};
use super::{apgcode, marks, matrix, picture_rows, rle, rle_header, tags};
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::limits::{self, MAX_COMMENT_BYTES};

/// After this many lines of cells, no header is to be expected.
const ENOUGH_VOTES: usize = 1000;

/// The format, and the number of the pattern's first line.
///
/// A header decides. Without one, each line votes for the format that it looks like. If the
/// caller has `wanted` a format, the lines only tell where it starts.
pub(super) fn detect(
    lines: &mut Lines<'_, '_>,
    wanted: Option<Format>,
    pairs: Option<Pairs>,
) -> Result<(Format, usize)> {
    let mut evidence = Evidence {
        pairs,
        ..Evidence::default()
    };
    while !evidence.is_enough() {
        if lines.is_far_ahead() {
            if evidence.votes.is_empty() {
                let what = "bytes of comments and prose before a pattern";
                return Err(limits::passed(MAX_COMMENT_BYTES, what));
            }
            break;
        }
        let Some(line) = lines.next()? else { break };
        if let Some(format) = header_of(line.text)
            && wanted.is_none_or(|wanted| wanted == format)
        {
            return Ok((format, line.number));
        }
        evidence.add(&line)?;
    }
    match wanted {
        Some(wanted) => Ok(evidence.start_of(wanted)),
        None => evidence.verdict(),
    }
}

/// The lines that look like one format.
struct Votes {
    format: Format,
    first_line: usize,
    count: usize,
}

/// What has been seen of a text without a header.
#[derive(Default)]
struct Evidence {
    /// In the order of their first lines.
    votes: Vec<Votes>,
    /// Whether some RLE has come to its `!`.
    has_whole_rle: bool,
    /// Where the present stretch of long lines of `b` and `o` began: RLE without counts, if
    /// some RLE follows.
    first_line_of_letters: Option<usize>,
    first_row_of_hashes: Option<usize>,
    pairs: Option<Pairs>,
    seeker: Seeker,
    /// Whether a list in brackets has surely begun, so that all the lines since may be part of it.
    is_in_list: bool,
    has_leaves: bool,
    has_blocks: bool,
    has_hash_comments: bool,
    has_bang_comments: bool,
    /// The error to give for the first line of prose, if no pattern comes.
    prose: Option<Error>,
    has_words: bool,
    is_web_page: bool,
}

impl Evidence {
    fn is_enough(&self) -> bool {
        // After prose or a comment, RLE may be a mere quotation before the real header.
        let is_bare = self.prose.is_none() && !self.has_hash_comments;
        (self.has_whole_rle && is_bare)
            || self.votes.iter().any(|votes| votes.count >= ENOUGH_VOTES)
    }

    fn add(&mut self, line: &Line<'_>) -> Result<()> {
        let first_line = self.first_line_of_letters.take().unwrap_or(line.number);
        let is_letters =
            line.text.len() >= 10 && line.text.bytes().all(|byte| b"bo".contains(&byte));
        self.first_line_of_letters = is_letters.then_some(first_line);
        if self.starts_list(line) {
            self.vote(Format::Json, self.seeker.first_line.clamp(1, line.number));
        } else if picture_rows::is_row_of_hashes(line.text) {
            self.first_row_of_hashes.get_or_insert(line.number);
        } else if let Some(tagged) = tags::tagged(line.text) {
            self.has_hash_comments = true;
            self.has_blocks |= tagged.tag == "P";
        } else if line.text.starts_with('!') {
            self.has_bang_comments = true;
        } else if self.has_bang_comments && picture_rows::is_dblife(line.text) {
            self.vote(Format::Plaintext, first_line);
        } else if is_letters && line.text.contains('b') {
            self.vote(Format::Rle, first_line);
        } else if let Some(format) = self.likeness(line.text) {
            self.has_whole_rle |= format == Format::Rle && line.text.contains('!');
            self.vote(format, first_line);
        } else if !line.text.is_empty() {
            refuse_other_kinds(line)?;
            self.is_web_page |= line.text.starts_with('<');
            // A line such as `-----` may be a row of dead cells.
            self.has_words |= marks::marks_in(line.text).is_none();
            self.prose.get_or_insert_with(|| unknown_format(line));
        }
        Ok(())
    }

    /// Whether the line has the first entry of a list, or a row in brackets of its own.
    fn starts_list(&mut self, line: &Line<'_>) -> bool {
        if self.is_in_list {
            self.vote(Format::Json, line.number);
            return false;
        } else if line.text.starts_with(['#', '!']) || !self.seeker.is_due(line.text) {
            return false;
        } else if self.seeker.seek(line).is_none() {
            return list::is_empty(line.text);
        }
        self.is_in_list = self.seeker.is_sure;
        self.seeker.look_again();
        true
    }

    /// The format whose cells this line looks like, allowing for a little damage.
    fn likeness(&mut self, text: &str) -> Option<Format> {
        // In a picture, `$` is ten dead cells.
        let is_leaf = text.contains('$')
            && text.contains('*')
            && text.bytes().all(|b| b".*$".contains(&b))
            && (text.ends_with('$')
                || (!text.starts_with('$') && text.split('$').all(|row| row.len() <= 8)));
        let is_cell = |field| matches!(field, "0" | "1");
        let fields = || text.split_whitespace();
        let is_node = fields().take(6).count() == 5
            && fields().all(tags::is_number)
            && !text.starts_with(['0', '1'])
            && (self.has_leaves || !fields().skip(1).all(is_cell));
        self.has_leaves |= is_leaf;
        if text.is_empty() {
            None
        } else if apgcode::looks_like(text) {
            Some(Format::Apgcode)
        } else if is_leaf || is_node {
            Some(Format::Macrocell)
        } else if let Some(pair) = tags::split_pair(text) {
            let is_row = self.pairs == Some(Pairs::Cells) && pair.into_iter().all(is_cell);
            Some(if is_row { Format::Csv } else { Format::Life106 })
        } else if rle::looks_like(text) {
            Some(Format::Rle)
        } else if matrix::looks_like(text) {
            Some(Format::Csv)
        } else {
            let is_row = picture_rows::is_row(text)
                || picture_rows::has_shorthand(text)
                || marks::is_row_of_two(text);
            is_row.then_some(Format::Plaintext)
        }
    }

    /// The reader for a format that the caller has named, and its first line.
    fn start_of(&self, wanted: Format) -> (Format, usize) {
        let start = |format| {
            self.votes
                .iter()
                .find(|votes| votes.format == format)
                .map(|votes| (format, votes.first_line))
        };
        match wanted {
            Format::Csv | Format::Json => start(Format::Json).or(start(Format::Csv)),
            Format::Life106 => start(Format::Json).or(start(wanted)),
            Format::Life105 => start(Format::Plaintext).map(|(_, line)| (wanted, line)),
            _ => start(wanted),
        }
        .unwrap_or((wanted, 1))
    }

    fn vote(&mut self, format: Format, first_line: usize) {
        match self.votes.iter_mut().find(|votes| votes.format == format) {
            Some(votes) => votes.count += 1,
            None => self.votes.push(Votes {
                format,
                first_line,
                count: 1,
            }),
        }
    }

    fn verdict(self) -> Result<(Format, usize)> {
        // Prose often has a line of dots, stars or numbers, so one such line is no pattern.
        let has_comments = self.has_bang_comments || self.has_blocks;
        let is_convincing = |votes: &&Votes| match votes.format {
            Format::Rle | Format::Apgcode => true,
            Format::Json if self.is_in_list => !self.is_web_page,
            _ => !self.has_words || has_comments || (votes.count > 1 && !self.is_web_page),
        };
        let strength = |votes: &&Votes| {
            (
                self.has_whole_rle && votes.format == Format::Rle,
                votes.count,
            )
        };
        let winner = self
            .votes
            .iter()
            .rev()
            .filter(is_convincing)
            .max_by_key(strength);
        let no_pattern = |message| Err(Error::new(ErrorKind::Syntax, message));
        match (
            winner.map(|votes| (votes.format, votes.first_line)),
            self.prose,
        ) {
            (Some((Format::Plaintext, first)), _) if self.has_blocks => {
                Ok((Format::Life105, first))
            }
            (Some(found), _) => Ok(found),
            (None, Some(error)) => Err(error),
            (None, None) => match self.first_row_of_hashes {
                Some(first) if !self.has_hash_comments => Ok((Format::Plaintext, first)),
                _ if self.has_bang_comments => Ok((Format::Plaintext, 1)),
                _ if self.has_hash_comments => {
                    no_pattern("there are comments, but no pattern after them")
                }
                _ => no_pattern("there is no pattern: the input is empty"),
            },
        }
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

#[derive(PartialEq)]
pub(super) enum Netpbm {
    Plain,
    Binary,
}

/// Whether the text starts as a PBM, PGM or PPM image does: with `P1` to `P6`, and then a size.
pub(super) fn netpbm(lines: &mut Lines<'_, '_>) -> Result<Option<Netpbm>> {
    let (mut words, mut is_binary) = (Vec::new(), false);
    while words.len() < 64
        && !lines.is_far_ahead()
        && let Some(line) = lines.next()?
    {
        if words.is_empty() && !line.text.starts_with('P') {
            break;
        } else if !line.text.starts_with('#') || words.len() > 2 {
            is_binary |= line
                .whole
                .contains(|c: char| !matches!(c, ' '..='~' | '\t'));
            words.extend(line.text.split_whitespace().take(64).map(excerpt));
        }
    }
    lines.rewind();
    Ok(match &words[..] {
        [magic, width, height, ..] if tags::is_number(width) && tags::is_number(height) => {
            match &**magic {
                "P4" | "P5" | "P6" if is_binary => Some(Netpbm::Binary),
                "P1" | "P2" | "P3" | "P4" | "P5" | "P6" => Some(Netpbm::Plain),
                _ => None,
            }
        }
        _ => None,
    })
}
