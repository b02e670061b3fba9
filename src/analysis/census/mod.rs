//! What do random soups leave?

mod findings;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod symmetry;
mod worker;

use std::ops::{ControlFlow, Range};

use findings::Findings;
pub use findings::{Lifespan, Soups, Tally};
use sha2::{Digest, Sha256};
use worker::Job;

use super::limits::Limits;
use super::scratch::require_plane;
use crate::engine::CHEAPEST_SPOT;
use crate::error::{Error, ErrorKind, Result};
use crate::pattern::Pattern;
use crate::plane::patch::Patch;
use crate::rule::Rule;
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit};
use crate::work::threads::Threads;

/// The objects that a numbered series of random soups leaves.
///
/// The findings depend only on the seed, the symmetry, the rule, the limits and which soups were
/// searched: not on their order, the threads, or how the work was shared out and [merged](Self::merge).
///
/// ```
/// use lifeplane::analysis::Census;
///
/// let mut census = Census::new("demo");
/// census.search(0..20)?;
/// let blocks = census.get("xs4_33").expect("the commonest object");
/// println!("{} blocks, the first in soup {}", blocks.count, blocks.sample);
/// let record = census.longest_lived()[0];
/// println!("{} lives for {} generations", census.soup(record.soup), record.generations);
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    seed: String,
    symmetry: &'static str,
    rule: Rule,
    limits: Limits,
    threads: usize,
    /// Sorted, and neither empty nor touching.
    searched: Vec<Range<u64>>,
    findings: Findings,
}

/// How far a call of [`Census::search_with`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusProgress {
    /// The soups that this call has searched so far.
    pub done: u64,
    /// The soups that this call was asked to search.
    pub total: u64,
}

impl Census {
    /// The limits for each soup unless others are given: 2^18 generations and 100,000 live cells.
    pub const DEFAULT_LIMITS: Limits = Limits::AUTO
        .with_generations(1 << 18)
        .with_population(100_000);

    /// A census under Life of the soups that `seed` names, with none searched yet.
    pub fn new(seed: impl Into<String>) -> Self {
        Self {
            seed: seed.into(),
            symmetry: symmetry::PLAIN,
            rule: Rule::LIFE,
            limits: Self::DEFAULT_LIMITS,
            threads: 0,
            searched: Vec::new(),
            findings: Findings::default(),
        }
    }

    /// A census under any rule, with the given limits for each soup. Only their numbers count, as
    /// those are what is saved.
    ///
    /// # Errors
    /// If the rule names a finite grid.
    pub fn with_rule(seed: impl Into<String>, rule: Rule, limits: Limits) -> Result<Self> {
        require_plane(&rule)?;
        Ok(Self {
            rule,
            limits: limits.by_numbers(),
            ..Self::new(seed)
        })
    }

    /// The text that, followed by a soup's number, decides its cells.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// The name of the soups' symmetry: `C1` unless changed, and `own` for a caller's own soups.
    pub fn symmetry(&self) -> &str {
        self.symmetry
    }

    /// Chooses one of Catagolue's symmetries, whose soups are lifelib's `hashsoup`s.
    ///
    /// They are `C1`, `C2_1`, `C2_2`, `C2_4`, `C4_1`, `C4_4`, `D2_+1`, `D2_+2`, `D2_x`, `D4_+1`,
    /// `D4_+2`, `D4_+4`, `D4_x1`, `D4_x4`, `D8_1`, `D8_4`, `8x32`, `4x64`, `2x128` and `1x256`.
    ///
    /// # Errors
    /// If the name is another, or soups of another symmetry have been searched.
    pub fn set_symmetry(&mut self, name: &str) -> Result<()> {
        self.symmetry = self.check_symmetry(symmetry::parse(name)?)?;
        Ok(())
    }

    fn check_symmetry(&self, symmetry: &'static str) -> Result<&'static str> {
        if symmetry == self.symmetry || self.searched.is_empty() {
            return Ok(symmetry);
        }
        let message = format!(
            "a census of `{}` soups cannot take `{symmetry}` soups",
            self.symmetry
        );
        Err(Error::new(ErrorKind::InvalidInput, message))
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The limits for each soup.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The most threads that a search may use. 0, the default, stands for one on each core.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Sets the most threads that a search may use, or 0 for one on each core.
    ///
    /// They come from the same pool as a [universe's](crate::Universe::set_threads). Without the
    /// `threads` feature it has no effect.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// The cells of a soup, or none if the soups are the caller's [own](Self::search_own).
    ///
    /// Under C1 they run from (0, 0) to (15, 15), and are the SHA-256 of the seed followed by the
    /// number in decimal. Row y is bytes 2y and 2y + 1 as a big-endian number, lowest bit leftmost.
    /// The other symmetries are made of the same cells.
    pub fn soup(&self, number: u64) -> Pattern {
        let rows = &self.soup_rows(number);
        symmetry::soup(self.symmetry, Patch { x: 0, y: 0, rows }.cells())
    }

    fn soup_rows(&self, number: u64) -> [u64; 16] {
        let digest = Sha256::new()
            .chain_update(&self.seed)
            .chain_update(number.to_string())
            .finalize();
        std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).into())
    }

    /// Adds a soup to an empty universe.
    fn place_soup(&self, number: u64, life: &mut Universe) -> Result<()> {
        if self.symmetry != symmetry::PLAIN {
            // Whole rows go in far faster than single cells.
            let soup = self.soup(number);
            let bounds = soup.bounds().unwrap_or_default();
            return life.paste_board(&soup.window(bounds)?, bounds.top_left());
        }
        let rows = &self.soup_rows(number);
        let half = rows.len() as i64 / 2;
        let (x, y) = (CHEAPEST_SPOT.x - half, CHEAPEST_SPOT.y - half);
        life.add_patch(Patch { x, y, rows })
    }

    /// Settles the soups with these numbers, and adds what they leave.
    ///
    /// # Errors
    /// If one was searched before, or a run fails as [`Universe::advance`](crate::Universe::advance)
    /// can. Nothing has then changed.
    pub fn search(&mut self, soups: Range<u64>) -> Result<()> {
        self.search_with(soups, |_| ControlFlow::Continue(()))
    }

    /// Searches, and every few soups tells `observer` how many of them are done.
    ///
    /// # Errors
    /// As [`search`](Self::search). If the observer breaks, the call fails with
    /// [`ErrorKind::Cancelled`], and the census keeps the soups that `done` counts: those from the
    /// first up to one that is unfinished. Unless the first is very slow, it is among them.
    pub fn search_with(
        &mut self,
        soups: Range<u64>,
        observer: impl FnMut(CensusProgress) -> ControlFlow<()>,
    ) -> Result<()> {
        if self.symmetry == symmetry::OWN {
            let message = "a census of a caller's own soups goes on only with `search_own`";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        self.run(soups, None, observer)
    }

    /// As [`search_with`](Self::search_with), for the soups that `make` gives for these numbers.
    ///
    /// It is called on several threads, and perhaps twice for a number, so it must always give the
    /// same. The seed then only names the series, for [`merge`](Self::merge).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use lifeplane::Pattern;
    /// use lifeplane::analysis::Census;
    ///
    /// let mut census = Census::new("rows");
    /// let row = |length: u64| (0..length as i64).map(|x| (x, 0)).collect::<Pattern>();
    /// census.search_own(1..30, row, |_| ControlFlow::Continue(()))?;
    /// assert_eq!(census.get("xp15_4r4z4r4").map(|tally| tally.sample), Some(10));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`search_with`](Self::search_with), and if the census holds soups of its seed.
    pub fn search_own(
        &mut self,
        soups: Range<u64>,
        make: impl Fn(u64) -> Pattern + Sync,
        observer: impl FnMut(CensusProgress) -> ControlFlow<()>,
    ) -> Result<()> {
        self.symmetry = self.check_symmetry(symmetry::OWN)?;
        self.run(soups, Some(&make), observer)
    }

    fn run(
        &mut self,
        soups: Range<u64>,
        make: Option<&(dyn Fn(u64) -> Pattern + Sync)>,
        mut observer: impl FnMut(CensusProgress) -> ControlFlow<()>,
    ) -> Result<()> {
        union(&self.searched, std::slice::from_ref(&soups))?;
        let total = soups.end.saturating_sub(soups.start);
        let report = &mut |Progress { done, .. }| {
            let done = done as u64;
            observer(CensusProgress { done, total })
        };
        Meter::observe(Unit::Soups, report, |meter| {
            let job = Job {
                rule: self.rule,
                limits: self.limits,
                place_soup: &|number, life| match make {
                    Some(make) => life.paste(&make(number)),
                    None => self.place_soup(number, life),
                },
            };
            let threads = Threads::new(self.threads);
            let (findings, done) = search::run(&job, soups.clone(), threads, meter)?;
            self.add(std::slice::from_ref(&done), &findings)?;
            match done.end < soups.end {
                true => Err(Error::cancelled()),
                false => Ok(()),
            }
        })
    }

    /// Adds the findings of a census of other soups of the same series.
    ///
    /// # Errors
    /// If the seed, the symmetry, the rule or the limits differ, or a soup is in both. Nothing has
    /// then changed.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let difference = if self.seed != other.seed {
            format!("seeds: `{}` and `{}`", self.seed, other.seed)
        } else if self.symmetry != other.symmetry {
            format!("symmetries: {} and {}", self.symmetry, other.symmetry)
        } else if self.rule != other.rule {
            format!("rules: {} and {}", self.rule, other.rule)
        } else if self.limits != other.limits {
            format!("limits: {:?} and {:?}", self.limits, other.limits)
        } else {
            return self.add(&other.searched, &other.findings);
        };
        let message = format!("cannot merge censuses with different {difference}");
        Err(Error::new(ErrorKind::InvalidInput, message))
    }

    fn add(&mut self, soups: &[Range<u64>], findings: &Findings) -> Result<()> {
        let searched = union(&self.searched, soups)?;
        self.findings.merge(findings)?;
        self.searched = searched;
        Ok(())
    }

    /// The numbers of the soups that have been searched, in ascending order.
    pub fn searched(&self) -> &[Range<u64>] {
        &self.searched
    }

    /// How many soups have been searched.
    pub fn soups(&self) -> u64 {
        self.searched
            .iter()
            .map(|range| range.end - range.start)
            .sum()
    }

    /// The apgcode and tally of every object that a settled soup left, the commonest first.
    ///
    /// As in Catagolue, a very large object has an `ov_` code, and the engine of a soup that grows
    /// linearly has a `yl` code.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = (&str, Tally)> {
        let objects = self.findings.objects.iter();
        let mut objects: Vec<_> = objects
            .map(|(apgcode, soups)| (apgcode.as_str(), soups.tally()))
            .collect();
        objects.sort_unstable_by_key(|&(apgcode, tally)| (std::cmp::Reverse(tally.count), apgcode));
        objects.into_iter()
    }

    /// The tally of one object, if it was seen.
    pub fn get(&self, apgcode: &str) -> Option<Tally> {
        self.findings.objects.get(apgcode).map(Soups::tally)
    }

    /// The numbers of the first ten soups that leave an object, and so of all for a rare one.
    ///
    /// Of the soups that were read from a census of format 1 or 2, only the first is known. So
    /// `==` compares no others.
    pub fn samples(&self, apgcode: &str) -> &[u64] {
        (self.findings.objects.get(apgcode)).map_or(&[], |soups| &soups.samples)
    }

    /// The ten soups that took longest to settle, the longest first.
    pub fn longest_lived(&self) -> &[Lifespan] {
        &self.findings.longest
    }

    /// The soups that were proved or measured to grow. Only their `yl` codes count as objects.
    pub fn growing(&self) -> &Soups {
        &self.findings.growing
    }

    /// The soups that reached a limit. Their objects are not counted.
    pub fn unsettled(&self) -> &Soups {
        &self.findings.unsettled
    }
}

/// The thread count is a setting, not a finding, so it takes no part.
impl PartialEq for Census {
    fn eq(&self, other: &Self) -> bool {
        (&self.seed, self.rule, self.limits) == (&other.seed, other.rule, other.limits)
            && self.symmetry == other.symmetry
            && (&self.searched, &self.findings) == (&other.searched, &other.findings)
    }
}

impl Eq for Census {}

/// The ranges sorted and joined up, unless a number is in two.
fn union(a: &[Range<u64>], b: &[Range<u64>]) -> Result<Vec<Range<u64>>> {
    let mut ranges: Vec<_> = a
        .iter()
        .chain(b)
        .filter(|range| !range.is_empty())
        .collect();
    ranges.sort_by_key(|range| range.start);
    let mut joined: Vec<Range<u64>> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if last.end > range.start => {
                let message = format!("soup {} would be counted twice", range.start);
                return Err(Error::new(ErrorKind::InvalidInput, message));
            }
            Some(last) if last.end == range.start => last.end = range.end,
            _ => joined.push(range.clone()),
        }
    }
    Ok(joined)
}
