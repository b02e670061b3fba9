//! Watching the tiles for repeats, which tells HashLife's chances for far less than a challenge.

use crate::engine::credit::Credit;
use crate::engine::tiles::Size;
use crate::work::costs;
use crate::work::progress::Work;

/// The table has 2 to these powers of slots: at first, and at most.
const SLOT_BITS: (u32, u32) = (9, 15);

/// A verdict rests on this many fingerprints, unless they take this many times the usual rounds.
const LEAST_JUDGED: u32 = 48;
const MOST_EXTENSIONS: u32 = 4;

#[derive(Clone, Default)]
pub(super) struct Probe {
    pub credit: Credit,
    /// The last verdict: the part of the changing tiles that had been seen before.
    pub repeats: f64,
    /// Part of each fingerprint that was followed, in the slot that another part picks.
    seen: Vec<u32>,
    /// The new ones since the table last made room.
    added: usize,
    /// A fingerprint is followed if these bits of it are 0, so that the table can hold them all.
    /// A tile that comes again is then followed again, wherever it is.
    skipped: u64,
    rounds: u32,
    judged: u32,
    seen_before: u32,
}

impl Probe {
    /// The work of watching one round.
    pub fn cost(size: Size) -> Work {
        costs::FINGERPRINT * (size.awake as Work + 1)
    }

    /// Pays for a round. After about so many `rounds`, this comes to a verdict.
    pub fn end_round(&mut self, work: Work, rounds: u32) {
        self.credit.spend(work);
        self.rounds += 1;
        let is_too_early = self.judged < LEAST_JUDGED && self.rounds < MOST_EXTENSIONS * rounds;
        if self.rounds >= rounds && !is_too_early {
            // Where nothing changes enough to be judged, there is no chaos.
            self.repeats = f64::from(self.seen_before + 1) / f64::from(self.judged + 1);
            (self.rounds, self.judged, self.seen_before) = (0, 0, 0);
        }
    }

    pub fn see(&mut self, fingerprint: u64) {
        if fingerprint & self.skipped != 0 {
            return;
        }
        if 2 * self.added >= self.seen.len() {
            self.make_room();
        }
        let (slot, tag) = (
            fingerprint as usize & (self.seen.len() - 1),
            (fingerprint >> 32) as u32,
        );
        let is_repeat = std::mem::replace(&mut self.seen[slot], tag) == tag;
        self.judged += 1;
        self.seen_before += u32::from(is_repeat);
        self.added += usize::from(!is_repeat);
    }

    fn make_room(&mut self) {
        /// A longer memory would be no use, with so little to judge in each round.
        const MOST_SKIPPED: u64 = 0xF << SLOT_BITS.1;
        match self.seen.len() {
            0 => self.seen.resize(1 << SLOT_BITS.0, 0),
            // The slot is the low bits, so each entry is in its place in one of the halves.
            len if len < 1 << SLOT_BITS.1 => self.seen.extend_from_within(..),
            _ => {
                self.skipped = (self.skipped << 1 | 1 << SLOT_BITS.1) & MOST_SKIPPED;
                self.added /= 2;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::hash::hash_words;

    #[test]
    fn a_cycle_is_told_from_news_even_when_it_is_too_long_for_the_table() {
        for (cycle, least, most) in [(1000, 0.7, 1.0), (100_000, 0.5, 1.0), (u64::MAX, 0.0, 0.05)] {
            let mut probe = Probe::default();
            for round in 0..3200 {
                (0..100).for_each(|tile| probe.see(hash_words(&[(100 * round + tile) % cycle, 1])));
                probe.end_round(0, 16);
            }
            let last = probe.repeats;
            assert!((least..=most).contains(&last), "{cycle}: {last}");
        }
    }
}
