//! The reference step. It shares no code with the fast engines, and is not to be optimised.

use super::Pattern;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Point;
use crate::hash::Map;
use crate::rule::Rule;

/// Is told at every cell the bytes that the step has taken, and stops the step if it fails.
type Watch<'a> = dyn FnMut(usize) -> Result<()> + 'a;

impl Pattern {
    /// Advances one generation of Life, B3/S23.
    ///
    /// # Errors
    /// If a live cell would lie beyond ±2^62. The pattern is then unchanged.
    pub fn step(&mut self) -> Result<()> {
        // The count takes in the cell itself: 3 always lives, and 4 stays as it is.
        let lives = |count, alive| count == 3 || (count == 4 && alive);
        self.step_by(|_, _| 1, lives, &mut |_| Ok(()))
    }

    /// Advances one generation of any rule.
    ///
    /// # Errors
    /// As [`step`](Self::step), and if the rule names a finite grid, which a pattern has not.
    pub fn step_under(&mut self, rule: &Rule) -> Result<()> {
        self.step_watched(rule, &mut |_| Ok(()))
    }

    pub(crate) fn step_watched(&mut self, rule: &Rule, watch: &mut Watch<'_>) -> Result<()> {
        if rule.grid().is_some() {
            let message = "a pattern has no borders: run a finite grid in a Universe";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        // Each neighbour counts for its own power of two, so the total tells which are alive.
        let weight = |dx: i64, dy: i64| 1_u16 << (3 * (dy + 1) + dx + 1);
        self.step_by(weight, |count, _| rule.next_state(count), watch)
    }

    /// Every live cell adds `weight(dx, dy)` to the count of the cell that far from it, and
    /// `lives(count, is_alive)` then decides the fate of each counted cell.
    fn step_by(
        &mut self,
        weight: fn(i64, i64) -> u16,
        lives: impl Fn(u16, bool) -> bool,
        watch: &mut Watch<'_>,
    ) -> Result<()> {
        let mut counts: Map<Point, u16> = Map::default();
        for cell in self.iter() {
            watch(counts.allocation_size())?;
            let Point { x, y } = cell.translated(0, 0)?;
            for dy in -1..=1 {
                for dx in -1..=1 {
                    *counts.entry(Point::new(x + dx, y + dy)).or_default() += weight(dx, dy);
                }
            }
        }
        let mut next = Self::new();
        for (&cell, &count) in &counts {
            watch(counts.allocation_size() + next.memory_used())?;
            if lives(count, self.contains(cell)) {
                next.insert(cell.translated(0, 0)?);
            }
        }
        *self = next;
        Ok(())
    }
}
