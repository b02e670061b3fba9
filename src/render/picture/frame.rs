//! One view of a universe, as indices into a palette.

use std::io::{self, Write};

use crate::error::Result;
use crate::memory::{self, MakeRoom};
use crate::render::Camera;
use crate::render::svg::{self, Hex, Text};
use crate::render::theme::{FULL, Rgb, Theme, mix, shade};
use crate::universe::{Metadata, Universe};

/// A cell that dies glows for this many frames.
pub(super) const TRAIL_LENGTH: u8 = 14;

// The palette holds the shades, the steps of a trail, the envelope, and the lines between cells.
const LAST_TRAIL: u8 = FULL + TRAIL_LENGTH;
const ENVELOPE: u8 = LAST_TRAIL + 1;
const LINE: u8 = ENVELOPE + 1;
/// An index that no frame holds.
pub(super) const UNUSED: u8 = LINE + 1;

pub(super) fn palette(theme: Theme) -> Vec<Rgb> {
    let background = theme.background();
    let shades = (0..=FULL).map(|shade| theme.shade_color(shade));
    let trail = (0..TRAIL_LENGTH).map(|age| {
        let left = 1.0 - f64::from(age) / f64::from(TRAIL_LENGTH);
        let glow = theme.ramp(0.42 * left.powi(2));
        mix(background, glow, 0.08 + 0.6 * left.powi(2))
    });
    shades
        .chain(trail)
        .chain([theme.envelope(), theme.line(), background])
        .collect()
}

pub(super) struct Frame {
    camera: Camera,
    /// An index for each pixel of the camera's viewport.
    squares: Vec<u8>,
}

impl Frame {
    pub fn shoot(universe: &Universe, camera: Camera) -> Result<Self> {
        let (viewport, mut squares) = (camera.viewport, Vec::new());
        let densities = viewport.densities(universe)?;
        squares.make_room(densities.len())?;
        squares.extend(densities.iter().map(|&share| shade(share, viewport.side)));
        Ok(Self { camera, squares })
    }

    /// Lets what was lit in the frame before glow on, a step dimmer, where this one is dark.
    pub fn add_trails(&mut self, before: &Self) {
        let (now, then) = (self.camera.viewport, before.camera.viewport);
        let [dx, dy] = [now.left - then.left, now.top - then.top]
            .map(|cells| isize::try_from(cells / i128::from(now.side)).unwrap_or(isize::MAX));
        for (row, squares) in self.squares.chunks_mut(now.width).enumerate() {
            let old_row = row.checked_add_signed(dy);
            let Some(old) = old_row.and_then(|row| before.squares.chunks(then.width).nth(row))
            else {
                continue;
            };
            for (column, square) in squares.iter_mut().enumerate() {
                let old = column.checked_add_signed(dx).and_then(|x| old.get(x));
                *square = match (*square, old.copied().unwrap_or(0)) {
                    (0, 0 | LAST_TRAIL | ENVELOPE) => 0,
                    (0, old) => old.max(FULL) + 1,
                    (live, _) => live,
                };
            }
        }
    }

    /// Marks the dark squares that hold a cell of the envelope.
    pub fn add_envelope(&mut self, envelope: &Universe) {
        self.camera.viewport.count(envelope, |index, cells| {
            if cells > 0.0 && self.squares[index] == 0 {
                self.squares[index] = ENVELOPE;
            }
        });
    }

    /// An index for each pixel of the picture, row by row.
    pub fn pixels(&self) -> Result<Vec<u8>> {
        let Camera {
            viewport,
            scale,
            hidden: (left, top),
            size: (width, height),
        } = self.camera;
        let lined = self.camera.has_lines();
        let (mut pixels, mut line) = (Vec::new(), Vec::new());
        pixels.make_room(width * height)?;
        // The encoders take up to so much more, in allocations that cannot fail.
        memory::check_available(3 * width * height)?;
        for (row, squares) in self.squares.chunks(viewport.width).enumerate() {
            line.clear();
            for &square in squares {
                line.extend(std::iter::repeat_n(square, scale - usize::from(lined)));
                line.extend(lined.then_some(LINE));
            }
            for y in (row * scale).max(top)..((row + 1) * scale).min(top + height) {
                if lined && (y + 1) % scale == 0 {
                    pixels.extend(std::iter::repeat_n(LINE, width));
                } else {
                    pixels.extend_from_slice(&line[left..left + width]);
                }
            }
        }
        Ok(pixels)
    }

    /// Writes one path for each shade, with a rectangle for each run of squares.
    pub fn write_svg(&self, out: &mut dyn Write, theme: Theme, about: &Metadata) -> io::Result<()> {
        let (scale, viewport) = (self.camera.scale, self.camera.viewport);
        let palette = palette(theme);
        svg::begin(out, self.camera.size, about.name.as_deref(), palette[0])?;
        let lines = about.author.iter().chain(&about.comments);
        let description: Vec<_> = lines.map(|line| Text(line).to_string()).collect();
        if !description.is_empty() {
            writeln!(out, "<desc>{}</desc>", description.join("\n"))?;
        }
        writeln!(
            out,
            r#"<g transform="scale({scale})" shape-rendering="crispEdges">"#
        )?;
        let mut present = [false; 256];
        for &square in &self.squares {
            present[usize::from(square)] = true;
        }
        for shade in (1..=ENVELOPE).filter(|&shade| present[usize::from(shade)]) {
            let color = Hex(palette[usize::from(shade)]);
            write!(out, r#"<path fill="{color}" d=""#)?;
            self.write_runs(out, shade)?;
            writeln!(out, r#""/>"#)?;
        }
        if self.camera.has_lines() {
            let (color, thickness) = (Hex(palette[usize::from(LINE)]), 1.0 / scale as f64);
            write!(
                out,
                r#"<path stroke="{color}" stroke-width="{thickness:.4}" d=""#
            )?;
            (1..viewport.width).try_for_each(|x| write!(out, "M{x} 0V{}", viewport.height))?;
            (1..viewport.height).try_for_each(|y| write!(out, "M0 {y}H{}", viewport.width))?;
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, "</g>\n</svg>")
    }

    fn write_runs(&self, out: &mut dyn Write, shade: u8) -> io::Result<()> {
        let rows = self.squares.chunks(self.camera.viewport.width).enumerate();
        for (y, row) in rows.filter(|(_, row)| row.contains(&shade)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] == shade {
                    write!(out, "M{x} {y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
