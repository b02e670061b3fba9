//! Stills and animations of a universe.

mod animation;
mod camera;
mod cycle;
mod frame;
mod gif;

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use super::camera::{Camera, Zoom};
use super::image::{ImageFormat, write_png};
use super::theme::Theme;
use crate::error::Result;
use crate::format::write_atomically;
use crate::limits::MAX_BOARD_CELLS;
use crate::plane::geometry::Rect;
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit, unobserved};
use camera::with_margin;
use frame::{Frame, palette};

const STILL_SIZE: (u32, u32) = (1200, 900);

/// A PNG, an SVG or an animated GIF of a universe: choose what differs from the defaults, then
/// [`save`](Self::save) or [`write`](Self::write) it.
///
/// A GIF runs a copy of the universe. For an oscillator, a spaceship, a gun or a puffer it shows
/// one period, follows any movement, and so loops without a jump. A gun or a puffer first runs on
/// until its output fills the picture.
///
/// ```
/// use lifeplane::render::{ImageFormat, Picture, Zoom};
/// use lifeplane::{Pattern, Universe};
///
/// let blinker = Universe::from(Pattern::from([(0, 0), (1, 0), (2, 0)]));
/// let mut gif = Vec::new();
/// Picture::new(&blinker).zoom(Zoom::In(16)).write(&mut gif, ImageFormat::Gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    universe: &'a Universe,
    envelope: Option<&'a Universe>,
    window: Option<Rect>,
    zoom: Option<Zoom>,
    theme: Theme,
    frames: Option<u32>,
    generations_per_frame: Option<u128>,
    frame_delay: Option<Duration>,
    trails: bool,
}

impl<'a> Picture<'a> {
    /// A picture of the whole pattern, of at most 24 pixels per cell and 1200 × 900 pixels, or
    /// 800 × 600 for a GIF.
    pub fn new(universe: &'a Universe) -> Self {
        Self {
            universe,
            envelope: None,
            window: None,
            zoom: None,
            theme: Theme::default(),
            frames: None,
            generations_per_frame: None,
            frame_delay: None,
            trails: false,
        }
    }

    /// Draws these cells dimly behind the live ones, as suits an [`envelope`](Universe::envelope).
    ///
    /// A GIF adds the cells that come to life as it runs, and so does not loop.
    pub fn envelope(mut self, envelope: &'a Universe) -> Self {
        self.envelope = Some(envelope);
        self
    }

    /// Shows these cells. Zoomed out, the window widens to whole pixels.
    pub fn window(mut self, window: Rect) -> Self {
        self.window = Some(window);
        self
    }

    /// Sets how large the cells are drawn, and so the size of the picture.
    pub fn zoom(mut self, zoom: Zoom) -> Self {
        self.zoom = Some(zoom);
        self
    }

    /// Sets the colours.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.theme = theme;
        self
    }

    /// Gives a GIF exactly this many frames, from the present generation, seen from one place.
    ///
    /// Without it a GIF shows one period, or 200 frames if it finds none.
    pub fn frames(mut self, frames: u32) -> Self {
        self.frames = Some(frames);
        self
    }

    /// Sets the generations between a GIF's frames: 1 unless a period is longer than 360.
    pub fn generations_per_frame(mut self, generations: u128) -> Self {
        self.generations_per_frame = Some(generations);
        self
    }

    /// Sets how long each frame of a GIF shows: 50 ms, and more in a short loop.
    ///
    /// It is rounded to hundredths of a second, from 2 to 65,535 of them.
    pub fn frame_delay(mut self, delay: Duration) -> Self {
        self.frame_delay = Some(delay);
        self
    }

    /// Lets cells that die in a GIF fade over the next frames.
    pub fn trails(mut self, trails: bool) -> Self {
        self.trails = trails;
        self
    }

    /// Saves the picture in the format that the extension names: `.png`, `.gif` or `.svg`.
    ///
    /// # Errors
    /// As [`write`](Self::write), or if the extension is another. An old file is then unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path, |_| ControlFlow::Continue(()))
    }

    /// As [`save`](Self::save), and calls `observer` as
    /// [`Universe::advance_with`] does while a GIF runs.
    ///
    /// # Errors
    /// As [`save`](Self::save), or if the observer breaks.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let path = path.as_ref();
        let format = ImageFormat::from_path(path)?;
        write_atomically(path, |out| self.encode(out, format, &mut observer)).map(drop)
    }

    /// Writes the picture.
    ///
    /// # Errors
    /// If the window is empty, a number is 0, the picture passes one of the
    /// [`limits`](crate::limits), a GIF's run fails, or writing does.
    pub fn write(&self, writer: impl Write, format: ImageFormat) -> Result<()> {
        self.write_with(writer, format, unobserved).map(drop)
    }

    /// As [`write`](Self::write), with an observer as for [`save_with`](Self::save_with). It gives
    /// the camera, whose [`area`](Camera::area) and [`zoom`](Camera::zoom) are the picture's place
    /// and scale. For a GIF that is the first frame's.
    ///
    /// # Errors
    /// As [`write`](Self::write), or if the observer breaks.
    pub fn write_with(
        &self,
        writer: impl Write,
        format: ImageFormat,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Camera> {
        let mut out = BufWriter::new(writer);
        let camera = self.encode(&mut out, format, &mut observer)?;
        out.flush()?;
        Ok(camera)
    }

    fn encode(
        &self,
        out: &mut dyn Write,
        format: ImageFormat,
        observer: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Camera> {
        if format == ImageFormat::Gif {
            return Meter::observe(Unit::Generations, observer, |meter| {
                animation::write(self, out, meter)
            });
        }
        let area = (self.fixed_area()).unwrap_or_else(|| with_margin(self.bounds()));
        let camera = Camera::framing(area, self.zoom, STILL_SIZE)?;
        let mut frame = Frame::shoot(self.universe, camera)?;
        if let Some(envelope) = self.envelope {
            frame.add_envelope(envelope);
        }
        match format {
            ImageFormat::Svg => frame.write_svg(out, self.theme, self.universe.metadata())?,
            _ => write_png(
                out,
                camera.size,
                Some(&palette(self.theme)),
                &frame.pixels()?,
            )?,
        }
        Ok(camera)
    }

    /// The box of the live cells and the envelope.
    fn bounds(&self) -> Option<Rect> {
        let both = self.envelope.into_iter().chain([self.universe]);
        both.filter_map(Universe::bounds).reduce(Rect::union)
    }

    /// The cells to show, unless they are to be fitted to the pattern.
    fn fixed_area(&self) -> Option<Rect> {
        // On a tube or a vast grid, a picture of it all would show nothing.
        let grid = self.universe.rule().grid().map(|grid| grid.rect());
        (self.window).or(grid.filter(|grid| grid.area() <= MAX_BOARD_CELLS.into()))
    }
}
