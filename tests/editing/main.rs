//! Editing a `Universe`: every operation against `Pattern`'s, and at sizes that no set could hold.

mod budget;
mod building;
mod cells;
mod huge;
mod properties;
mod shapes;
#[path = "../support/views.rs"]
mod views;

use lifeplane::{Engine, ErrorKind, Pattern, Rect, Result, Universe};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Set, Engine::Tiles, Engine::HashLife];

fn on(engine: Engine, cells: &Pattern) -> Universe {
    let mut life = Universe::from(cells);
    life.set_engine(engine).unwrap();
    life
}

fn under(rule: &str, cells: &Pattern) -> Universe {
    let mut life = Universe::from(cells);
    life.set_rule(rule.parse().unwrap()).unwrap();
    life
}

fn full(area: Rect) -> Pattern {
    let (first, last) = (area.top_left(), area.bottom_right());
    (first.y..=last.y)
        .flat_map(|y| (first.x..=last.x).map(move |x| (x, y)))
        .collect()
}

#[track_caller]
fn fault<T: std::fmt::Debug>(outcome: Result<T>) -> ErrorKind {
    outcome.unwrap_err().kind()
}
