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
