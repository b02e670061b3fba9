//! Any rule at all, as a binary decision diagram evaluated on every cell of a window at once.
//!
//! Each node of the diagram is one bitwise select between two earlier nodes, steered by one of
//! the nine cells of the neighbourhood.

use super::circuit::AnyVector;
use super::register::Register;
use super::vector::Vector;
use crate::rule::Rule;

/// Bits of the neighbourhood in the order in which they are decided, from the diagram's leaves to
/// its root. Going round the ring keeps the diagrams of isotropic rules narrow.
const ORDER: [u8; 9] = [4, 8, 7, 6, 3, 0, 1, 2, 5];

/// The two constants, and the two widest neighbouring levels: 14 + 64 or 64 + 32 functions.
const SLOTS: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Diagram {
    /// For each entry of `ORDER`, the nodes that it steers.
    levels: Box<[Vec<Select>; 9]>,
    result: u8,
}

/// Slot `target` takes slot `alive` where the steering cell lives, and slot `dead` elsewhere.
#[derive(Clone, Copy, Debug)]
struct Select {
    target: u8,
    alive: u8,
    dead: u8,
}

impl Diagram {
    pub fn new(rule: &Rule) -> Self {
        // For each setting of the undecided cells, the slot that holds the rule's answer.
        // Slots 0 and 1 are always dead and alive.
        let mut answers: Vec<u8> = (0..512_u16)
            .map(|setting| {
                let cells = (0..9).map(|place| (setting >> place & 1) << ORDER[place]);
                u8::from(rule.next_state(cells.sum()))
            })
            .collect();
        let levels = Box::new(std::array::from_fn(|_| decide_lowest(&mut answers)));
        Self {
            levels,
            result: answers[0],
        }
    }

    /// The number of selects in a generation.
    pub fn len(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }
}

/// Halves `answers` by deciding its lowest cell, and returns the selects that this needs.
fn decide_lowest(answers: &mut Vec<u8>) -> Vec<Select> {
    let mut taken: u128 = answers.iter().fold(0b11, |taken, slot| taken | 1 << slot);
    let mut selects: Vec<Select> = Vec::new();
    let decide = |&[dead, alive]: &[u8; 2]| {
        if dead == alive {
            return dead;
        }
        if let Some(same) = selects.iter().find(|s| (s.dead, s.alive) == (dead, alive)) {
            return same.target;
        }
        let target = taken.trailing_ones() as u8;
        taken |= 1 << target;
        selects.push(Select {
            target,
            alive,
            dead,
        });
        target
    };
    *answers = answers.as_chunks().0.iter().map(decide).collect();
    selects
}

impl AnyVector for Diagram {
    #[inline(always)]
    fn step<V: Vector>(&self, bands: &mut [V]) {
        let mut slots = [V::splat(0); SLOTS];
        slots[1] = V::splat(!0);
        let slot = |number: u8| usize::from(number) % SLOTS;

        let rows = V::registers(bands);
        let (mut above, last) = (rows[rows.len() - 1].previous_lanes(), rows[0].next_lanes());
        for band in 0..bands.len() {
            // The registers of the band, and those one before and one after each.
            let (own, mut before, mut after) = (bands[band], bands[band], bands[band]);
            let end = own.as_ref().len() - 1;
            before.as_mut()[1..].copy_from_slice(&own.as_ref()[..end]);
            before.as_mut()[0] = std::mem::replace(&mut above, own.as_ref()[end]);
            after.as_mut()[..end].copy_from_slice(&own.as_ref()[1..]);
            after.as_mut()[end] = if band + 1 < bands.len() {
                bands[band + 1].as_ref()[0]
            } else {
                last
            };

            let mut cells = [own; 9];
            for (three, row) in cells.as_chunks_mut().0.iter_mut().zip([after, own, before]) {
                *three = [row.shift_down(1), row, row.shift_up(1)];
            }
            for (&bit, selects) in ORDER.iter().zip(self.levels.iter()) {
                let steering = cells[usize::from(bit)];
                for select in selects {
                    slots[slot(select.target)] =
                        steering.select(slots[slot(select.alive)], slots[slot(select.dead)]);
                }
            }
            bands[band] = slots[slot(self.result)];
        }
    }
}
