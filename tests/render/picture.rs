use lifeplane::render::{ImageFormat, Picture, Theme, Zoom};
use lifeplane::{ErrorKind, Pattern, Rect, Universe, patterns};

use crate::decode::{self, encoded};

#[test]
fn a_png_shows_each_cell_of_its_window() {
    let soup = Pattern::soup(40, 30, 0.4, 1).unwrap();
    let universe = Universe::from(&soup);
    for (scale, theme) in [(1, Theme::Dark), (3, Theme::Light), (8, Theme::Dark)] {
        let picture = Picture::new(&universe).window(Rect::new(-3, 5, 30, 20));
        let picture = picture.zoom(Zoom::In(scale as u32)).theme(theme);
        let image = decode::png(&encoded(&picture, ImageFormat::Png));
        assert_eq!(image.size(), (30 * scale, 20 * scale));
        for (x, y) in (0..30).flat_map(|x| (0..20).map(move |y| (x, y))) {
            let alive = soup.contains((x as i64 - 3, y as i64 + 5));
            let color = image.at(x * scale + scale / 2, y * scale + scale / 2);
            assert_eq!(color, theme.color(f64::from(alive), 1));
        }
    }
}

#[test]
fn zoomed_out_a_denser_pixel_is_brighter() {
    let block = |left: i64, cells: i64| (0..cells).map(move |i| (left + i % 16, 1 + i / 16));
    let cells = block(16, 1).chain(block(32, 10)).chain(block(48, 100));
    let universe = Universe::from(cells.collect::<Pattern>());
    let picture = Picture::new(&universe).window(Rect::new(0, 1, 64, 16));
    let image = decode::png(&encoded(&picture.zoom(Zoom::Out(16)), ImageFormat::Png));
    assert_eq!(image.size(), (4, 1));
    assert!(image.pixels.is_sorted_by(|a, b| a[1] < b[1]));
}

#[test]
fn a_fitted_picture_stays_within_its_size() {
    let size = |pattern: Pattern| {
        let universe = Universe::from(pattern);
        let picture = Picture::new(&universe).zoom(Zoom::Fit(200, 100));
        decode::png(&encoded(&picture, ImageFormat::Png)).size()
    };
    // Three cells and a margin of two on each side, at 14 pixels each.
    assert_eq!(size(patterns::glider()), (98, 98));
    assert_eq!(size(Pattern::new()), (100, 100));
    let (width, height) = size(Pattern::from([(-1 << 62, 0), (1 << 62, 0)]));
    assert!((100..=200).contains(&width) && height <= 100);
}

#[test]
fn an_svg_has_a_rectangle_for_each_run() {
    let universe = Universe::from(Pattern::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]));
    let picture = Picture::new(&universe).window(Rect::new(0, 0, 3, 3));
    let svg = String::from_utf8(encoded(&picture, ImageFormat::Svg)).unwrap();
    assert!(svg.contains("d=\"M1 0h1v1h-1z\nM2 1h1v1h-1z\nM0 2h3v1h-3z\n\""));
}

#[test]
fn a_name_or_comment_adds_no_markup_to_an_svg() {
    let svg = |text: &str| {
        let mut universe = Universe::from(patterns::glider());
        let about = universe.metadata_mut();
        (about.name, about.author) = (Some(text.into()), Some(text.into()));
        about.comments.push(text.into());
        String::from_utf8(encoded(&Picture::new(&universe), ImageFormat::Svg)).unwrap()
    };
    let awkward = svg("</title></desc><b>&x; ]]> \x1b[2J\0\u{ffff}");
    assert_eq!(
        awkward.matches('<').count(),
        svg("plain").matches('<').count()
    );
    assert!(awkward.contains("&lt;b&gt;&amp;x; ]]&gt;"));
    assert!(!awkward.contains(['\x1b', '\0', '\u{ffff}']));
}

#[test]
fn a_refused_picture_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let universe = Universe::from(patterns::glider());
    let new = || Picture::new(&universe);
    let huge = Rect::new(0, 0, 1 << 50, 1 << 50);
    let large = Rect::new(0, 0, 5000, 5000);
    let cases = [
        (
            "a.png",
            new().window(huge).zoom(Zoom::In(1)),
            "limit of 65535",
        ),
        ("a.svg", new().zoom(Zoom::In(u32::MAX)), "limit of 65535"),
        ("a.png", new().zoom(Zoom::In(1000)), "limit of 33554432"),
        ("a.gif", new().frames(u32::MAX), "limit of 10000"),
        (
            "a.gif",
            new().window(large).zoom(Zoom::In(1)).frames(999),
            "limit of 4294967296",
        ),
        ("a.gif", new().frames(0), "at least 1"),
        ("a.gif", new().generations_per_frame(0), "at least 1"),
        ("a.png", new().zoom(Zoom::In(0)), "at least one"),
        ("a.png", new().zoom(Zoom::Fit(0, 0)), "does not fit"),
        ("a.png", new().window(Rect::default()), "holds no cell"),
        ("a.jpg", new(), "try .png, .gif or .svg"),
    ];
    for (name, picture, message) in cases {
        let path = folder.path().join(name);
        std::fs::write(&path, "old").unwrap();
        let error = picture.save(&path).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
    }
}

#[test]
fn a_full_writer_is_an_error() {
    let universe = Universe::from(patterns::pulsar());
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Svg] {
        let outcome = Picture::new(&universe).write(&mut [0; 50][..], format);
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Io);
    }
}
