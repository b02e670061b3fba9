//! Recognising a format by content, and finding where the pattern starts among prose.

use super::builder::Pairs;
use super::columns::Columns;
use super::faults::{excerpt, syntax, unsupported};
use super::lines::{Line, Lines, strip_prefix_in_any_case};
use super::list_start::{self, Found, Scanner};
use super::tokens::Tokens;
use super::{apgcode, fields, marks, matrix, picture_rows, rle, rle_header, tags};
use crate::error::{Error, Result};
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
    evidence.pass_over_size();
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

/// A first pair is a size if the others lie within it and are written another way, as `7,3` after `40 30`.
struct SizeLine {
    line: usize,
    longer_side: i128,
    has_comma: bool,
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
    /// Where the present stretch of pairs of 0 and 1 began: a matrix, if a row follows.
    first_line_of_pairs: Option<usize>,
    has_ones_among_blanks: bool,
    first_row_of_hashes: Option<usize>,
    pairs: Option<Pairs>,
    /// A header that names x and y, and its line.
    columns: Option<(Columns, usize)>,
    /// The first pair, while it may be the size of the board and no cell.
    size: Option<SizeLine>,
    scanner: Scanner,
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
        let first_row = self.first_line_of_pairs.take().unwrap_or(line.number);
        if self.starts_list(line) {
            self.vote(Format::Json, self.scanner.first_line.clamp(1, line.number));
        } else if self.is_table_of_names(line) {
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
            match format {
                Format::Life106 => self.add_pair(line, first_row),
                Format::Csv => self.vote(format, first_row),
                _ => self.vote(format, first_line),
            }
        } else if !line.text.is_empty() {
            refuse_other_kinds(line)?;
            self.is_web_page |= line.text.starts_with('<');
            // A line such as `-----` may be a row of dead cells.
            self.has_words |= marks::marks_in(line.text).is_none();
            self.prose.get_or_insert_with(|| unknown_format(line));
        }
        Ok(())
    }

    /// Votes for a line with two numbers. If they are 0 or 1, it may also be a row of a matrix that
    /// starts at `first_row`.
    fn add_pair(&mut self, line: &Line<'_>, first_row: usize) {
        let pair = tags::split_pair(line.text).filter(|_| self.pairs != Some(Pairs::Coordinates));
        if let Some(["0" | "1", "0" | "1"]) = pair {
            self.first_line_of_pairs = Some(first_row);
        }
        // Where dead cells are left blank, a row with two live ones looks like the cell (1, 1) in a
        // padded list. A list has that cell only once.
        let is_padded = pair == Some(["1"; 2]) && line.text.matches([',', ';']).count() > 1;
        if !(is_padded && self.has_ones_among_blanks) {
            self.weigh_size(line);
            self.vote(Format::Life106, line.number);
        }
        if is_padded {
            self.has_ones_among_blanks = true;
            self.vote(Format::Csv, first_row);
        }
    }

    /// Whether the line has the first entry of a list, or a row in brackets of its own.
    fn starts_list(&mut self, line: &Line<'_>) -> bool {
        if self.is_in_list {
            self.vote(Format::Json, line.number);
            return false;
        } else if line.text.is_empty() && !line.whole.trim().is_empty() {
            // A bracket that prose has left open does not reach into a code block.
            self.scanner = Scanner::default();
        } else if line.text.starts_with(['#', '!']) || !self.scanner.is_due(line.text) {
            return false;
        }
        let mut tokens = Tokens(line.text);
        while let Some(found) = self.scanner.scan(&mut tokens, line) {
            if !matches!(found, Found::Rule(..)) {
                (self.is_in_list, self.scanner.nesting) = (self.scanner.is_sure, 0);
                return true;
            }
        }
        self.is_in_list = self.scanner.has_fault();
        self.is_in_list || list_start::is_empty(line.text)
    }

    /// Whether the line is a header that names x and y, or votes for the table under one. A header
    /// decides nothing alone, since a remark above a matrix may look like one.
    fn is_table_of_names(&mut self, line: &Line<'_>) -> bool {
        if let Some((columns, first_line)) = &mut self.columns {
            let (is_plain, first_line) = (columns.plain_pair(line).is_some(), *first_line);
            let is_underline = |c: char| c.is_whitespace() || "-:|,;".contains(c);
            if line.number == first_line + 1 && line.text.chars().all(is_underline) {
                return true;
            } else if is_plain || columns.fits(line) {
                self.vote(Format::Life106, first_line);
                // The header wins a tie, since it voted first.
                if !is_plain && matrix::looks_like(line.text) {
                    self.vote(Format::Csv, line.number);
                }
                return true;
            }
        }
        let may_be_header = self.votes.is_empty() && self.pairs != Some(Pairs::Matrix);
        if let Some(columns) = may_be_header.then(|| Columns::of(line)).flatten() {
            self.columns = Some((columns, line.number));
            self.prose.get_or_insert_with(|| unknown_format(line));
            return true;
        }
        false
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
            let is_row = self.pairs == Some(Pairs::Matrix) && pair.into_iter().all(is_cell);
            Some(if is_row { Format::Csv } else { Format::Life106 })
        } else if self.is_position(text) {
            Some(Format::Life106)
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

    /// Whether a line is a pair with quotes or as floats. While those are 0 and 1 they are rows of
    /// a matrix, but any other number makes positions of them all.
    fn is_position(&mut self, text: &str) -> bool {
        match (self.pairs, fields::pair_in(text)) {
            (Some(Pairs::Matrix), _) | (_, None) | (None, Some([0 | 1, 0 | 1])) => false,
            _ => {
                self.pairs = Some(Pairs::Coordinates);
                if let Some(at) = self
                    .votes
                    .iter()
                    .position(|votes| votes.format == Format::Csv)
                {
                    let rows = self.votes.remove(at);
                    (0..rows.count).for_each(|_| self.vote(Format::Life106, rows.first_line));
                }
                true
            }
        }
    }

    /// Takes a pair before it has voted.
    fn weigh_size(&mut self, line: &Line<'_>) {
        let is_first = !self
            .votes
            .iter()
            .any(|votes| votes.format == Format::Life106);
        if !is_first && self.size.is_none() {
            return;
        }
        let [a, b] = fields::pair_in(line.text).unwrap_or([i128::MAX, 0]);
        let (longer_side, has_comma) = (a.abs().max(b.abs()), line.text.contains([',', ';']));
        self.size = match self.size.take() {
            None => (a > 0 && b > 0).then_some(SizeLine {
                line: line.number,
                longer_side,
                has_comma,
            }),
            size => {
                size.filter(|size| longer_side <= size.longer_side && has_comma != size.has_comma)
            }
        };
    }

    /// Leaves a size out of the pattern, once two cells have borne it out.
    fn pass_over_size(&mut self) {
        let pairs = self
            .votes
            .iter_mut()
            .find(|votes| votes.format == Format::Life106);
        if let (Some(size), Some(pairs)) = (&self.size, pairs)
            && (pairs.first_line == size.line && pairs.count > 2)
        {
            pairs.first_line += 1;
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
            Format::Life106 => start(Format::Json).or(start(wanted)).or(start(Format::Csv)),
            Format::Life105 => start(Format::Plaintext).map(|(_, line)| (wanted, line)),
            _ => start(wanted),
        }
        .unwrap_or((wanted, 1))
    }

    fn vote(&mut self, format: Format, first_line: usize) {
        match self.votes.iter_mut().find(|votes| votes.format == format) {
            Some(votes) => {
                (votes.count, votes.first_line) =
                    (votes.count + 1, votes.first_line.min(first_line))
            }
            None => self.votes.push(Votes {
                format,
                first_line,
                count: 1,
            }),
        }
    }

    fn verdict(self) -> Result<(Format, usize)> {
        // Prose often has a line of dots, stars or numbers, so one such line is no pattern.
        let header = self.columns.as_ref().map(|(_, line)| *line);
        let has_comments = self.has_bang_comments || self.has_blocks;
        let is_convincing = |votes: &&Votes| match votes.format {
            Format::Rle | Format::Apgcode => true,
            Format::Life106 if header == Some(votes.first_line) => !self.is_web_page,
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
        let no_pattern = |message| Err(syntax(message));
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
    Err(unsupported(message).at(line.place()))
}

fn unknown_format(line: &Line<'_>) -> Error {
    let hint = match line.text.as_bytes() {
        [b'<', ..] => " (it looks like HTML: was a web page saved in place of the pattern?)",
        [b'{' | b'[', ..] => " (a list needs rows, or an object with x and y for each cell)",
        text if text.contains(&0) => " (it looks like binary data)",
        _ => "",
    };
    let message = format!(
        "`{}` matches no known pattern format{hint}",
        excerpt(line.text)
    );
    line.fault(line.text, message)
}
