//! RLE under LifeHistory: `A` is a live cell, and `B` a dead one of the envelope.

use super::{Job, Output, rle};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::MakeRoom;
use crate::plane::geometry::Rect;
use crate::plane::patch::word_cells;
use crate::universe::Universe;

/// `shown` has the live cells and the envelope together.
pub(super) fn write(job: Job<'_>, shown: &Universe, out: &mut Output<'_, '_>) -> Result<()> {
    let rule = job.universe.rule();
    if rule.next_state(0) {
        let message = format!("{rule} has birth on 0, which the history format cannot show");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let corner = shown.bounds().unwrap_or_default().top_left();
    rle::write_position(job, [corner.x, corner.y], out)?;
    // Every engine can give a tree, and that finds a row's cells without a pass over the others.
    let (tree, mut live) = (job.universe.tree(out.meter)?, Vec::new());
    rle::write_runs(
        shown,
        rule.history_name(),
        b'.',
        out,
        |items, first, length| {
            live.clear();
            let area = Rect::new(first.x, first.y, length, 1);
            for (start, word) in tree.words_in(area) {
                live.make_room(64)?;
                let cells = word_cells(start, word).filter(|&cell| area.contains(cell));
                live.extend(cells.map(|cell| cell.x.abs_diff(first.x)));
            }
            live.sort_unstable();
            let mut done = 0;
            for run in live.chunk_by(|a, b| a + 1 == *b) {
                items.push_live(run[0] - done, b'B')?;
                items.push_live(run.len() as u64, b'A')?;
                done = run[0] + run.len() as u64;
            }
            items.push_live(length - done, b'B')
        },
    )
}
