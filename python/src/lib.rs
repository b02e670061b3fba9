//! The Python package's extension: a thin layer over the public API of `lifeplane`.
//!
//! Doc comments on what Python sees are its docstrings. `lifeplane/_lifeplane.pyi` has the types.

mod analysis;
mod arrays;
mod census;
mod check_step;
mod errors;
mod finding;
mod indexing;
mod integers;
mod long_call;
mod methods;
mod pictures;
mod results;
mod rule;
mod saving;
mod sources;
mod universe;

use pyo3::prelude::*;

#[pymodule]
fn _lifeplane(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<universe::Universe>()?;
    module.add_class::<census::Census>()?;
    module.add_class::<rule::Rule>()?;
    for function in [
        wrap_pyfunction!(analysis::check_period, module),
        wrap_pyfunction!(analysis::identify, module),
        wrap_pyfunction!(analysis::settle, module),
        wrap_pyfunction!(analysis::settle_all, module),
        wrap_pyfunction!(analysis::statistics, module),
        wrap_pyfunction!(arrays::cross_check, module),
        wrap_pyfunction!(check_step::check_step, module),
        wrap_pyfunction!(finding::find, module),
        wrap_pyfunction!(pictures::_write_atomically, module),
        wrap_pyfunction!(sources::load, module),
        wrap_pyfunction!(sources::names, module),
    ] {
        module.add_function(function?)?;
    }
    Ok(())
}
