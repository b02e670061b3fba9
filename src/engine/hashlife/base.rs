//! The base case: four leaves in, the leaf in their middle out, up to 16 generations later.

use crate::kernel::{Circuit, Job, Vector, advance};
use crate::quadtree::Rows;

pub(super) struct BaseCase<'a> {
    /// North-west, north-east, south-west, south-east.
    pub leaves: [&'a Rows; 4],
    pub generations: u32,
    pub middle: &'a mut Rows,
}

impl Job for BaseCase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, circuit: &impl Circuit<V>) {
        let mut window = [V::splat(0); 8];
        for (band, rows) in window.iter_mut().enumerate() {
            let west = &self.leaves[band / 4 * 2].as_chunks().0[band % 4];
            let east = &self.leaves[band / 4 * 2 + 1].as_chunks().0[band % 4];
            *rows = V::load_halves(west).or(V::load_halves(east).shift_up(32));
        }
        window = advance(circuit, window, self.generations);
        let middle = self.middle.as_chunks_mut().0;
        for band in 0..4 {
            middle[band] = window[band + 2].shift_down(16).low_halves();
        }
    }
}
