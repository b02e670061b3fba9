//! The cells of an apgcode: strips five rows high, with one base-32 digit for each column.

use std::cell::OnceCell;
use std::cmp::Ordering;

pub(super) use crate::pattern::apgcode::decode;
use crate::plane::geometry::{Point, Rect};
use crate::plane::patch::ones;
use crate::rule::Orientation;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The most empty columns that one `y` and its digit stand for.
const LONGEST_GAP: u64 = 39;

/// Of the codes of all phases in all orientations, the shortest, and of those the first in ASCII.
pub(crate) struct Canonical<'a> {
    orientations: &'a [Orientation],
    best: Option<Candidate>,
    phases: u64,
    population: usize,
    /// For each strip, a bit for each column that is not empty.
    columns: Vec<u64>,
}

impl<'a> Canonical<'a> {
    pub fn new(orientations: &'a [Orientation]) -> Self {
        Self {
            orientations,
            best: None,
            phases: 0,
            population: 0,
            columns: Vec::new(),
        }
    }

    /// Takes the next phase, whose box the caller must bound as for [`encode`].
    pub fn add(&mut self, phase: &[Point]) {
        (self.phases, self.population) = (self.phases + 1, phase.len());
        let bounds = Rect::around(phase.iter().copied()).unwrap_or_default();
        let corner = bounds.top_left();
        for (index, &orientation) in self.orientations.iter().enumerate() {
            let pair = [orientation, orientation.mirrored()];
            if self.orientations[..index].contains(&pair[1]) {
                continue;
            }
            let turned = |Orientation([[a, b], [c, d]]): Orientation| {
                phase.iter().map(move |cell| {
                    let (x, y) = (cell.x - corner.x, cell.y - corner.y);
                    Point::new(a * x + b * y, c * x + d * y)
                })
            };
            // Spelling a code takes far longer than counting its characters.
            let lengths = self.lengths(turned(orientation), turned_box(bounds, orientation));
            for (orientation, length) in pair
                .into_iter()
                .zip(lengths.map_or([None; 2], |both| both.map(Some)))
            {
                if self.orientations.contains(&orientation)
                    && self
                        .best
                        .as_ref()
                        .is_none_or(|best| length <= Some(best.length))
                {
                    let rival = Candidate::new(turned(orientation).collect(), length);
                    self.best = self
                        .best
                        .take()
                        .into_iter()
                        .chain([rival])
                        .min_by(Candidate::compare);
                }
            }
        }
    }

    /// The lengths of the codes of the cells and of their mirror image, unless they are so sparse
    /// that a bitmap would cost more than it saves. `bounds` is their box, if that is known.
    fn lengths(
        &mut self,
        cells: impl ExactSizeIterator<Item = Point> + Clone,
        bounds: Option<Rect>,
    ) -> Option<[usize; 2]> {
        let bounds = bounds.or_else(|| Rect::around(cells.clone()))?;
        let (corner, width) = (bounds.top_left(), bounds.width());
        let (words, strips) = (width.div_ceil(64), bounds.height().div_ceil(5));
        if words == 0 || words.saturating_mul(strips) > 8 * cells.len() as u64 {
            return None;
        }
        self.columns.clear();
        self.columns.resize((words * strips) as usize, 0);
        for cell in cells {
            let (x, y) = ((cell.x - corner.x) as u64, (cell.y - corner.y) as u64);
            self.columns[(y / 5 * words + x / 64) as usize] |= 1 << (x % 64);
        }
        let (mut shared, mut margins) = (strips - 1, [0, 0]);
        for strip in self.columns.chunks(words as usize) {
            let mut end = None;
            for (&word, left) in strip.iter().zip((0..).step_by(64)) {
                let firsts = ones(word & !(word << 1));
                for (first, last) in firsts.zip(ones(word & !(word >> 1))) {
                    let x = left + u64::from(first);
                    match end.replace(left + u64::from(last) + 1) {
                        Some(end) => shared += gap_length(x - end),
                        None => margins[0] += gap_length(x),
                    }
                    shared += u64::from(last - first + 1);
                }
            }
            margins[1] += end.map_or(0, |end| gap_length(width - end));
        }
        Some(margins.map(|margin| (shared + margin) as usize))
    }

    pub fn finish(self, is_stationary: bool) -> String {
        let code = self.best.as_ref().map_or("", Candidate::code);
        match (is_stationary, self.phases) {
            (true, 1) => format!("xs{}_{code}", self.population),
            (true, period) => format!("xp{period}_{code}"),
            (false, period) => format!("xq{period}_{code}"),
        }
    }
}

/// One phase in one orientation, which is spelt only if it must be.
struct Candidate {
    cells: Vec<Point>,
    length: usize,
    code: OnceCell<String>,
}

impl Candidate {
    fn new(cells: Vec<Point>, length: Option<usize>) -> Self {
        let code = OnceCell::new();
        let length =
            length.unwrap_or_else(|| code.get_or_init(|| encode(cells.iter().copied())).len());
        Self {
            cells,
            length,
            code,
        }
    }

    fn code(&self) -> &str {
        let code = self.code.get_or_init(|| encode(self.cells.iter().copied()));
        debug_assert_eq!(code.len(), self.length);
        code
    }

    fn compare(&self, other: &Self) -> Ordering {
        (self.length.cmp(&other.length)).then_with(|| self.code().cmp(other.code()))
    }
}

/// Where a box goes when it is turned about its corner, unless a hexagonal turn shears it.
fn turned_box(bounds: Rect, Orientation(rows): Orientation) -> Option<Rect> {
    let (width, height) = (bounds.width() as i64, bounds.height() as i64);
    let [x, y] = rows.map(|[a, b]| a * (width - 1) + b * (height - 1));
    (rows.iter().all(|row| row.contains(&0))).then(|| Rect::from_corners((0, 0), (x, y)))
}

/// The characters that so many empty columns take.
fn gap_length(gap: u64) -> u64 {
    let rest = gap % LONGEST_GAP;
    2 * (gap / LONGEST_GAP) + u64::from(rest > 0) + u64::from(rest > 3)
}

/// What follows the underscore for these cells as they stand, wherever they are.
///
/// The length grows with the width and the height of their box, which the caller must bound.
fn encode(cells: impl IntoIterator<Item = Point>) -> String {
    let cells: Vec<Point> = cells.into_iter().collect();
    let Some(corner) = Rect::around(cells.iter().copied()).map(Rect::top_left) else {
        return "0".to_owned();
    };
    let place = |cell: &Point| {
        let (x, y) = (cell.x.abs_diff(corner.x), cell.y.abs_diff(corner.y));
        (y / 5, x, 1 << (y % 5))
    };
    let mut bits: Vec<(u64, u64, usize)> = cells.iter().map(place).collect();
    bits.sort_unstable_by_key(|&(strip, x, _)| u128::from(strip) << 64 | u128::from(x));
    let mut code = String::new();
    let (mut strip_now, mut next_x) = (0, 0);
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        let digit = column.iter().fold(0, |digit, bit| digit | bit.2);
        while strip_now < strip {
            code.push('z');
            (strip_now, next_x) = (strip_now + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(LONGEST_GAP);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            next_x += gap;
        }
        code.push(DIGITS[digit].into());
        next_x += 1;
    }
    code
}
