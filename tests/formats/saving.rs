//! Saving picks the format by extension, and never harms the old file.

use std::fs;

use lifeplane::format::{Format, Loader};
use lifeplane::{ErrorKind, Pattern, Universe};

use crate::{cells, glider};

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let universe = Universe::from(glider());
    for (name, format) in [
        ("a.rle", Format::Rle),
        ("a", Format::Rle),
        ("a.gz", Format::Rle),
        ("a.b.CELLS", Format::Plaintext),
        ("a.lif", Format::Life105),
        ("a_106.lif", Format::Life106),
        ("a.l06.gz", Format::Life106),
        ("a.mc.GZ", Format::Macrocell),
    ] {
        let path = folder.path().join(name);
        assert_eq!(universe.save(&path).unwrap(), []);
        let loaded = Loader::new().load(&path).unwrap();
        assert_eq!(
            (loaded.format, cells(&loaded.universe)),
            (format, glider()),
            "{name}"
        );
        let is_gzip = fs::read(&path).unwrap().starts_with(&[0x1f, 0x8b]);
        assert_eq!(is_gzip, name.to_lowercase().ends_with(".gz"), "{name}");
    }
    let error = universe.save(folder.path().join("a.png")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cells");
    fs::write(&path, "OO\nOO\n").unwrap();
    let vast = Universe::from(Pattern::from([(0, 0), (1 << 40, 0)]));
    assert_eq!(vast.save(&path).unwrap_err().path(), Some(&*path));
    assert_eq!(fs::read_to_string(&path).unwrap(), "OO\nOO\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_writer_that_runs_out_of_room_is_an_error() {
    let error = Universe::from(glider())
        .write(&mut [0; 20][..], Format::Rle)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, plain] =
        ["file.rle", "link.rle", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("file.rle", &link).unwrap();
    fs::write(&plain, "").unwrap();

    Universe::new().save(&link).unwrap();
    assert_eq!(mode(&file), mode(&plain));

    fs::set_permissions(&file, fs::Permissions::from_mode(0o604)).unwrap();
    Universe::from(glider()).save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (mode(&file), cells(&Universe::load(&file).unwrap())),
        (0o604, glider())
    );
}

/// Only root may give a file away. Anyone else finds that a save still leaves it theirs.
#[cfg(unix)]
#[test]
fn the_owner_and_the_group_are_kept() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("{}.rle", "a".repeat(250)));
    let owners = || fs::metadata(&path).map(|file| (file.uid(), file.gid()));
    fs::write(&path, "o!").unwrap();
    let _ = chown(&path, Some(12345), Some(23456));
    let before = owners().unwrap();
    Universe::from(glider()).save(&path).unwrap();
    assert_eq!(owners().unwrap(), before);
    assert_eq!(cells(&Universe::load(&path).unwrap()), glider());
}
