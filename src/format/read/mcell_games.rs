//! The games of MCell whose rules can have two states and range 1, and are spelt in ways of their own.

use super::faults::{excerpt, syntax, unsupported};
use crate::error::Result;
use crate::rule::{CENTRE, Neighbours, Rule, two_states_only};

const MOORE: &[u16] = Neighbours::Moore.clockwise();
const VON_NEUMANN: &[u16] = Neighbours::VonNeumann.clockwise();

/// `None` if the text is no rule of the game.
type Parser = fn(&str) -> Option<Result<Rule>>;

#[derive(Clone, Copy)]
pub(super) struct Game(&'static str, Parser);

impl Game {
    /// `None` for a game whose rules are spelt in the usual ways.
    pub fn named(name: &str) -> Result<Option<Self>> {
        const GAMES: [Game; 5] = [
            Game("Vote for Life", vote),
            Game("Weighted Life", weighted),
            Game("General binary", general_binary),
            Game("Neumann binary", neumann_binary),
            Game("Rules table", rules_table),
        ];
        if ["life", "generations", "larger than life"].contains(&&*name.to_lowercase()) {
            return Ok(None);
        }
        let game = GAMES
            .into_iter()
            .find(|game| game.0.eq_ignore_ascii_case(name));
        game.map(Some).ok_or_else(|| {
            let message = format!(
                "the MCell game `{}` is not supported: only two-state rules of range 1 are",
                excerpt(name)
            );
            unsupported(message)
        })
    }

    pub fn rule(self, text: &str) -> Result<Rule> {
        let unknown = || Err(syntax("it is not written as that game's rules are"));
        let rule = self.1(text).unwrap_or_else(unknown);
        rule.map_err(|error| {
            error.after(format_args!(
                "rule `{}` of the MCell game {}",
                excerpt(text),
                self.0
            ))
        })
    }
}

/// The totals of all nine cells that give life.
fn vote(text: &str) -> Option<Result<Rule>> {
    let totals = text.chars().try_fold(0_u16, |totals, digit| {
        Some(totals | 1 << digit.to_digit(10)?)
    })?;
    Some(Ok(Rule::from_table(|cells| {
        totals >> cells.count_ones() & 1 == 1
    })))
}

/// A weight for each cell, the states of history, and the sums for survival and birth.
fn weighted(text: &str) -> Option<Result<Rule>> {
    const CELLS: [&str; 9] = ["SE", "SS", "SW", "EE", "ME", "WW", "NE", "NN", "NW"];
    let (mut weights, mut sums, mut states) = ([0_i32; 9], Vec::new(), 2);
    for field in text.split(',') {
        let (name, number) = field.split_at_checked(2)?;
        let number: i16 = number.parse().ok()?;
        match name {
            "HI" => states = number.max(2).unsigned_abs(),
            "RS" | "RB" => sums.push((name == "RS", i32::from(number))),
            _ => weights[CELLS.iter().position(|&cell| cell == name)?] = number.into(),
        }
    }
    let sum = |cells: u16| {
        (0..9)
            .map(|bit| i32::from(cells >> bit & 1) * weights[bit])
            .sum()
    };
    let lives = |cells| sums.contains(&(cells & CENTRE != 0, sum(cells)));
    Some(two_states_only(states.into()).map(|()| Rule::from_table(lives)))
}

/// The states, the neighbourhood, and for survival and birth an answer to each setting of the neighbours.
fn general_binary(text: &str) -> Option<Result<Rule>> {
    let (mut states, mut ring, mut answers) = (2, MOORE, [Vec::new(), Vec::new()]);
    for field in text.split(',') {
        match field.split_at_checked(1)? {
            ("C", count) => states = count.parse::<u64>().ok()?.max(2),
            ("N", "M") => ring = MOORE,
            ("N", "N") => ring = VON_NEUMANN,
            ("B", runs) => answers[0] = expanded(runs)?,
            ("S", runs) => answers[1] = expanded(runs)?,
            _ => return None,
        }
    }
    let lives = |cells: u16| {
        let setting = ring.iter().rfold(0, |setting, bit| {
            setting << 1 | usize::from(cells >> bit & 1)
        });
        answers[usize::from(cells & CENTRE != 0)].get(setting) == Some(&true)
    };
    Some(two_states_only(states).map(|()| Rule::from_table(lives)))
}

/// Runs of `a` for dead and `b` for alive, each perhaps after a count.
fn expanded(runs: &str) -> Option<Vec<bool>> {
    let mut answers = Vec::new();
    for run in runs.split_inclusive(['a', 'b']) {
        let count = run.strip_suffix(['a', 'b'])?;
        let count: u16 = if count.is_empty() {
            1
        } else {
            count.parse().ok()?
        };
        let end = Some(answers.len() + usize::from(count)).filter(|&end| end <= 256)?;
        answers.resize(end, run.ends_with('b'));
    }
    Some(answers)
}

/// The states, and then the next state for each setting of the cell and its four neighbours.
fn neumann_binary(text: &str) -> Option<Result<Rule>> {
    let (states, answers) = text.split_at_checked(1)?;
    if let Err(refusal) = two_states_only(states.parse().ok()?) {
        return Some(Err(refusal));
    }
    let setting = |cells: u16| {
        let bits = [4].iter().chain(VON_NEUMANN);
        bits.fold(0, |setting, bit| {
            setting << 1 | usize::from(cells >> bit & 1)
        })
    };
    let is_whole = answers.len() == 32 && answers.bytes().all(|digit| b"01".contains(&digit));
    is_whole.then(|| {
        Ok(Rule::from_table(|cells| {
            answers.as_bytes()[setting(cells)] == b'1'
        }))
    })
}

/// The neighbourhood, whether the cell counts, a setting for more states, and ten next states for each state.
fn rules_table(text: &str) -> Option<Result<Rule>> {
    let numbers: Vec<u8> = text
        .split(',')
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()?;
    let [shape @ (1 | 2), counts_itself @ (0 | 1), _, ref next @ ..] = numbers[..] else {
        return None;
    };
    let ring = if shape == 1 { MOORE } else { VON_NEUMANN };
    let counted = ring
        .iter()
        .fold(CENTRE * u16::from(counts_itself), |all, bit| all | 1 << bit);
    let lives = |cells: u16| {
        let row = 10 * usize::from(cells & CENTRE != 0);
        next.get(row + (cells & counted).count_ones() as usize) == Some(&1)
    };
    let highest = next.iter().copied().max().unwrap_or(0).max(1);
    let states = (usize::from(highest) + 1).max(next.len().div_ceil(10));
    Some(two_states_only(states as u64).map(|()| Rule::from_table(lives)))
}
