//! When each ship next needs attention.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lanes::Id;
use crate::error::Result;
use crate::memory::MakeRoom;

/// Most alarms that ring were set for less than this many generations on, and most that wait for more.
/// Kept apart, those that ring come from a heap that is small enough for the cache.
const SOON: u128 = 1024;

#[derive(Clone, Default)]
pub(super) struct Alarms([BinaryHeap<Reverse<(u128, Id)>>; 2]);

impl Alarms {
    pub fn len(&self) -> usize {
        self.0.iter().map(BinaryHeap::len).sum()
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(BinaryHeap::clear);
    }

    /// Makes sure that so many more can be [set](Self::set).
    pub fn make_room(&mut self, alarms: usize) -> Result<()> {
        self.0
            .iter_mut()
            .try_for_each(|heap| heap.make_room(alarms))
    }

    pub fn set(&mut self, id: Id, time: u128, now: u128) {
        self.0[usize::from(time - now < SOON)].push(Reverse((time, id)));
    }

    pub fn first(&self) -> Option<u128> {
        self.0
            .iter()
            .filter_map(|heap| Some(heap.peek()?.0.0))
            .min()
    }

    /// Takes any alarm that is due.
    #[inline]
    pub fn take(&mut self, now: u128) -> Option<(u128, Id)> {
        let mut heaps = self.0.iter_mut();
        let heap = heaps.find(|heap| heap.peek().is_some_and(|first| first.0.0 <= now))?;
        heap.pop().map(|first| first.0)
    }

    pub fn retain(&mut self, keep: impl Fn(u128, Id) -> bool) {
        for heap in &mut self.0 {
            heap.retain(|&Reverse((time, id))| keep(time, id));
        }
    }
}
