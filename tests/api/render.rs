use lifeplane::render::{self, TextStyle, Theme, Viewport};
use lifeplane::{Point, Rect, Result, Universe};

use crate::{Pair, Plain};

#[test]
fn viewport() {
    signatures! {
        Viewport::new => fn(Rect, u64) -> Result<Viewport>;
        Viewport::fit => fn(Rect, usize, usize) -> Result<Viewport>;
        Viewport::centered => fn(Pair, usize, usize, u64) -> Result<Viewport>;
        Viewport::width => fn(Viewport) -> usize;
        Viewport::height => fn(Viewport) -> usize;
        Viewport::cells_per_pixel => fn(Viewport) -> u64;
        Viewport::cell_at => fn(Viewport, usize, usize) -> Option<Point>;
        Viewport::pixel_at => fn(Viewport, Pair) -> Option<(usize, usize)>;
        Viewport::read_densities => fn(Viewport, &Universe, &mut [f64]) -> Result<()>;
    }
    implements!(Viewport => Plain);
    const fn size(view: Viewport) -> (usize, usize, u64) {
        (view.width(), view.height(), view.cells_per_pixel())
    }
    assert_eq!(
        size(Viewport::centered((0, 0), 3, 2, 8).unwrap()),
        (3, 2, 8)
    );
}

#[test]
fn text_and_colours() {
    signatures! {
        render::text => fn(&Universe, Viewport, TextStyle) -> String;
        TextStyle::pixels_per_char => fn(TextStyle) -> (usize, usize);
        const { TextStyle::Plain.pixels_per_char() } => (usize, usize);
        [TextStyle::Plain, TextStyle::Blocks, TextStyle::Braille] => [TextStyle; 3];
        Theme::color => fn(Theme, f64, u64) -> [u8; 3];
        [Theme::Dark, Theme::Light] => [Theme; 2];
    }
    implements!(TextStyle, Theme => Plain + Default);
}

#[test]
fn camera() {
    use lifeplane::render::{Camera, Zoom};
    signatures! {
        Camera::centered => fn(Pair, usize, usize, Zoom) -> Result<Camera>;
        Camera::fit => fn(Rect, usize, usize) -> Result<Camera>;
        Camera::zoom => fn(Camera) -> Zoom;
        Camera::area => fn(Camera) -> Rect;
        Camera::cell_at => fn(Camera, usize, usize) -> Option<Point>;
        Camera::pixel_at => fn(Camera, Pair) -> Option<(usize, usize)>;
        Camera::draw => fn(Camera, &Universe, Theme, &mut [u8]) -> Result<()>;
    }
    implements!(Camera, Zoom => Plain);
}
