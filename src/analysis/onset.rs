//! Finds the exact generation at which a pattern settled, once it is known that it has.

use super::scene::Scene;
use crate::error::Result;
use crate::progress::Meter;
use crate::universe::Universe;

impl Scene {
    /// The generations after which `start` follows the tracks of this scene, whose time 0 it reaches
    /// after `end`.
    pub fn onset(&self, start: &Universe, end: u128, meter: &mut Meter<'_>) -> Result<u128> {
        let time = |generation: u128| generation as i128 - end as i128;
        let is_on_track = |life: &Universe, meter: &mut Meter<'_>| {
            self.matches(life, time(life.generation()), meter)
        };
        let mut life = start.try_clone()?;
        life.set_generation(0);
        'search: loop {
            if !is_on_track(&life, meter)? {
                let mut on_track = end;
                while on_track - life.generation() > 1 {
                    let probe = life.advanced_aside((on_track - life.generation()) / 2, meter)?;
                    match is_on_track(&probe, meter)? {
                        true => on_track = probe.generation(),
                        false => life = probe,
                    }
                }
                life.step()?;
            }
            // A ship can strike a spark off another object and leave both as they were. The pattern
            // is then on track before the spark too, so every earlier encounter needs a look.
            let first = life.generation();
            for span in self.past_encounters(time(first), meter)? {
                for near in time(life.generation()).max(*span.start())..=*span.end() {
                    let generations = (near + 1 - time(life.generation())) as u128;
                    life.advance_aside(generations, meter)?;
                    if !is_on_track(&life, meter)? {
                        continue 'search;
                    }
                }
            }
            return Ok(first);
        }
    }
}
