//! The saved form of a match.
//!
//! A format without field names cannot gain a field, so only formats for people carry the lane and
//! the timing.

use serde::{Deserialize, Serialize};

use super::Match;
use crate::analysis::saved::two_forms;
use crate::plane::geometry::{Rect, Symmetry};

macro_rules! form {
    ($Form:ident, $($later:tt)*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(remote = "Match", rename = "Match")]
        struct $Form {
            bounds: Rect,
            phase: u64,
            symmetry: Symmetry,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            displacement: Option<(i64, i64)>,
            #[serde($($later)*)]
            lane: Option<i128>,
            #[serde($($later)*)]
            timing: Option<i128>,
        }
    };
}

two_forms!(Match, form);
