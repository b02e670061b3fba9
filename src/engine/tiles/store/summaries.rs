//! What is remembered of the tiles' cells, so that they need not be read again.

use super::totals::Totals;

/// A number that stands for a tile's cells. Anyone may set one, and the store takes it off when it
/// writes them.
pub(in crate::engine::tiles) type Label = u32;

pub(in crate::engine::tiles) const UNLABELLED: Label = Label::MAX;

#[derive(Default)]
pub(super) struct Summaries {
    pub totals: Totals,
    /// For each copy of each tile. It is empty until someone sets labels.
    pub labels: Vec<[Label; 2]>,
}

/// A copy starts without them.
impl Clone for Summaries {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Summaries {
    /// Notes that one copy of some tiles, listed in rising order, is being written.
    #[inline]
    pub fn forget(&mut self, copy: usize, tiles: &[u32]) {
        self.totals.note(copy, tiles);
        for &tile in tiles {
            match self.labels.get_mut(tile as usize) {
                Some(labels) => labels[copy] = UNLABELLED,
                None => break,
            }
        }
    }

    pub fn clear(&mut self) {
        self.totals = Totals::default();
        self.labels.clear();
    }
}
