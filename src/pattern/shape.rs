//! Moving, turning and cutting a pattern.

use super::Pattern;
use crate::error::Result;
use crate::memory::MakeRoom;
use crate::plane::geometry::{Point, Rect, Symmetry};

impl Pattern {
    /// The pattern moved `dx` to the right and `dy` down.
    ///
    /// # Errors
    /// If a cell would lie beyond ±2^62.
    #[doc(alias("shift", "move", "offset"))]
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self> {
        self.mapped(|cell| cell.translated(dx, dy))
    }

    /// The pattern turned or mirrored about the cell (0, 0).
    ///
    /// ```
    /// use lifeplane::{Symmetry, patterns};
    ///
    /// let upright = patterns::blinker().transformed(Symmetry::Rotate90)?;
    /// assert_eq!(upright.to_string(), "O\nO\nO");
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cell lies beyond ±2^62.
    #[doc(alias("rotate", "flip", "mirror"))]
    pub fn transformed(&self, symmetry: Symmetry) -> Result<Self> {
        self.mapped(|cell| symmetry.apply(cell))
    }

    /// The cells that lie in `area`, each where it was.
    #[must_use]
    pub fn cropped(&self, area: Rect) -> Self {
        self.iter().filter(|&cell| area.contains(cell)).collect()
    }

    /// The pattern moved so that the top-left corner of its bounds is (0, 0).
    ///
    /// # Errors
    /// If a cell would lie beyond ±2^62.
    pub fn normalized(&self) -> Result<Self> {
        let corner = self.bounds().unwrap_or_default().top_left();
        self.mapped(|cell| {
            let (x, y) = offset(corner, cell);
            Point::checked(x, y)
        })
    }

    /// Whether the two are equal but for their position.
    ///
    /// ```
    /// use lifeplane::patterns;
    ///
    /// let far = patterns::glider().translated(1 << 60, -7)?;
    /// assert!(far.is_translation_of(&patterns::glider()));
    /// assert!(!far.is_translation_of(&patterns::r_pentomino()));
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    pub fn is_translation_of(&self, other: &Self) -> bool {
        let first = |pattern: &Self| pattern.iter().min().unwrap_or_default();
        let (dx, dy) = offset(first(self), first(other));
        let moved = |from: i64, by: i128| i64::try_from(i128::from(from) + by).ok();
        self.len() == other.len()
            && self.iter().all(|Point { x, y }| {
                let twin = moved(x, dx).zip(moved(y, dy));
                twin.is_some_and(|twin| other.contains(twin))
            })
    }

    fn mapped(&self, map: impl Fn(Point) -> Result<Point>) -> Result<Self> {
        let mut image = Self::new();
        image.make_room(self.len())?;
        for cell in self {
            image.insert(map(cell)?);
        }
        Ok(image)
    }
}

fn offset(from: Point, to: Point) -> (i128, i128) {
    (
        i128::from(to.x) - i128::from(from.x),
        i128::from(to.y) - i128::from(from.y),
    )
}
