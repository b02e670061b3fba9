//! The methods of the `Universe` class.

use std::path::PathBuf;

use lifeplane::big::{BigInt, BigUint};
use lifeplane::render::ImageFormat;
use lifeplane::{BigUniverse as Life, Metadata, Symmetry, Universe as Near};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::indexing::{CellIterator, Content, Key};
use crate::long_call::{self, Callback, Observer};
use crate::pictures::Options;
use crate::results::{self, Value, Window, invalid};
use crate::rule::AnyRule;
use crate::universe::Universe;
use crate::{arrays, finding, integers, pictures, saving, sources};

/// What a pickle holds besides a macrocell file: the name, the author, the comments, the engine, the
/// threads and the memory budget. Stored pickles must keep loading.
type State = (
    Option<String>,
    Option<String>,
    Vec<String>,
    String,
    usize,
    usize,
);

/// Anything that `Universe(source)` takes.
type Source<'py> = Bound<'py, PyAny>;

type Operation = fn(&mut Life, &Life) -> lifeplane::Result<()>;

impl Universe {
    fn derive(
        &self,
        py: Python<'_>,
        make: impl FnOnce(&Life) -> lifeplane::Result<Life> + Send,
    ) -> PyResult<Self> {
        py.detach(|| make(&self.0)).or_raise().map(Self)
    }

    /// As [`derive`](Self::derive), for what only an ordinary universe can do.
    fn derive_near(
        &self,
        py: Python<'_>,
        make: impl FnOnce(&Near) -> lifeplane::Result<Near> + Send,
    ) -> PyResult<Self> {
        self.derive(py, |life| {
            if life.generation() == life.as_universe()?.generation().into() {
                return make(life.as_universe()?).map(Life::from);
            }
            // Only `edit` keeps a generation that the ordinary universe cannot count.
            let mut copy = life.advanced(0_u8)?;
            copy.edit(|near| make(near).map(|made| *near = made))?;
            Ok(copy)
        })
    }

    /// A copy that a long call has changed, as an ordinary universe.
    fn changed(
        &self,
        py: Python<'_>,
        progress: Callback,
        change: impl FnOnce(&mut Near, &mut Observer) -> lifeplane::Result<()> + Send,
    ) -> PyResult<Self> {
        let mut copy = self.copy()?;
        long_call::run(py, progress, |observer| {
            copy.0.edit(|near| change(near, observer))
        })?;
        Ok(copy)
    }

    /// Both as ordinary universes, which answer some questions faster.
    fn both_near<'a>(&'a self, other: &'a Self) -> Option<(&'a Near, &'a Near)> {
        self.0.as_universe().ok().zip(other.0.as_universe().ok())
    }

    fn combined(&self, py: Python<'_>, other: &Self, operation: Operation) -> PyResult<Self> {
        self.derive(py, |life| {
            let mut copy = life.advanced(0_u8)?;
            operation(&mut copy, &other.0).map(|()| copy)
        })
    }

    fn combine(
        this: &Bound<'_, Self>,
        other: &Bound<'_, Self>,
        operation: Operation,
    ) -> PyResult<()> {
        let (copy, borrowed);
        let cells = if this.is(other) {
            copy = other.try_borrow()?.copy()?;
            &copy.0
        } else {
            borrowed = other.try_borrow()?;
            &borrowed.0
        };
        let life = &mut this.try_borrow_mut()?.0;
        this.py().detach(|| operation(life, cells)).or_raise()
    }

    fn assign(this: &Bound<'_, Self>, key: Key, content: Content) -> PyResult<()> {
        let life = &mut this.try_borrow_mut()?.0;
        this.py().detach(|| content.assign(life, key)).or_raise()
    }
}

#[pymethods]
impl Universe {
    #[new]
    #[pyo3(signature = (source=None, rule=None))]
    fn new(source: Option<&Bound<'_, PyAny>>, rule: Option<AnyRule>) -> PyResult<Self> {
        let rule = rule.map(|rule| rule.0);
        source
            .map_or_else(
                || sources::empty(rule),
                |source| sources::read(source, rule),
            )
            .map(Self)
    }

    /// A universe of `(x, y)` pairs, or of the rows of an array of shape (n, 2).
    #[staticmethod]
    #[pyo3(signature = (cells, rule=None))]
    fn from_cells(cells: &Bound<'_, PyAny>, rule: Option<AnyRule>) -> PyResult<Self> {
        let mut life = sources::empty(rule.map(|rule| rule.0))?;
        arrays::add_cells(&mut life, cells)?;
        Ok(Self(life))
    }

    /// The number of live cells.
    #[getter]
    fn population<'py>(&self, py: Python<'py>) -> Value<'py> {
        integers::build(py, self.0.population())
    }

    /// The smallest `Rect` that holds every live cell, or None.
    #[getter]
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0
            .bounds()
            .map(|area| results::rect(py, area))
            .transpose()
    }

    /// The number of the present generation. Setting it leaves the cells as they are.
    #[getter]
    fn generation<'py>(&self, py: Python<'py>) -> Value<'py> {
        integers::build(py, self.0.generation())
    }

    #[setter]
    fn set_generation(&mut self, generation: BigUint) -> PyResult<()> {
        self.0.set_generation(generation).or_raise()
    }

    /// The rule, such as "B3/S23". It may be set in any usual spelling.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    #[setter]
    fn set_rule(&mut self, rule: AnyRule) -> PyResult<()> {
        self.0.set_rule(rule.0).or_raise()
    }

    /// The pattern's name, which files keep.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.metadata().name.as_deref()
    }

    #[setter]
    fn set_name(&mut self, name: Option<String>) {
        self.0.metadata_mut().name = name;
    }

    /// "auto", "tiles", "hashlife" or "set". It changes the speed, never the cells.
    #[getter]
    fn engine(&self) -> String {
        self.0.engine().to_string()
    }

    #[setter]
    fn set_engine(&mut self, py: Python<'_>, engine: &str) -> PyResult<()> {
        long_call::run(py, None, |observer| {
            self.0
                .set_engine_with(engine.parse()?, |progress| observer.observe(progress))
        })
    }

    /// The most threads that a run may use, or 0 for one on each core.
    #[getter]
    fn threads(&self) -> usize {
        self.0.threads()
    }

    #[setter]
    fn set_threads(&mut self, threads: usize) {
        self.0.set_threads(threads);
    }

    /// The most bytes that the engine may take: 2 GiB unless changed.
    #[getter]
    fn memory_budget(&self) -> usize {
        self.0.memory_budget()
    }

    #[setter]
    fn set_memory_budget(&mut self, bytes: usize) {
        self.0.set_memory_budget(bytes);
    }

    /// Advances one generation, in place.
    fn step(&mut self, py: Python<'_>) -> PyResult<()> {
        self.advance(py, 1_u8.into(), None)
    }

    /// Advances any number of generations, in place.
    ///
    /// `progress` is called now and then with the generations done since its last call, as tqdm's
    /// `update` expects. After Ctrl-C or any error the cells are whole, at `generation`.
    #[pyo3(signature = (generations, *, progress=None))]
    fn advance(
        &mut self,
        py: Python<'_>,
        generations: BigUint,
        progress: Callback,
    ) -> PyResult<()> {
        long_call::run(py, progress, |observer| {
            self.0
                .advance_with(generations.clone(), |done| observer.count_big(done))?;
            observer.finish(generations);
            Ok(())
        })
    }

    /// A copy that is so many generations further on.
    #[pyo3(signature = (generations, *, progress=None))]
    fn advanced(&self, py: Python<'_>, generations: BigUint, progress: Callback) -> PyResult<Self> {
        let mut copy = self.copy()?;
        copy.advance(py, generations, progress)?;
        Ok(copy)
    }

    /// A copy in which the free ships and the objects of a synthesis are so many generations earlier.
    fn rewound(&self, py: Python<'_>, generations: u128) -> PyResult<Self> {
        self.changed(py, None, |life, observer| {
            *life = life.rewound_with(generations, |progress| observer.observe(progress))?;
            Ok(())
        })
    }

    /// Every cell that is alive now or in one of the next so many generations, in its place.
    ///
    /// `save`, `to_text`, `picture` and `animation` can show it behind the live cells.
    #[pyo3(signature = (generations, *, progress=None))]
    fn envelope(&self, py: Python<'_>, generations: u128, progress: Callback) -> PyResult<Self> {
        self.changed(py, progress, |life, observer| {
            *life = life.advance_with_envelope(generations, |now| observer.observe(now))?;
            observer.finish(generations);
            Ok(())
        })
    }

    /// The groups that the live cells form by hops of up to `reach` in x and in y, each in its
    /// place, in reading order. 1 joins cells that touch, and 2 also those that share a neighbour.
    #[pyo3(signature = (reach=1))]
    fn components(&self, py: Python<'_>, reach: u8) -> PyResult<Vec<Self>> {
        finding::components(py, &self.0, reach)
    }

    /// How many matches `find` would give, which may be far more than could be listed.
    #[pyo3(signature = (target, *, any_phase=false, dead=None))]
    fn count(
        &self,
        target: &Source<'_>,
        any_phase: bool,
        dead: Option<&Source<'_>>,
    ) -> PyResult<u128> {
        let life = self.0.as_universe().or_raise()?;
        let finder = finding::finder(life, target, any_phase, dead)?;
        long_call::run(target.py(), None, |observer| {
            finder.count_in_with(life, |progress| observer.observe(progress))
        })
    }

    /// A copy with only the live cells of the matches that `find` would give, however many.
    #[pyo3(signature = (target, *, any_phase=false, dead=None))]
    fn extract(
        &self,
        target: &Source<'_>,
        any_phase: bool,
        dead: Option<&Source<'_>>,
    ) -> PyResult<Self> {
        let finder = finding::finder(self.0.as_universe().or_raise()?, target, any_phase, dead)?;
        self.changed(target.py(), None, |life, observer| {
            *life = finder.cells_in_with(life, |progress| observer.observe(progress))?;
            Ok(())
        })
    }

    /// A copy with `replacement` in place of each match that `find` would give, however many.
    ///
    /// Draw the replacement where it should stand relative to the target. It is advanced, turned
    /// and moved as the target was. Of two matches that share a cell, only the first is replaced.
    #[pyo3(signature = (target, replacement, *, any_phase=false, dead=None))]
    fn replace(
        &self,
        target: &Source<'_>,
        replacement: &Source<'_>,
        any_phase: bool,
        dead: Option<&Source<'_>>,
    ) -> PyResult<Self> {
        let finder = finding::finder(self.0.as_universe().or_raise()?, target, any_phase, dead)?;
        let replacement = sources::ordinary(replacement, None)?;
        self.changed(target.py(), None, |life, observer| {
            let cells = replacement.to_pattern()?;
            (finder.replace_in_with(life, &cells, |progress| observer.observe(progress))).map(drop)
        })
    }

    /// A copy that is moved `dx` to the right and `dy` down.
    fn translated(&self, py: Python<'_>, dx: BigInt, dy: BigInt) -> PyResult<Self> {
        self.derive(py, |life| life.translated(dx, dy))
    }

    /// A copy that is turned clockwise or mirrored about the cell (0, 0).
    ///
    /// The symmetries are "identity", "rotate90", "rotate180", "rotate270", "flip-x", "flip-y",
    /// "transpose" and "anti-transpose".
    fn transformed(&self, py: Python<'_>, symmetry: &str) -> PyResult<Self> {
        let symmetry: Symmetry =
            serde_json::from_value(symmetry.replace('_', "-").into()).map_err(invalid)?;
        self.derive_near(py, |life| life.transformed(symmetry))
    }

    /// The distinct turns and mirrors that the rule allows, each with its bounds at (0, 0).
    fn orientations(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let mut distinct = Vec::new();
        for symmetry in self.0.rule().symmetries() {
            let turned = self.derive_near(py, |life| life.transformed(symmetry)?.normalized())?;
            if !distinct.contains(&turned) {
                distinct.push(turned);
            }
        }
        Ok(distinct)
    }

    /// A copy whose bounds start at (0, 0).
    fn normalized(&self, py: Python<'_>) -> PyResult<Self> {
        self.derive(py, Life::normalized)
    }

    /// The one form that the cells share with all their shifts, turns and mirrors.
    fn canonical(&self, py: Python<'_>) -> PyResult<Self> {
        self.derive_near(py, Near::canonical)
    }

    /// A SHA-256 hash of the canonical form, for use as a key. No release will change it.
    fn digest(&self, py: Python<'_>) -> PyResult<[u8; 32]> {
        py.detach(|| self.0.as_universe()?.digest()).or_raise()
    }

    /// Whether every live cell is also alive in `other`.
    fn is_subset(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        match self.both_near(other) {
            Some((own, theirs)) => Ok(py.detach(|| own.is_subset(theirs))),
            None => Ok(self.__sub__(py, other)?.0.is_empty()),
        }
    }

    /// Whether no cell is alive in both.
    fn is_disjoint(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        match self.both_near(other) {
            Some((own, theirs)) => Ok(py.detach(|| own.is_disjoint(theirs))),
            None => Ok(self.__and__(py, other)?.0.is_empty()),
        }
    }

    /// The `(dx, dy)` for which these cells equal `other.translated(dx, dy)`, or None.
    fn offset_from(&self, py: Python<'_>, other: &Self) -> PyResult<Option<(BigInt, BigInt)>> {
        py.detach(|| self.0.offset_from(&other.0)).or_raise()
    }

    /// An independent copy.
    pub fn copy(&self) -> PyResult<Self> {
        // Unlike `clone`, this fails if the system refuses the memory.
        self.0.advanced(0_u8).or_raise().map(Self)
    }

    /// The cells of the bounds, or of `window = (x, y, width, height)`, as `array[row, column]`.
    #[pyo3(signature = (window=None))]
    fn to_numpy<'py>(&self, py: Python<'py>, window: Option<Window>) -> Value<'py> {
        let area = window.map(results::area).or_else(|| self.0.bounds());
        arrays::window(py, &self.0, &area.unwrap_or_default())
    }

    /// The x and y of the live cells in reading order, as an array of shape (population, 2).
    fn cells<'py>(&self, py: Python<'py>) -> Value<'py> {
        arrays::coordinates(py, &self.0)
    }

    /// The pattern in a text format: "rle", "plain-rle", "macrocell", "plaintext", "apgcode" and so on.
    ///
    /// With an `envelope`, RLE is written under LifeHistory, and shows that behind the live cells.
    #[pyo3(signature = (format="rle", *, envelope=None))]
    fn to_text(&self, py: Python<'_>, format: &str, envelope: Option<&Self>) -> PyResult<String> {
        saving::text(py, &self.0, format, envelope)
    }

    /// Writes a file, whole or not at all, in the format that its extension or `format` names.
    ///
    /// What the format cannot hold gives a warning. `envelope` is as for `to_text`. `progress`
    /// counts bytes.
    #[pyo3(signature = (path, format=None, *, envelope=None, progress=None))]
    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        envelope: Option<&Self>,
        progress: Callback,
    ) -> PyResult<()> {
        saving::save(py, &self.0, &path, format, envelope, progress)
    }

    /// A PNG of the pattern or of a window, perhaps with an `envelope` behind the live cells.
    ///
    /// It has `zoom` pixels to a cell, or else zooms in or out to fit in `size = (width, height)`.
    /// The image's `window` and `scale` say what it shows.
    #[pyo3(signature = (*, window=None, zoom=None, size=None, envelope=None, light=false))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        window: Option<Window>,
        zoom: Option<u32>,
        size: Option<(u32, u32)>,
        envelope: Option<&Self>,
        light: bool,
    ) -> Value<'py> {
        let options = Options {
            window,
            zoom,
            size,
            envelope,
            light,
            ..Options::default()
        };
        pictures::draw(py, &self.0, ImageFormat::Png, options)
    }

    /// A GIF. That of an oscillator, a spaceship, a gun or a puffer loops without a jump.
    ///
    /// `frames` and `every`, the generations between them, are chosen to suit unless given. The
    /// rest is as for `picture`, and an `envelope` grows as the pattern runs.
    #[pyo3(signature = (*, frames=None, every=None, window=None, zoom=None, size=None, envelope=None, light=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn animation<'py>(
        &self,
        py: Python<'py>,
        frames: Option<u32>,
        every: Option<u128>,
        window: Option<Window>,
        zoom: Option<u32>,
        size: Option<(u32, u32)>,
        envelope: Option<&Self>,
        light: bool,
    ) -> Value<'py> {
        let options = Options {
            window,
            zoom,
            size,
            envelope,
            light,
            frames,
            every,
        };
        pictures::draw(py, &self.0, ImageFormat::Gif, options)
    }

    /// A chart of the population of a copy over the next generations. `log` suits long runs.
    #[pyo3(signature = (generations, *, log=false, progress=None))]
    fn plot<'py>(
        &self,
        py: Python<'py>,
        generations: BigUint,
        log: bool,
        progress: Callback,
    ) -> Value<'py> {
        pictures::plot(py, self.copy()?.0, generations, log, progress)
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> Value<'py> {
        let size = Some(pictures::NOTEBOOK_SIZE);
        (self.picture(py, None, None, size, None, false)?).getattr("data")
    }

    fn __repr__(&self) -> String {
        let (population, generation) = (self.0.population(), self.0.generation());
        format!(
            "<Universe of {population} cells at generation {generation} under {}>",
            self.0.rule()
        )
    }

    fn __or__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Life::union_with)
    }

    fn __ior__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<()> {
        Self::combine(this, other, Life::union_with)
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Life::intersect_with)
    }

    fn __iand__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<()> {
        Self::combine(this, other, Life::intersect_with)
    }

    fn __xor__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Life::xor_with)
    }

    fn __ixor__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<()> {
        Self::combine(this, other, Life::xor_with)
    }

    fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        self.combined(py, other, Life::subtract)
    }

    fn __isub__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<()> {
        Self::combine(this, other, Life::subtract)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> Value<'py> {
        if copy == Some(false) {
            return Err(invalid(
                "a universe holds no array, so it cannot give one without a copy",
            ));
        }
        (py.import("numpy")?).call_method1("asarray", (self.to_numpy(py, None)?, dtype))
    }

    fn __bool__(&self) -> bool {
        !self.0.is_empty()
    }

    fn __len__(&self) -> PyResult<usize> {
        let too_many =
            |_| PyOverflowError::new_err("there are too many cells for len(): read `population`");
        self.0.population().try_into().map_err(too_many)
    }

    fn __contains__(&self, cell: &Bound<'_, PyAny>) -> bool {
        integers::read_pair(cell).is_ok_and(|cell| self.0.contains(cell))
    }

    fn __iter__(&self) -> PyResult<CellIterator> {
        Ok(CellIterator::new(self.copy()?.0))
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> Value<'py> {
        let py = key.py();
        match Key::new(key)? {
            Key::Cell(cell) => self.0.contains(cell).into_bound_py_any(py),
            Key::Area(area) => self
                .derive(py, |life| life.cropped(&area))?
                .into_bound_py_any(py),
        }
    }

    fn __setitem__(
        this: &Bound<'_, Self>,
        key: &Bound<'_, PyAny>,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let key = Key::new(key)?;
        let content = Content::new(&key, value)?;
        Self::assign(this, key, content)
    }

    fn __delitem__(this: &Bound<'_, Self>, key: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::assign(this, Key::new(key)?, Content::All(false))
    }

    fn __copy__(&self) -> PyResult<Self> {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Value<'py> {
        let Metadata {
            name,
            author,
            comments,
            ..
        } = self.0.metadata().clone();
        let state: State = (
            name,
            author,
            comments,
            self.engine(),
            self.threads(),
            self.memory_budget(),
        );
        (
            py.get_type::<Self>(),
            (self.to_text(py, "macrocell", None)?,),
            state,
        )
            .into_bound_py_any(py)
    }

    fn __setstate__(&mut self, py: Python<'_>, state: State) -> PyResult<()> {
        let (name, author, comments, engine, threads, budget) = state;
        let metadata = self.0.metadata_mut();
        (metadata.name, metadata.author, metadata.comments) = (name, author, comments);
        self.0.set_threads(threads);
        self.0.set_memory_budget(budget);
        self.set_engine(py, &engine)
    }
}
