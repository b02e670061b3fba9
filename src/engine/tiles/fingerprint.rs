//! Hashes of changing tiles, by which Auto sees whether a pattern repeats.

use super::Tiles;
use super::store::Slab;
use crate::kernel::{Circuit, Job, Kernel, Vector};
use crate::memory::hash::hash_words;

/// Chaos is full of gliders, so tiles that change in no more rows than this would pass for repeats.
const GLIDER_ROWS: usize = 5;

impl Tiles {
    /// Hands over one for each tile that the last round changed by more than a glider's move does.
    pub fn fingerprints(&self, kernel: &Kernel, take: &mut dyn FnMut(u64)) {
        kernel.run(Fingerprints(self.store.slab(), self.store.visiting(), take));
    }
}

struct Fingerprints<'a>(&'a Slab, &'a [u32], &'a mut dyn FnMut(u64));

impl Job for Fingerprints<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: &impl Circuit<V>) {
        let Self(slab, tiles, take) = self;
        for &tile in tiles {
            // Folding the bands into one first is far quicker, and tells nearly as much.
            let (mut folded, mut changes) = (V::splat(0), V::splat(0));
            for (now, before) in slab.now(tile).iter().zip(slab.before(tile)) {
                folded = folded.shift_up(1).xor(V::load(now));
                changes = changes.or(V::load(now).xor(V::load(before)));
            }
            let mut changed = 0;
            for row in changes.lanes() {
                changed += usize::from(row != 0);
            }
            if changed > GLIDER_ROWS {
                take(hash_words(&folded.lanes()));
            }
        }
    }
}
