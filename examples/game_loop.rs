//! A frame loop: step once, read the viewport into a reused board, and redraw only what changed.
//!
//! On a terminal it plays for a few seconds. Piped, it prints the last frame at once.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use lifeplane::{Board, Point, Rect, Universe, patterns};

const VIEW: Rect = Rect::new(-1, -1, 39, 22);
const FRAMES: u32 = 150;

fn main() -> Result<(), Box<dyn Error>> {
    let mut life = Universe::from(patterns::gosper_gun());
    let mut screen = io::stdout().lock();
    let animated = screen.is_terminal();
    if animated {
        write!(screen, "\x1b[2J")?;
    }

    // The only two buffers: what the screen shows, and what it should show.
    let mut shown = Board::new(VIEW.width(), VIEW.height())?;
    let mut next = shown.clone();
    let mut drawn = 0;
    for _ in 0..FRAMES {
        life.step()?;
        life.window_into(VIEW, &mut next)?;
        let births = next.births_since(&shown).map(|cell| (cell, "██"));
        let deaths = next.deaths_since(&shown).map(|cell| (cell, "  "));
        for (Point { x, y }, sprite) in births.chain(deaths) {
            drawn += 1;
            if animated {
                write!(screen, "\x1b[{};{}H{sprite}", y + 1, 2 * x + 1)?;
            }
        }
        std::mem::swap(&mut shown, &mut next);
        if animated {
            write!(screen, "\x1b[{};1H", VIEW.height() + 1)?;
            screen.flush()?;
            std::thread::sleep(Duration::from_millis(33));
        }
    }

    if !animated {
        writeln!(screen, "{shown}")?;
    }
    let all = VIEW.area() * u128::from(FRAMES);
    writeln!(screen, "{FRAMES} frames drew {drawn} cells, not {all}.")?;
    Ok(())
}
