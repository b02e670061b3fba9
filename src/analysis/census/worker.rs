//! One thread's part of a census: settling soups, and counting what they leave.

use super::findings::{Findings, Lifespan, Tally};
use super::{Census, symmetry};
use crate::analysis::catalogue::{Catalogue, scratch_universe};
use crate::analysis::codes;
use crate::analysis::scene::Scene;
use crate::analysis::watch::{Verdict, watch_soup};
use crate::engine::CHEAPEST_SPOT;
use crate::error::Result;
use crate::patch::Patch;
use crate::pattern::Pattern;
use crate::progress::Meter;
use crate::universe::Universe;

/// How many contenders for the longest life a thread gathers before it times them.
const MAX_CONTENDERS: usize = 4096;

/// Gives a caller's own soup for a number.
pub(super) type Maker<'a> = dyn Fn(u64) -> Pattern + Sync + 'a;

pub(super) struct Worker<'a> {
    pub census: &'a Census,
    pub make: Option<&'a Maker<'a>>,
    life: Universe,
    catalogue: Catalogue,
    pub findings: Findings,
    /// Soups that may be among the longest-lived, each with the generation at which it was seen to
    /// have settled. The exact one costs a second run, which most turn out not to need.
    pub contenders: Vec<Lifespan>,
}

impl<'a> Worker<'a> {
    pub fn new(census: &'a Census, make: Option<&'a Maker<'a>>) -> Result<Self> {
        Ok(Self {
            census,
            make,
            life: scratch_universe(&census.rule)?,
            catalogue: Catalogue::new(&census.rule)?,
            findings: Findings::default(),
            contenders: Vec::new(),
        })
    }

    fn load(&mut self, soup: u64) -> Result<()> {
        self.life.clear();
        self.life.set_generation(0);
        if let Some(make) = self.make {
            return self.life.paste(&make(soup));
        } else if self.census.symmetry != symmetry::PLAIN {
            return self.life.paste(&self.census.soup(soup));
        }
        let rows = &self.census.soup_rows(soup);
        let half = rows.len() as i64 / 2;
        let (x, y) = (CHEAPEST_SPOT.x - half, CHEAPEST_SPOT.y - half);
        self.life.add_patch(Patch { x, y, rows })
    }

    fn watch(&mut self, meter: &mut Meter<'_>) -> Result<Verdict> {
        watch_soup(
            &mut self.life,
            self.census.limits,
            &mut self.catalogue,
            meter,
        )
    }

    pub fn count(&mut self, soup: u64, meter: &mut Meter<'_>) -> Result<()> {
        self.load(soup)?;
        let one = Tally {
            count: 1,
            sample: soup,
        };
        let (soups, code) = match self.watch(meter)? {
            Verdict::Settled(scene, end) => return self.count_ash(&scene, one, end, meter),
            Verdict::Grows(source) => (&mut self.findings.growing, source.code(meter)?),
            Verdict::Spreads(code) => (&mut self.findings.growing, code),
            Verdict::Unknown(_) | Verdict::Repeats(_) => (&mut self.findings.unsettled, None),
        };
        soups.add(1, &[soup]);
        code.inspect(|code| self.findings.add_object(code, one));
        Ok(())
    }

    fn count_ash(
        &mut self,
        scene: &Scene,
        one: Tally,
        end: u128,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        for object in scene.objects() {
            let (apgcode, orbit) = (
                self.catalogue.apgcode(&object.shape, meter)?,
                &object.shape.orbit,
            );
            if codes::is_oversized(orbit, apgcode) {
                let code = codes::oversized(orbit.motion, orbit.phases[0].len() as u128);
                self.findings.add_object(&code, one);
            } else {
                self.findings.add_object(apgcode, one);
            }
        }
        let at_most = Lifespan {
            soup: one.sample,
            generations: end.try_into().unwrap_or(u64::MAX),
        };
        if self.findings.has_room_for(at_most) {
            self.contenders.push(at_most);
        }
        if self.contenders.len() >= MAX_CONTENDERS {
            self.time_contenders(meter)?;
        }
        Ok(())
    }

    pub fn time_contenders(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        let mut contenders = std::mem::take(&mut self.contenders);
        contenders.sort_unstable_by_key(Lifespan::rank);
        for at_most in contenders {
            if !self.findings.has_room_for(at_most) {
                break;
            }
            self.load(at_most.soup)?;
            let start = self.life.clone();
            if let Verdict::Settled(scene, end) = self.watch(meter)? {
                let generations = scene.onset(&start, end, meter)? as u64;
                (self.findings).add_lifespans(&[Lifespan {
                    generations,
                    ..at_most
                }]);
            }
        }
        Ok(())
    }
}
