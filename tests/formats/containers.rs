//! Patterns in zip archives, in images and before stray bytes.

use lifeplane::format::WarningKind;

use crate::{cells, glider, gzip, kinds, load, refusal};

#[test]
fn bytes_after_gzip_data_are_warned_of() {
    let loaded = load([gzip(b"bo$2bo$3o!"), b"stray".to_vec()].concat());
    assert_eq!(
        (cells(&loaded.universe), kinds(&loaded.warnings)),
        (glider(), vec![WarningKind::TextIgnored])
    );
}

#[cfg(feature = "zip")]
#[test]
fn a_zip_archive_with_one_pattern() {
    use std::io::{Cursor, Write};
    let zip = |files: &[(&str, &str)]| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            archive
                .start_file(*name, zip::write::SimpleFileOptions::default())
                .unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    let table =
        "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n0110000001";
    let whole = zip(&[
        ("README.txt", "Hello"),
        ("__MACOSX/._a.rle", "?"),
        ("a.rle", "x = 3, y = 3, rule = Mine\nbo$2bo$3o!"),
        ("rules/Mine.rule", table),
    ]);
    let life = load(&whole).universe;
    assert_eq!(
        (cells(&life), life.rule().to_string()),
        (glider(), "B2/S012345678".into())
    );
    for name in ["./g.rle", "/g.rle", "./in/g.rle", "in\\g.rle", "_g.rle"] {
        let files = [("./", ""), ("./._g.rle", "?"), (name, "bo$2bo$3o!")];
        assert_eq!(cells(&load(zip(&files)).universe), glider(), "{name}");
    }
    let files = [
        ("./g.rle", "bo$2bo$3o!"),
        ("in/h.rle", "o!"),
        ("_i.rle", "o!"),
    ];
    assert_eq!(cells(&load(zip(&files)).universe), glider());
    for (bytes, words) in [
        (zip(&[("a.rle", "o!"), ("b.mc", "")]), "2 patterns"),
        (zip(&[("a.lua", "")]), "no pattern"),
        (whole[..whole.len() / 2].to_vec(), "cannot be read"),
    ] {
        assert!(refusal(bytes).to_string().contains(words), "{words}");
    }
}

#[cfg(not(feature = "zip"))]
#[test]
fn a_zip_archive_is_refused_by_name() {
    assert!(
        refusal(b"PK\x03\x04....")
            .to_string()
            .contains("zip archive")
    );
}

#[cfg(feature = "images")]
#[test]
fn a_pixel_is_alive_unless_it_is_white_or_transparent() {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Rgba};
    for (colour, dead, alive) in [
        (Grayscale, &[255][..], &[254][..]),
        (GrayscaleAlpha, &[0, 0], &[0, 255]),
        (Rgba, &[255; 4], &[255, 255, 0, 9]),
    ] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 3);
        encoder.set_color(colour);
        let pixels = (0..9).map(|i| {
            if glider().contains((i % 3, i / 3)) {
                alive
            } else {
                dead
            }
        });
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&pixels.collect::<Vec<_>>().concat())
            .unwrap();
        assert_eq!(cells(&load(&bytes).universe), glider());
        assert!(
            refusal(&bytes[..45])
                .to_string()
                .contains("PNG image is damaged")
        );
    }
}

#[cfg(feature = "images")]
#[test]
fn our_own_pictures_come_back_on_either_ground() {
    use lifeplane::format::Loader;
    use lifeplane::render::{ImageFormat, Picture, Theme, Zoom};
    use lifeplane::{Rect, Universe};

    let life = Universe::from(glider());
    let png = |theme, window| {
        let mut bytes = Vec::new();
        let picture = Picture::new(&life)
            .zoom(Zoom::In(1))
            .window(window)
            .theme(theme);
        picture.write(&mut bytes, ImageFormat::Png).unwrap();
        bytes
    };
    for window in [Rect::new(0, 0, 3, 3), Rect::new(0, 0, 9, 7)] {
        let (dark, light) = (png(Theme::Dark, window), png(Theme::Light, window));
        assert_eq!(kinds(&load(&dark).warnings), [WarningKind::Ambiguous]);
        for loaded in [
            load(light),
            Loader::new().dark_ground().read(&dark[..]).unwrap(),
        ] {
            assert_eq!(
                (cells(&loaded.universe), loaded.warnings),
                (glider(), vec![])
            );
        }
    }
    let all_alive = png(Theme::Dark, Rect::new(0, 2, 3, 1));
    let loaded = Loader::new().dark_ground().read(&all_alive[..]).unwrap();
    assert_eq!(loaded.universe.population(), 3);
}

#[test]
fn netpbm_images_are_refused_by_name() {
    for bytes in [
        &b"P4\n3 3\n\x40\x20\xe0"[..],
        b"P4\n# A comment\n8 6\n\x01\no$o!",
        b"P5 2 1 255\n\xff\x00",
        b"P2\n3 1\n255\n0 255 0",
        b"P1\n3 3\n0100\n01111",
    ] {
        let error = refusal(bytes);
        assert!(error.to_string().contains("PBM"), "{error}");
    }
    for text in [
        "P1\n3 3\n0 1 0\n0 0 1\n1 1 1",
        "P4\n1 0\n2 1\n0 2\n1 2\n2 2",
    ] {
        assert_eq!(cells(&load(text).universe), glider());
    }
}
