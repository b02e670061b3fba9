//! What the tiles' recent past says of HashLife's chances.

use crate::engine::tiles::Tiles;
use crate::engine::{Run, Simulator};
use crate::error::Result;
use crate::hash::Set;
use crate::progress::Work;

/// A probe follows at most about this many tiles.
const PROBED_TILES: usize = 128;
const FINGERPRINT_COST: Work = 25;

/// The share of the tiles' projected cost that a trial may lose: when the tiles repeat, when their
/// rate holds up, and when neither is so.
const REPEATING_SHARE: f64 = 0.25;
const STEADY_SHARE: f64 = 0.02;
const DYING_SHARE: f64 = 0.002;

/// A rate holds up if it keeps this share while the generations double.
const STEADY_RATE: f64 = 0.9;

/// A probe is repeated when the generations have grown by this factor.
const PROBE_SPACING: f64 = 4.0;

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
    /// The share of the tiles' work still to come that a trial may lose.
    pub fn trial_share(&self) -> f64 {
        match self {
            Self {
                is_repeating: true, ..
            } => REPEATING_SHARE,
            Self {
                is_steady: true, ..
            } => STEADY_SHARE,
            _ => DYING_SHARE,
        }
    }

    pub fn record_rate(&mut self, rate: f64, generation: f64) {
        /// A soup keeps all its tiles awake for about this long.
        const FIRST_MARK: f64 = 1024.0;
        let (earlier, at) = self.mark.unwrap_or((f64::INFINITY, FIRST_MARK / 2.0));
        if generation >= 2.0 * at {
            self.is_steady = rate >= STEADY_RATE * earlier;
            self.mark = Some((rate, generation));
        }
    }

    pub fn wants_probe(
        &self,
        tiles: &Tiles,
        rate: f64,
        generation: f64,
        run: &Run<'_, '_>,
    ) -> bool {
        let (rounds, remaining) = (run.tuning.probe_rounds, run.meter.remaining() as f64);
        let fingerprints = tiles.len().min(PROBED_TILES) as f64 * f64::from(rounds);
        generation >= self.next_probe
            && remaining >= f64::from(rounds * rounds)
            && rate * remaining
                >= run.tuning.future_per_probe * fingerprints * FINGERPRINT_COST as f64
    }

    /// Runs the tiles for some rounds and watches for repeats. That costs far less than a trial.
    pub fn probe(
        &mut self,
        tiles: &mut Tiles,
        run: &mut Run<'_, '_>,
        generation: f64,
    ) -> Result<()> {
        let rounds = run.tuning.probe_rounds;
        self.next_probe = PROBE_SPACING * (generation + f64::from(8 * rounds));
        let mut seen: Set<u64> = Set::default();
        let (mut new, mut repeated) = (0, 0);
        let mut one_in = None;
        for round in 0..rounds {
            run.pause_at = run.meter.work + 1;
            tiles.advance(run)?;
            let one_in = *one_in.get_or_insert(tiles.awake() / PROBED_TILES + 1);
            for fingerprint in tiles.fingerprints(one_in).take(4 * PROBED_TILES) {
                let count = if seen.insert(fingerprint) {
                    &mut new
                } else {
                    &mut repeated
                };
                *count += u32::from(3 * round >= 2 * rounds);
            }
        }
        // HashLife pays about four times as much as the tiles for what is new.
        self.is_repeating = repeated > 3 * new;
        Ok(())
    }
}
