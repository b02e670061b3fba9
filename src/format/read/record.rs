//! One cell whose parts have names: a line under a header, or an object in a list.

use super::builder::Builder;
use super::faults::{excerpt, syntax};
use super::{fields, marks};
use crate::error::{Place, Result};
use crate::format::WarningKind;

/// What a column or a key holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    X,
    Y,
    Alive,
    Dead,
    Generation,
    /// The number of the record, which says nothing of the cell.
    Index,
    Unknown,
}

impl Role {
    /// Case and punctuation are free, and so are words that add nothing: `posX`, `Row index`.
    pub fn of(name: &str) -> Self {
        const FILLERS: [&str; 12] = [
            "position",
            "pos",
            "coordinate",
            "coord",
            "cells",
            "cell",
            "grid",
            "index",
            "idx",
            "number",
            "axis",
            "is",
        ];
        Self::exactly(name).unwrap_or_else(|| {
            let mut name = name.to_ascii_lowercase();
            name.retain(char::is_alphanumeric);
            let core = FILLERS.into_iter().fold(&*name, |name, filler| {
                let rest = name.strip_prefix(filler).or(name.strip_suffix(filler));
                rest.filter(|rest| !rest.is_empty()).unwrap_or(name)
            });
            Self::exactly(core).unwrap_or(Self::Unknown)
        })
    }

    /// A quick test, which spares most prose the others, of whether some word of a line may name x.
    pub fn may_name_x(text: &str) -> bool {
        let mut words = text.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
        words.any(|word| {
            matches!(word, [b'x' | b'X', ..] | [.., b'x' | b'X'] | [b'c' | b'C'])
                || word
                    .windows(3)
                    .any(|part| part.eq_ignore_ascii_case(b"col"))
        })
    }

    fn exactly(name: &str) -> Option<Self> {
        Some(match name {
            "x" | "xs" | "c" | "col" | "column" => Self::X,
            "y" | "ys" | "r" | "row" => Self::Y,
            "alive" | "live" | "living" | "state" | "status" | "value" | "on" | "active" => {
                Self::Alive
            }
            "dead" => Self::Dead,
            "generation" | "gen" | "step" | "tick" | "time" | "t" => Self::Generation,
            "" | "index" | "idx" | "id" | "i" | "n" | "no" | "unnamed0" => Self::Index,
            _ => return None,
        })
    }
}

/// Whether an entry says that a cell is alive, if it says either.
fn state_of(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match fields::number(text) {
        Some(number) => matches!(number, 0 | 1).then_some(number == 1),
        None if is_among(["alive", "live", "on", "yes", "y"]) => Some(true),
        None if is_among(["dead", "empty", "off", "no", "n"]) => Some(false),
        // A blank may be a dead cell, or a value that is missing.
        None => marks::state_of(text).filter(|_| !text.is_empty()),
    }
}

/// The parts of one cell after another.
#[derive(Default)]
pub(super) struct Record {
    x: Option<i128>,
    y: Option<i128>,
    is_alive: Option<bool>,
    /// The name of a part that is not understood, and of one whose value could mean dead.
    pub unknown: Option<String>,
    may_say_dead: Option<String>,
    /// That of all the cells so far.
    generation: Option<i128>,
}

impl Record {
    /// Fails without a place.
    pub fn set(&mut self, role: Role, name: &str, text: &str) -> Result<()> {
        let fault = |why: &str| match (excerpt(name), excerpt(text)) {
            (name, text) if text.is_empty() => syntax(format!("`{name}` is empty: {why}")),
            (name, text) => syntax(format!("`{name}` is `{text}`: {why}")),
        };
        let was_set = match role {
            Role::X | Role::Y => {
                let why = match text {
                    "[" | "{" => {
                        "give each cell an object of its own, as in [{\"x\": 1, \"y\": 2}]"
                    }
                    _ => "a position needs two whole numbers",
                };
                let number = fields::number(text).ok_or_else(|| fault(why))?;
                let slot = if role == Role::X {
                    &mut self.x
                } else {
                    &mut self.y
                };
                slot.replace(number).is_some()
            }
            Role::Alive | Role::Dead => {
                let why = "a cell's state is 0 or 1, true or false, alive or dead";
                let is_alive = state_of(text).ok_or_else(|| fault(why))? == (role == Role::Alive);
                self.is_alive.replace(is_alive) == Some(!is_alive)
            }
            Role::Generation => match fields::number(text) {
                Some(this) if *self.generation.get_or_insert(this) != this => {
                    return Err(fault(
                        "the cells are of several generations, so keep only one",
                    ));
                }
                _ => false,
            },
            Role::Index => false,
            Role::Unknown => {
                self.unknown.get_or_insert_with(|| excerpt(name));
                if state_of(text) == Some(false) {
                    self.may_say_dead = Some(excerpt(name));
                }
                false
            }
        };
        match was_set {
            true => Err(fault(
                "another name has given this part of the cell already",
            )),
            false => Ok(()),
        }
    }

    /// Adds the cell if it is alive, and gets ready for the next. Fails without a place.
    pub fn finish(&mut self, place: impl FnOnce() -> Place, builder: &mut Builder) -> Result<()> {
        let (Some(x), Some(y)) = (self.x.take(), self.y.take()) else {
            return Err(syntax(
                "a position needs two whole numbers, one for x and one for y",
            ));
        };
        if let Some(name) = self.unknown.take()
            && !builder.has_warned(WarningKind::TextIgnored)
        {
            builder.warn(WarningKind::TextIgnored, Some(place()), || {
                format!("ignored `{name}`, which names neither a position nor a state")
            });
        }
        match (self.is_alive.take(), self.may_say_dead.take()) {
            (None, Some(name)) => Err(syntax(format!(
                "`{name}` may say that this cell is dead: name it `alive` if it does, or else remove it"
            ))),
            (Some(false), _) => Ok(()),
            _ => builder.canvas.add_cell(x, y),
        }
    }
}
