//! Drawing a chart in pixels.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::chart::{Anchor, CHAR_SIZE, CURVE_WIDTH, Chart, FILL_OPACITY, Label, SIZE, Spot};
use crate::render::theme::{Rgb, mix};

const WIDTH: usize = SIZE.0;
const HEIGHT: usize = SIZE.1;

/// How much of each pixel a shape covers. Overlapping parts do not add up.
struct Mask(Vec<f64>);

impl Mask {
    fn new() -> Self {
        Self(vec![0.0; WIDTH * HEIGHT])
    }

    fn cover(&mut self, x: usize, y: usize, share: f64) {
        if x < WIDTH && y < HEIGHT {
            let pixel = &mut self.0[y * WIDTH + x];
            *pixel = pixel.max(share.min(1.0));
        }
    }

    /// A line with round ends.
    fn stroke(&mut self, from: Spot, to: Spot) {
        let reach = CURVE_WIDTH / 2.0 + 0.5;
        let near = |a: f64, b: f64| (a.min(b) - reach) as usize..=(a.max(b) + reach) as usize;
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let squared_length = (dx * dx + dy * dy).max(f64::EPSILON);
        for y in near(from.1, to.1) {
            for x in near(from.0, to.0) {
                let (px, py) = (x as f64 + 0.5 - from.0, y as f64 + 0.5 - from.1);
                let along = ((px * dx + py * dy) / squared_length).clamp(0.0, 1.0);
                self.cover(x, y, reach - (px - along * dx).hypot(py - along * dy));
            }
        }
    }

    /// Everything between a line and the floor.
    fn fill_under(&mut self, from: Spot, to: Spot, floor: f64) {
        for x in from.0.round() as usize..to.0.round() as usize {
            let along = ((x as f64 + 0.5 - from.0) / (to.0 - from.0)).clamp(0.0, 1.0);
            for y in (from.1 + along * (to.1 - from.1)) as usize..floor as usize {
                self.cover(x, y, FILL_OPACITY);
            }
        }
    }
}

pub(super) fn draw(chart: &Chart) -> Vec<Rgb> {
    let mut pixels = vec![chart.background; WIDTH * HEIGHT];
    for rule in &chart.rules {
        let ((x, y), (width, height)) = (rule.corner, rule.size);
        for row in pixels.chunks_mut(WIDTH).skip(y).take(height) {
            row[x..x + width].fill(rule.color);
        }
    }
    let mut mask = Mask::new();
    for curve in &chart.curves {
        mask.stroke(curve[0], curve[0]);
        for pair in curve.windows(2) {
            mask.fill_under(pair[0], pair[1], chart.floor);
            mask.stroke(pair[0], pair[1]);
        }
    }
    for (pixel, &share) in pixels.iter_mut().zip(&mask.0) {
        if share > 0.0 {
            *pixel = mix(*pixel, chart.curve_color, share);
        }
    }
    for label in &chart.labels {
        write(&mut pixels, label);
    }
    pixels
}

fn write(pixels: &mut [Rgb], label: &Label) {
    let glyph = |character| get_raster(character, FontWeight::Regular, RasterHeight::Size20);
    let length = label.text.chars().count() as f64 * CHAR_SIZE.0;
    let start = match label.anchor {
        Anchor::Start => label.at.0,
        Anchor::Middle => label.at.0 - length / 2.0,
        Anchor::End => label.at.0 - length,
    };
    let top = (label.at.1 - CHAR_SIZE.1 / 2.0) as usize;
    let glyphs = (label.text.chars()).filter_map(|character| glyph(character).or(glyph('?')));
    for (index, glyph) in glyphs.enumerate() {
        let left = (start + index as f64 * CHAR_SIZE.0) as usize;
        for (row, coverage) in pixels.chunks_mut(WIDTH).skip(top).zip(glyph.rows()) {
            for (pixel, &share) in row.iter_mut().skip(left).zip(coverage) {
                *pixel = mix(*pixel, label.color, f64::from(share) / 255.0);
            }
        }
    }
}
