use std::path::Path;
use std::process::{Command, Output};

use crate::decode;

/// Runs the program in `folder`, with arguments that are separated by spaces.
fn lifeplane(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeplane"));
    command.current_dir(folder).args(arguments.split(' '));
    command.output().unwrap()
}

fn printed(arguments: &str) -> String {
    let output = lifeplane(Path::new("."), arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn written(arguments: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let output = lifeplane(folder.path(), &format!("{arguments} -o {name}"));
    assert!(output.status.success(), "{output:?}");
    std::fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_small_pattern_prints_as_text_and_a_large_one_shrinks() {
    assert_eq!(printed("render bo$2bo$3o! -g 4"), ".O.\n..O\nOOO\n");
    assert_eq!(printed("render 3o! --window -1,-1,3,2"), "...\n.OO\n");
    let far = printed("render gosper-gun -g 2^40");
    assert!((30..=60).contains(&far.lines().count()));
    assert!(
        far.lines()
            .all(|line| line.chars().count() <= 100 && line.chars().any(|dots| dots > '\u{2800}'))
    );
}

#[test]
fn the_options_reach_the_picture() {
    let png = written(
        "render glider --window -2^10,1,2^11,64 --zoom 1:2^5 --theme light",
        "a.PNG",
    );
    let image = decode::png(&png);
    assert_eq!((image.size(), image.at(0, 0)), ((64, 2), [255; 3]));
    let frames = decode::gif(&written("render pulsar --frames 5 --size 40x40", "a.gif"));
    assert_eq!((frames.len(), frames[0].size()), (5, (38, 38)));
}

#[test]
fn a_plot_draws_the_series_that_run_prints() {
    let csv = printed("run r-pentomino -g 1103 --every 100 --csv");
    let series = csv.lines().skip(1).map(|line| {
        let (generation, population) = line.split_once(',').unwrap();
        (generation.parse().unwrap(), population.parse().unwrap())
    });
    let mut expected = Vec::new();
    let plot = lifeplane::render::Plot::new(series).title("r-pentomino");
    plot.write(&mut expected, lifeplane::render::ImageFormat::Svg)
        .unwrap();
    assert!(written("plot r-pentomino -g 1103 --every 100", "a.svg") == expected);
}

#[test]
fn bad_requests_are_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, message) in [
        (
            "render acorn -g 1e30 --engine set -o a.jpg",
            1,
            "try .png, .gif or .svg",
        ),
        (
            "render acorn -g 1e30 --engine set -o no/a.png",
            1,
            "folder does not exist",
        ),
        (
            "plot acorn -g 1e30 --engine set -o a.gif",
            1,
            "cannot be a GIF",
        ),
        (
            "plot acorn -g 1e30 --every 1 -o a.svg",
            1,
            "the limit is 4194304",
        ),
        (
            "render acorn --window 0,0,1e15,1e15 --zoom 1 -o a.png",
            1,
            "limit of 65535",
        ),
        (
            "render acorn --window 0,0,1e15,1e15 --zoom 1",
            1,
            "limit of 65535",
        ),
        ("render acorn --trails -o a.png", 2, "need -o FILE.gif"),
        ("render acorn --zoom 0.5 -o a.png", 2, "1:8"),
        (
            "render acorn --window 1,2,3 -o a.png",
            2,
            "width and height",
        ),
        ("view acorn", 1, "needs a terminal"),
    ] {
        let output = lifeplane(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_ash_is_framed_without_its_gliders() {
    // Six gliders of five cells have left the R-pentomino's 116.
    let ash = printed("render r-pentomino -g 1e6 --ash --zoom 1");
    assert_eq!(ash.matches('O').count(), 116 - 6 * 5);
    assert!(ash.lines().count() < 100);
    let gun = lifeplane(Path::new("."), "render gosper-gun --ash");
    assert!(String::from_utf8_lossy(&gun.stderr).contains("settles"));
}

#[test]
fn a_history_shows_the_envelope_behind_the_cells() {
    assert_eq!(printed("render blinker -g 1 --history"), ".O.\n+O+\n.O.\n");
    let options = "render blinker --history --window 0,-1,3,3 --zoom 1";
    let still = decode::png(&written(&format!("{options} -g 1"), "a.png"));
    let [dead, once_alive, alive] = [(0, 0), (0, 1), (1, 1)].map(|(x, y)| still.at(x, y));
    assert!(dead != once_alive && once_alive != alive && still.at(2, 1) == once_alive);
    let frames = decode::gif(&written(&format!("{options} --frames 3"), "a.gif"));
    let top = frames.iter().map(|frame| frame.at(1, 0));
    assert_eq!(Vec::from_iter(top), [dead, alive, once_alive]);
    let svg = String::from_utf8(written(&format!("{options} -g 1"), "a.svg")).unwrap();
    assert!(svg.contains("M0 1h1v1h-1zM2 1h1v1h-1z"), "{svg}");
}

#[test]
fn a_picture_says_the_options_that_draw_it_again() {
    let folder = tempfile::tempdir().unwrap();
    for subject in [
        "glider -g 2^200",
        "acorn -g 5000",
        "gosper-gun -g 2^40",
        "gosper-gun -g 2^100",
    ] {
        let draw = |options: &str| {
            let output = lifeplane(
                folder.path(),
                &format!("render {subject} {options} -o a.png"),
            );
            let image = decode::png(&std::fs::read(folder.path().join("a.png")).unwrap());
            (String::from_utf8(output.stdout).unwrap(), image.size())
        };
        let (said, size) = draw("--size 300x200");
        let ["window", window, "zoom", zoom] = Vec::from_iter(said.split_whitespace())[..] else {
            panic!("{said}")
        };
        assert!(size.0 <= 300 && (100..=200).contains(&size.1));
        assert_eq!(
            draw(&format!("--window {window} --zoom {zoom}")),
            (said.clone(), size)
        );
    }
}
