//! `life[x, y]`, `life[left:right, top:bottom]`, and iteration.

use lifeplane::BigUniverse;
use lifeplane::big::{BigInt, BigRect, BigUint};
use lifeplane::limits::MAX_BIG_BITS;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyString};

use crate::errors::OrRaise;
use crate::results::invalid;
use crate::universe::Universe;
use crate::{arrays, integers};

pub enum Key {
    Cell((BigInt, BigInt)),
    Area(BigRect),
}

impl Key {
    pub fn new(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        let misuse = || {
            PyTypeError::new_err("index a universe as life[x, y] or life[left:right, top:bottom]")
        };
        let [x, y]: [Bound<'_, PyAny>; 2] = key.extract().map_err(|_| misuse())?;
        match (x.cast::<PySlice>(), y.cast::<PySlice>()) {
            (Ok(x), Ok(y)) => {
                let ((x, width), (y, height)) = (span(x, 0)?, span(y, 1)?);
                Ok(Self::Area(BigRect::new(x, y, width, height)))
            }
            (Err(_), Err(_)) => Ok(Self::Cell((integers::read(&x)?, integers::read(&y)?))),
            _ => Err(misuse()),
        }
    }
}

/// The start and the length. A negative number is a coordinate, and an open end is the plane's.
fn span(slice: &Bound<'_, PySlice>, axis: u8) -> PyResult<(BigInt, BigUint)> {
    let part = |name| slice.getattr(name)?.extract::<Option<BigInt>>();
    if part("step")?.is_some_and(|step| step != 1.into()) {
        return Err(invalid("a slice of a universe cannot have a step"));
    }
    // The plane, like a macrocell file, reaches one further down than up.
    let end = || BigInt::from(1) << MAX_BIG_BITS;
    let start = part("start")?.unwrap_or_else(|| axis - end());
    let length = part("stop")?.unwrap_or_else(|| axis + end()) - &start;
    Ok((start, length.try_into().unwrap_or_default()))
}

/// What is assigned to a key. It is read first, since it may be the very universe that changes.
pub enum Content {
    All(bool),
    Cells(Box<BigUniverse>),
}

impl Content {
    pub fn new(key: &Key, value: &Bound<'_, PyAny>) -> PyResult<Self> {
        let area = match key {
            Key::Area(area) if value.hasattr("__len__")? => area,
            _ if value.eq(1)? => return Ok(Self::All(true)),
            _ if value.eq(0)? => return Ok(Self::All(false)),
            _ => return Err(invalid(format!("a cell is 0 or 1, not {}", value.repr()?))),
        };
        let cells = if let Ok(universe) = value.cast::<Universe>() {
            universe.try_borrow()?.0.cropped(area)
        } else if value.is_instance_of::<PyString>() {
            let message = "a slice takes no text: assign Universe(text).translated(left, top)";
            return Err(PyTypeError::new_err(message));
        } else {
            let board = arrays::board(value)?;
            let (given, wanted) = ((board.height(), board.width()), (&area.height, &area.width));
            if (&given.0.into(), &given.1.into()) != wanted {
                return Err(invalid(format!(
                    "the array has the shape {given:?}, but the slice needs {wanted:?}"
                )));
            }
            let mut near = lifeplane::Universe::new();
            near.paste_board(&board, (0, 0)).or_raise()?;
            BigUniverse::from(near).translated(area.x.clone(), area.y.clone())
        };
        Ok(Self::Cells(Box::new(cells.or_raise()?)))
    }

    pub fn assign(self, life: &mut BigUniverse, key: Key) -> lifeplane::Result<()> {
        match (self, key) {
            (content, Key::Cell(cell)) => life.set(cell, matches!(content, Self::All(true))),
            (Self::All(true), Key::Area(area)) => life.fill(&area),
            (Self::All(false), Key::Area(area)) => life.erase(&area),
            // One edit, so that an error leaves the universe as it was.
            (Self::Cells(cells), Key::Area(area)) => {
                let mut changes = life.cropped(&area)?;
                changes.xor_with(&cells)?;
                life.xor_with(&changes)
            }
        }
    }
}

type Cells<'a> = Box<dyn Iterator<Item = (BigInt, BigInt)> + Send + Sync + 'a>;

self_cell::self_cell!(
    struct Snapshot {
        owner: BigUniverse,
        #[covariant]
        dependent: Cells,
    }
);

/// The live cells of a universe as it was when the iteration began.
#[pyclass(module = "lifeplane")]
pub struct CellIterator(Snapshot);

impl CellIterator {
    pub fn new(life: BigUniverse) -> Self {
        Self(Snapshot::new(life, |life| Box::new(life.cells())))
    }
}

#[pymethods]
impl CellIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let cell = self.0.with_dependent_mut(|_, cells| cells.next());
        let pair = |(x, y): (BigInt, BigInt)| {
            (integers::build(py, x)?, integers::build(py, y)?).into_bound_py_any(py)
        };
        cell.map(pair).transpose()
    }
}
