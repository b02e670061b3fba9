use lifeplane::render::{Camera, Theme, Zoom};
use lifeplane::{ErrorKind, Pattern, Point, Rect, Universe, patterns};

fn frame(camera: Camera, life: &Universe, (width, height): (usize, usize)) -> Vec<[u8; 3]> {
    let mut bytes = vec![7; 4 * width * height];
    camera.draw(life, Theme::Light, &mut bytes).unwrap();
    let pixels = bytes.as_chunks().0.iter();
    let opaque =
        |&[red, green, blue, alpha]: &[u8; 4]| (alpha == 255).then_some([red, green, blue]);
    pixels.map(|pixel| opaque(pixel).unwrap()).collect()
}

#[test]
fn each_pixel_shows_the_cell_that_a_click_on_it_finds() {
    let soup = Pattern::soup(60, 60, 0.5, 1).unwrap();
    let (life, center) = (Universe::from(&soup), Point::new(30, 7));
    for size @ (width, height) in [(1, 1), (2, 9), (33, 20), (40, 41)] {
        for scale in [1, 2, 3, 4, 5, 8, 39, 100, u32::MAX] {
            let camera = Camera::centered(center, width, height, Zoom::In(scale)).unwrap();
            assert_eq!(camera.zoom(), Zoom::In(scale));
            let (pixels, scale) = (frame(camera, &life, size), i64::from(scale));
            // A pixel's distance from the corner of the centre cell.
            let offset = |at: usize, length: usize| at as i64 - length as i64 / 2 + scale / 2;
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                let (dx, dy) = (offset(x, width), offset(y, height));
                let cell = center + (dx.div_euclid(scale), dy.div_euclid(scale));
                assert_eq!(camera.cell_at(x, y), Some(cell));
                let corner = |at: usize, d: i64| at.saturating_sub(d.rem_euclid(scale) as usize);
                assert_eq!(camera.pixel_at(cell), Some((corner(x, dx), corner(y, dy))));

                let is_line = scale >= 5 && ((dx + 1) % scale == 0 || (dy + 1) % scale == 0);
                let color = Theme::Light.color(soup.contains(cell).into(), 1);
                assert_eq!(pixels[y * width + x] != color, is_line, "{scale}: {x}, {y}");
            }
            let corners = (camera.cell_at(0, 0), camera.cell_at(width - 1, height - 1));
            let area = Rect::from_corners(corners.0.unwrap(), corners.1.unwrap());
            assert_eq!(camera.area(), area);
            assert_eq!(
                camera.cell_at(width, 0).or(camera.cell_at(0, usize::MAX)),
                None
            );
            assert_eq!(camera.pixel_at(area.top_left() - (1, 0)), None);
        }
    }
}

#[cfg(feature = "images")]
#[test]
fn a_frame_is_the_same_as_a_picture() {
    use crate::decode::{encoded, png};
    use lifeplane::render::{ImageFormat, Picture};

    let life = Universe::from(Pattern::soup(300, 300, 0.4, 1).unwrap());
    for zoom in [Zoom::In(3), Zoom::In(9), Zoom::Out(2), Zoom::Out(50)] {
        let camera = Camera::centered((5, 290), 45, 27, zoom).unwrap();
        let picture = Picture::new(&life).window(camera.area()).zoom(zoom);
        let image = png(&encoded(&picture.theme(Theme::Light), ImageFormat::Png));
        assert!(frame(camera, &life, (45, 27)) == image.pixels, "{zoom:?}");
    }
}

#[test]
fn a_fitted_camera_is_the_closest_that_shows_the_area() {
    for (area, zoom) in [
        (Rect::new(-7, 3, 3, 3), Zoom::In(20)),
        (Rect::new(-7, 3, 36, 9), Zoom::In(2)),
        (Rect::new(0, 0, 100, 60), Zoom::In(1)),
        (Rect::new(0, 0, 101, 60), Zoom::Out(2)),
        (Rect::new(9, -9, 5, 1 << 40), Zoom::Out(1 << 35)),
    ] {
        let camera = Camera::fit(area, 100, 60).unwrap();
        assert_eq!(
            camera,
            Camera::centered(area.center(), 100, 60, zoom).unwrap()
        );
        assert_eq!(camera.area().intersection(area), Some(area));
    }
}

#[test]
fn the_farthest_views_are_drawn() {
    let background = Theme::Light.color(0.0, 1);
    let lit = |camera, life: &Universe| {
        let pixels = frame(camera, life, (8, 8));
        pixels.iter().filter(|&&pixel| pixel != background).count()
    };
    let (end, mut full) = (1 << 62, Universe::new());
    full.fill(Rect::from_corners((-end, -end), (end, end)))
        .unwrap();
    let view = |cell: (i64, i64), zoom| Camera::centered(cell, 8, 8, zoom).unwrap();
    assert_eq!(lit(view((end, end), Zoom::In(1)), &full), 25);
    assert_eq!(lit(view((0, 1), Zoom::Out(1 << 63)), &full), 4);
    assert_eq!(lit(view((i64::MIN, i64::MAX), Zoom::In(2)), &full), 0);
    let glider = Universe::from(patterns::glider().translated(5, 5).unwrap());
    assert_eq!(lit(view((0, 0), Zoom::Out(u64::MAX)), &glider), 1);
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let camera = |width, zoom| Camera::centered((0, 0), width, 2, zoom);
    let mut short = [7; 23];
    let drawn = camera(3, Zoom::In(1))
        .unwrap()
        .draw(&Universe::new(), Theme::Dark, &mut short);
    for (error, words) in [
        (
            drawn.unwrap_err(),
            "23 bytes does not match 3×2 pixels, which take 24",
        ),
        (camera(0, Zoom::In(1)).unwrap_err(), "0×2 pixels"),
        (camera(3, Zoom::In(0)).unwrap_err(), "at least one pixel"),
        (camera(3, Zoom::Out(0)).unwrap_err(), "at least one cell"),
        (camera(3, Zoom::Fit(3, 2)).unwrap_err(), "Camera::fit"),
        (
            Camera::fit(Rect::default(), 9, 9).unwrap_err(),
            "holds no cell",
        ),
        (
            Camera::fit(Rect::new(-1, 0, 2, 2), 1, 1).unwrap_err(),
            "any zoom",
        ),
    ] {
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(camera(usize::MAX, Zoom::In(1)).is_err());
    assert_eq!(short, [7; 23]);
}
