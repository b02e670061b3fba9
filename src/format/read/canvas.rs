//! Where readers put cells: words of 64, checked and handed to the universe in batches.

use super::far::Far;
use crate::error::Result;
use crate::limits::{self, MAX_COORDINATE, MAX_LIVE_RUN, MAX_TEXT_CELLS};
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::{Patch, ones};
use crate::universe::Universe;
use crate::work::costs;
use crate::work::progress::Meter;

const WORDS_IN_A_BATCH: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Canvas {
    pub universe: Universe,
    /// What takes the cells that the universe cannot, if a `BigUniverse` is being read.
    pub far: Option<Box<dyn Far>>,
    batch: Vec<(Point, u64)>,
    /// Long runs of full words, as a start and a number of words. A few bytes can ask for many, so
    /// they wait until the whole input is known to be within the limits.
    long_runs: Vec<(Point, u64)>,
    cells: u64,
    /// The live cells that fell outside a finite grid.
    pub cells_dropped: u64,
}

impl Canvas {
    /// Takes back all the cells so far.
    pub fn clear(&mut self) {
        self.universe.clear();
        self.far.iter_mut().for_each(|far| far.clear());
        self.batch.clear();
        self.long_runs.clear();
        (self.cells, self.cells_dropped) = (0, 0);
    }

    /// Brings to life the cells of a word whose bit 0 is at `x`, `y`.
    pub fn add_word(&mut self, x: i128, y: i128, word: u64) -> Result<()> {
        if word == 0 {
            return Ok(());
        }
        self.count(word.count_ones().into())?;
        self.place(x, y, word)
    }

    /// Brings to life `words` times 64 cells, from `x`, `y` rightwards.
    fn add_full_words(&mut self, x: i128, y: i128, words: u64) -> Result<()> {
        const LONG: u64 = 8;
        let is_far = self.far_for(x, x + i128::from(64 * words), y).is_some();
        if words < LONG || is_far {
            return (0..words).try_for_each(|i| self.add_word(x + i128::from(64 * i), y, u64::MAX));
        }
        self.count(64 * words)?;
        Point::checked(x + i128::from(64 * words - 1), y)?;
        self.long_runs.push((Point::checked(x, y)?, words));
        Ok(())
    }

    /// What takes the cells from `first` to `last` of row `y`, if the universe does not.
    fn far_for(&mut self, first: i128, last: i128, y: i128) -> Option<&mut Box<dyn Far>> {
        let is_off = [first, last, y]
            .iter()
            .any(|at| at.abs() > MAX_COORDINATE.into());
        self.far.as_mut().filter(|far| is_off || far.has_skipped())
    }

    fn count(&mut self, cells: u64) -> Result<()> {
        self.cells += cells;
        if self.cells > MAX_TEXT_CELLS {
            return Err(limits::passed(
                MAX_TEXT_CELLS,
                "live cells for any format but macrocell",
            ));
        }
        Ok(())
    }

    /// Puts a word that is not empty into the batch, without what lies off a finite grid.
    fn place(&mut self, x: i128, y: i128, word: u64) -> Result<()> {
        let [first, last] = [word.trailing_zeros(), word.ilog2()].map(|bit| x + i128::from(bit));
        match self.far_for(first, last, y) {
            Some(far) => far.add_word(x, y, word),
            None => self.place_near(
                x,
                [Point::checked(first, y)?, Point::checked(last, y)?],
                word,
            ),
        }
    }

    #[inline]
    fn place_near(&mut self, x: i128, [first, last]: [Point; 2], word: u64) -> Result<()> {
        let area = self
            .universe
            .rule()
            .grid()
            .map_or(Rect::PLANE, |grid| grid.rect());
        let start = Point::new(x as i64, first.y);
        if area.contains(start) && area.contains(last) {
            return self.push(start, word);
        }
        for cell in ones(word).map(|i| Point::new(start.x + i64::from(i), start.y)) {
            if area.contains(cell) {
                self.push(cell, 1)?;
            } else {
                self.cells_dropped += 1;
            }
        }
        Ok(())
    }

    /// Brings one cell to life. Cells near each other share words.
    pub fn add_cell(&mut self, x: i128, y: i128) -> Result<()> {
        self.add_word(x & !63, y, 1 << (x & 63))
    }

    fn push(&mut self, start: Point, word: u64) -> Result<()> {
        self.batch.push((start, word));
        if self.batch.len() < WORDS_IN_A_BATCH {
            Ok(())
        } else {
            self.flush()
        }
    }

    /// Hands over all that still waits.
    pub fn finish(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        for (start, words) in std::mem::take(&mut self.long_runs) {
            for i in 0..words {
                let x = start.x.wrapping_add_unsigned(64 * i);
                let ends = [x, x + 63].map(|x| Point::new(x, start.y));
                self.place_near(x.into(), ends, u64::MAX)?;
                meter.charge(costs::READ_WORD)?;
            }
        }
        self.flush()
    }

    /// Stacks the words of the batch into patches, and hands them over.
    pub fn flush(&mut self) -> Result<()> {
        const TALLEST: u64 = 128;
        self.batch.sort_by_key(|(start, _)| (start.x, start.y));
        let mut rest = &self.batch[..];
        let (mut rows, mut stacks, mut bounds) = (Vec::new(), Vec::new(), Rect::default());
        while let [(corner, _), ..] = *rest {
            let top = rows.len();
            while let [(start, word), ref later @ ..] = *rest
                && start.x == corner.x
                && start.y.abs_diff(corner.y) < TALLEST
            {
                let row = top + start.y.abs_diff(corner.y) as usize;
                rows.resize(row + 1, 0);
                rows[row] |= word;
                rest = later;
            }
            bounds = bounds.union(patch(corner, &rows[top..]).bounds()?.unwrap_or_default());
            stacks.push((corner, top..rows.len()));
        }
        // One edit for them all, since under HashLife each edit copies a path from the root.
        if !stacks.is_empty() {
            self.universe.add_patches(bounds, &|visit| {
                let mut stacks = stacks.iter().cloned();
                stacks.try_for_each(|(corner, range)| visit(patch(corner, &rows[range])))
            })?;
        }
        self.batch.clear();
        Ok(())
    }
}

fn patch(Point { x, y }: Point, rows: &[u64]) -> Patch<'_> {
    Patch { x, y, rows }
}

/// Draws runs of cells from left to right, one row after another.
#[derive(Clone, Copy, Default)]
pub(super) struct Pen {
    left: i128,
    /// The position of bit 0 of `word`.
    x: i128,
    y: i128,
    word: u64,
    /// The bit of `word` that the next cell goes to, below 64.
    bit: u64,
}

impl Pen {
    pub fn new((x, y): (i128, i128)) -> Self {
        Self {
            left: x,
            x,
            y,
            word: 0,
            bit: 0,
        }
    }

    /// Where the next cell goes.
    pub fn position(&self) -> (i128, i128) {
        (self.x + i128::from(self.bit), self.y)
    }

    /// The cells so far in the row.
    pub fn column(&self) -> i128 {
        self.position().0 - self.left
    }

    /// Draws a run if it ends within the present word, without a branch on `is_alive`.
    #[inline(always)]
    pub fn try_short_run(&mut self, length: u64, is_alive: bool) -> bool {
        let fits = length < 64 - self.bit;
        if fits {
            self.word |= ((u64::from(is_alive) << length) - u64::from(is_alive)) << self.bit;
            self.bit += length;
        }
        fits
    }

    #[inline]
    pub fn run(&mut self, canvas: &mut Canvas, length: u64, is_alive: bool) -> Result<()> {
        if self.try_short_run(length, is_alive) {
            return Ok(());
        }
        let fill = if is_alive {
            limits::check(length.into(), MAX_LIVE_RUN, "live cells in one run")?;
            u64::MAX
        } else {
            0
        };
        canvas.add_word(self.x, self.y, self.word | fill << self.bit)?;
        let beyond = length - (64 - self.bit);
        if is_alive {
            canvas.add_full_words(self.x + 64, self.y, beyond / 64)?;
        }
        self.x += 64 + i128::from(beyond & !63);
        self.bit = beyond % 64;
        self.word = fill & ((1 << self.bit) - 1);
        Ok(())
    }

    /// Draws what it holds, and carries on from the same place.
    pub fn lift(&mut self, canvas: &mut Canvas) -> Result<()> {
        canvas.add_word(self.x, self.y, std::mem::take(&mut self.word))
    }

    /// Finishes the row, and moves down to the start of another.
    #[inline]
    pub fn next_row(&mut self, canvas: &mut Canvas, rows: u64) -> Result<()> {
        canvas.add_word(self.x, self.y, self.word)?;
        *self = Self::new((self.left, self.y + i128::from(rows)));
        Ok(())
    }
}
