//! The `@TABLE` of one of Golly's rule files: transitions, of which the first that matches wins.

use super::refusal::{malformed, number_of, shown, two_states_only, unsupported};
use super::{CENTRE, Neighbours, Rule, hensel};
use crate::error::{Error, Result};
use crate::memory::hash::Map;

/// The states that an entry allows, in the order in which they were first listed.
type Allowed = Vec<usize>;

#[derive(Default)]
pub(super) struct Table {
    has_states: bool,
    /// The neighbours' bits, in the order of a transition.
    ring: &'static [u16],
    /// For each setting of the ring, the least neighbourhood that the symmetries make of it.
    classes: Vec<u16>,
    variables: Map<String, Allowed>,
    /// By class and centre.
    next: Map<u16, bool>,
}

impl Table {
    /// Takes a line that is neither blank nor a comment.
    pub fn read(&mut self, line: &str) -> Result<()> {
        if let Some((keyword, definition)) = line.split_once(char::is_whitespace)
            && keyword.eq_ignore_ascii_case("var")
        {
            let (name, states) = (definition.split_once('='))
                .ok_or_else(|| malformed("a variable is defined as in `var a={0,1}`"))?;
            self.variables
                .insert(name.trim().to_owned(), self.allowed(states)?);
            return Ok(());
        }
        let Some((key, value)) = line.split_once(':') else {
            return self.read_transition(line);
        };
        let value = value.trim().to_ascii_lowercase();
        match &*key.trim().to_ascii_lowercase() {
            "n_states" => {
                two_states_only(number_of(&value)?)?;
                self.has_states = true;
            }
            "neighborhood" | "neighbourhood" if self.ring.is_empty() => {
                self.ring = ring_of(&value)?
            }
            "symmetries" if !self.ring.is_empty() && self.next.is_empty() => {
                self.classes = classes_of(&value, self.ring)?;
            }
            _ => return Err(wrong_header()),
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<Rule> {
        if !self.has_states || self.classes.is_empty() {
            return Err(wrong_header());
        }
        Ok(Rule::from_table(|cells| {
            let bits = (0..)
                .zip(self.ring)
                .map(|(place, bit)| usize::from(cells >> bit & 1) << place);
            let class = self.classes[bits.sum::<usize>()] | cells & CENTRE;
            self.next
                .get(&class)
                .copied()
                .unwrap_or(cells & CENTRE != 0)
        }))
    }

    /// The states of a number, a variable, or a set of those in braces.
    fn allowed(&self, text: &str) -> Result<Allowed> {
        let items = text
            .trim()
            .trim_start_matches('{')
            .trim_end_matches('}')
            .split(',');
        let mut allowed = Vec::new();
        for item in items.map(str::trim) {
            let states = match (item, self.variables.get(item)) {
                (_, Some(states)) => &states[..],
                ("0", _) => &[0],
                ("1", _) => &[1],
                _ => {
                    let message = format!("`{}` is neither 0, 1 nor a variable", shown(item));
                    return Err(malformed(message));
                }
            };
            for &state in states {
                if !allowed.contains(&state) {
                    allowed.push(state);
                }
            }
        }
        Ok(allowed)
    }

    fn read_transition(&mut self, line: &str) -> Result<()> {
        if !self.has_states || self.classes.is_empty() {
            return Err(wrong_header());
        }
        let mut fields = fields_of(line);
        let (Some(output), true) = (fields.pop(), fields.len() == self.ring.len() + 1) else {
            return Err(malformed(format!(
                "a transition needs {} entries: the cell, its neighbours and its next state",
                self.ring.len() + 2
            )));
        };
        // Bit 0 of a case is the cell, and the others are the ring. A variable has one value throughout.
        let first_use = |name: &str| {
            let is_variable = self.variables.contains_key(name);
            fields
                .iter()
                .position(|&field| is_variable && field == name)
        };
        let mut cases: Vec<usize> = vec![0];
        for (place, field) in fields.iter().enumerate() {
            let (allowed, first) = (self.allowed(field)?, first_use(field).unwrap_or(place));
            let extended = cases.iter().flat_map(|case| [*case, case | 1 << place]);
            let fits = |case: &usize| {
                let state = case >> place & 1;
                allowed.contains(&state) && state == case >> first & 1
            };
            cases = extended.filter(fits).collect();
        }
        let (source, states) = (first_use(output), self.allowed(output)?);
        if source.is_none() && states.len() > 1 {
            return Err(malformed(
                "the next state must be 0, 1, or a variable of the same line",
            ));
        }
        // Under a symmetry, two cases of one line may be the same neighbourhood and disagree on the
        // next state, so their order matters. Golly expands the variables that a line uses more than
        // once like the digits of a counter: each runs through its states as they were listed, and
        // the one whose name sorts last changes most slowly.
        let mut repeated: Vec<(&str, usize)> = (fields.iter().chain([&output]).enumerate())
            .filter_map(|(place, &name)| Some((name, first_use(name).filter(|&at| at < place)?)))
            .collect();
        repeated.sort_unstable();
        for (name, place) in repeated {
            let first_state = self.variables[name][0];
            cases.sort_by_key(|case| case >> place & 1 != first_state);
        }
        for case in cases {
            let class = self.classes[case >> 1] | (CENTRE * (case as u16 & 1));
            let lives = source.map_or(states == [1], |place| case >> place & 1 == 1);
            self.next.entry(class).or_insert(lives);
        }
        Ok(())
    }
}

fn wrong_header() -> Error {
    malformed("a table starts with n_states, neighborhood and symmetries, in that order")
}

/// The entries of a transition. Without commas or spaces, each is one character.
fn fields_of(line: &str) -> Vec<&str> {
    let is_separator = |c: char| c == ',' || c.is_whitespace();
    if !line.contains(is_separator) {
        return line.split_inclusive(|_| true).collect();
    }
    let mut is_in_set = false;
    let fields = line.split(|c| {
        is_in_set = (is_in_set || c == '{') && c != '}';
        !is_in_set && is_separator(c)
    });
    fields.filter(|field| !field.is_empty()).collect()
}

fn ring_of(neighbourhood: &str) -> Result<&'static [u16]> {
    match neighbourhood {
        "moore" => Ok(Neighbours::Moore.clockwise()),
        "vonneumann" => Ok(Neighbours::VonNeumann.clockwise()),
        "hexagonal" => Ok(Neighbours::Hexagonal.clockwise()),
        "onedimensional" => Ok(&[5, 3]),
        _ => Err(unsupported(format!(
            "the neighbourhood `{}` is not supported",
            shown(neighbourhood)
        ))),
    }
}

fn classes_of(symmetries: &str, ring: &[u16]) -> Result<Vec<u16>> {
    let size = ring.len();
    let settings = 0..1_u16 << size;
    let (turns, reflects) = match (symmetries, size) {
        ("permute", _) => {
            let least = |cells: u16| {
                ring[..cells.count_ones() as usize]
                    .iter()
                    .map(|bit| 1 << bit)
                    .sum()
            };
            return Ok(settings.map(least).collect());
        }
        ("none", _) => (1, false),
        ("reflect_horizontal", 4 | 8) => (1, true),
        ("reflect", 2) | ("rotate2", 6) => (2, false),
        ("rotate3", 6) => (3, false),
        ("rotate4" | "rotate4reflect", 4 | 8) => (4, symmetries.ends_with('t')),
        ("rotate6" | "rotate6reflect", 6) | ("rotate8" | "rotate8reflect", 8) => {
            (size, symmetries.ends_with('t'))
        }
        _ => {
            return Err(malformed(format!(
                "`{}` is no symmetry of this neighbourhood",
                shown(symmetries)
            )));
        }
    };
    let least = |cells| {
        hensel::images(cells, ring, size / turns, reflects)
            .min()
            .unwrap_or_default()
    };
    Ok(settings.map(least).collect())
}
