use std::fs;

use crate::{Folder, lifeplane};

#[test]
fn a_pattern_passes_through_every_format() {
    let folder = Folder::new();
    let mut input = "lwss".to_owned();
    for name in ["a.rle", "a.mc.gz", "a.lif", "a.l06", "a.cells"] {
        let output = folder.file(name);
        assert_eq!(lifeplane(&["convert", &input, &output]).success(), "");
        input = output;
    }
    assert_eq!(
        lifeplane(&["convert", &input, "-", "--format", "apgcode"]).stdout,
        "xq4_6frc\n"
    );
}

#[test]
fn what_the_format_cannot_hold_is_warned_of() {
    let folder = Folder::new();
    let file = folder.file("a.cells");
    let finished = lifeplane(&[
        "convert",
        "#CXRLE Pos=4,5 Gen=6\nx = 2, y = 1, rule = B2/S\n2o!",
        &file,
    ]);
    assert_eq!(
        (finished.status, &*fs::read_to_string(&file).unwrap()),
        (Some(0), "OO\n")
    );
    for lost in ["rule B2/S", "position (4, 5)", "generation 6"] {
        assert!(finished.stderr.contains(lost), "{finished:?}");
    }
}

/// A limit on the size of files stands in for a full disk. Its signal kills the program in the
/// middle of the save, unless it is ignored.
#[cfg(unix)]
#[test]
fn a_save_that_fails_or_is_killed_leaves_the_input_whole() {
    let folder = Folder::new();
    let (file, text) = (folder.file("a.cells"), "o2000$2000bo!");
    fs::write(&file, text).unwrap();
    for (setup, status) in [("trap '' XFSZ", Some(1)), ("ulimit -c 0", None)] {
        let script = format!(r#"{setup}; ulimit -f 1 && exec "$0" convert "$1" "$1""#);
        let output = std::process::Command::new("sh")
            .args(["-c", &script, crate::PROGRAM, &file])
            .output();
        assert_eq!(output.unwrap().status.code(), status);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn devices_and_descriptors_are_written_to_and_not_replaced() {
    lifeplane(&["convert", "block", "/dev/full"]).assert_fails(1, "/dev/full");
    let folder = Folder::new();
    let log = folder.file("log");
    fs::write(&log, "before\n").unwrap();
    let appending = fs::File::options().append(true).open(&log).unwrap();
    let mut command = crate::command(&["convert", "block", "/dev/fd/1", "--format", "plaintext"]);
    assert!(command.stdout(appending).status().unwrap().success());
    assert_eq!(fs::read_to_string(&log).unwrap(), "before\nOO\nOO\n");
}
