//! The saved form of a census, which later releases must be able to read and merge.
//!
//! Soup numbers and generations are text, so that JSON tools that count in doubles keep them whole.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, U64Deserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::findings::{Lifespan, Soups};
use super::{Census, symmetry, union};
use crate::analysis::Limits;
use crate::error::{Error, ErrorKind, Result};
use crate::rule::Rule;

/// Format 2 adds the symmetry. A reader of format 1 would overlook that, and merge unlike soups.
const PLAIN_FORMAT: u64 = 1;
const SYMMETRY_FORMAT: u64 = 2;
/// Format 3 adds an object's samples after the first. A census takes the lowest format that holds it.
const SAMPLES_FORMAT: u64 = 3;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Self")]
struct Saved {
    #[serde(deserialize_with = "known_format")]
    format: u64,
    seed: String,
    rule: Rule,
    limits: Limits,
    /// The first number of each range, and the one after its last.
    searched: Vec<[String; 2]>,
    soups: u64,
    objects: BTreeMap<String, u64>,
    samples: BTreeMap<String, String>,
    longest_lived: Vec<SavedLifespan>,
    growing: SavedSoups,
    unsettled: SavedSoups,
    /// These come last, so that in a format without field names an early census ends where it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetry: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    more_samples: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct SavedLifespan {
    soup: String,
    generation: String,
}

#[derive(Serialize, Deserialize)]
struct SavedSoups {
    count: u64,
    samples: Vec<String>,
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::serialize(&self.into(), serializer)
    }
}

impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const NAMES: &[&str] = &[
            "format",
            "seed",
            "rule",
            "limits",
            "searched",
            "soups",
            "objects",
            "samples",
            "longest_lived",
            "growing",
            "unsettled",
            "symmetry",
            "more_samples",
        ];
        let saved = deserializer.deserialize_struct("Saved", NAMES, Fields)?;
        saved.try_into().map_err(de::Error::custom)
    }
}

/// A format without field names cannot tell that a field is absent, so the format number must.
struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Saved;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved census")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Saved, A::Error> {
        Saved::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Saved, A::Error> {
        fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
            fields: &mut A,
        ) -> Result<T, A::Error> {
            (fields.next_element()?).ok_or_else(|| de::Error::custom("the saved census ends early"))
        }
        let format = known_format(U64Deserializer::<A::Error>::new(next(&mut fields)?))?;
        Ok(Saved {
            format,
            seed: next(&mut fields)?,
            rule: next(&mut fields)?,
            limits: next(&mut fields)?,
            searched: next(&mut fields)?,
            soups: next(&mut fields)?,
            objects: next(&mut fields)?,
            samples: next(&mut fields)?,
            longest_lived: next(&mut fields)?,
            growing: next(&mut fields)?,
            unsettled: next(&mut fields)?,
            symmetry: match format {
                PLAIN_FORMAT => None,
                _ => next(&mut fields)?,
            },
            more_samples: match format {
                SAMPLES_FORMAT => next(&mut fields)?,
                _ => BTreeMap::new(),
            },
        })
    }
}

/// Checked as it is read, so that a newer file is not blamed for the fields that follow.
fn known_format<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        known @ PLAIN_FORMAT..=SAMPLES_FORMAT => Ok(known),
        other => Err(serde::de::Error::custom(format!(
            "the census has format {other}, and this release reads only formats 1 to 3"
        ))),
    }
}

impl From<&Census> for Saved {
    fn from(census: &Census) -> Self {
        let name = |soup: u64| format!("{}{soup}", census.seed);
        let soups = |soups: &Soups| SavedSoups {
            count: soups.count,
            samples: soups.samples.iter().copied().map(name).collect(),
        };
        let lifespan = |lifespan: &Lifespan| SavedLifespan {
            soup: name(lifespan.soup),
            generation: lifespan.generations.to_string(),
        };
        let ends = census.searched.iter().map(|range| [range.start, range.end]);
        let more_samples: BTreeMap<_, Vec<_>> = (census.findings.objects.iter())
            .filter(|(_, soups)| soups.samples.len() > 1)
            .map(|(code, soups)| {
                (
                    code.clone(),
                    soups.samples[1..].iter().copied().map(name).collect(),
                )
            })
            .collect();
        let format = match census.symmetry {
            _ if !more_samples.is_empty() => SAMPLES_FORMAT,
            symmetry::PLAIN => PLAIN_FORMAT,
            _ => SYMMETRY_FORMAT,
        };
        Self {
            format,
            symmetry: (format != PLAIN_FORMAT).then(|| census.symmetry.to_owned()),
            more_samples,
            seed: census.seed.clone(),
            rule: census.rule,
            limits: census.limits,
            searched: ends.map(|ends| ends.map(|end| end.to_string())).collect(),
            soups: census.soups(),
            objects: census
                .objects()
                .map(|(code, tally)| (code.to_owned(), tally.count))
                .collect(),
            samples: census
                .objects()
                .map(|(code, tally)| (code.to_owned(), name(tally.sample)))
                .collect(),
            longest_lived: census.longest_lived().iter().map(lifespan).collect(),
            growing: soups(census.growing()),
            unsettled: soups(census.unsettled()),
        }
    }
}

fn damaged(why: String) -> Error {
    Error::new(
        ErrorKind::InvalidInput,
        format!("the saved census is damaged: {why}"),
    )
}

fn number(text: &str) -> Result<u64> {
    text.parse()
        .map_err(|_| damaged(format!("`{text}` is not a whole number")))
}

impl TryFrom<Saved> for Census {
    type Error = Error;

    fn try_from(saved: Saved) -> Result<Self> {
        let mut census = Self::with_rule(saved.seed.as_str(), saved.rule, saved.limits)?;
        census.symmetry = match (saved.format, saved.symmetry.as_deref()) {
            (PLAIN_FORMAT, None) => symmetry::PLAIN,
            (SYMMETRY_FORMAT.., Some(symmetry::OWN)) => symmetry::OWN,
            (SYMMETRY_FORMAT.., Some(name)) => symmetry::parse(name)?,
            (PLAIN_FORMAT, _) => return Err(damaged("format 1 names no symmetry".into())),
            (format, _) => return Err(damaged(format!("format {format} names a symmetry"))),
        };
        let ranges = saved
            .searched
            .iter()
            .map(|[start, end]| Ok(number(start)?..number(end)?));
        census.searched = union(&ranges.collect::<Result<Vec<_>>>()?, &[])?;
        let odd_ones = saved.growing.count.checked_add(saved.unsettled.count);
        if saved.soups != census.soups() || odd_ones.is_none_or(|count| count > saved.soups) {
            return Err(damaged(format!(
                "its counts do not add up to {} soups",
                saved.soups
            )));
        }

        let soup = |name: &String| {
            let digits = name.strip_prefix(&saved.seed);
            let soup = digits.and_then(|digits| digits.parse().ok());
            soup.filter(|soup| census.searched.iter().any(|range| range.contains(soup)))
                .ok_or_else(|| damaged(format!("`{name}` is not one of its soups")))
        };
        let findings = &mut census.findings;
        for (apgcode, &count) in &saved.objects {
            let is_plain = apgcode
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let Some(sample) = saved.samples.get(apgcode).filter(|_| is_plain) else {
                return Err(damaged(format!(
                    "`{apgcode}` is not an apgcode with a sample"
                )));
            };
            let more = saved.more_samples.get(apgcode).into_iter().flatten();
            let samples = more.chain([sample]).map(soup);
            findings.add_object(apgcode, count, &samples.collect::<Result<Vec<_>>>()?);
        }
        for lifespan in &saved.longest_lived {
            let (soup, generations) = (soup(&lifespan.soup)?, number(&lifespan.generation)?);
            findings.add_lifespans(&[Lifespan { soup, generations }]);
        }
        let kinds = [
            (&mut findings.growing, &saved.growing),
            (&mut findings.unsettled, &saved.unsettled),
        ];
        for (soups, saved) in kinds {
            soups.add(
                saved.count,
                &saved.samples.iter().map(soup).collect::<Result<Vec<_>>>()?,
            );
        }
        Ok(census)
    }
}
