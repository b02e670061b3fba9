//! Boards as files, with their dead margins.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use super::load::require_life;
use super::write::Job;
use super::{Format, Loader, Warning};
use crate::dense::Board;
use crate::error::Result;
use crate::universe::Universe;
use crate::work::progress::{Progress, unobserved};

impl Board {
    /// Reads a matrix or a picture as a board of its size, or any file on a finite grid as a board
    /// with that size and those edges.
    ///
    /// ```no_run
    /// use lifeplane::Board;
    ///
    /// let mut board = Board::load("board.json")?;
    /// board.step()?;
    /// board.save("next.npy")?;
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Universe::load`] and [`Board::new`], if the file has no size, and if it names another
    /// rule than Life, which a board cannot keep.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let life = Loader::new().bounded().load(&path)?.universe;
        let grid = life.rule().grid().expect("a bounded universe has a grid");
        let board = require_life(&life.rule().without_grid(), "Board")
            .and_then(|()| life.window(grid.rect()));
        let mut board = board.map_err(|error| error.in_file(path.as_ref()))?;
        board.set_edges(grid.edges());
        Ok(board)
    }

    /// Writes the cells as [`Universe::save`] does. A matrix or a picture has the board's size.
    ///
    /// # Errors
    /// As [`Universe::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        self.save_with(&path, Format::from_path(&path)?, unobserved)
    }

    /// As [`save`](Self::save), in the given format, and tells `observer` how many bytes are written.
    ///
    /// # Errors
    /// As [`Universe::save_with`].
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        format: Format,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Warning>> {
        self.job(&self.on_the_plane()?, format)
            .save(path.as_ref(), observer)
    }

    /// Writes what [`save`](Self::save) does to any writer.
    ///
    /// # Errors
    /// As [`Universe::write`].
    pub fn write(&self, writer: impl Write, format: Format) -> Result<Vec<Warning>> {
        self.job(&self.on_the_plane()?, format).write_to(writer)
    }

    fn on_the_plane(&self) -> Result<Universe> {
        let mut life = Universe::new();
        life.paste_board(self, (0, 0)).map(|()| life)
    }

    fn job<'a>(&self, universe: &'a Universe, format: Format) -> Job<'a> {
        Job {
            area: Some(self.rect()),
            ..universe.job(format)
        }
    }
}
