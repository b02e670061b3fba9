//! A list in brackets, as JSON, Python, JavaScript, NumPy, C or MATLAB write it.
//!
//! The first list of rows or of objects in the text is the pattern. A *row* is a pair of brackets
//! with numbers in it, or a string of cells, and an *object* names the x and y of one cell.
//!
//! All those languages share one tokenizer. A parser of strict JSON could not replace it, since a
//! file may turn out to be no JSON at its last comma, when its text is long gone.

use super::array::{self, Array};
use super::builder::{Builder, Pairs};
use super::columns::Columns;
use super::faults::{excerpt, placed, start_of_line, syntax};
use super::lines::{Line, Lines};
use super::list_start::{self, Found, Object, Scanner, is_row_of_cells, mark_of};
use super::tokens::{Token, Tokens, unescaped};
use super::{fields, marks};
use crate::error::{Error, Place, Result};
use crate::format::WarningKind;

#[derive(Default)]
struct Reader {
    scanner: Scanner,
    list: Option<List>,
    /// The brackets of the list that are open, and whether it has come to its end.
    depth: usize,
    has_ended: bool,
    rule: Option<(String, Place)>,
}

enum List {
    Rows(Rows),
    /// The object in hand, and the depth within it.
    Objects(Object, usize),
}

pub(super) fn read(lines: &mut Lines<'_, '_>, builder: &mut Builder) -> Result<()> {
    let (mut reader, mut last) = (Reader::default(), 1);
    while let Some(line) = lines.next()? {
        last = line.number;
        if reader.list.is_none() {
            // A remark such as `# row, col` tells the order of pairs.
            if reader.scanner.nesting == 0 && !line.text.contains(['[', '{']) {
                reader.scanner.is_y_first |=
                    Columns::of(&line).is_some_and(|names| names.y < names.x);
            }
            if line.text.starts_with("//") || builder.skips(&line) || builder.take_comment(&line)? {
                continue;
            } else if list_start::is_empty(line.text) {
                return Array::new(None).finish(Pairs::Matrix, builder);
            }
        }
        (reader.read_line(&line, builder)).map_err(|error| placed(error, line.place()))?;
    }
    let fault = |message| Err(syntax(message).at(start_of_line(last)));
    match reader.list {
        None => {
            return fault(
                r#"there is no list of cells, such as [[0, 1, 0]] or [{"x": 1, "y": 2}]"#,
            );
        }
        Some(_) if !reader.has_ended && reader.depth > 0 => {
            return fault("the list ends before its closing bracket: was it cut short?");
        }
        Some(List::Rows(rows)) => rows.array.finish(rows.likelier, builder)?,
        Some(List::Objects(..)) => builder.has_data = true,
    }
    (reader.rule).map_or(Ok(()), |(text, place)| set_rule(&text, place, builder))
}

/// Keys have no order, so the rule waits until the cells are in, wherever it stood.
fn set_rule(text: &str, place: Place, builder: &mut Builder) -> Result<()> {
    // A finite grid is centred on the origin, so a matrix on one is too.
    if let Some((width, height)) = builder.size
        && text.contains(':')
    {
        builder.canvas.flush()?;
        let life = &mut builder.canvas.universe;
        *life = life.translated(-((width / 2) as i64), -((height / 2) as i64))?;
    }
    (builder.rule.parse(text, place, &mut builder.canvas)).map_err(|error| placed(error, place))
}

impl Reader {
    fn read_line(&mut self, line: &Line<'_>, builder: &mut Builder) -> Result<()> {
        let mut tokens = Tokens(line.text);
        loop {
            match &mut self.list {
                Some(List::Rows(rows)) if !self.has_ended => {
                    self.has_ended = rows.read(&mut tokens, &mut self.depth, line, builder)?;
                }
                Some(List::Objects(object, within)) if !self.has_ended => {
                    let depths = (&mut self.depth, *within);
                    self.has_ended = read_objects(object, &mut tokens, depths, line, builder)?;
                }
                _ => {}
            }
            match self.scanner.scan(&mut tokens, line) {
                None => return Ok(()),
                Some(Found::Rule(token, text)) => self.note_rule(token, text, line, builder),
                Some(found) if self.list.is_none() => self.begin(found, &tokens, line, builder)?,
                Some(_) => warn_of_text(line, builder),
            }
        }
    }

    fn begin(
        &mut self,
        found: Found<'_>,
        tokens: &Tokens<'_>,
        line: &Line<'_>,
        builder: &mut Builder,
    ) -> Result<()> {
        let scanner = &mut self.scanner;
        if let Found::Row { depth } = found {
            // Unless they belong to other keys or to a declaration, those may have been cells.
            let before = &line.text[..line.text.len() - tokens.0.len()];
            if scanner.has_passed_numbers && scanner.nesting == depth && !before.contains('=') {
                warn_of_text(line, builder);
            }
            self.list = Some(List::Rows(Rows::new(scanner, depth, line, builder)));
            self.depth = depth;
        } else if let Found::Object(mut object, outcome) = found {
            outcome?;
            object.record.finish(|| line.place(), builder)?;
            // Objects on lines of their own have no list around them.
            self.depth = scanner.nesting.min(1);
            self.list = Some(List::Objects(object, self.depth + 1));
        }
        scanner.nesting -= self.depth;
        Ok(())
    }

    fn note_rule(&mut self, token: Token, text: &str, line: &Line<'_>, builder: &mut Builder) {
        match (token, text) {
            _ if self.rule.is_some() => {}
            (_, "" | "null" | "None") => {}
            (Token::Quoted, _) => self.rule = Some((unescaped(text).into(), line.place_of(text))),
            _ if builder.has_warned(WarningKind::RuleLost) => {}
            _ => builder.warn(WarningKind::RuleLost, Some(line.place_of(text)), || {
                "ignored this rule, and loaded Life: write it as a string, such as \"B36/S23\""
                    .to_owned()
            }),
        }
    }
}

fn warn_of_text(line: &Line<'_>, builder: &mut Builder) {
    builder.warn(WarningKind::TextIgnored, Some(line.place()), || {
        format!(
            "read only the first list of rows, and not all of `{}`",
            excerpt(line.text)
        )
    });
}

fn out_of_place(text: &str, line: &Line<'_>) -> Error {
    match text.starts_with("...") || text.starts_with('…') {
        true => array::no_cell(text, line.place_of(text)),
        false => line.fault(
            text,
            format!("`{}` has no place in a list of rows", excerpt(text)),
        ),
    }
}

/// Takes the tokens of a line, up to the end of the list. Tells whether that has come.
fn read_objects(
    object: &mut Object,
    tokens: &mut Tokens<'_>,
    (depth, within): (&mut usize, usize),
    line: &Line<'_>,
    builder: &mut Builder,
) -> Result<bool> {
    while let Some((token, text)) = tokens.next() {
        let at_token = |error| placed(error, line.place_of(text));
        if *depth == within {
            object.take(token, text).map_err(at_token)?;
        }
        match token {
            Token::Open => *depth += 1,
            Token::Close if *depth < within => return Ok(true),
            Token::Close => {
                *depth -= 1;
                if *depth < within {
                    (object.record.finish(|| line.place_of(text), builder)).map_err(at_token)?;
                }
            }
            // The name of a type, as in `Cell(x=1, y=2)`, may stand between objects.
            Token::Word | Token::Quoted if *depth < within && !tokens.0.starts_with('(') => {
                if *depth > 0 {
                    return Err(out_of_place(text, line));
                }
                builder.prose(line);
                tokens.0 = "";
            }
            _ => {}
        }
    }
    Ok(false)
}

struct Rows {
    array: Array,
    /// What pairs of 0 and 1 are taken for.
    likelier: Pairs,
    /// The brackets that are open within a row, and the line where the row in hand began.
    row_depth: usize,
    row_line: usize,
    /// Whether the brackets in hand have held a whole row already.
    has_parts: bool,
}

impl Rows {
    fn new(scanner: &Scanner, row_depth: usize, line: &Line<'_>, builder: &Builder) -> Self {
        let is_positions = scanner.is_y_first || scanner.bracket == b'(';
        let mut array = Array::new(builder.pairs);
        array.is_y_first = scanner.is_y_first;
        Self {
            array,
            likelier: if is_positions {
                Pairs::Coordinates
            } else {
                Pairs::Matrix
            },
            row_depth,
            row_line: line.number,
            has_parts: false,
        }
    }

    /// Takes the tokens of a line, up to the end of the list. Tells whether that has come.
    fn read(
        &mut self,
        tokens: &mut Tokens<'_>,
        depth: &mut usize,
        line: &Line<'_>,
        builder: &mut Builder,
    ) -> Result<bool> {
        let earlier = self.array.column;
        while let Some((token, text)) = tokens.next() {
            let is_in_row = *depth == self.row_depth;
            match token {
                Token::Semicolon if is_in_row => self.end_part(line, builder)?,
                Token::Semicolon => {}
                Token::Open if !is_in_row => {
                    builder.data()?;
                    (*depth, self.row_line, self.has_parts) = (*depth + 1, line.number, false);
                }
                // Rows need no list around them, and then anything may follow.
                _ if *depth == 0 => {
                    builder.prose(line);
                    tokens.0 = "";
                    return Ok(false);
                }
                Token::Word | Token::Quoted if is_in_row => {
                    self.read_entry(token, text, line, builder)?
                }
                Token::Close => {
                    if is_in_row && (self.array.column > 0 || !self.has_parts) {
                        self.end_row(builder)?;
                    }
                    *depth -= 1;
                    if !is_in_row || self.has_parts {
                        return Ok(true);
                    }
                }
                _ => return Err(out_of_place(text, line)),
            }
        }
        // In a lone pair of brackets, the lines are the rows.
        if self.row_depth == 1 && self.array.column > earlier + 1 {
            self.end_part(line, builder)?;
        }
        Ok(false)
    }

    #[inline]
    fn read_entry(
        &mut self,
        token: Token,
        text: &str,
        line: &Line<'_>,
        builder: &mut Builder,
    ) -> Result<()> {
        let place = || line.place_of(text);
        if token == Token::Quoted && is_row_of_cells(text) {
            self.array.meaning.get_or_insert(Pairs::Matrix);
            for mark in unescaped(text).chars() {
                let is_alive = mark == '1' || marks::is_alive(mark);
                self.array.push(is_alive.into(), place, builder)?;
            }
            self.end_part(line, builder)
        } else if let Some(value) = fields::number(text) {
            self.array.push(value, place, builder)
        } else if let Some(is_alive) = mark_of(token, text)
            && *self.array.meaning.get_or_insert(Pairs::Matrix) == Pairs::Matrix
        {
            self.array.push(is_alive.into(), place, builder)
        } else {
            Err(array::no_cell(text, place()))
        }
    }

    /// Ends one of several rows that share a pair of brackets.
    fn end_part(&mut self, line: &Line<'_>, builder: &mut Builder) -> Result<()> {
        (self.row_line, self.has_parts) = (line.number, true);
        self.end_row(builder)
    }

    fn end_row(&mut self, builder: &mut Builder) -> Result<()> {
        builder.has_data = true;
        (self.array.end_row(builder)).map_err(|error| placed(error, start_of_line(self.row_line)))
    }
}
