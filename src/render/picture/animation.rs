//! Planning and shooting an animation.

use std::io::Write;
use std::time::Duration;

use super::Picture;
use super::camera::with_margin;
use super::cycle::Cycle;
use super::frame::{Frame, TRAIL_LENGTH, palette};
use super::gif::GifWriter;
use crate::error::Result;
use crate::limits::{MAX_ANIMATION_FRAMES, MAX_ANIMATION_PIXELS, check};
use crate::plane::geometry::Rect;
use crate::render::Camera;
use crate::render::invalid;
use crate::universe::Universe;
use crate::work::progress::Meter;

const DEFAULT_SIZE: (u32, u32) = (800, 600);
/// The length of an animation that does not loop.
const DEFAULT_FRAMES: u32 = 200;
/// A loop skips generations rather than have more frames than this.
const MAX_LOOP_FRAMES: u32 = 360;
/// How long a gun or a puffer may take to fill the picture, in generations.
const MAX_WARM_UP: u128 = 1 << 16;

/// When the frames are taken, and how far the camera moves from the first to the one after the last.
#[derive(Clone, Copy)]
struct Timeline {
    frames: u32,
    generations_per_frame: u128,
    travel: (i64, i64),
    loops: bool,
}

impl Timeline {
    fn new(picture: &Picture<'_>, cycle: Option<Cycle>) -> Result<Self> {
        let (frames, step) = (picture.frames, picture.generations_per_frame);
        if frames == Some(0) || step == Some(0) {
            return Err(invalid(
                "an animation needs at least 1 frame, and 1 generation between frames",
            ));
        }
        let timeline = cycle.and_then(|cycle| Self::looping(cycle, step));
        let timeline = timeline.unwrap_or(Self {
            frames: frames.unwrap_or(DEFAULT_FRAMES),
            generations_per_frame: step.unwrap_or(1),
            travel: (0, 0),
            loops: false,
        });
        check(
            timeline.frames.into(),
            MAX_ANIMATION_FRAMES,
            "frames in an animation",
        )?;
        Ok(timeline)
    }

    /// The fewest frames that add up to whole periods.
    fn looping(cycle: Cycle, step: Option<u128>) -> Option<Self> {
        let period = u128::from(cycle.period);
        let step = step.unwrap_or_else(|| {
            let divisor = (24..=MAX_LOOP_FRAMES.into()).rfind(|frames| period % frames == 0);
            divisor.map_or(1, |frames| period / frames)
        });
        let frames = (1..=period).find(|frames| (step % period * frames).is_multiple_of(period))?;
        let periods = i64::try_from(step.checked_mul(frames)? / period).ok()?;
        let (dx, dy) = cycle.displacement;
        Some(Self {
            frames: frames.try_into().ok()?,
            generations_per_frame: step,
            travel: (dx.checked_mul(periods)?, dy.checked_mul(periods)?),
            loops: true,
        })
    }

    /// The generations from the first frame to this one.
    fn generations(self, frame: u32) -> u128 {
        self.generations_per_frame.saturating_mul(frame.into())
    }

    fn camera(self, first: Camera, frame: u32) -> Camera {
        first.moved(self.travel, frame.into(), self.frames.into())
    }

    fn default_delay(self) -> Duration {
        Duration::from_millis(match self.frames {
            _ if !self.loops => 50,
            ..=4 => 250,
            5..=19 => 120,
            _ => 50,
        })
    }
}

/// Gives the camera of the first frame.
pub(super) fn write(
    picture: &Picture<'_>,
    out: &mut dyn Write,
    meter: &mut Meter<'_>,
) -> Result<Camera> {
    meter.progress.generation = picture.universe.generation();
    let cycle = match (picture.frames, picture.envelope) {
        (None, None) => Cycle::of(picture.universe, meter)?,
        _ => None,
    };
    let timeline = Timeline::new(picture, cycle)?;
    let growing = cycle.filter(|cycle| cycle.grows && timeline.loops);
    let mut universe = picture.universe.try_clone()?;
    let area = match (picture.fixed_area(), growing) {
        (Some(area), _) => Some(area),
        (None, Some(cycle)) => Some(cycle.stage(&universe, meter)?),
        (None, None) => None,
    };
    let area = area.map_or_else(|| swept_area(picture, timeline, meter), Ok)?;
    let mut camera = Camera::framing(area, picture.zoom, DEFAULT_SIZE)?;
    let pixels = camera.size.0 as u128 * camera.size.1 as u128 * u128::from(timeline.frames);
    check(pixels, MAX_ANIMATION_PIXELS, "pixels in an animation")?;
    if let Some(cycle) = growing {
        camera = warm_up(&mut universe, camera, cycle, meter)?;
    }

    // The first frames of a loop show the trails of its last, so these are shot beforehand.
    let lead_in = match timeline.loops && picture.trails {
        true => u32::from(TRAIL_LENGTH).next_multiple_of(timeline.frames),
        false => 0,
    };
    let delay = picture.frame_delay.unwrap_or(timeline.default_delay());
    let mut gif = GifWriter::new(out, camera.size, &palette(picture.theme), delay)?;
    meter.expect(timeline.generations(lead_in + timeline.frames - 1));
    let mut before = None;
    let mut envelope = picture.envelope.map(Universe::try_clone).transpose()?;
    for index in 0..lead_in + timeline.frames {
        let step = timeline.generations_per_frame;
        match &mut envelope {
            _ if index == 0 => {}
            Some(envelope) => {
                envelope.union_with(&universe.advance_with_envelope(step, |_| meter.relay())?)?;
                meter.completed(step);
                meter.report()?;
            }
            None => universe.advance_within(step, meter)?,
        }
        let mut frame = Frame::shoot(&universe, timeline.camera(camera, index))?;
        if let Some(before) = before.as_ref().filter(|_| picture.trails) {
            frame.add_trails(before);
        }
        if let Some(envelope) = &envelope {
            frame.add_envelope(envelope);
        }
        if index >= lead_in {
            gif.add(frame.pixels()?)?;
        }
        before = Some(frame);
    }
    gif.finish().map(|()| timeline.camera(camera, lead_in))
}

/// The window, as it lies at the first frame, that holds every frame's cells.
fn swept_area(picture: &Picture<'_>, timeline: Timeline, meter: &mut Meter<'_>) -> Result<Rect> {
    meter.expect(timeline.generations(timeline.frames - 1).saturating_mul(2));
    let (mut universe, mut swept) = (picture.universe.try_clone()?, picture.bounds());
    for index in 1..timeline.frames {
        universe.advance_within(timeline.generations_per_frame, meter)?;
        let back =
            |cells: i64| -(i128::from(cells) * i128::from(index) / i128::from(timeline.frames));
        let (dx, dy) = (back(timeline.travel.0), back(timeline.travel.1));
        let bounds = universe
            .bounds()
            .map(|bounds| super::cycle::shifted(bounds, dx, dy));
        swept = swept.into_iter().chain(bounds).reduce(Rect::union);
    }
    Ok(with_margin(swept))
}

/// Runs whole periods until one more changes nothing in view, and gives the camera's new place.
fn warm_up(
    universe: &mut Universe,
    mut camera: Camera,
    cycle: Cycle,
    meter: &mut Meter<'_>,
) -> Result<Camera> {
    let period = u128::from(cycle.period);
    let mut periods = 1;
    loop {
        let view = camera.viewport.densities(universe)?;
        let mut later = universe.try_clone()?;
        later.advance_within(period, meter)?;
        let moved = camera.moved(cycle.displacement, 1, 1);
        if moved.viewport.densities(&later)? == view || periods * period > MAX_WARM_UP {
            return Ok(camera);
        }
        universe.advance_within(periods * period, meter)?;
        camera = camera.moved(cycle.displacement, periods as i128, 1);
        periods *= 2;
    }
}
