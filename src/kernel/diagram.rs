//! Any rule at all, as a binary decision diagram evaluated on every cell of a window at once.
//!
//! Each node of the diagram is one bitwise select between two earlier nodes, steered by one of
//! the nine cells of the neighbourhood.

use std::mem::MaybeUninit;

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
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn step<V: Vector>(&self, bands: &mut [V]) {
        // Clearing them would take as long as the selects.
        let mut slots = [MaybeUninit::<V>::uninit(); SLOTS];
        slots[0].write(V::splat(0));
        slots[1].write(V::splat(!0));

        let rows = V::registers(bands);
        let (mut above, last) = (rows[rows.len() - 1].previous_lanes(), rows[0].next_lanes());
        for band in 0..bands.len() {
            // The registers of the band, and those one after and one before each.
            let mut rows = [bands[band]; 3];
            let [after, own, before] = rows.each_mut().map(V::as_mut);
            let end = own.len() - 1;
            before[1..].copy_from_slice(&own[..end]);
            before[0] = std::mem::replace(&mut above, own[end]);
            after[..end].copy_from_slice(&own[1..]);
            after[end] = bands.get(band + 1).map_or(last, |next| next.as_ref()[0]);

            for (&bit, selects) in ORDER.iter().zip(self.levels.iter()) {
                let row = rows[usize::from(bit / 3)];
                let steering = match bit % 3 {
                    0 => row.shift_down(1),
                    1 => row,
                    _ => row.shift_up(1),
                };
                for select in selects {
                    // SAFETY: `decide_lowest` gives a select only the constants and the targets of
                    // earlier levels, which have been written.
                    let (alive, dead) = unsafe {
                        let (alive, dead) = (slot(select.alive), slot(select.dead));
                        (slots[alive].assume_init(), slots[dead].assume_init())
                    };
                    slots[slot(select.target)].write(steering.select(alive, dead));
                }
            }
            // SAFETY: the result too is a constant or the target of a select.
            bands[band] = unsafe { slots[slot(self.result)].assume_init() };
        }
    }
}

#[inline(always)]
fn slot(number: u8) -> usize {
    usize::from(number) % SLOTS
}
