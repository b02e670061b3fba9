//! The cells on the screen, two dots to a character.

use lifeplane::Universe;
use lifeplane::render::Theme;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::camera::Camera;

const CURSOR_ON_DEAD: [u8; 3] = [150, 60, 90];
const CURSOR_ON_LIVE: [u8; 3] = [255, 130, 160];
const OFF_GRID: [u8; 3] = [34, 38, 50];

/// Turns red, green and blue into the nearest colour that the terminal has.
#[derive(Clone, Copy)]
pub struct Palette {
    true_color: bool,
}

impl Palette {
    pub fn detect() -> Self {
        let depth = std::env::var("COLORTERM").unwrap_or_default();
        Self {
            true_color: depth == "truecolor" || depth == "24bit",
        }
    }

    pub fn color(self, rgb @ [red, green, blue]: [u8; 3]) -> Color {
        if self.true_color {
            return Color::Rgb(red, green, blue);
        }
        // Of the 256 colours, 16 to 231 are a 6×6×6 cube, and the rest of them greys.
        if rgb.iter().all(|&channel| channel < 64) {
            return Color::Indexed(232 + green.saturating_sub(3) / 10);
        }
        let [red, green, blue] = rgb.map(|channel| match channel {
            ..48 => 0,
            _ => ((channel - 35) / 40).max(1),
        });
        Color::Indexed(16 + 36 * red + 6 * green + blue)
    }
}

pub struct Field<'a> {
    pub universe: &'a Universe,
    pub camera: Camera,
    pub showing_cursor: bool,
    pub palette: Palette,
}

impl ratatui::widgets::Widget for Field<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Ok(viewport) = self.camera.viewport() else {
            return;
        };
        let mut densities = vec![0.0; viewport.width() * viewport.height()];
        if viewport
            .read_densities(self.universe, &mut densities)
            .is_err()
        {
            return;
        }
        let cursor = (viewport.pixel_at(self.camera.centre)).filter(|_| self.showing_cursor);
        let grid = self.universe.rule().grid();
        let scale = self.camera.dots_per_cell();
        // Whether a dot is alive, and its colour.
        let dot = |x: u16, y: usize| {
            let (column, row) = (usize::from(x) / scale, y / scale);
            let density = densities[row * viewport.width() + column];
            let cell = viewport.cell_at(column, row);
            let on_grid =
                cell.is_some_and(|cell| grid.is_none_or(|grid| grid.rect().contains(cell)));
            let rgb = match (density > 0.0, cursor == Some((column, row))) {
                (true, true) => CURSOR_ON_LIVE,
                (false, true) => CURSOR_ON_DEAD,
                (false, false) if !on_grid => OFF_GRID,
                _ => Theme::Dark.color(density, viewport.cells_per_pixel()),
            };
            (density > 0.0, self.palette.color(rgb))
        };
        for position in area.positions() {
            let (x, y) = (position.x - area.x, 2 * usize::from(position.y - area.y));
            let ((top_lives, top), (bottom_lives, bottom)) = (dot(x, y), dot(x, y + 1));
            // Live dots are ink wherever they can be, so that they show without colours too.
            let (symbol, ink, paper) = match (top_lives, bottom_lives) {
                (true, true) if top == bottom => ('█', top, bottom),
                (false, false) if top == bottom => (' ', top, bottom),
                (false, true) => ('▄', bottom, top),
                _ => ('▀', top, bottom),
            };
            buffer[position].set_char(symbol).set_fg(ink).set_bg(paper);
        }
    }
}
