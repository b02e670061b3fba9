//! The reference step. The engines are tested against it, so it shares no code with them, and is
//! kept plain and not fast.

use super::Pattern;
use crate::error::{Error, ErrorKind, Result};
use crate::memory::hash::Map;
use crate::plane::geometry::Point;
use crate::rule::Rule;

impl Pattern {
    /// Advances one generation of Life, B3/S23.
    ///
    /// # Errors
    /// If a live cell would lie beyond ±2^62. The pattern is then unchanged.
    #[doc(alias("tick", "next_generation"))]
    pub fn step(&mut self) -> Result<()> {
        self.check_range()?;
        let mut counts: Map<Point, u8> = Map::default();
        for neighbour in self.iter().flat_map(neighbours) {
            *counts.entry(neighbour).or_default() += 1;
        }
        counts.retain(|&cell, &mut count| count == 3 || (count == 2 && self.contains(cell)));
        let next = Self::from_iter(counts.into_keys());
        next.check_range().map(|()| *self = next)
    }

    /// Advances one generation of any rule.
    ///
    /// # Errors
    /// As [`step`](Self::step), and if the rule names a finite grid, which a pattern has not, or
    /// has [a background that alternates](Rule#birth-on-0).
    pub fn step_under(&mut self, rule: &Rule) -> Result<()> {
        refuse_grid(rule)?;
        rule.refuse_alternation("and a pattern does not know its own: run it in a Universe")?;
        let rule = rule.as_stored(0);
        self.check_range()?;
        let mut neighbourhoods: Map<Point, u16> = Map::default();
        for (cell, bit) in self.iter().flat_map(seen_from) {
            *neighbourhoods.entry(cell).or_default() |= bit;
        }
        neighbourhoods.retain(|_, &mut neighbourhood| rule.next_state(neighbourhood));
        let next = Self::from_iter(neighbourhoods.into_keys());
        next.check_range().map(|()| *self = next)
    }

    /// Fails unless every cell lies on the plane.
    pub(crate) fn check_range(&self) -> Result<()> {
        self.iter().try_for_each(Point::check_range)
    }
}

/// The eight cells around one.
fn neighbours(cell: Point) -> impl Iterator<Item = Point> {
    let block = seen_from(cell).map(|(near, _)| near);
    block.filter(move |&near| near != cell)
}

/// The nine cells whose neighbourhoods hold `cell`, each with the bit that it has there.
pub(crate) fn seen_from(Point { x, y }: Point) -> impl Iterator<Item = (Point, u16)> {
    (0..9).map(move |i| (Point::new(x + i % 3 - 1, y + i / 3 - 1), 1 << i))
}

pub(crate) fn refuse_grid(rule: &Rule) -> Result<()> {
    if rule.grid().is_some() {
        let message = "a pattern has no borders: run a finite grid in a Universe";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(())
}
