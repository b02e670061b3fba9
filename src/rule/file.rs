//! Golly's `.rule` files, in which a table or a tree defines the rule.

use super::Rule;
use super::refusal::malformed;
use super::table::Table;
use super::tree::Tree;
use crate::error::{Error, Place, Result};
use crate::limits::{self, MAX_RULE_FILE_BYTES};

/// The part of a rule file that defines the rule.
enum Section {
    Table(Table),
    Tree(Tree),
}

/// Whether the text of a rule is a rule file, and no notation or name.
pub(crate) fn is_rule_file(text: &str) -> bool {
    text.lines()
        .any(|line| line.trim_start_matches(['\u{feff}', ' ']).starts_with('@'))
}

/// Whether a line of a rule file starts a table or a tree.
pub(crate) fn starts_definition(line: &str) -> bool {
    let line = line.to_ascii_uppercase();
    line.starts_with("@TABLE") || line.starts_with("@TREE")
}

pub(crate) fn parse_text(text: &str) -> Result<Rule> {
    parse((1..).zip(text.lines().flat_map(|line| line.split('\r'))))
}

/// Parses the numbered lines of a rule file. As in Golly, its first table or tree counts.
pub(crate) fn parse<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Rule> {
    let (mut section, mut last, mut bytes) = (None, 1, 0);
    let at = |line, error: Error| {
        error
            .after("rule table")
            .at(Place::Text { line, column: 1 })
    };
    for (number, line) in lines {
        bytes += line.len() as u128 + 1;
        limits::check(bytes, MAX_RULE_FILE_BYTES, "bytes in a rule table")?;
        let line = line
            .split('#')
            .next()
            .unwrap_or(line)
            .trim_start_matches('\u{feff}')
            .trim();
        match (&mut section, line) {
            (_, "") => continue,
            (None, _) if line.eq_ignore_ascii_case("@TABLE") => {
                section = Some(Section::Table(Table::default()))
            }
            (None, _) if line.eq_ignore_ascii_case("@TREE") => {
                section = Some(Section::Tree(Tree::default()))
            }
            (None, _) => {}
            (Some(_), _) if line.starts_with('@') => break,
            (Some(Section::Table(table)), _) => {
                table.read(line).map_err(|error| at(number, error))?
            }
            (Some(Section::Tree(tree)), _) => tree.read(line).map_err(|error| at(number, error))?,
        }
        last = number;
    }
    let rule = match section {
        Some(Section::Table(table)) => table.finish(),
        Some(Section::Tree(tree)) => tree.finish(),
        None => Err(malformed("it has neither @TABLE nor @TREE")),
    };
    rule.map_err(|error| at(last, error))
}
