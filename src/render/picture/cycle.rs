//! What repeats in a pattern, which lets its animation loop.

use super::camera::with_margin;
use crate::analysis::{Kind, Limits, identify_with};
use crate::error::{ErrorKind, Result};
use crate::plane::geometry::Rect;
use crate::universe::Universe;
use crate::work::progress::Meter;

// The search for a cycle goes no further than these, so that a GIF of chaos starts promptly.
const MAX_PERIOD: u64 = 2048;
const MAX_GENERATIONS: u64 = 1 << 15;
const MAX_POPULATION: u64 = 50_000;

#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub period: u64,
    pub displacement: (i64, i64),
    /// Whether each period adds cells, as a gun's or a puffer's does.
    pub grows: bool,
}

impl Cycle {
    /// The cycle that the universe is in, if a short search finds one.
    pub fn of(universe: &Universe, meter: &mut Meter<'_>) -> Result<Option<Self>> {
        if universe.population() > MAX_POPULATION.into() {
            return Ok(None);
        }
        // Nothing grows for ever on a finite grid, and only a cycle that has begun can loop.
        let generations = universe.rule().grid().map_or(MAX_GENERATIONS, |_| 0);
        let limits = Limits::default()
            .with_generations(generations)
            .with_period(MAX_PERIOD)
            .with_population(MAX_POPULATION);
        let observer = |_| meter.relay();
        let identity = match identify_with(universe, limits, observer) {
            Ok(identity) => identity,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            // The search may fail far beyond the generations that the animation needs.
            Err(_) => return Ok(None),
        };
        let grows = identity.growth().is_some() && identity.kind() != Kind::Unknown;
        let has_begun = grows || identity.generation() == Some(universe.generation());
        // Several oscillators together may have a far longer period than any of them.
        let period = (identity.period()).filter(|&period| has_begun && period <= MAX_PERIOD);
        Ok(period.map(|period| Self {
            period,
            displacement: identity.displacement().unwrap_or_default(),
            grows,
        }))
    }

    /// A window on a gun or a puffer as it lies now, with room for some of its output.
    pub fn stage(self, universe: &Universe, meter: &mut Meter<'_>) -> Result<Rect> {
        let now = universe.bounds().unwrap_or_default();
        let size = now.width().max(now.height());
        let periods = (size.saturating_mul(3).clamp(120, 2048)).div_ceil(self.period);
        let periods = periods.max(if self.displacement == (0, 0) { 2 } else { 4 });
        let mut later = universe.try_clone()?;
        later.advance_within(u128::from(periods * self.period), meter)?;
        let back = |cells: i64| -i128::from(cells) * i128::from(periods);
        let (dx, dy) = (back(self.displacement.0), back(self.displacement.1));
        let later = shifted(later.bounds().unwrap_or_default(), dx, dy);
        Ok(with_margin(Some(now.union(later))))
    }
}

/// The rectangle moved, stopping at the ends of `i64`.
pub(super) fn shifted(rect: Rect, dx: i128, dy: i128) -> Rect {
    let add = |start: i64, shift: i128| {
        (i128::from(start) + shift).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    };
    let corner = rect.top_left();
    Rect::new(
        add(corner.x, dx),
        add(corner.y, dy),
        rect.width(),
        rect.height(),
    )
}
