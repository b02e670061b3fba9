//! The saved form of an identity.
//!
//! A format without field names can neither leave a field out nor gain one. So only formats for
//! people carry the reason and the measured growth, and the others keep the seven first fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::apgcode::LazyApgcode;
use super::identity::{Identity, Kind, Unsaved};
use crate::analysis::growth::Growth;
use crate::analysis::limits::Reason;
use crate::analysis::saved::two_forms;

macro_rules! form {
    ($Form:ident, $($later:tt)*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(remote = "Identity", rename = "Identity")]
        struct $Form {
            kind: Kind,
            generation: Option<u128>,
            period: Option<u64>,
            displacement: Option<(i64, i64)>,
            apgcode: LazyApgcode,
            name: Option<String>,
            emits: BTreeMap<String, u64>,
            #[serde($($later)*)]
            reason: Option<Reason>,
            #[serde($($later)*)]
            measured_growth: Option<Growth>,
            #[serde(skip)]
            unsaved: Unsaved,
        }
    };
}

two_forms!(Identity, form);
