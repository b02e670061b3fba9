//! Loading and saving report their progress, and can be cancelled.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};

use lifeplane::format::{Format, Loader};
use lifeplane::{ErrorKind, Pattern, Progress, Universe};

#[test]
fn progress_counts_the_bytes_of_text() {
    let folder = tempfile::tempdir().unwrap();
    let soup = Universe::from(Pattern::soup(600, 600, 0.5, 1).unwrap());
    for (name, format) in [("a.rle", Format::Rle), ("a.mc.gz", Format::Macrocell)] {
        let (path, length) = (
            folder.path().join(name),
            soup.to_text(format).unwrap().len() as u128,
        );
        let (mut saved, mut loaded) = (Vec::new(), Vec::new());
        let record = |seen: &mut Vec<_>, progress: Progress| {
            seen.push((progress.done, progress.total));
            Continue(())
        };
        soup.save_with(&path, format, |now| record(&mut saved, now))
            .unwrap();
        let back = Loader::new().load_with(&path, |now| record(&mut loaded, now));
        assert_eq!(back.unwrap().universe, soup);
        assert!(saved.len() > 3 && saved.is_sorted() && loaded.len() > 3 && loaded.is_sorted());
        assert_eq!(
            (saved.last(), loaded.last()),
            (Some(&(length, 0)), Some(&(length, length)))
        );
    }
}

#[test]
fn a_cancelled_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, "3o!").unwrap();
    let soup = Universe::from(Pattern::soup(600, 600, 0.5, 1).unwrap());
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let error = soup.save_with(&path, format, |_| Break(())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert_eq!(fs::read_to_string(&path).unwrap(), "3o!");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
    let error = Loader::new().load_with(&path, |_| Break(())).unwrap_err();
    assert_eq!((error.kind(), error.place()), (ErrorKind::Cancelled, None));
}
