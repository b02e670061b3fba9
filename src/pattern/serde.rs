//! A pattern is serialised as its cells in reading order, so equal patterns give equal bytes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Pattern;
use crate::plane::geometry::Point;

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sorted().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Point>::deserialize(deserializer).map(Self::from_iter)
    }
}
