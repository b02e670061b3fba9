//! Tries every pattern of up to seven cells in a 4×4 box, and shows the ones that live longest.

use std::collections::BTreeMap;

use lifeplane::Pattern;
use lifeplane::analysis::{self, Ash, Limits};

fn main() -> lifeplane::Result<()> {
    let mut records: BTreeMap<usize, (Pattern, Ash)> = BTreeMap::new();
    // A pattern that misses the top row or the left column is a shifted copy of another.
    let in_corner = |bits: &u16| bits & 0x000F != 0 && bits & 0x1111 != 0;
    for bits in (0..=u16::MAX)
        .filter(in_corner)
        .filter(|bits| (5..=7).contains(&bits.count_ones()))
    {
        let pattern: Pattern = (0..16)
            .filter(|i| bits >> i & 1 == 1)
            .map(|i| (i % 4, i / 4))
            .collect();
        let Some(ash) = analysis::settle(&pattern, Limits::default())?.ash() else {
            continue;
        };
        let record = records.get(&pattern.len());
        if record.is_none_or(|(_, best)| ash.generation() > best.generation()) {
            records.insert(pattern.len(), (pattern, ash));
        }
    }
    for (cells, (pattern, ash)) in records {
        println!(
            "{cells} cells settle at generation {} into {} objects:\n{pattern}\n",
            ash.generation(),
            ash.objects().len(),
        );
    }
    Ok(())
}
