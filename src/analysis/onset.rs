//! Finds the exact generation at which a pattern settled, once it is known that it has.

use super::cells::sorted_cells;
use super::scene::Scene;
use crate::error::{Error, ErrorKind, Result};
use crate::progress::Meter;
use crate::universe::Universe;

impl Scene {
    /// The first generation from which `start` follows the tracks of this scene, which it reaches
    /// after `generations`. Also gives that moment in the scene's time.
    pub fn onset(
        &self,
        mut start: Universe,
        generations: u128,
        meter: &mut Meter<'_>,
    ) -> Result<(u128, i128)> {
        let base = start.generation();
        start.set_generation(0);
        let first = first_generation(start, self, generations, meter)?;
        let too_late = || Error::new(ErrorKind::OutOfRange, "the generation would pass 2^128");
        let generation = base.checked_add(first).ok_or_else(too_late)?;
        Ok((generation, first as i128 - generations as i128))
    }
}

/// [`Scene::onset`], for a `start` at generation 0.
fn first_generation(
    start: Universe,
    scene: &Scene,
    end: u128,
    meter: &mut Meter<'_>,
) -> Result<u128> {
    let time = |generation: u128| generation as i128 - end as i128;
    let is_on_track = |life: &Universe| {
        scene.cells_at(time(life.generation())).is_ok_and(|cells| {
            life.population() == cells.len() as u128 && sorted_cells(life) == cells
        })
    };
    let mut life = start;
    'search: loop {
        if !is_on_track(&life) {
            let mut on_track = end;
            while on_track - life.generation() > 1 {
                let mut probe = life.try_clone()?;
                probe.advance_aside((on_track - life.generation()) / 2, meter)?;
                match is_on_track(&probe) {
                    true => on_track = probe.generation(),
                    false => life = probe,
                }
            }
            life.step()?;
        }
        // A ship can strike a spark off another object and leave both as they were. The pattern
        // is then on track before the spark too, so every earlier encounter needs a look.
        let first = life.generation();
        let mut encounters: Vec<_> = scene.encounters(time(first), Some(-1)).collect();
        encounters.sort_unstable_by_key(|span| *span.start());
        for span in encounters {
            for near in time(life.generation()).max(*span.start())..=*span.end() {
                let generations = (near + 1 - time(life.generation())) as u128;
                life.advance_aside(generations, meter)?;
                if !is_on_track(&life) {
                    continue 'search;
                }
            }
        }
        return Ok(first);
    }
}
