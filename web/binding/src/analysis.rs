//! What a pattern is, what becomes of it, and when a border first changes it.

use lifeplane::analysis::{self, Ash, Fate, Identity, Limits};
use lifeplane::dense::{self, Plane};
use lifeplane::rule::Edges;
use lifeplane::{Rule, Universe};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::errors::{Result, invalid};
use crate::universe::Life;
use crate::values::{Listener, big, integer};

#[wasm_bindgen]
impl Life {
    pub fn identify(&self, limits: Vec<String>, listener: &Listener) -> Result<String> {
        let found = analysis::identify_with(self.ordinary()?, read_limits(&limits)?, |now| {
            listener.observe(now.done)
        })?;
        Ok(self.identity(&found).to_string())
    }

    pub fn settle(&self, limits: Vec<String>, listener: &Listener) -> Result<String> {
        let fate = analysis::settle_or_identify(self.ordinary()?, read_limits(&limits)?, |now| {
            listener.observe(now.done)
        })?;
        let fields = json!({
            "kind": Fate::name_of(&fate),
            "ash": fate.as_ref().ok().map(|ash| self.ash(ash)),
            "identity": fate.as_ref().err().map(|found| self.identity(found)),
        });
        Ok(fields.to_string())
    }

    /// `None` if the finite grid's edges change nothing in so many generations.
    pub fn first_difference(&self, generations: &str) -> Result<Option<String>> {
        let (near, rule) = (self.0.as_universe()?, self.0.rule());
        let grid = (rule.grid())
            .filter(|grid| grid.edges() == Edges::Dead && rule.without_grid() == Rule::LIFE)
            .ok_or_else(|| {
                invalid(format!(
                    "an array is checked under Life with dead edges, such as B3/S23:P8,8, not {rule}"
                ))
            })?;
        let rows = near.window(grid.rect())?.to_rows::<i32>()?;
        let generations = integer(generations)?;
        let found = dense::cross_check(&rows, generations, Plane::Unbounded, dense::step_markers)?;
        Ok(found.map(|found| {
            let fields = json!({
                "generation": big(found.generation),
                "row": found.cell.y,
                "column": found.cell.x,
                "aliveInArray": found.alive_in_array,
                "message": found.to_string(),
            });
            fields.to_string()
        }))
    }
}

impl Life {
    fn ordinary(&self) -> Result<Universe> {
        Ok(self.0.as_universe()?.advanced(0)?)
    }

    /// From 2^128 on, the ordinary universe counts from 0 or 1.
    fn true_generation(&self, counted: u128) -> Value {
        let start = self.0.as_universe().map_or(0, Universe::generation);
        big(self.0.generation() + counted - start)
    }

    fn tally<'a>(&self, counts: impl IntoIterator<Item = (&'a str, u64)>) -> Value {
        let entry = |(apgcode, count): (&str, u64)| {
            let name = analysis::common_name(apgcode, self.0.rule());
            json!({ "apgcode": apgcode, "name": name, "count": count })
        };
        counts.into_iter().map(entry).collect()
    }

    fn identity(&self, found: &Identity) -> Value {
        json!({
            "kind": found.kind(),
            "generation": found.generation().map(|counted| self.true_generation(counted)),
            "period": found.period(),
            "displacement": found.displacement(),
            "speed": found.speed(),
            "apgcode": found.apgcode(),
            "name": found.name(),
            "emits": self.tally(found.emits()),
            "growth": found.growth(),
            "reason": found.reason(),
        })
    }

    fn ash(&self, ash: &Ash) -> Value {
        json!({
            "generation": self.true_generation(ash.generation()),
            "population": big(ash.population()),
            "counts": self.tally(ash.counts()),
        })
    }
}

/// From the generations, the period and the population. An empty one is left to the search.
fn read_limits(limits: &[String]) -> Result<Limits> {
    let limit = |index: usize| {
        let given = limits.get(index).filter(|digits| !digits.is_empty());
        given.map(|digits| integer(digits)).transpose()
    };
    Ok(Limits::AUTO.with_options(limit(0)?, limit(1)?, limit(2)?))
}
