//! Rules spelt as birth and survival counts, such as `B36/S23`, `B2/S34H` and `B2-a/S12`.

use super::refusal::{malformed, reversed_range, two_states_only, unsupported};
use super::{CENTRE, Neighbours, Notation, Rule, hensel};
use crate::error::Result;

/// Parses lower-case text without spaces.
pub(super) fn parse(text: &str) -> Result<Rule> {
    if ["l", "le", "lv", "li", "lo"]
        .iter()
        .any(|end| text.ends_with(end))
    {
        return Err(unsupported("triangular grids are not supported"));
    }
    let (text, neighbours) = match text.as_bytes().last() {
        Some(b'h') => (&text[..text.len() - 1], Neighbours::Hexagonal),
        Some(b'v') => (&text[..text.len() - 1], Neighbours::VonNeumann),
        _ => (text, Neighbours::Moore),
    };
    let (birth, survival) = split(text)?;
    let birth = parse_list(&without_ranges(birth)?, neighbours)?;
    let survival = parse_list(&without_ranges(survival)?, neighbours)?;
    Ok(Rule::from_fn(Notation::Counts(neighbours), |cells| {
        let list = if cells & CENTRE == 0 {
            &birth
        } else {
            &survival
        };
        list[usize::from(cells & neighbours.mask())]
    }))
}

/// The birth list and the survival list.
fn split(text: &str) -> Result<(&str, &str)> {
    let fields: Vec<&str> = text.split(['/', '_']).collect();
    let (first, second) = match fields[..] {
        [first, second] => (first, second),
        [first, second, states] => {
            match states.trim_start_matches(['c', 'g']).parse() {
                Ok(states) => two_states_only(states)?,
                Err(_) => return Err(malformed("there is more than one `/`")),
            }
            (first, second)
        }
        [both] if both.starts_with(['b', 's']) => {
            let (first, second) =
                both.split_at(both[1..].find(['b', 's']).map_or(both.len(), |at| at + 1));
            (first.trim_end_matches(','), second)
        }
        [_] => return Err(malformed("it needs a `/`, a `B` or an `S`, as in B3/S23")),
        _ => return Err(malformed("there is more than one `/`")),
    };
    // Without labels, survival comes first.
    let birth_first =
        first.starts_with('b') || (second.starts_with('s') && !first.starts_with('s'));
    let (birth, survival) = if birth_first {
        (first, second)
    } else {
        (second, first)
    };
    Ok((
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ))
}

/// The list with each range, such as `2-4`, spelt out.
fn without_ranges(list: &str) -> Result<String> {
    let mut pieces = list.split('-');
    let mut spelt = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match (spelt.chars().next_back(), piece.chars().next()) {
            (Some(low @ '0'..='9'), Some(high @ '0'..='9')) if low > high => {
                return Err(reversed_range(format_args!("{low}-{high}")));
            }
            (Some(low @ '0'..='9'), Some(high @ '0'..='9')) => spelt.extend((low..high).skip(1)),
            _ => spelt.push('-'),
        }
        spelt.push_str(piece);
    }
    Ok(spelt)
}

/// For each neighbourhood with a dead centre, whether a list such as `2-a34q` takes it in.
fn parse_list(mut list: &str, neighbours: Neighbours) -> Result<[bool; 512]> {
    let most = neighbours.mask().count_ones();
    let mut chosen = [false; 512];
    let mut earlier: [Option<&str>; 9] = [None; 9];
    while let Some(digit) = list.chars().next() {
        let Some(count) = digit.to_digit(10) else {
            return Err(malformed(format!("`{digit}` is not a neighbour count")));
        };
        if count > most {
            return Err(malformed(format!(
                "the digit {count} is more than the {most} neighbours that a cell has"
            )));
        }
        let end = list[1..].find(|c: char| c.is_ascii_digit());
        let letters;
        (letters, list) = list[1..].split_at(end.unwrap_or(list.len() - 1));
        if !letters.is_empty() && neighbours == Neighbours::VonNeumann {
            return Err(unsupported("letters after a count do not go with `V`"));
        }
        // Programs disagree on what `2a2` and `2-a2-c` mean.
        let adds = |letters: &str| letters.starts_with(|c| c != '-');
        if let Some(before) = earlier[count as usize].replace(letters)
            && before != letters
            && !(adds(before) && adds(letters))
        {
            return Err(malformed(format!("the count {count} is given in two ways")));
        }
        choose(count, letters, neighbours, &mut chosen)?;
    }
    Ok(chosen)
}

/// Marks the neighbourhoods of one count with its letters, if it has any.
fn choose(
    count: u32,
    letters: &str,
    neighbours: Neighbours,
    chosen: &mut [bool; 512],
) -> Result<()> {
    if letters.is_empty() {
        for (cells, chosen) in chosen.iter_mut().enumerate() {
            *chosen |= cells.count_ones() == count;
        }
        return Ok(());
    }
    let (negated, letters) = match letters.strip_prefix('-') {
        Some("") => return Err(malformed(format!("`{count}-` needs letters after it"))),
        Some(letters) => (true, letters),
        None => (false, letters),
    };
    let is_known = |letter| hensel::letters(count, neighbours).any(|(known, _)| known == letter);
    if let Some(letter) = letters.chars().find(|&letter| !is_known(letter)) {
        return Err(malformed(format!(
            "`{letter}` cannot follow the count {count}"
        )));
    }
    for (letter, images) in hensel::letters(count, neighbours) {
        for cells in images {
            chosen[usize::from(cells)] |= letters.contains(letter) != negated;
        }
    }
    Ok(())
}

/// The canonical spelling of a rule that counts and letters can express.
pub(super) fn spell(rule: &Rule, neighbours: Neighbours) -> String {
    let [birth, survival] = [0, CENTRE].map(|centre| {
        (0..=neighbours.mask().count_ones())
            .map(|count| spell_count(count, neighbours, |cells| rule.next_state(cells | centre)))
            .collect::<String>()
    });
    let suffix = match neighbours {
        Neighbours::Moore => "",
        Neighbours::Hexagonal => "H",
        Neighbours::VonNeumann => "V",
    };
    format!("B{birth}/S{survival}{suffix}")
}

fn spell_count(count: u32, neighbours: Neighbours, lives: impl Fn(u16) -> bool) -> String {
    let mut cases =
        (0..512_u16).filter(|cells| cells & !neighbours.mask() == 0 && cells.count_ones() == count);
    if cases.clone().all(&lives) {
        return count.to_string();
    }
    if !cases.any(&lives) {
        return String::new();
    }
    let [with, without]: [String; 2] = [true, false].map(|wanted| {
        hensel::letters(count, neighbours)
            .filter(|(_, images)| lives(images[0]) == wanted)
            .map(|(letter, _)| letter)
            .collect()
    });
    if without.len() + 1 < with.len() {
        format!("{count}-{without}")
    } else {
        format!("{count}{with}")
    }
}
