//! Run-length encoded patterns.

use super::builder::Builder;
use super::far;
use super::faults::{excerpt, placed, syntax};
use super::lines::{Line, Lines, strip_prefix_in_any_case};
use super::rle_header::{self, Header, Unparsed};
use super::rle_runs::{Runs, before_bang, is_symbol};
use super::tags::{self, Tagged};
use crate::error::{ErrorKind, Result};
use crate::format::WarningKind;
use crate::limits::MAX_RULE_FILE_BYTES;
use crate::rule::{Grid, Rule, States, file};

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let mut reader = Reader::default();
    while !reader.runs.as_ref().is_some_and(|runs| runs.has_ended)
        && let Some(line) = lines.next()?
    {
        let wrapped = reader
            .read_line(&line, builder)
            .map_err(|error| placed(error, line.place()))?;
        if let Some(header) = wrapped
            && let Some(header) = header.parse_wrapped(lines, builder)?
        {
            reader.set_header(header, builder)?;
        }
    }
    match (reader.runs, reader.header) {
        (Some(mut runs), header) => {
            runs.finish(builder)?;
            // A width of 0 is how people say that they have not counted.
            if let Some(Header {
                width: width @ 1.., ..
            }) = header
                && runs.width > width.into()
            {
                builder.warn(WarningKind::Ambiguous, None, || {
                    format!(
                        "a row has {} cells, but the header says x = {width}: the file may be damaged",
                        runs.width
                    )
                });
            }
            read_own_table(lines, builder)
        }
        (
            None,
            Some(Header {
                width: 1..,
                height: 1..,
                ..
            })
            | None,
        ) => Err(syntax("the RLE ends before its cells: was it cut short?")),
        (None, Some(_)) => Ok(()),
    }
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
    position: Option<(i128, i128)>,
    runs: Option<Runs>,
}

impl Reader {
    /// Returns a header that may go on in the next line.
    fn read_line(&mut self, line: &Line<'_>, builder: &mut Builder) -> Result<Option<Unparsed>> {
        let mut cells = line.text;
        if self.runs.is_none() {
            if ["Pos=", "Gen="]
                .iter()
                .any(|key| line.text.starts_with(key))
            {
                return self.read_extension(line, line.text, builder).map(|()| None);
            }
            if builder.skips(line)
                || (line.text.starts_with('!') && builder.is_before_pattern(line))
            {
                return builder.take_comment(line).map(|_| None);
            }
        }
        if let Some(tagged) = tags::tagged(line.text) {
            return self.read_hash_line(line, &tagged, builder).map(|()| None);
        }
        if self.runs.is_none()
            && let Some(text) = rle_header::find(line.text)
        {
            let header;
            (header, cells) = Unparsed::split(line, text);
            if cells.is_empty() {
                return Ok(Some(header));
            }
            self.set_header(header.parse()?, builder)?;
        }
        if cells.is_empty() {
            return Ok(None);
        }
        if is_prose(cells, builder.rule.states) {
            builder.prose(line);
            return Ok(None);
        }
        if self.runs.is_none() {
            builder.forgive_prose();
            self.check_lost_header(builder)?;
        }
        builder.data()?;
        let corner = || {
            self.position
                .unwrap_or_else(|| default_corner(self.header.as_ref(), builder))
        };
        let runs = self
            .runs
            .get_or_insert_with(|| Runs::new(corner(), cells, builder.rule.states));
        runs.read(line, cells, builder).map(|()| None)
    }

    /// When line breaks are lost, the header and the first cells end up in a comment.
    fn check_lost_header(&self, builder: &Builder) -> Result<()> {
        let metadata = builder.canvas.universe.metadata();
        let mut texts = metadata
            .comments
            .iter()
            .chain(&metadata.name)
            .chain(&metadata.author);
        let is_header = |text: &String| {
            rle_header::find(text)
                .is_some_and(|rest| rest.starts_with('x') && rest.contains("rule"))
        };
        if self.header.is_none() && texts.any(is_header) {
            let message = "the header of these cells is inside a comment: was a line break lost?";
            return Err(syntax(message));
        }
        Ok(())
    }

    fn set_header(&mut self, header: Header, builder: &mut Builder) -> Result<()> {
        if let Some((text, place)) = &header.rule {
            builder.rule.parse(text, *place, &mut builder.canvas)?;
        }
        self.header = Some(header);
        Ok(())
    }

    fn read_hash_line(
        &mut self,
        line: &Line<'_>,
        tagged: &Tagged<'_>,
        builder: &mut Builder,
    ) -> Result<()> {
        let value = tagged.value.trim();
        let is_rule = || {
            Rule::parse_with_states(value).is_ok()
                || (!value.is_empty() && !value.contains(char::is_whitespace))
        };
        match tagged.tag.as_str() {
            "CXRLE" => self.read_extension(line, value, builder),
            "P" | "R" if tags::split_pair(value).is_some() => match self.position {
                None => self.read_position(line, value, builder),
                Some(_) => tags::position(line, value).map(drop),
            },
            "R" | "RULE" if !is_rule() => builder.comment(line, tagged.text),
            "R" | "RULE"
                if self
                    .header
                    .as_ref()
                    .is_some_and(|header| header.rule.is_some()) =>
            {
                if value.parse().ok() != Some(*builder.canvas.universe.rule()) {
                    builder.warn(WarningKind::Ambiguous, Some(line.place()), || {
                        format!(
                            "ignored the rule `{}`, since the header names another",
                            excerpt(value)
                        )
                    });
                }
                Ok(())
            }
            "D" => builder.comment(line, tagged.value),
            _ => builder.hash_line(line, tagged),
        }
    }

    /// One that comes after the first cells is ignored.
    fn read_position(&mut self, line: &Line<'_>, text: &str, builder: &mut Builder) -> Result<()> {
        let far = builder.canvas.far.as_mut().filter(|_| self.runs.is_none());
        self.position = Some(match far.zip(tags::split_pair(text)) {
            Some((far, pair)) => far.set_corner(far::numbers(pair))?,
            None => tags::position(line, text)?,
        });
        Ok(())
    }

    /// Reads the `Pos=x,y Gen=n` of Golly's extended RLE.
    fn read_extension(
        &mut self,
        line: &Line<'_>,
        mut text: &str,
        builder: &mut Builder,
    ) -> Result<()> {
        while let Some((key, rest)) = text.split_once('=') {
            let next_key = rest
                .find('=')
                .map(|at| rest[..at].trim_end().trim_end_matches(char::is_alphabetic));
            let value;
            (value, text) = rest.split_at(next_key.map_or(rest.len(), str::len));
            let is = |name| strip_prefix_in_any_case(key.trim(), name) == Some("");
            if is("Pos") {
                self.read_position(line, value, builder)?;
            } else if is("Gen") {
                far::read_generation(line, value, &mut builder.canvas)?;
            }
        }
        Ok(())
    }
}

/// Looks among the lines after the `!` for the table of the rule that was named.
fn read_own_table(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let (mut table, mut bytes) = (Vec::new(), 0);
    while bytes <= 2 * MAX_RULE_FILE_BYTES {
        let line = match lines.next() {
            Ok(Some(line)) => line,
            // Whatever follows a pattern may be as long as it likes.
            Err(error) if error.kind() != ErrorKind::LimitExceeded => return Err(error),
            _ => break,
        };
        bytes += line.whole.len() as u64 + 1;
        let name = line.text.strip_prefix("@RULE").map(str::trim);
        if name.is_some() && !table.is_empty() {
            break;
        } else if !table.is_empty() || (name.is_some() && name == builder.rule.name.as_deref()) {
            table.push((line.number, line.text.to_owned()));
        } else if let Some(name) = name.map(excerpt) {
            builder.warn(WarningKind::TextIgnored, Some(line.place()), || {
                format!("ignored the table `{name}`, since the header does not name that rule")
            });
        }
    }
    // Without a table or a tree, it only gives colours or icons to a rule that is known.
    if !table.iter().any(|(_, text)| file::starts_definition(text)) {
        return Ok(());
    }
    let name = excerpt(builder.rule.name.as_deref().unwrap_or_default());
    match file::parse(table.iter().map(|(number, text)| (*number, &**text))) {
        // Its cells have been read already, as those of the two-state rule that it marks up.
        Err(_) if builder.rule.states != States::Two => Ok(()),
        rule => {
            builder.rule.is_from_file = rule.is_ok();
            let rule = rule.map_err(|error| error.after(format_args!("rule `{name}`")));
            builder.rule.set_or_refuse(rule, &mut builder.canvas)
        }
    }
}

/// Where Golly puts a pattern that names no position.
fn default_corner(header: Option<&Header>, builder: &Builder) -> (i128, i128) {
    let Some(grid) = builder.canvas.universe.rule().grid().map(Grid::surface) else {
        return (0, 0);
    };
    let sizes = header.map(|header| (header.width, header.height));
    let fits = |&(width, height): &(u64, u64)| {
        let fits = |length: u64, side: u64| {
            length > 0 && (length <= side || (side == 0 && length < 1 << 62))
        };
        fits(width, grid.width) && fits(height, grid.height)
    };
    let (width, height) = sizes.filter(fits).unwrap_or((grid.width, grid.height));
    (-i128::from(width / 2), -i128::from(height / 2))
}

/// Whether a line in a file without a header looks like runs, allowing for a little damage.
pub(super) fn looks_like(text: &str) -> bool {
    let cells = before_bang(text);
    let is_usual =
        |c: &char| matches!(c, '0'..='9' | 'b' | 'o' | '$' | '.' | 'A'..='F' | 'O' | 'x'..='z');
    let visible = cells.chars().filter(|c| !c.is_whitespace());
    let (usual, all) = (visible.clone().filter(is_usual).count(), visible.count());
    let has_count = cells
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_digit() && b"boAO".contains(&pair[1]));
    let has_cells = cells.contains(['b', 'o', 'A', 'O']);
    let is_row = cells.len() < text.len() && cells.bytes().all(|byte| b"bo".contains(&byte));
    has_cells && 4 * usual >= 3 * all && (has_count || is_row || cells.contains('$'))
}

/// Whether a line where runs may stand is words instead. Damaged runs are not.
fn is_prose(text: &str, states: States) -> bool {
    let is_plain =
        |byte: u8| byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return false;
    }
    let cells = before_bang(text);
    let foreign_letters = cells
        .chars()
        .filter(|&c| c.is_alphabetic() && !is_symbol(c, states))
        .count();
    let has_counts = cells.contains(|c: char| c == '$' || c.is_ascii_digit());
    if cells.split_whitespace().nth(2).is_some() {
        foreign_letters >= 1 && !looks_like(text)
    } else if cells.len() < text.len() {
        foreign_letters >= 2 && !has_counts
    } else {
        let is_divider = cells.chars().all(|c| matches!(c, '-' | '_' | '=' | '*'));
        is_divider
            || (foreign_letters >= 1 && !has_counts && !cells.chars().all(|c| c == 'B' || c == 'O'))
    }
}
