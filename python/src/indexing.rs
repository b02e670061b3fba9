//! `life[x, y]`, `life[left:right, top:bottom]`, and iteration.

use lifeplane::iter::Cells;
use lifeplane::limits::MAX_COORDINATE;
use lifeplane::{Point, Rect};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyString};

use crate::arrays;
use crate::errors::OrRaise;
use crate::results::invalid;
use crate::universe::Universe;

pub enum Key {
    Cell(Point),
    Area(Rect),
}

impl Key {
    pub fn new(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        let misuse = || {
            PyTypeError::new_err("index a universe as life[x, y] or life[left:right, top:bottom]")
        };
        let [x, y]: [Bound<'_, PyAny>; 2] = key.extract().map_err(|_| misuse())?;
        match (x.cast::<PySlice>(), y.cast::<PySlice>()) {
            (Ok(x), Ok(y)) => {
                let ((x, width), (y, height)) = (span(x)?, span(y)?);
                Ok(Self::Area(Rect::new(x, y, width, height)))
            }
            (Err(_), Err(_)) => Ok(Self::Cell(Point::new(x.extract()?, y.extract()?))),
            _ => Err(misuse()),
        }
    }
}

/// The start and the length. A negative number is a coordinate, and an open end is the plane's.
fn span(slice: &Bound<'_, PySlice>) -> PyResult<(i64, u64)> {
    let part = |name| slice.getattr(name)?.extract::<Option<i64>>();
    if part("step")?.is_some_and(|step| step != 1) {
        return Err(invalid("a slice of a universe cannot have a step"));
    }
    let start = part("start")?.unwrap_or(-MAX_COORDINATE);
    let stop = part("stop")?.unwrap_or(MAX_COORDINATE + 1);
    Ok((start, stop.max(start).abs_diff(start)))
}

/// What is assigned to a key. It is read first, since it may be the very universe that changes.
pub enum Content {
    All(bool),
    Cells(Box<lifeplane::Universe>),
}

impl Content {
    pub fn new(key: &Key, value: &Bound<'_, PyAny>) -> PyResult<Self> {
        let area = match key {
            Key::Area(area) if value.hasattr("__len__")? => *area,
            _ if value.eq(1)? => return Ok(Self::All(true)),
            _ if value.eq(0)? => return Ok(Self::All(false)),
            _ => return Err(invalid(format!("a cell is 0 or 1, not {}", value.repr()?))),
        };
        let mut cells = lifeplane::Universe::new();
        if let Ok(universe) = value.cast::<Universe>() {
            cells = universe.try_borrow()?.0.cropped(area).or_raise()?;
        } else if value.is_instance_of::<PyString>() {
            let message = "a slice takes no text: assign Universe(text).translated(left, top)";
            return Err(PyTypeError::new_err(message));
        } else {
            let board = arrays::board(value)?;
            let (given, wanted) = (
                (board.height(), board.width()),
                (area.height(), area.width()),
            );
            if given != wanted {
                return Err(invalid(format!(
                    "the array has the shape {given:?}, but the slice needs {wanted:?}"
                )));
            }
            cells.paste_board(&board, area.top_left()).or_raise()?;
        }
        Ok(Self::Cells(Box::new(cells)))
    }

    pub fn assign(self, life: &mut lifeplane::Universe, key: &Key) -> lifeplane::Result<()> {
        let area = match *key {
            Key::Cell(cell) => Rect::from_corners(cell, cell),
            Key::Area(area) => area,
        };
        match (self, key) {
            (Self::All(true), &Key::Cell(cell)) => life.insert(cell).map(drop),
            (Self::All(false), &Key::Cell(cell)) => life.remove(cell).map(drop),
            (Self::All(true), _) => life.fill(area),
            (Self::All(false), _) => life.erase(area),
            // One edit, so that an error leaves the universe as it was.
            (Self::Cells(cells), _) => life.xor_with(&(life.cropped(area)? ^ *cells)?),
        }
    }
}

self_cell::self_cell!(
    struct Snapshot {
        owner: lifeplane::Universe,
        #[covariant]
        dependent: Cells,
    }
);

/// The live cells of a universe as it was when the iteration began.
#[pyclass(module = "lifeplane")]
pub struct CellIterator(Snapshot);

impl CellIterator {
    pub fn new(life: lifeplane::Universe) -> Self {
        Self(Snapshot::new(life, |life| life.cells()))
    }
}

#[pymethods]
impl CellIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<(i64, i64)> {
        self.0
            .with_dependent_mut(|_, cells| cells.next())
            .map(Into::into)
    }
}
