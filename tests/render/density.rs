use lifeplane::limits::MAX_COORDINATE;
use lifeplane::render::{TextStyle, Theme, Viewport, text};
use lifeplane::{Engine, ErrorKind, Pattern, Point, Rect, Universe, patterns};

fn on(engine: Engine, pattern: &Pattern) -> Universe {
    let mut universe = Universe::from(pattern);
    universe.set_engine(engine).unwrap();
    universe
}

/// The live cells under each pixel.
fn counts(universe: &Universe, viewport: Viewport) -> Vec<f64> {
    let mut densities = vec![f64::NAN; viewport.width() * viewport.height()];
    viewport.read_densities(universe, &mut densities).unwrap();
    let cells = (viewport.cells_per_pixel() as f64).powi(2);
    densities.iter().map(|density| density * cells).collect()
}

/// The same, a cell at a time.
fn tally(pattern: &Pattern, viewport: Viewport) -> Vec<f64> {
    let (corner, side) = (
        viewport.cell_at(0, 0).unwrap(),
        viewport.cells_per_pixel() as i64,
    );
    let (width, height) = (viewport.width() as i64, viewport.height() as i64);
    let mut counts = vec![0.0; (width * height) as usize];
    for cell in pattern.iter() {
        let (x, y) = (
            (cell.x - corner.x).div_euclid(side),
            (cell.y - corner.y).div_euclid(side),
        );
        if (0..width).contains(&x) && (0..height).contains(&y) {
            counts[(y * width + x) as usize] += 1.0;
        }
    }
    counts
}

fn soup_about_the_origin() -> Pattern {
    let soup = Pattern::soup(700, 500, 0.05, 3).unwrap();
    soup.translated(-333, -217).unwrap()
}

#[test]
fn every_engine_counts_exactly() {
    let soup = soup_about_the_origin();
    for engine in [Engine::Set, Engine::Tiles, Engine::HashLife] {
        let universe = on(engine, &soup);
        for side in [1, 2, 3, 8, 10, 32, 48, 63, 64, 128, 1024, 1 << 40] {
            for area in [Rect::new(-400, -300, 900, 700), Rect::new(-71, 5, 130, 67)] {
                let viewport = Viewport::new(area, side).unwrap();
                let rounded: Vec<_> = counts(&universe, viewport)
                    .iter()
                    .map(|n| n.round())
                    .collect();
                assert!(rounded == tally(&soup, viewport), "{engine} {side} {area}");
            }
        }
    }
}

#[test]
fn an_odd_zoom_under_hashlife_keeps_the_total_and_every_lit_pixel() {
    let soup = soup_about_the_origin();
    for side in [65, 100, 1000] {
        let viewport = Viewport::new(Rect::new(-2000, -2000, 4000, 4000), side).unwrap();
        let counts = counts(&on(Engine::HashLife, &soup), viewport);
        assert_eq!(counts.iter().sum::<f64>().round(), soup.len() as f64);
        let mut pairs = counts.iter().zip(tally(&soup, viewport));
        assert!(pairs.all(|(&count, exact)| count > 0.0 || exact == 0.0));
    }
}

#[test]
fn a_far_glider_stream_is_counted_whole_and_stays_visible() {
    let mut gun = Universe::from(patterns::gosper_gun());
    gun.advance(1 << 40).unwrap();
    let viewport = Viewport::fit(gun.bounds().unwrap(), 300, 300).unwrap();
    let side = viewport.cells_per_pixel();
    assert_eq!(side, 1 << 30);
    let counts = counts(&gun, viewport);
    // The population is bgolly's.
    assert_eq!(counts.iter().sum::<f64>(), 183_251_938_004.0);
    for theme in [Theme::Dark, Theme::Light] {
        let one_cell = theme.color((side as f64).powi(-2), side);
        assert!(one_cell[0].abs_diff(theme.color(0.0, side)[0]) > 50);
    }
}

#[test]
fn the_corners_of_the_plane_are_in_view_at_once() {
    let far = MAX_COORDINATE;
    let corners = Pattern::from([(-far, -far), (far, far), (far, -far)]);
    for engine in [Engine::Set, Engine::Tiles, Engine::HashLife] {
        let universe = on(engine, &corners);
        let fitted = Viewport::fit(universe.bounds().unwrap(), 10, 10).unwrap();
        let widest = Viewport::centered((0, 0), 9, 9, u64::MAX).unwrap();
        let beyond = Viewport::centered((i64::MAX, i64::MIN), 9, 9, 1).unwrap();
        let total = |viewport| counts(&universe, viewport).iter().sum::<f64>().round();
        assert_eq!([fitted, widest, beyond].map(total), [3.0, 3.0, 0.0]);
    }
}

#[test]
fn pixels_and_cells_map_both_ways() {
    let viewport = Viewport::centered((-7, 20), 5, 3, 4).unwrap();
    assert_eq!(viewport.pixel_at((-7, 20)), Some((2, 1)));
    assert_eq!(viewport.cell_at(2, 1), Some(Point::new(-8, 17)));
    assert_eq!(viewport.pixel_at((-17, 20)), None);
    assert_eq!(viewport.cell_at(5, 0), None);
}

#[test]
fn senseless_and_oversized_viewports_are_refused() {
    let kind = |width, height, side| {
        let outcome = Viewport::new(Rect::new(0, 0, width, height), side);
        outcome.unwrap_err().kind()
    };
    assert_eq!(kind(0, 5, 1), ErrorKind::InvalidInput);
    assert_eq!(kind(5, 5, 0), ErrorKind::InvalidInput);
    assert_eq!(kind(65_536, 1, 1), ErrorKind::LimitExceeded);
    assert_eq!(kind(6000, 6000, 1), ErrorKind::LimitExceeded);
    assert_eq!(kind(u64::MAX, u64::MAX, 1), ErrorKind::LimitExceeded);
    assert!(Viewport::fit(Rect::new(-1, 0, 2, 2), 1, 1).is_err());
    let viewport = Viewport::new(Rect::new(0, 0, 2, 2), 1).unwrap();
    assert!(
        viewport
            .read_densities(&Universe::new(), &mut [0.0; 3])
            .is_err()
    );
}

#[test]
fn braille_has_its_dots_in_unicode_order() {
    // Dots 1, 5, 3 and 8, then dot 7 alone in a character that the viewport cuts short.
    let cells = Pattern::from([(0, 0), (1, 1), (0, 2), (1, 3), (2, 3)]);
    let viewport = Viewport::new(Rect::new(0, 0, 3, 4), 1).unwrap();
    let drawn = text(&Universe::from(cells), viewport, TextStyle::Braille);
    assert_eq!(drawn, "\u{2895}\u{2840}\n");
}
