//! Crashes two gliders head-on, on every lane and in every phase, and lists what they leave.

use std::collections::BTreeMap;

use lifeplane::analysis::{self, Ash, Limits};
use lifeplane::{Symmetry, patterns};

fn main() -> lifeplane::Result<()> {
    let glider = patterns::glider();
    let mut oncoming = glider.transformed(Symmetry::Rotate180)?;
    let mut outcomes = BTreeMap::new();
    for phase in 0..4 {
        for lane in -6..=6 {
            for gap in [12, 13] {
                let pair = &glider | &oncoming.translated(gap + lane, gap)?;
                let fate = analysis::settle(pair, Limits::default())?;
                // Gliders that miss each other have settled from the start.
                if let Some(ash) = fate.ash().filter(|ash| ash.generation() > 0) {
                    outcomes
                        .entry(describe(&ash))
                        .or_insert((lane, phase, ash.generation()));
                }
            }
        }
        oncoming.step()?;
    }
    println!("lane  phase  settles  leaving");
    for (objects, (lane, phase, generation)) in outcomes {
        println!("{lane:>4}{phase:>7}{generation:>9}  {objects}");
    }
    Ok(())
}

fn describe(ash: &Ash) -> String {
    let mut counts = BTreeMap::new();
    for object in ash.objects() {
        *counts
            .entry(object.name().unwrap_or(object.apgcode()))
            .or_insert(0) += 1;
    }
    let parts: Vec<_> = counts
        .iter()
        .map(|(name, count)| format!("{count} × {name}"))
        .collect();
    if parts.is_empty() {
        "nothing".into()
    } else {
        parts.join(", ")
    }
}
