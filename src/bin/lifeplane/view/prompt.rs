//! A line of text that the user is typing.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Applies a key to the line, which is `None` once cancelled. Tells whether the key enters it.
pub fn edit(line: &mut Option<String>, key: KeyEvent) -> bool {
    let Some(text) = line else {
        return false;
    };
    let is_control = key.modifiers == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Esc => *line = None,
        KeyCode::Backspace => drop(text.pop()),
        KeyCode::Char('u') if is_control => text.clear(),
        KeyCode::Char(character) if !is_control => text.push(character),
        KeyCode::Enter => return !text.is_empty(),
        _ => {}
    }
    false
}
