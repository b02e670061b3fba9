//! What the tiles' recent past says of HashLife's chances.

use crate::engine::run::UNDER_TEST;
use crate::engine::tiles::Tiles;
use crate::engine::{Run, Simulator, Work};
use crate::error::Result;
use crate::hash::Set;

/// A probe watches this many rounds, and judges the last third. That sees periods up to 256.
const PROBE_ROUNDS: u32 = if UNDER_TEST { 3 } else { 48 };

/// A probe follows at most about this many tiles.
const PROBED_TILES: usize = 128;
const FINGERPRINT_COST: Work = 25;

/// A probe is made only if the tiles would need this many times its cost to finish the run.
const FUTURE_PER_PROBE: f64 = if UNDER_TEST { 0.0 } else { 30.0 };

#[derive(Clone, Default)]
pub(super) struct Predictor {
    /// The tiles' rate, and the generation that it was taken at, which doubles each time.
    mark: Option<(f64, f64)>,
    /// Whether the rate has held up between the last two marks, as a soup's does not.
    is_steady: bool,
    /// Whether most changing tiles were in a state that some tile had been in before.
    is_repeating: bool,
    next_probe: f64,
}

impl Predictor {
    /// The share of the tiles' work still to come that HashLife may be risked on.
    pub fn trial_share(&self) -> f64 {
        match self {
            Self {
                is_repeating: true, ..
            } => 0.25,
            Self {
                is_steady: true, ..
            } => 0.02,
            _ => 0.002,
        }
    }

    pub fn record_rate(&mut self, rate: f64, generation: f64) {
        /// A soup keeps all its tiles awake for about this long.
        const FIRST_MARK: f64 = 1024.0;
        let (earlier, at) = self.mark.unwrap_or((f64::INFINITY, FIRST_MARK / 2.0));
        if generation >= 2.0 * at {
            self.is_steady = rate >= 0.9 * earlier;
            self.mark = Some((rate, generation));
        }
    }

    pub fn wants_probe(&self, tiles: &Tiles, rate: f64, generation: f64, remaining: f64) -> bool {
        let fingerprints = tiles.len().min(PROBED_TILES) as f64 * f64::from(PROBE_ROUNDS);
        generation >= self.next_probe
            && remaining >= f64::from(PROBE_ROUNDS * PROBE_ROUNDS)
            && rate * remaining >= FUTURE_PER_PROBE * fingerprints * FINGERPRINT_COST as f64
    }

    /// Runs the tiles for some rounds and watches for repeats. That costs far less than a trial.
    pub fn probe(&mut self, tiles: &mut Tiles, run: &mut Run<'_>, generation: f64) -> Result<()> {
        self.next_probe = 4.0 * (generation + f64::from(8 * PROBE_ROUNDS));
        let mut seen: Set<u64> = Set::default();
        let (mut new, mut repeated) = (0, 0);
        let mut one_in = None;
        for round in 0..PROBE_ROUNDS {
            run.meter.pause_at = run.meter.work + 1;
            tiles.advance(run)?;
            let one_in = *one_in.get_or_insert(tiles.awake() / PROBED_TILES + 1);
            for fingerprint in tiles.fingerprints(one_in).take(4 * PROBED_TILES) {
                let count = if seen.insert(fingerprint) {
                    &mut new
                } else {
                    &mut repeated
                };
                *count += u32::from(3 * round >= 2 * PROBE_ROUNDS);
            }
        }
        // HashLife pays about four times as much as the tiles for what is new.
        self.is_repeating = repeated > 3 * new;
        Ok(())
    }
}
