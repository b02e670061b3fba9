//! Any rule at all, as a binary decision diagram evaluated on every cell of a window at once.
//!
//! Each node of the diagram is one bitwise select between two earlier nodes, steered by one of
//! the nine cells of the neighbourhood.

use super::circuit::Circuit;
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

/// A diagram with room for the values of its nodes.
pub(super) struct Evaluator<'a, V> {
    diagram: &'a Diagram,
    slots: [[V; 8]; SLOTS],
}

impl<'a, V: Vector> Evaluator<'a, V> {
    #[inline(always)]
    pub fn new(diagram: &'a Diagram) -> Self {
        let mut slots = [[V::splat(0); 8]; SLOTS];
        slots[1] = [V::splat(!0); 8];
        Self { diagram, slots }
    }
}

impl<V: Vector> Circuit<V> for Evaluator<'_, V> {
    #[inline(always)]
    fn step(&mut self, rows: [V; 8]) -> [V; 8] {
        let mut padded = [rows[7].previous_lanes(); 10];
        padded[1..9].copy_from_slice(&rows);
        padded[9] = rows[0].next_lanes();

        for (&bit, selects) in ORDER.iter().zip(self.diagram.levels.iter()) {
            let mut steering = rows;
            for i in 0..8 {
                let row = padded[i + 2 - usize::from(bit / 3)];
                steering[i] = match bit % 3 {
                    0 => row.shift_down(1),
                    1 => row,
                    _ => row.shift_up(1),
                };
            }
            for select in selects {
                let alive = &self.slots[usize::from(select.alive) % SLOTS];
                let dead = &self.slots[usize::from(select.dead) % SLOTS];
                let mut chosen = steering;
                for i in 0..8 {
                    chosen[i] = steering[i].select(alive[i], dead[i]);
                }
                self.slots[usize::from(select.target) % SLOTS] = chosen;
            }
        }
        self.slots[usize::from(self.diagram.result) % SLOTS]
    }
}
