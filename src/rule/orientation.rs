//! The turns and mirrors that a rule cannot tell apart, on the square grid or the hexagonal one.

use super::{CENTRE, Neighbours, Rule};
use crate::plane::geometry::Symmetry;

/// A linear map of the cells: the factors of x and y in the new x, and in the new y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation(pub [[i64; 2]; 2]);

impl Orientation {
    /// The same, followed by a mirror from left to right.
    pub fn mirrored(self) -> Self {
        Self([self.0[0].map(|factor| -factor), self.0[1]])
    }

    pub fn map(self, [x, y]: [i128; 2]) -> [i128; 2] {
        self.0.map(|[a, b]| i128::from(a) * x + i128::from(b) * y)
    }

    /// Golly's hexagonal grid is a sheared square one, so a sixth of a turn is (x − y, x).
    fn hexagonal() -> impl Iterator<Item = Self> {
        let sixth = |&Self([x, y]): &Self| Some(Self([[x[0] - y[0], x[1] - y[1]], x]));
        [Symmetry::Identity, Symmetry::Transpose]
            .into_iter()
            .flat_map(move |first| std::iter::successors(Some(first.into()), sixth).take(6))
    }
}

impl From<Symmetry> for Orientation {
    fn from(symmetry: Symmetry) -> Self {
        let [x, y] = [[1, 0], [0, 1]].map(|unit| symmetry.map(unit));
        Self([0, 1].map(|axis| [x[axis] as i64, y[axis] as i64]))
    }
}

impl Rule {
    /// The turns and mirrors after which a pattern still runs as it did, the identity first: all
    /// eight if the rule is isotropic. A finite grid is not taken into account.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let keeps_table =
            |&symmetry: &Symmetry| self.is_kept_by(symmetry.into(), Neighbours::Moore);
        Symmetry::ALL.into_iter().filter(keeps_table).collect()
    }

    /// The [`symmetries`](Self::symmetries), or those of the hexagonal grid if it has more of them.
    pub(crate) fn orientations(&self) -> Vec<Orientation> {
        let square: Vec<_> = self.symmetries().into_iter().map(Into::into).collect();
        if square.len() == Symmetry::ALL.len() {
            return square;
        }
        let hexagonal: Vec<_> = Orientation::hexagonal()
            .filter(|&orientation| self.is_kept_by(orientation, Neighbours::Hexagonal))
            .collect();
        match hexagonal.len() > square.len() {
            true => hexagonal,
            false => square,
        }
    }

    /// Whether the rule looks at no other `neighbours`, and does the same when they are moved.
    fn is_kept_by(&self, orientation: Orientation, neighbours: Neighbours) -> bool {
        let seen = (0..9).filter(|bit| (neighbours.mask() | CENTRE) >> bit & 1 == 1);
        let moves: Vec<(i128, i128)> = seen
            .map(|bit| {
                let [x, y] = orientation.map([bit % 3 - 1, bit / 3 - 1]);
                (bit, 3 * (y + 1) + x + 1)
            })
            .collect();
        (0..512_u16).all(|cells| {
            let moved = moves.iter().map(|(from, to)| (cells >> from & 1) << to);
            self.next_state(cells) == self.next_state(moved.sum())
        })
    }
}
