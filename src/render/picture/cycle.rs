//! What repeats in a pattern, which lets its animation loop.

use super::camera::with_margin;
use crate::analysis::{Kind, Limits, identify_with};
use crate::error::{ErrorKind, Result};
use crate::geometry::Rect;
use crate::progress::Meter;
use crate::universe::Universe;

// The search for a cycle goes no further than these, so that a GIF of chaos starts promptly.
const MAX_PERIOD: u64 = 2048;
const MAX_GENERATIONS: u64 = 1 << 15;
const MAX_POPULATION: u64 = 50_000;
const MAX_GRID_CELLS: u128 = 1 << 18;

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
        if let Some(grid) = universe.rule().grid() {
            return Self::on_grid(universe, grid.rect(), meter);
        }
        let limits = Limits::default()
            .with_generations(MAX_GENERATIONS)
            .with_period(MAX_PERIOD)
            .with_population(MAX_POPULATION);
        let observer = |_| meter.relay();
        let identity = match identify_with(universe, limits, observer) {
            Ok(identity) => identity,
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            // The search may fail far beyond the generations that the animation needs.
            Err(_) => return Ok(None),
        };
        let grows = matches!(identity.kind(), Kind::Gun | Kind::Puffer);
        let has_begun = grows || identity.generation() == Some(universe.generation());
        // Several oscillators together may have a far longer period than any of them.
        let period = (identity.period()).filter(|&period| has_begun && period <= MAX_PERIOD);
        Ok(period.map(|period| Self {
            period,
            displacement: identity.displacement().unwrap_or_default(),
            grows,
        }))
    }

    /// On a finite grid even a spaceship must come back to where it began.
    fn on_grid(start: &Universe, grid: Rect, meter: &mut Meter<'_>) -> Result<Option<Self>> {
        if grid.area() > MAX_GRID_CELLS {
            return Ok(None);
        }
        let (first, mut universe) = (start.window(grid)?, start.try_clone()?);
        for period in 1..=MAX_PERIOD {
            universe.advance_within(1, meter)?;
            let has_same_background = period % 2 == 0 || !start.rule().alternates();
            if has_same_background && universe.window(grid)? == first {
                return Ok(Some(Self {
                    period,
                    displacement: (0, 0),
                    grows: false,
                }));
            }
        }
        Ok(None)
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
