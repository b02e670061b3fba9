//! Finds the exact generation at which a pattern settled, once it is known that it has.

use super::scene::Scene;
use crate::analysis::driver::Driver;
use crate::error::Result;
use crate::universe::Universe;

impl Scene {
    /// The first generation from which `start`, which runs into this scene, follows its tracks.
    pub fn onset(&self, start: &Universe, driver: &mut Driver<'_, '_>) -> Result<u128> {
        let mut life = start.try_clone()?;
        loop {
            if !self.matches(&life, driver.meter)? {
                let mut on_track = self.generation;
                while on_track - life.generation() > 1 {
                    let probe = driver.replayed(&life, (on_track - life.generation()) / 2)?;
                    match self.matches(&probe, driver.meter)? {
                        true => on_track = probe.generation(),
                        false => life = probe,
                    }
                }
                driver.replay(&mut life, 1)?;
            }
            let first = life.generation();
            if self.stays_on_track(&mut life, driver)? {
                return Ok(first);
            }
        }
    }

    /// Whether a pattern that is on the tracks stays on them. If not, it is left where it is off.
    ///
    /// A ship can strike a spark off another object and leave both as they were. The pattern is then
    /// on track before the spark too, so every encounter up to the scene's generation needs a look.
    pub fn stays_on_track(&self, life: &mut Universe, driver: &mut Driver<'_, '_>) -> Result<bool> {
        for span in self.past_encounters(self.time_of(life.generation()), driver.meter)? {
            for near in self.time_of(life.generation()).max(*span.start())..=*span.end() {
                let generations = near + 1 - self.time_of(life.generation());
                driver.replay(life, generations as u128)?;
                if !self.matches(life, driver.meter)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
