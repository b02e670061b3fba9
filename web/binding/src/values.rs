//! Numbers, rectangles and callbacks on their way in and out.

use std::ops::ControlFlow;
use std::str::FromStr;

use lifeplane::ErrorKind;
use lifeplane::big::BigRect;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::errors::{Result, error, invalid};

#[wasm_bindgen]
extern "C" {
    /// Hears from a call while it runs. Its methods must not throw, which would skip Rust's drops.
    pub type Listener;

    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(this: &Listener, done: &str) -> bool;

    #[wasm_bindgen(method)]
    fn warn(this: &Listener, message: &str);
}

impl Listener {
    pub fn observe(&self, done: impl ToString) -> ControlFlow<()> {
        match self.should_stop(&done.to_string()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    pub fn warn_of(&self, warnings: &[impl ToString]) {
        for warning in warnings {
            self.warn(&warning.to_string());
        }
    }
}

pub fn integer<T: FromStr>(digits: &str) -> Result<T> {
    let message = |_| error(ErrorKind::OutOfRange, format!("{digits} is too large"));
    digits.parse().map_err(message)
}

/// From the left, the top, the width and the height.
pub fn area(numbers: &[String]) -> Result<BigRect> {
    let [x, y, width, height] = numbers else {
        return Err(invalid("a rectangle has four numbers"));
    };
    Ok(BigRect {
        x: integer(x)?,
        y: integer(y)?,
        width: integer(width)?,
        height: integer(height)?,
    })
}

pub fn numbers(area: impl Into<BigRect>) -> Vec<String> {
    let area = area.into();
    let corner = [area.x, area.y].map(|at| at.to_string());
    let size = [area.width, area.height].map(|length| length.to_string());
    [corner, size].concat()
}

/// JSON's own numbers are rounded beyond 2^53.
pub fn big(number: impl ToString) -> Value {
    json!({ "bigint": number.to_string() })
}
