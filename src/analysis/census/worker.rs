//! One thread's part of a census: settling soups, and counting what they leave.

use super::findings::{Findings, Lifespan};
use crate::analysis::driver::Driver;
use crate::analysis::fate::{self, SoupVerdict};
use crate::analysis::limits::Limits;
use crate::analysis::objects::{Scene, ShapeCache, oversized};
use crate::analysis::scratch::scratch_universe;
use crate::error::Result;
use crate::rule::Rule;
use crate::universe::Universe;
use crate::work::progress::Meter;

/// What every thread of a search is to do.
pub(super) struct Job<'a> {
    pub rule: Rule,
    pub limits: Limits,
    /// Adds the soup with a number to an empty universe.
    pub place_soup: &'a (dyn Fn(u64, &mut Universe) -> Result<()> + Sync),
}

pub(super) struct Worker<'a> {
    job: &'a Job<'a>,
    life: Universe,
    shapes: ShapeCache,
}

impl<'a> Worker<'a> {
    pub fn new(job: &'a Job<'a>) -> Result<Self> {
        Ok(Self {
            job,
            life: scratch_universe(&job.rule)?,
            shapes: ShapeCache::new(&job.rule)?,
        })
    }

    fn load(&mut self, soup: u64) -> Result<()> {
        self.life.clear();
        self.life.set_generation(0);
        (self.job.place_soup)(soup, &mut self.life)
    }

    /// Adds all that a soup leaves to `findings`, or after an error nothing.
    ///
    /// The exact lifespan costs a second run, so it is found only if it may pass `to_beat`.
    pub fn count(
        &mut self,
        soup: u64,
        to_beat: Option<Lifespan>,
        findings: &mut Findings,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        self.load(soup)?;
        // The same ceiling for every soup, so that none depends on the shapes that others left.
        let driver = &mut Driver::new(self.job.limits, 0, meter);
        match fate::of_soup(&mut self.life, &mut self.shapes, driver)? {
            SoupVerdict::Settled(scene) => {
                let lifespan = self.lifespan(soup, &scene, to_beat, driver)?;
                self.count_objects(&scene, soup, findings, driver.meter)?;
                findings.add_lifespans(lifespan.as_slice());
            }
            SoupVerdict::Growing(code) => {
                findings.growing.add(1, &[soup]);
                code.inspect(|code| findings.add_object(code, 1, &[soup]));
            }
            SoupVerdict::Unsettled => findings.unsettled.add(1, &[soup]),
        }
        Ok(())
    }

    fn lifespan(
        &mut self,
        soup: u64,
        scene: &Scene,
        to_beat: Option<Lifespan>,
        driver: &mut Driver<'_, '_>,
    ) -> Result<Option<Lifespan>> {
        let of = |generation: u128| Lifespan {
            soup,
            generations: generation.try_into().unwrap_or(u64::MAX),
        };
        if to_beat.is_some_and(|rival| rival.rank() < of(scene.generation).rank()) {
            return Ok(None);
        }
        self.load(soup)?;
        Ok(Some(of(scene.onset(&self.life, driver)?)))
    }

    fn count_objects(
        &self,
        scene: &Scene,
        soup: u64,
        findings: &mut Findings,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        // Spelling may be cancelled, so every code is spelt before any is counted.
        let objects: Vec<_> = scene.objects().collect();
        let apgcodes = objects
            .iter()
            .map(|object| self.shapes.apgcode(&object.shape, meter));
        for (object, apgcode) in objects.iter().zip(apgcodes.collect::<Result<Vec<_>>>()?) {
            let orbit = &object.shape.orbit;
            if oversized::is_oversized(orbit, apgcode) {
                let code = oversized::code(orbit.motion, orbit.phases[0].len() as u128);
                findings.add_object(&code, 1, &[soup]);
            } else {
                findings.add_object(apgcode, 1, &[soup]);
            }
        }
        Ok(())
    }
}
