use std::ops::ControlFlow;

use lifeplane::render::{ImageFormat, Picture, Theme, Zoom};
use lifeplane::{ErrorKind, Pattern, Rect, Universe, patterns};

use crate::decode::{self, Image, encoded};

fn frames(picture: Picture<'_>) -> Vec<Image> {
    decode::gif(&encoded(&picture, ImageFormat::Gif))
}

/// The live cells of a frame of one pixel per cell.
fn cells(image: &Image) -> Pattern {
    let lit = (0..image.pixels.len()).filter(|&i| image.pixels[i] == Theme::Dark.color(1.0, 1));
    lit.map(|i| ((i % image.width) as i64, (i / image.width) as i64))
        .collect()
}

/// Whether `next` is one generation after `frame`, seen from at most one cell away. Cells near
/// the edges are left out, as their neighbours are not all shown.
fn follows(frame: &Image, next: &Image) -> bool {
    let (width, height) = frame.size();
    let inside = Rect::new(2, 2, width as u64 - 4, height as u64 - 4);
    let crop =
        |cells: Pattern| -> Pattern { cells.iter().filter(|&c| inside.contains(c)).collect() };
    let mut life = Universe::from(cells(frame));
    life.step().unwrap();
    let stepped = life.to_pattern().unwrap();
    let mut shifts = (0..9).map(|i| stepped.translated(i % 3 - 1, i / 3 - 1).unwrap());
    shifts.any(|shifted| crop(shifted) == crop(cells(next)))
}

#[test]
fn the_first_frame_of_a_loop_follows_its_last() {
    let periods = [
        ("block", 1),
        ("pulsar", 3),
        ("pentadecathlon", 15),
        ("glider", 4),
        ("lwss", 4),
        ("gosper-gun", 30),
        ("simkin-gun", 120),
    ];
    for (name, period) in periods {
        let universe = Universe::from(patterns::by_name(name).unwrap());
        let frames = frames(Picture::new(&universe).zoom(Zoom::In(1)));
        assert_eq!(frames.len(), period, "{name}");
        assert!(!cells(&frames[0]).is_empty(), "{name}");
        for (index, frame) in frames.iter().enumerate() {
            assert!(
                follows(frame, &frames[(index + 1) % period]),
                "{name} {index}"
            );
        }
    }
}

#[test]
fn a_puffer_and_a_ship_on_a_torus_loop_too() {
    // Paul Callahan's ten cells that become a block-laying switch engine.
    let puffer: Universe = "6bo$4bob2o$4bobo$4bo$2bo$obo!".parse().unwrap();
    let mut torus = Universe::from(patterns::glider());
    torus.set_rule("B3/S23:T12,12".parse().unwrap()).unwrap();
    for (universe, period) in [(puffer, 288), (torus, 48)] {
        let frames = frames(Picture::new(&universe).zoom(Zoom::In(1)));
        assert_eq!(frames.len(), period);
        assert!(cells(&frames[0]) != cells(&frames[1]));
        assert!(follows(&frames[period - 1], &frames[0]));
    }
}

#[test]
fn a_spaceship_keeps_its_place_while_the_grid_slides_by() {
    let universe = Universe::from(patterns::glider());
    let frames = frames(Picture::new(&universe).zoom(Zoom::In(8)));
    let first_line = |image: &Image| (0..8).find(|&x| image.at(x, 0) != Theme::Dark.color(0.0, 1));
    let lines: Vec<_> = frames.iter().filter_map(first_line).collect();
    assert_eq!(lines, [7, 5, 3, 1]);
}

#[test]
fn a_loop_that_skips_generations_spans_whole_periods() {
    let universe = Universe::from(patterns::pentadecathlon());
    let count = |step| frames(Picture::new(&universe).generations_per_frame(step)).len();
    assert_eq!([2, 3, 10, 15].map(count), [15, 5, 3, 1]);
}

#[test]
fn trails_carry_over_the_end_of_a_loop() {
    let universe = Universe::from(Pattern::from([(0, 1), (1, 1), (2, 1)]));
    let picture = Picture::new(&universe).window(Rect::new(0, 0, 3, 3));
    let frames = frames(picture.zoom(Zoom::In(1)).trails(true));
    let [dead, trail, live] = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| frames[0].at(x, y));
    assert!(dead[1] < trail[1] && trail[1] < live[1]);
    assert_eq!(frames[1].at(0, 1), trail);
}

#[test]
fn given_frames_show_those_generations_whole() {
    let mut life = Universe::from(patterns::r_pentomino());
    let picture = Picture::new(&life).zoom(Zoom::In(1));
    let frames = frames(picture.frames(12).generations_per_frame(10));
    assert_eq!(frames.len(), 12);
    for frame in &frames {
        assert_eq!(cells(frame).len() as u128, life.population());
        life.advance(10).unwrap();
    }
}

#[test]
fn a_cancelled_gif_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let universe = Universe::from(patterns::acorn());
    let outcome = Picture::new(&universe).save_with(folder.path().join("a.gif"), |progress| {
        match progress.done {
            ..250 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
