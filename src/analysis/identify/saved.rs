//! The saved form of an identity.
//!
//! A format without field names can neither leave a field out nor gain one. So only formats for
//! people carry the reason and the measured growth, and the others keep the seven first fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::apgcode::LazyApgcode;
use super::identity::{Identity, Kind};
use crate::analysis::growth::Growth;
use crate::analysis::limits::Reason;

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
        }
    };
}

form!(Readable, default, skip_serializing_if = "Option::is_none");
form!(Compact, skip);

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => Readable::serialize(self, serializer),
            false => Compact::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Identity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => Readable::deserialize(deserializer),
            false => Compact::deserialize(deserializer),
        }
    }
}
