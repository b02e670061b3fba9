//! Where were the spaceships of a synthesis some generations ago?

mod pieces;
mod touching;

use std::ops::ControlFlow;

use pieces::{Piece, Tracer};
use touching::Separator;

use super::cells::{REACH, clusters, listed};
use super::driver::Driver;
use super::limits::Limits;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::pattern::Pattern;
use crate::plane::geometry::{Point, Rect};
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit, unobserved};

const MAX_CELLS: u64 = 1 << 22;

/// Keeps the distances within what is left after the ships far from overflow.
const MAX_SIDE: u64 = 1 << 32;

/// The parts of one ship may be out of each other's reach in some phases, but by no more than this.
const WIDEST_GAP: i64 = 2 * REACH;

impl Universe {
    /// The cells as they were so many generations ago, if they are spaceships flying in and a rest
    /// that repeats, as those of a synthesis are. The generation goes back too, but not below 0.
    ///
    /// The result is checked by running it forwards.
    ///
    /// # Errors
    /// If the cells other than spaceships do not repeat within 4,096 generations, if the ships
    /// would have met something on their way, if there are over 2^22 cells, or on a finite grid.
    pub fn rewound(&self, generations: u128) -> Result<Self> {
        self.rewound_with(generations, unobserved)
    }

    /// As [`rewound`](Self::rewound), and keeps calling `observer`, which may cancel. The total is
    /// not known.
    ///
    /// # Errors
    /// As [`rewound`](Self::rewound), and [`Cancelled`](ErrorKind::Cancelled) if the observer breaks.
    pub fn rewound_with(
        &self,
        generations: u128,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        Meter::observe(Unit::Generations, &mut observer, |meter| {
            meter.progress.generation = self.generation();
            self.rewind(generations, meter)
        })
    }

    fn rewind(&self, generations: u128, meter: &mut Meter<'_>) -> Result<Self> {
        limits::check(self.population(), MAX_CELLS, "cells to rewind")?;
        let bounds = self.bounds().unwrap_or_default();
        bounds.check_range()?;
        let side = bounds.width().max(bounds.height());
        limits::check(side.into(), MAX_SIDE, "cells across a pattern to rewind")?;

        let cells = listed(self, meter)?;
        let driver = Driver::new(Limits::AUTO, self.population(), meter);
        let mut tracer = Tracer::new(self.rule(), driver)?;
        let (mut pieces, mut reacting) = (Vec::new(), Vec::new());
        for cluster in clusters(&cells, REACH, tracer.driver.meter)? {
            match tracer.piece(&cluster)? {
                Some(piece) => pieces.push(piece),
                None => reacting.push(cluster),
            }
        }
        // A cluster that does not repeat alone is about to react, or is part of an oscillator. Ships
        // are looked for within its islands only if need be, as such a part may just look like one.
        let outcome = self.rewound_from(generations, pieces.clone(), &reacting, &mut tracer);
        let is_cancelled = |error: &Error| error.kind() == ErrorKind::Cancelled;
        if outcome.as_ref().err().is_none_or(is_cancelled) || reacting.is_empty() {
            return outcome;
        }
        for reach in [REACH, WIDEST_GAP] {
            let mut separator = Separator::new(&pieces, generations, &mut tracer)?;
            let mut cells = std::mem::take(&mut reacting).concat();
            // A ship may trail what looks like a still life.
            for still in pieces.extract_if(.., |piece| !piece.is_ship()) {
                cells.extend(still.cells());
            }
            cells.sort_unstable();
            for cluster in clusters(&cells, reach, tracer.driver.meter)? {
                match separator.separate(&cluster, &mut tracer)? {
                    Some(parts) => pieces.extend(parts),
                    None => reacting.push(cluster),
                }
            }
        }
        self.rewound_from(generations, pieces, &reacting, &mut tracer)
    }

    /// Moves back the ships among the `pieces` and among the islands of the `others`, and the rest as
    /// one, since an oscillator's parts may be far apart.
    fn rewound_from(
        &self,
        generations: u128,
        pieces: Vec<Piece>,
        others: &[Vec<Point>],
        tracer: &mut Tracer<'_, '_>,
    ) -> Result<Self> {
        let (mut moving, still): (Vec<_>, Vec<_>) = pieces.into_iter().partition(Piece::is_ship);
        let mut rest: Vec<Point> = still.iter().flat_map(Piece::cells).collect();
        for cluster in others {
            for island in clusters(cluster, 1, tracer.driver.meter)? {
                match tracer.piece(&island)?.filter(Piece::is_ship) {
                    Some(ship) => moving.push(ship),
                    None => rest.extend(island),
                }
            }
        }
        if let Some(bounds) = Rect::around(rest.iter().copied()) {
            rest.sort_unstable();
            let message = || format!("the cells in {bounds} are no spaceships, and do not repeat");
            let whole = tracer.trace(&rest, Limits::AUTO.period())?;
            moving.push(whole.ok_or_else(|| Error::new(ErrorKind::InvalidInput, message()))?);
        }

        let mut earlier = self.cropped(Rect::default())?;
        earlier.paste(&pieces::rewound(&moving, generations)?)?;
        earlier.set_generation(0);
        if !tracer.becomes(&earlier, generations, self)? {
            let message = format!(
                "the spaceships cannot go back {generations} generations: they would meet something"
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        earlier.set_generation(self.generation().saturating_sub(generations));
        Ok(earlier)
    }
}

impl Pattern {
    /// As [`Universe::rewound`], under Life.
    ///
    /// ```
    /// use lifeplane::patterns;
    ///
    /// let synthesis = patterns::glider() | patterns::block().translated(6, 5)?;
    /// let earlier = patterns::glider().translated(-25, -25)? | patterns::block().translated(6, 5)?;
    /// assert_eq!(synthesis.rewound(100)?, earlier);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Universe::rewound`].
    pub fn rewound(&self, generations: u128) -> Result<Self> {
        Universe::from(self).rewound(generations)?.to_pattern()
    }
}
