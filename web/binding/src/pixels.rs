//! Windows and densities, written into the caller's typed array.

use lifeplane::ErrorKind;
use lifeplane::big::{BigInt, BigRect, BigUint};
use lifeplane::limits::MAX_BIG_BITS;
use lifeplane::render::Viewport;
use wasm_bindgen::prelude::*;

use crate::errors::{Result, error, invalid};
use crate::universe::Life;
use crate::values::{area, integer, numbers};

#[wasm_bindgen]
extern "C" {
    /// A typed array of the right length.
    pub type Target;

    #[wasm_bindgen(method, js_name = set)]
    fn set_bytes(this: &Target, values: &[u8]);

    #[wasm_bindgen(method, js_name = set)]
    fn set_floats(this: &Target, values: &[f64]);
}

#[wasm_bindgen]
impl Life {
    pub fn read_window(&self, rectangle: Vec<String>, target: &Target) -> Result<()> {
        let board = self.0.board(&area(&rectangle)?)?;
        target.set_bytes(&board.to_flat::<u8>()?);
        Ok(())
    }

    /// `pixels` has a cell of the first pixel, and the columns and rows. Gives the cells covered.
    pub fn read_densities(
        &self,
        pixels: Vec<String>,
        cells_per_pixel: &str,
        target: &Target,
    ) -> Result<Vec<String>> {
        let (pixels, side) = (area(&pixels)?, integer::<BigUint>(cells_per_pixel)?);
        let level = side.bits().saturating_sub(1);
        if side.count_ones() != 1 || level > u64::from(MAX_BIG_BITS + 8) {
            let message = format!("the cells per pixel must be a power of two, not {side}");
            return Err(invalid(message));
        }
        // A viewport's pixels are the blocks of a tree, whose rows start at y = 1. An overview would
        // start them anywhere, so this keeps the picture the same on both sides of ±2^62.
        let block = |at: BigInt| at >> level << level;
        let covered = BigRect::new(
            block(pixels.x),
            block(pixels.y - 1) + 1,
            pixels.width << level,
            pixels.height << level,
        );
        let overview = self.0.overview(Some(&covered))?;
        let side = 1 << level.saturating_sub(overview.halvings);
        let viewport = Viewport::new(overview.area.unwrap_or_default(), side)?;
        let (mut densities, length) = (Vec::new(), viewport.width() * viewport.height());
        (densities.try_reserve_exact(length))
            .map_err(|cause| error(ErrorKind::OutOfMemory, cause))?;
        densities.resize(length, 0.0);
        viewport.read_densities(&overview.universe, &mut densities)?;
        target.set_floats(&densities);
        Ok(numbers(covered))
    }
}
