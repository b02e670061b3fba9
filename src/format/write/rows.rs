//! The cells of a universe in reading order, in bounded memory.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::memory::MakeRoom;
use crate::plane::geometry::{Point, Rect};
use crate::universe::Universe;

/// The most words that are sorted at once.
const MOST_WORDS: usize = 1 << 20;
/// More than a patch has, so that an area with too many can always be split.
const LEAST_WORDS: usize = 128;

/// Hands over each run of live cells as its first cell and length, row by row from the top left.
pub(super) fn for_each_run(
    universe: &Universe,
    visit: impl FnMut(Point, u64) -> Result<()>,
) -> Result<()> {
    for_each_run_sorting(universe, MOST_WORDS, visit)
}

fn for_each_run_sorting(
    universe: &Universe,
    most_words: usize,
    mut visit: impl FnMut(Point, u64) -> Result<()>,
) -> Result<()> {
    let mut open: Option<(Point, u64)> = None;
    for_each_word(universe, most_words, |start, mut word| {
        while word != 0 {
            let offset = word.trailing_zeros();
            let length = u64::from((word >> offset).trailing_ones());
            // The carry clears the lowest run of ones.
            word &= word.wrapping_add(1 << offset);
            let first = Point::new(start.x + i64::from(offset), start.y);
            match &mut open {
                Some((run, so_far)) if run.y == first.y && run.x.abs_diff(first.x) == *so_far => {
                    *so_far += length
                }
                _ => open
                    .replace((first, length))
                    .map_or(Ok(()), |(run, length)| visit(run, length))?,
            }
        }
        Ok(())
    })?;
    open.map_or(Ok(()), |(run, length)| visit(run, length))
}

/// Hands over words whose bit 0 is alive, in reading order. They do not overlap.
fn for_each_word(
    universe: &Universe,
    most_words: usize,
    mut visit: impl FnMut(Point, u64) -> Result<()>,
) -> Result<()> {
    // The areas still to do, the next one last.
    let mut areas = Vec::from_iter(universe.bounds());
    let mut words = Vec::new();
    while let Some(area) = areas.pop() {
        let is_whole = gather(universe, area, most_words, &mut words)?;
        words.sort_unstable_by_key(|&(start, _)| start);
        if is_whole {
            separate(&mut words);
            words
                .iter()
                .try_for_each(|&(start, word)| visit(start, word))?;
        } else {
            areas.extend(split(area, words[words.len() / 2].0).into_iter().rev());
        }
    }
    Ok(())
}

/// Patches overlap, so a word may reach past the start of the next. That one takes over those cells.
fn separate(sorted: &mut [(Point, u64)]) {
    for next in 1..sorted.len() {
        let ((start, word), next_start) = (sorted[next - 1], sorted[next].0);
        let gap = next_start.x.abs_diff(start.x);
        if next_start.y == start.y && gap < 64 {
            sorted[next].1 |= word >> gap;
            sorted[next - 1].1 &= (1 << gap) - 1;
        }
    }
}

/// Collects the words of an area, and tells whether those were all or there are too many.
fn gather(
    universe: &Universe,
    area: Rect,
    most_words: usize,
    words: &mut Vec<(Point, u64)>,
) -> Result<bool> {
    let (first, last) = (area.top_left(), area.bottom_right());
    // The bits of a word that lie before a column.
    let before = |start: Point, x: i64| match x.saturating_sub(start.x) {
        ..=0 => 0,
        bits @ ..64 => (1 << bits) - 1,
        _ => u64::MAX,
    };
    words.clear();
    words.make_room(LEAST_WORDS)?;
    let flow = universe.for_each_patch(area, |patch| {
        // Short of memory, it sorts fewer at once, so that a run which has used it up can be saved.
        if words.make_room(patch.rows.len()).is_err() {
            return ControlFlow::Break(());
        }
        for (start, word) in patch.words() {
            let word = word & before(start, last.x + 1) & !before(start, first.x);
            if word != 0 && (first.y..=last.y).contains(&start.y) {
                let offset = word.trailing_zeros();
                words.push((
                    Point::new(start.x + i64::from(offset), start.y),
                    word >> offset,
                ));
            }
        }
        if words.len() > most_words {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    Ok(flow.is_continue())
}

/// Two smaller areas in reading order, which part near the middle one of many words.
fn split(area: Rect, middle: Point) -> [Rect; 2] {
    let (first, last) = (area.top_left(), area.bottom_right());
    let (end, start) = if area.height() > 1 {
        let y = middle.y.max(first.y + 1);
        ((last.x, y - 1), (first.x, y))
    } else {
        ((middle.x - 1, last.y), (middle.x, first.y))
    };
    [
        Rect::from_corners(first, end),
        Rect::from_corners(start, last),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Pattern;

    #[test]
    fn runs_come_in_order_when_the_area_must_be_split() {
        let wide_row = (-3000..3000).filter(|x| x % 150 != 0).map(|x| (x, 7));
        let scatter = (0..900_i64).map(|i| (i * i % 701 - 300, i * 37 % 211 - 100));
        let pattern: Pattern = wide_row
            .chain(scatter)
            .chain([(1 << 62, -(1 << 62))])
            .collect();
        let mut expected: Vec<Point> = pattern.iter().collect();
        expected.sort();

        let mut cells = Vec::new();
        let collect = |first: Point, length: u64| {
            assert!(!pattern.contains((first.x - 1, first.y)), "runs are merged");
            cells.extend((0..length as i64).map(|i| Point::new(first.x + i, first.y)));
            Ok(())
        };
        for_each_run_sorting(&Universe::from(&pattern), 16, collect).unwrap();
        assert_eq!(cells, expected);
    }
}
