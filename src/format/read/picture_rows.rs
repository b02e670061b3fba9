//! Telling the rows of a picture from other lines.

use super::marks::{self, is_cell};

/// Whether a line looks like a row, allowing for a little damage.
pub(super) fn looks_like(text: &str) -> bool {
    let (mut cells, mut letters, mut others) = (0_usize, 0_usize, 0_usize);
    for character in text.chars().filter(|c| !c.is_whitespace()) {
        match character {
            '…' => cells += 1,
            _ if is_cell(character) => cells += 1,
            _ if character.is_lowercase() => letters += 1,
            _ => others += 1,
        }
    }
    // Words such as `ok...` and `too` are prose.
    cells > 0 && cells >= others + 3 * letters + usize::from(letters > 0) * 2
}

/// Whether a line in a picture is meant as a row, so that skipping it as prose would lose cells.
pub(super) fn is_row(text: &str) -> bool {
    let start = text.split_whitespace().next().unwrap_or_default();
    let is_word = start.starts_with(char::is_alphabetic)
        && start.contains(|c: char| c.is_lowercase() && !is_cell(c));
    let cells = start.chars().filter(|&c| is_cell(c)).count();
    looks_like(text) || (!is_word && start.len() > 2 && 3 * cells >= start.chars().count())
}

/// Whether a line that starts like a comment could be a row drawn with `#`.
pub(super) fn is_row_of_hashes(text: &str) -> bool {
    text.starts_with('#') && marks::marks_in(text).is_some()
}

/// Whether a line is a row of Golly's text pictures, in which `,` is a dead cell and `$` is ten.
pub(super) fn has_shorthand(text: &str) -> bool {
    text.contains('*')
        && text.contains([',', '$'])
        && text.bytes().all(|byte| b".*,$".contains(&byte))
}

/// Whether a line is one of dblife's: a command such as `2k3h@!`, or a row with counts.
pub(super) fn is_dblife(text: &str) -> bool {
    let is_counted = |run: &str| !run.starts_with('0') && run.ends_with(['.', 'O', '*']);
    is_command(text)
        || (text.contains(['O', '*'])
            && text.contains(|c: char| c.is_ascii_digit())
            && text.bytes().all(|byte| b".O*0123456789".contains(&byte))
            && text.split_inclusive(['.', 'O', '*']).all(is_counted))
}

pub(super) fn is_command(text: &str) -> bool {
    text.strip_suffix("@!")
        .is_some_and(|moves| moves.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

pub(super) fn is_spaced_out(text: &str) -> bool {
    text.split_whitespace()
        .all(|word| word.chars().nth(1).is_none())
}
