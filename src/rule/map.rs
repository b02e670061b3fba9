//! MAP rules: the whole table of next states, in base64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::refusal::malformed;
use super::{Neighbours, Notation, Rule, States};
use crate::error::Result;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The bits of a neighbourhood that make up an index into the table, highest first.
fn index_bits(neighbours: Neighbours) -> &'static [u16] {
    match neighbours {
        Neighbours::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        Neighbours::VonNeumann => &[7, 5, 4, 3, 1],
        // The order in which Golly runs them: S SE W centre E NW N.
        Neighbours::Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
    }
}

/// The byte and the bit that hold the next state of a neighbourhood.
fn locate(cells: u16, order: &[u16]) -> (usize, u8) {
    let index = order
        .iter()
        .fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1));
    (index / 8, 0x80 >> (index % 8))
}

/// Parses what follows `MAP`.
pub(super) fn parse(digits: &str, states: States) -> Result<Rule> {
    let digits = digits.trim_end_matches('=');
    let neighbours = match digits.len() {
        86 => Neighbours::Moore,
        22 => Neighbours::Hexagonal,
        6 => Neighbours::VonNeumann,
        length => {
            return Err(malformed(format!(
                "MAP needs 86, 22 or 6 characters after it, not {length}"
            )));
        }
    };
    let bytes = BASE64
        .decode(digits)
        .map_err(|_| malformed("only letters, digits, `+` and `/` may follow MAP"))?;
    let order = match (neighbours, states) {
        // Under these, Golly takes the cells in reading order.
        (Neighbours::Hexagonal, States::History | States::Super) => &[8, 7, 5, 4, 3, 1, 0],
        _ => index_bits(neighbours),
    };
    Ok(Rule::from_fn(Notation::Map(neighbours), |cells| {
        let (byte, bit) = locate(cells, order);
        bytes[byte] & bit != 0
    }))
}

pub(super) fn spell(rule: &Rule, neighbours: Neighbours) -> String {
    let mut bytes = vec![0; (1 << index_bits(neighbours).len()) / 8];
    for cells in (0..512).filter(|&cells| rule.next_state(cells)) {
        let (byte, bit) = locate(cells, index_bits(neighbours));
        bytes[byte] |= bit;
    }
    format!("MAP{}", BASE64.encode(bytes))
}
