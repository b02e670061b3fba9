//! What a census has found. Findings add up to the same in any order.

use std::cmp::Reverse;

use crate::error::{Error, ErrorKind, Result};
use crate::memory::hash::Map;

/// How many soups are remembered by number: the longest-lived, and the first of each object and of
/// each odd kind.
pub(super) const KEPT: usize = 10;

/// How often a [`Census`](super::Census) saw one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tally {
    /// How many were left in all.
    pub count: u64,
    /// The lowest number of a soup that leaves one.
    pub sample: u64,
}

/// How long one soup of a [`Census`](super::Census) took to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Lifespan {
    /// The number of the soup.
    pub soup: u64,
    /// The generation that [`settle`](crate::analysis::settle) gives for it.
    pub generations: u64,
}

impl Lifespan {
    /// Sorts the longest first, and of equals the lowest number.
    pub(super) fn rank(&self) -> (Reverse<u64>, u64) {
        (Reverse(self.generations), self.soup)
    }
}

/// The soups of a [`Census`](super::Census) that came to one kind of end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Soups {
    /// How many there were.
    pub count: u64,
    /// The numbers of the first ten.
    pub samples: Vec<u64>,
}

impl Soups {
    pub(super) fn add(&mut self, count: u64, samples: &[u64]) {
        self.count += count;
        for &sample in samples {
            if let Err(place @ ..KEPT) = self.samples.binary_search(&sample) {
                self.samples.truncate(KEPT - 1);
                self.samples.insert(place, sample);
            }
        }
    }

    /// As the tally of an object, which has a sample.
    pub(super) fn tally(&self) -> Tally {
        Tally {
            count: self.count,
            sample: self.samples[0],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    /// How many there were of each object, and the first soups that leave one.
    pub objects: Map<String, Soups>,
    pub longest: Vec<Lifespan>,
    pub growing: Soups,
    pub unsettled: Soups,
}

/// Only an object's first sample counts, since a census of an early format has no others.
impl PartialEq for Findings {
    fn eq(&self, other: &Self) -> bool {
        let is_shared = |(apgcode, own): (&String, &Soups)| {
            other.objects.get(apgcode).map(Soups::tally) == Some(own.tally())
        };
        (self.objects.len() == other.objects.len() && self.objects.iter().all(is_shared))
            && self.longest == other.longest
            && (&self.growing, &self.unsettled) == (&other.growing, &other.unsettled)
    }
}

impl Findings {
    /// There must be a sample.
    pub fn add_object(&mut self, apgcode: &str, count: u64, samples: &[u64]) {
        (self.objects.entry_ref(apgcode).or_default()).add(count, samples);
    }

    pub fn add_lifespans(&mut self, lifespans: &[Lifespan]) {
        self.longest.extend(lifespans);
        self.longest.sort_unstable_by_key(Lifespan::rank);
        self.longest.truncate(KEPT);
    }

    /// The last of the longest-lived, if they are complete. A soup must beat it to be among them.
    pub fn lifespan_to_beat(&self) -> Option<Lifespan> {
        self.longest.get(KEPT - 1).copied()
    }

    /// Adds the findings of other soups, unless a count would overflow.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        for (apgcode, theirs) in &other.objects {
            let ours = self.objects.get(apgcode).map_or(0, |tally| tally.count);
            if ours.checked_add(theirs.count).is_none() {
                let message = format!("the count of {apgcode} would pass 2^64");
                return Err(Error::new(ErrorKind::OutOfRange, message));
            }
        }
        for (apgcode, theirs) in &other.objects {
            self.add_object(apgcode, theirs.count, &theirs.samples);
        }
        self.add_lifespans(&other.longest);
        self.growing
            .add(other.growing.count, &other.growing.samples);
        self.unsettled
            .add(other.unsettled.count, &other.unsettled.samples);
        Ok(())
    }
}
