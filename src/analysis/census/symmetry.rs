//! Catagolue's symmetries on the square grid: how a soup is made from 16×16 random cells.

use crate::error::{Error, ErrorKind, Result};
use crate::pattern::Pattern;
use crate::plane::geometry::Symmetry::{
    AntiTranspose, FlipX, FlipY, Identity, Rotate90, Rotate180, Rotate270, Transpose,
};
use crate::plane::geometry::{Point, Symmetry};

/// The symmetry of the random cells as they are.
pub(super) const PLAIN: &str = "C1";

/// Stands for the soups that a caller brings.
pub(super) const OWN: &str = "own";

const NAMES: [&str; 20] = [
    PLAIN, "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
    "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4", "8x32", "4x64", "2x128", "1x256",
];

const LAST: i64 = 15;

/// The cells that a copy takes: all, or a triangle that includes the rising diagonal.
#[derive(Clone, Copy)]
enum Part {
    All,
    TopLeft,
    BottomRight,
}

/// A part of the square, turned within it and then moved right and up.
type Placement = (Part, Symmetry, i64, i64);

pub(super) fn parse(name: &str) -> Result<&'static str> {
    let known = NAMES
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name));
    known.ok_or_else(|| {
        let message = format!("no symmetry is called `{name}`: try {}", NAMES.join(", "));
        Error::new(ErrorKind::InvalidInput, message)
    })
}

/// The soup that a symmetry makes of the `cells` from (0, 0) to (15, 15), with its box at (0, 0).
pub(super) fn soup(name: &str, cells: impl Iterator<Item = Point>) -> Pattern {
    if let Some(height) = name
        .split_once('x')
        .and_then(|size| size.0.parse::<i64>().ok())
    {
        let across = (LAST + 1) / height;
        let place = |Point { x, y }| (x + (LAST + 1) * (across - 1 - y % across), y / across);
        return cells.map(place).collect();
    }
    let placements = placements(name);
    let top = placements
        .iter()
        .map(|placement| placement.3)
        .max()
        .unwrap_or(0);
    let copies = |cell: Point| {
        let taken = placements
            .iter()
            .filter(move |placement| match placement.0 {
                Part::All => true,
                Part::TopLeft => cell.x + cell.y <= LAST,
                Part::BottomRight => cell.x + cell.y >= LAST,
            });
        taken.map(move |&(_, symmetry, right, up)| {
            // Doubled, the middle of the square is a whole number.
            let turned = symmetry.map([cell.x, cell.y].map(|at| (2 * at - LAST).into()));
            let [x, y] = turned.map(|at| (at as i64 + LAST) / 2);
            (x + right, y + top - up)
        })
    };
    cells.flat_map(copies).collect()
}

fn placements(name: &str) -> Vec<Placement> {
    use Part::{All, BottomRight, TopLeft};
    // The copies share a row or a column if the centre of the symmetry is a cell.
    let far = if name.ends_with('1') { LAST } else { LAST + 1 };
    let half_turn = vec![(All, Identity, 0, 0), (All, Rotate180, far, far)];
    let mirrored = |up| vec![(All, Identity, 0, 0), (All, FlipY, 0, up)];
    let diagonal = vec![(TopLeft, Identity, 0, 0), (TopLeft, AntiTranspose, 0, 0)];
    let both_diagonals = |side: Part| {
        vec![
            (TopLeft, Identity, 0, 0),
            (TopLeft, AntiTranspose, 0, 0),
            (TopLeft, Rotate180, far, far),
            (TopLeft, Transpose, far, far),
            (side, FlipX, far, 0),
            (side, Rotate270, far, 0),
            (side, FlipY, 0, far),
            (side, Rotate90, 0, far),
        ]
    };
    match name {
        "C2_1" | "C2_4" => half_turn,
        "C2_2" => vec![(All, AntiTranspose, 0, 0), (All, Transpose, far, LAST)],
        "C4_1" | "C4_4" => [
            half_turn,
            vec![(All, Rotate90, 0, far), (All, Rotate270, far, 0)],
        ]
        .concat(),
        "D2_+1" | "D2_+2" => mirrored(far),
        "D2_x" => diagonal,
        "D4_+1" | "D4_+2" | "D4_+4" => {
            let up = if name == "D4_+2" { LAST } else { far };
            [
                mirrored(up),
                vec![(All, FlipX, far, 0), (All, Rotate180, far, up)],
            ]
            .concat()
        }
        "D4_x1" | "D4_x4" => both_diagonals(BottomRight),
        "D8_1" | "D8_4" => both_diagonals(TopLeft),
        OWN => Vec::new(),
        _ => vec![(All, Identity, 0, 0)],
    }
}
