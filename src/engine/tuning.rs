//! The thresholds that tests shrink, so that small patterns reach every path. They change an engine's
//! speed and never its cells.

use super::credit::Share;
use crate::work::progress::{REPORT_INTERVAL, Work};

#[derive(Debug)]
pub(crate) struct Tuning {
    /// The work between two calls of the observer.
    pub report_interval: Work,

    /// A round of tiles is done in batches of about this much work for each thread, so that it can be cancelled.
    pub tile_batch: Work,
    /// Each thread must have this much of a round, to outweigh moving tiles between the cores' caches.
    pub tile_work_per_thread: Work,
    /// Threads take chunks of about this much work from a batch.
    pub tile_chunk: Work,
    /// Starting a thread costs about a quarter of this, so the tiles work alone until then.
    pub tile_work_before_threads: Work,
    /// Whether the tiles stop sharing rounds for a while when helpers are slow to get a core.
    pub backs_off: bool,
    /// A ship is lifted only if its way looks clear for this many generations.
    pub shortest_flight: u32,
    /// A flight of fewer generations saves less than its lift and landing cost, and slows the search.
    pub paying_flight: u128,
    /// The search for ships may cost this share of the visits' work, besides what it earns.
    pub search_share: Share,
    /// The same for tries of the memo of visits,
    pub memo_share: Share,
    /// each of which must be able to miss for this many rounds.
    pub memo_try_rounds: Work,
    /// The memo is emptied at this size.
    pub memo_bytes: usize,

    /// The nodes that HashLife takes through a stage together: enough to keep the memory busy,
    /// and few enough to leave some to other threads.
    pub node_batch: usize,
    /// The work after which a thread of HashLife looks whether it is to stop.
    pub node_work_per_report: Work,
    /// Helpers are woken only for a step that one thread has not finished with this much work.
    pub node_work_before_threads: Work,

    /// HashLife's challenges may always lose this part of the work so far. A larger one finds a
    /// regular pattern that no probe has, and wastes more on chaos, where every challenge fails.
    pub chaos_part: f64,
    /// A challenge needs a credit of this many times the work of moving the cells,
    pub moves_per_challenge: f64,
    /// and at least this.
    pub least_challenge: f64,
    /// Until it has paid for its turn, HashLife may take this much memory, or as much as the tiles.
    pub challenge_bytes: usize,
    /// The least work over which the tiles' rate is measured: enough to finish with a lone
    /// spaceship or a small oscillator, however long the run.
    pub least_sample: f64,
    /// The generations that new tiles need to fall asleep and to lift their ships.
    pub settling: f64,
    /// The rounds that a probe watches for one verdict.
    pub probe_rounds: u32,
}

impl Tuning {
    pub const SHIPPED: Self = Self {
        report_interval: REPORT_INTERVAL,
        tile_batch: 4_000_000,
        tile_work_per_thread: 40_000,
        tile_chunk: 6_000,
        tile_work_before_threads: 400_000,
        backs_off: true,
        shortest_flight: 48,
        paying_flight: 256,
        search_share: Share::one_in(64),
        memo_share: Share::one_in(32),
        memo_try_rounds: 4,
        memo_bytes: 96 << 20,
        node_batch: 32,
        node_work_per_report: 20_000,
        node_work_before_threads: 300_000,
        chaos_part: 0.04,
        moves_per_challenge: 4.0,
        least_challenge: 100_000.0,
        challenge_bytes: 256 << 20,
        least_sample: 8_000.0,
        settling: 80.0,
        probe_rounds: 16,
    };

    /// Lets patterns that are small enough for the reference reach threads, cancellation, lifted
    /// ships and challenges.
    #[cfg(any(test, fuzzing))]
    pub const SMALL: Self = Self {
        report_interval: 2_000,
        tile_batch: 3_000,
        tile_work_per_thread: 300,
        tile_chunk: 200,
        tile_work_before_threads: 0,
        backs_off: false,
        shortest_flight: 1,
        paying_flight: 1,
        search_share: Share::one_in(1),
        memo_share: Share::one_in(1),
        memo_try_rounds: 1,
        memo_bytes: 256 << 10,
        node_batch: 3,
        node_work_per_report: 1_000,
        node_work_before_threads: 3_000,
        chaos_part: 1.0,
        moves_per_challenge: 0.0,
        least_challenge: 2_000.0,
        challenge_bytes: 96 << 10,
        least_sample: 500.0,
        settling: 8.0,
        probe_rounds: 2,
    };
}
