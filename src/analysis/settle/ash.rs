//! The answer to what becomes of a pattern.

use std::collections::BTreeMap;

use crate::analysis::identify::Identity;
use crate::pattern::Pattern;
use crate::plane::geometry::Rect;

/// What becomes of a pattern, from [`settle`](crate::analysis::settle).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Fate {
    /// It ends as periodic objects that never meet, or as none at all.
    Settles(Ash),
    /// It never settles, as it becomes this gun, puffer or wickstretcher.
    Grows(Identity),
    /// The search reached one of its [`Limits`](crate::analysis::Limits).
    /// [`settle_or_identify`](crate::analysis::settle_or_identify) says which.
    Unknown,
}

impl Fate {
    /// What is left, if the pattern settles.
    pub fn ash(self) -> Option<Ash> {
        match self {
            Self::Settles(ash) => Some(ash),
            _ => None,
        }
    }

    /// `settles`, `grows` or `unknown`: the name, as in JSON, of the fate that an answer of
    /// [`settle_or_identify`](crate::analysis::settle_or_identify) stands for.
    pub fn name_of(answer: &Result<Ash, Identity>) -> &'static str {
        match answer {
            Ok(_) => "settles",
            Err(identity) if identity.reason().is_some() => "unknown",
            Err(_) => "grows",
        }
    }
}

/// A pattern at the generation at which it has settled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ash {
    pub(super) generation: u128,
    pub(super) objects: Vec<Object>,
}

impl Ash {
    /// The first generation from which only periodic objects remain that will never meet.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of live cells at that generation.
    pub fn population(&self) -> u128 {
        self.objects
            .iter()
            .map(|object| object.cells.len() as u128)
            .sum()
    }

    /// The objects at that generation, in reading order of their first cells.
    ///
    /// They are counted as Catagolue counts them: whatever can be split into parts that each run
    /// alone is split. So a traffic light is four blinkers, and a pulsar is one object.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// How many objects there are of each apgcode.
    pub fn counts(&self) -> BTreeMap<&str, u64> {
        let mut counts = BTreeMap::new();
        for object in &self.objects {
            *counts.entry(object.apgcode()).or_default() += 1;
        }
        counts
    }
}

/// One still life, oscillator or spaceship of an [`Ash`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Object {
    pub(super) apgcode: String,
    pub(super) name: Option<String>,
    pub(super) period: u64,
    pub(super) displacement: (i64, i64),
    pub(super) cells: Pattern,
}

impl Object {
    /// The canonical apgcode, such as `xq4_153`. If the phases hold over 2^23 cells, it is Catagolue's
    /// code for an oversized object, such as `ov_q270`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// What people call it, if it is a common object of Life.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The least period: 1 for a still life.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far it moves in one period, rightwards and downwards.
    pub fn displacement(&self) -> (i64, i64) {
        self.displacement
    }

    /// The live cells, where they lie in the ash.
    pub fn pattern(&self) -> &Pattern {
        &self.cells
    }

    /// The smallest rectangle that holds those cells.
    pub fn bounds(&self) -> Rect {
        self.cells.bounds().unwrap_or_default()
    }
}
