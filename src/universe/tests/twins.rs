//! Tiles beside HashLife, for patterns that are too large or too long for the hash set.

use super::universe;
use crate::engine::Counts;
use crate::{Engine, Pattern, Rule, Universe};

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = (self.0 ^ self.0 >> 29)
            .wrapping_mul(0xBF58_476D_1CE4_E5B9)
            .wrapping_add(1);
        (self.0 >> 32) as usize % limit
    }

    pub fn around(&mut self, radius: i64) -> i64 {
        self.below(2 * radius as usize) as i64 - radius
    }
}

/// The same cells on tiles and on HashLife.
pub struct Twins(pub [Universe; 2]);

impl Twins {
    pub fn new(cells: &Pattern, rule: &Rule) -> Self {
        Self([Engine::Tiles, Engine::HashLife].map(|engine| {
            let mut life = universe(cells, engine);
            life.set_rule(*rule).unwrap();
            life
        }))
    }

    #[track_caller]
    pub fn apply(&mut self, change: impl Fn(&mut Universe)) {
        self.0.iter_mut().for_each(change);
        let [tiles, tree] = &self.0;
        assert_eq!(
            (tiles.population(), tiles.bounds()),
            (tree.population(), tree.bounds())
        );
        assert!(
            tiles.to_pattern().unwrap() == tree.to_pattern().unwrap(),
            "{tiles:?}"
        );
    }

    #[track_caller]
    pub fn advance(&mut self, generations: u128) -> Counts {
        self.apply(|life| life.advance(generations).unwrap());
        self.0[0].counts
    }
}
