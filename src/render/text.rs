//! Drawing with characters.

use super::Viewport;
use crate::memory;
use crate::universe::Universe;

/// The characters that [`text`] draws with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextStyle {
    /// `.` and `O`, one for each pixel. Unless zoomed out, it reads back as a pattern.
    #[default]
    Plain,
    /// Half blocks, each 1 × 2 pixels, which makes the pixels square in a terminal.
    Blocks,
    /// Braille, each 2 × 4 pixels: square too, and the most compact.
    Braille,
}

impl TextStyle {
    /// The columns and rows of pixels that one character shows.
    pub const fn pixels_per_char(self) -> (usize, usize) {
        match self {
            Self::Plain => (1, 1),
            Self::Blocks => (1, 2),
            Self::Braille => (2, 4),
        }
    }

    /// The character whose pixel in column `x` and row `y` is `lit(x, y)`.
    fn character(self, lit: impl Fn(usize, usize) -> bool) -> char {
        /// The place of each Braille dot, in the order of Unicode's bits.
        #[rustfmt::skip]
        const DOTS: [(usize, usize); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        let bits = |count: usize| {
            let dots = DOTS[..count].iter().rev();
            dots.fold(0, |bits, &(x, y)| bits << 1 | u8::from(lit(x, y)))
        };
        match self {
            Self::Plain => ['.', 'O'][usize::from(bits(1))],
            Self::Blocks => [' ', '▀', '▄', '█'][usize::from(bits(2))],
            Self::Braille => char::from_u32(0x2800 + u32::from(bits(8))).unwrap_or(' '),
        }
    }
}

/// Draws a viewport as lines of text, each ending in a line feed.
///
/// A pixel is lit if any of its cells is alive.
///
/// ```
/// use lifeplane::render::{TextStyle, Viewport, text};
/// use lifeplane::{Pattern, Rect, Universe};
///
/// let glider = Universe::from(Pattern::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]));
/// let viewport = Viewport::new(Rect::new(0, 0, 3, 3), 1)?;
/// assert_eq!(text(&glider, viewport, TextStyle::Plain), ".O.\n..O\nOOO\n");
/// assert_eq!(text(&glider, viewport, TextStyle::Blocks), " ▀▄\n▀▀▀\n");
/// # Ok::<(), lifeplane::Error>(())
/// ```
pub fn text(universe: &Universe, viewport: Viewport, style: TextStyle) -> String {
    let densities = memory::or_abort(viewport.densities(universe));
    let (width, height) = (viewport.width(), viewport.height());
    let lit = |x: usize, y: usize| x < width && y < height && densities[y * width + x] > 0.0;
    let (across, down) = style.pixels_per_char();
    let mut text = String::new();
    for top in (0..height).step_by(down) {
        let lefts = (0..width).step_by(across);
        text.extend(lefts.map(|left| style.character(|x, y| lit(left + x, top + y))));
        text.push('\n');
    }
    text
}
