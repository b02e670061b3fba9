//! The characters that pictures are drawn with.

/// Marks that are dead in a picture without dots. The first that is used is taken.
const DEAD_AT_TIMES: &str = "-_~0";

/// Marks that are alive in a picture without any that always is.
const ALIVE_AT_TIMES: &str = "01+";

pub(super) fn is_dead(character: char) -> bool {
    matches!(character, '.' | '·' | '□' | '░' | '○' | '◻' | '▫' | '⬜')
}

pub(super) fn is_alive(character: char) -> bool {
    matches!(
        character,
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●' | '•' | '▓' | '◼' | '▪' | '⬛'
    )
}

pub(super) fn is_cell(character: char) -> bool {
    is_dead(character) || is_alive(character)
}

/// Whether one entry of a table or a list, if it is a mark or is blank, is a live cell.
pub(super) fn state_of(entry: &str) -> Option<bool> {
    match entry {
        "" | " " | "-" => Some(false),
        _ => entry
            .parse()
            .ok()
            .filter(|&mark| is_cell(mark))
            .map(is_alive),
    }
}

fn is_ambiguous(character: char) -> bool {
    DEAD_AT_TIMES.contains(character) || ALIVE_AT_TIMES.contains(character)
}

/// The distinct characters of a line without its spaces, if each could be a cell.
pub(super) fn marks_in(text: &str) -> Option<String> {
    let (mut marks, mut last) = (String::new(), [' '; 2]);
    for character in text.chars() {
        // Nearly all are one of the last two, which spares the search.
        if !last.contains(&character) && !character.is_whitespace() {
            last = [character, last[0]];
            if !(is_cell(character) || is_ambiguous(character)) {
                return None;
            } else if !marks.contains(character) {
                marks.push(character);
            }
        }
    }
    (!marks.is_empty()).then_some(marks)
}

/// The marks of a picture whose meaning depends on the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Palette {
    pub dead: Option<char>,
    pub alive: Option<char>,
}

impl Palette {
    /// For a picture that is drawn with these characters.
    pub fn of(marks: &str) -> Self {
        let first_of = |kind: &str, but| {
            kind.chars()
                .find(|&mark| marks.contains(mark) && Some(mark) != but)
        };
        let dead = first_of(DEAD_AT_TIMES, None).filter(|_| !marks.contains(is_dead));
        let alive = first_of(ALIVE_AT_TIMES, dead).filter(|_| !marks.contains(is_alive));
        Self { dead, alive }
    }

    /// Whether a character is a live cell, or `None` if it is no cell.
    #[inline]
    pub fn state(self, character: char) -> Option<bool> {
        match Some(character) {
            _ if is_cell(character) => Some(is_alive(character)),
            mark if mark == self.dead => Some(false),
            mark => (mark == self.alive).then_some(true),
        }
    }

    /// Whether a line has one of these marks, and nothing but cells.
    pub fn is_own_row(self, text: &str) -> bool {
        [self.dead, self.alive]
            .into_iter()
            .flatten()
            .any(|mark| text.contains(mark))
            && text
                .chars()
                .all(|c| c.is_whitespace() || self.state(c).is_some())
    }
}

/// Whether a line is drawn with a dead and a live mark, of which one is such only at times.
pub(super) fn is_row_of_two(text: &str) -> bool {
    marks_in(text).is_some_and(|marks| {
        let palette = Palette::of(&marks);
        let mut states = marks.chars().map(|mark| palette.state(mark));
        matches!([(); 3].map(|()| states.next()), [Some(Some(a)), Some(Some(b)), None] if a != b)
            && palette.is_own_row(text)
    })
}
