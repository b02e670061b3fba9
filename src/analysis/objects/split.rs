//! Splits a periodic cluster into parts that each run alone as they do together.
//!
//! Cells that touch in space or time form an *island*, which cannot be split. Islands act on each
//! other only at the dead cells between them, by preventing a birth. So a split is a colouring of
//! the islands in which no one colour gives birth at such a *junction*.

use super::orbit::Orbit;
use crate::analysis::cells::{Sets, group, minus};
use crate::error::Result;
use crate::plane::geometry::Point;
use crate::rule::{CENTRE, Rule};
use crate::work::costs;
use crate::work::progress::Meter;

/// The islands around a cell that stays dead, each with the neighbourhood bits that it supplies.
type Junction = Vec<(usize, u16)>;

/// Islands lie in a plane, so four colours are enough.
const MAX_COLOURS: usize = 4;

/// The colouring search takes exponential time. Past these bounds a cluster counts as one object.
const MAX_ISLANDS: usize = 256;
const MAX_TRIALS: usize = 1 << 20;

/// The first phase in two or more parts, which may split further, or `None` for a single object.
pub(super) fn split(
    orbit: &Orbit,
    rule: &Rule,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Vec<Point>>>> {
    let rule = &rule.as_stored(0);
    let (mut sets, mut junctions) = find_islands(orbit, meter)?;
    let (islands, count) = bind_dependants(&mut sets, &mut junctions, rule, meter)?;

    let mut linked = Sets::new(count);
    for pair in junctions.iter().flat_map(|junction| junction.windows(2)) {
        linked.join(pair[0].0, pair[1].0);
    }
    let mut colours = linked.labels();
    if colours.iter().all(|&colour| colour == 0) {
        let Some(found) = colour(count, &junctions, rule, meter)? else {
            return Ok(None);
        };
        colours = found;
    }
    let labels = islands.iter().map(|&island| colours[island]);
    let parts = group(orbit.phases[0].iter().copied(), labels);
    Ok((parts.len() > 1).then_some(parts))
}

/// Numbers the cells of all phases in order, and joins those that touch.
fn find_islands(orbit: &Orbit, meter: &mut Meter<'_>) -> Result<(Sets, Vec<Junction>)> {
    let mut sets = Sets::new(orbit.phases.iter().map(Vec::len).sum());
    let mut junctions = Vec::new();
    let mut first = 0;
    for (time, phase) in orbit.phases.iter().enumerate() {
        let (next_phase, next_first, shift) = match orbit.phases.get(time + 1) {
            Some(next) => (next, first + phase.len(), Point::default()),
            None => (&orbit.phases[0], 0, orbit.motion.shift),
        };
        let mut touches = Vec::with_capacity(9 * phase.len());
        for bit in 0..9 {
            let beside = |cell: &Point| Point::new(cell.x + bit % 3 - 1, cell.y + bit / 3 - 1);
            let numbered = phase.iter().zip(first..);
            touches.extend(numbered.map(|(cell, number)| (beside(cell), number, 1_u16 << bit)));
        }
        touches.sort_by_key(|touch| touch.0);
        for around in touches.chunk_by(|a, b| a.0 == b.0) {
            meter.charge(costs::LISTED_CELL)?;
            let successor = next_phase.binary_search(&minus(around[0].0, shift));
            let centre = around.iter().find(|touch| touch.2 == CENTRE);
            let successor = successor.ok().map(|index| next_first + index);
            if let Some(live) = successor.or(centre.map(|touch| touch.1)) {
                for touch in around {
                    sets.join(live, touch.1);
                }
            } else if around
                .windows(2)
                .any(|pair| sets.root(pair[0].1) != sets.root(pair[1].1))
            {
                junctions.push(around.iter().map(|touch| (touch.1, touch.2)).collect());
            }
        }
        first += phase.len();
    }
    Ok((sets, junctions))
}

/// Joins each island to the only other one that can prevent its birth, and keeps the junctions
/// that still matter. Returns the island of each cell, and the number of islands.
fn bind_dependants(
    sets: &mut Sets,
    junctions: &mut Vec<Junction>,
    rule: &Rule,
    meter: &mut Meter<'_>,
) -> Result<(Vec<usize>, usize)> {
    let mut changed = true;
    while changed {
        meter.charge(costs::LISTED_CELL * junctions.len() as u64)?;
        changed = false;
        junctions.retain_mut(|junction| {
            junction
                .iter_mut()
                .for_each(|side| side.0 = sets.root(side.0));
            junction.sort_unstable();
            junction.dedup_by(|side, kept| {
                kept.1 |= if side.0 == kept.0 { side.1 } else { 0 };
                side.0 == kept.0
            });
            let matters = (1..1_usize << junction.len())
                .any(|subset| gives_birth(junction, |side| subset >> side & 1 == 1, rule));
            if matters && let [(a, _), (b, _)] = junction[..] {
                changed |= sets.join(a, b);
            }
            matters
        });
    }
    let islands = sets.labels();
    junctions
        .iter_mut()
        .flatten()
        .for_each(|side| side.0 = islands[side.0]);
    junctions.sort_unstable();
    junctions.dedup();
    let count = islands.iter().max().map_or(0, |last| last + 1);
    Ok((islands, count))
}

/// Whether the chosen sides of a junction would give birth without the others.
fn gives_birth(junction: &Junction, is_chosen: impl Fn(usize) -> bool, rule: &Rule) -> bool {
    let chosen = (0..junction.len()).filter(|&side| is_chosen(side));
    rule.next_state(chosen.fold(0, |bits, side| bits | junction[side].1))
}

fn stays_dead(junction: &Junction, colours: &[usize], rule: &Rule) -> bool {
    junction.iter().all(|&(island, _)| {
        !gives_birth(
            junction,
            |side| colours[junction[side].0] == colours[island],
            rule,
        )
    })
}

/// A colour for each island if every one stands alone, or else as few as will do, but two at least.
fn colour(
    islands: usize,
    junctions: &[Junction],
    rule: &Rule,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<usize>>> {
    let apart: Vec<usize> = (0..islands).collect();
    if junctions
        .iter()
        .all(|junction| stays_dead(junction, &apart, rule))
    {
        return Ok(Some(apart));
    }
    if islands > MAX_ISLANDS {
        return Ok(None);
    }
    let mut search = Colouring {
        rule,
        completed_by: vec![Vec::new(); islands],
        colours: Vec::new(),
        trials: 0,
    };
    for junction in junctions {
        search.completed_by[junction[junction.len() - 1].0].push(junction);
    }
    for palette in 2..=MAX_COLOURS {
        if search.extend(palette, 0, meter)? {
            return Ok(Some(search.colours));
        }
    }
    Ok(None)
}

struct Colouring<'a> {
    rule: &'a Rule,
    /// For each island, the junctions of which it is the last.
    completed_by: Vec<Vec<&'a Junction>>,
    colours: Vec<usize>,
    trials: usize,
}

impl Colouring<'_> {
    /// Colours the remaining islands by backtracking, when `used` colours have appeared so far.
    fn extend(&mut self, palette: usize, used: usize, meter: &mut Meter<'_>) -> Result<bool> {
        let island = self.colours.len();
        if island == self.completed_by.len() {
            return Ok(used > 1);
        }
        meter.charge(costs::LISTED_CELL * (1 + self.completed_by[island].len() as u64))?;
        for colour in 0..palette.min(used + 1) {
            self.trials += 1;
            self.colours.push(colour);
            let is_quiet = |junction: &&Junction| stays_dead(junction, &self.colours, self.rule);
            if self.trials <= MAX_TRIALS
                && self.completed_by[island].iter().all(is_quiet)
                && self.extend(palette, used.max(colour + 1), meter)?
            {
                return Ok(true);
            }
            self.colours.pop();
        }
        Ok(false)
    }
}
