//! The policy against patterns that are only costs.

use super::policy::{Call, Policy, TileAction, TileView};
use super::probe::Probe;
use super::trial::{TreeAction, TreeView};
use super::units::{Share, Stretch};
use crate::costs;
use crate::engine::Tuning;
use crate::hash::hash_words;
use crate::progress::Work;

const TILE_RATE: Work = 1000;
const VIEW: TileView = TileView {
    leaves: 200,
    awake: 90,
    ships: 0,
};

#[derive(Clone, Copy)]
struct Model {
    view: TileView,
    repeats: Share,
    /// HashLife's work for a generation, until it has run `period` of them and knows them all.
    hashlife_rate: Work,
    period: u128,
    starts_as_tree: bool,
}

const CHAOS: Model = Model {
    view: VIEW,
    repeats: Share(0.03),
    hashlife_rate: 5 * TILE_RATE,
    period: u128::MAX,
    starts_as_tree: false,
};

const GUN: Model = Model {
    repeats: Share(0.9),
    period: 2000,
    ..CHAOS
};

impl Model {
    /// Auto's work for some calls, over that of the better engine.
    fn regret(self, calls: u128, length: u128) -> f64 {
        let hashlife_work =
            |generations: u128| self.hashlife_rate * generations.min(self.period) as Work;
        let leaves = self.view.leaves as Work;
        let (mut policy, mut total) = (Policy::default(), 0);
        let (mut is_tree, mut known, mut step, mut begun) = (self.starts_as_tree, 0, 16, 0);
        for _ in 0..calls {
            policy.begin_call(length);
            let mut call = Call {
                remaining: length,
                tuning: &Tuning::SHIPPED,
            };
            while call.remaining > 0 {
                let mut done = Stretch::default();
                if is_tree {
                    step = step
                        .min(policy.trial(call).longest_step())
                        .min(call.remaining);
                    let view = TreeView {
                        leaves: leaves.into(),
                        cells: 5 * u128::from(leaves),
                        next_step: step,
                    };
                    match policy.trial(call).action(step) {
                        TreeAction::Step(limit) => {
                            let left =
                                costs::STEP + hashlife_work(known + step) - hashlife_work(known);
                            done.work = left.saturating_sub(begun).min(limit);
                            begun += done.work;
                            if begun >= left {
                                (done.generations, known, step, begun) =
                                    (step, known + step, 2 * step, 0);
                            }
                            policy.ran_hashlife(done, call);
                        }
                        TreeAction::Review if policy.review(view, call) => {
                            (is_tree, known, step, begun) = (false, 0, 16, 0);
                            done.work = leaves * costs::LEAF_TO_TILES;
                        }
                        TreeAction::Review => {}
                    }
                } else {
                    let rounds = match policy.on_tiles(self.view, call) {
                        TileAction::Run(work) => work / (8 * TILE_RATE) + 1,
                        TileAction::Probe => {
                            let work = 16 * costs::FINGERPRINT * self.view.awake as Work;
                            policy.watched(work, Some(self.repeats));
                            total += work;
                            16
                        }
                        TileAction::TryHashLife { credit } => {
                            policy.began_trial(credit, leaves * costs::CONVERSION, true);
                            (is_tree, total) = (true, total + leaves * costs::CONVERSION);
                            continue;
                        }
                    };
                    done.generations = call.remaining.min(8 * u128::from(rounds));
                    done.work = TILE_RATE * done.generations as Work;
                    policy.ran_tiles(done, call);
                }
                call.remaining -= done.generations;
                total += done.work;
            }
        }
        let generations = calls * length;
        total as f64 / hashlife_work(generations).min(TILE_RATE * generations as Work) as f64
    }
}

const LENGTHS: [u128; 6] = [3000, 10_000, 30_000, 100_000, 1_000_000, 1 << 30];

#[track_caller]
fn assert_regret(model: Model, most: f64) {
    let regrets = LENGTHS.map(|length| model.regret(1, length));
    assert!(regrets.iter().all(|&regret| regret <= most), "{regrets:?}");
}

#[test]
fn chaos_pays_a_tenth_at_most() {
    assert_regret(CHAOS, 1.1);
    assert!(CHAOS.regret(10_000, 10) <= 1.1);
}

#[test]
fn what_repeats_goes_to_hashlife_in_time() {
    assert_regret(GUN, 2.0);
    assert!(GUN.regret(1, 1_000_000) < 1.1);
    assert_regret(
        Model {
            starts_as_tree: true,
            ..GUN
        },
        2.0,
    );
}

#[test]
fn what_repeats_and_is_slow_on_hashlife_costs_at_most_twice() {
    assert_regret(
        Model {
            period: u128::MAX,
            ..GUN
        },
        2.0,
    );
}

#[test]
fn a_loop_of_short_calls_learns() {
    // The tiles alone would take 1000 times as long.
    let regret = GUN.regret(10_000, 1000);
    assert!(regret < 8.0, "{regret}");
}

#[test]
fn what_no_probe_finds_is_tried_all_the_same() {
    let model = Model {
        period: 2000,
        ..CHAOS
    };
    assert!(model.regret(1, 1 << 30) < 10.0);
}

#[test]
fn a_fleet_risks_little() {
    let view = TileView {
        leaves: 5200,
        ships: 5000,
        ..VIEW
    };
    let model = Model {
        view,
        hashlife_rate: 30 * TILE_RATE,
        period: u128::MAX,
        starts_as_tree: true,
        ..GUN
    };
    assert!(model.regret(1, 1 << 20) < 1.2);
}

#[test]
fn a_probe_tells_a_cycle_from_news_even_when_it_is_too_long_for_the_table() {
    for (cycle, least, most) in [(1000, 0.7, 1.0), (100_000, 0.5, 1.0), (u64::MAX, 0.0, 0.05)] {
        let mut probe = Probe::default();
        let round =
            |round: u64| (0..100).map(move |tile| hash_words(&[(100 * round + tile) % cycle, 1]));
        let verdicts = (0..3200).filter_map(|number| probe.watch(round(number), 16));
        let Share(last) = verdicts.last().unwrap();
        assert!((least..=most).contains(&last), "{cycle}: {last}");
    }
}
