//! The layout: a line of facts, the cells, a line of state, and a line of keys.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use super::app::App;
use super::field::{Field, Palette};
use super::notice::Notice;

/// The lines above the cells.
pub const LINES_ABOVE: u16 = 1;

/// A step shows its progress once it has taken this long.
const PATIENCE: Duration = Duration::from_millis(200);

const BAR: [u8; 3] = [26, 33, 56];
const TEXT: [u8; 3] = [226, 234, 250];
const DIM: [u8; 3] = [134, 148, 180];
const ACCENT: [u8; 3] = [64, 224, 196];
const ALARM: [u8; 3] = [255, 130, 160];

const HINTS: [(&str, &str); 9] = [
    ("?", "help"),
    ("q", "quit"),
    ("space", "play/pause"),
    ("n b", "step"),
    ("[ ]", "speed"),
    ("+ -", "zoom"),
    ("f", "fit"),
    ("s", "save"),
    ("F", "follow"),
];

const HELP: [(&str, &str); 14] = [
    ("space", "play, pause, or stop a long step"),
    ("n  b", "one generation on, or back"),
    ("N  B", "one step of the speed on, or back"),
    ("r", "back to the start"),
    ("g", "go to a generation"),
    ("[  ]", "half or twice the speed"),
    ("arrows, hjkl", "pan, or drag with the mouse"),
    ("with Shift", "move the cursor by one cell"),
    ("t, Enter", "toggle the cursor's cell, or click"),
    ("+  -", "zoom in or out, or use the wheel"),
    ("f", "fit the pattern to the screen"),
    ("F", "follow the pattern as it moves"),
    ("s", "save the pattern or a picture"),
    ("q", "quit"),
];

/// The places of the facts, the cells, the state and the keys.
fn layout(screen: Rect) -> [Rect; 4] {
    let [above, line] = [LINES_ABOVE, 1].map(Constraint::Length);
    Layout::vertical([above, Constraint::Fill(1), line, line]).areas(screen)
}

/// The width and height, in dots, of the part of the screen that shows cells.
pub fn dots(screen: Rect) -> (usize, usize) {
    let [_, cells, ..] = layout(screen);
    (cells.width.into(), 2 * usize::from(cells.height))
}

pub fn draw(frame: &mut Frame<'_>, app: &mut App, palette: Palette) {
    let [top, cells, state, keys] = layout(frame.area());
    app.camera.size = dots(frame.area());
    app.follow();
    let field = Field {
        universe: app.player.universe(),
        camera: app.camera,
        showing_cursor: app.showing_cursor,
        palette,
    };
    frame.render_widget(field, cells);

    let pen = Pen(palette);
    let bar = Style::new().bg(palette.color(BAR));
    let lines = [
        (pen.facts(app), top),
        (pen.state(app), state),
        (pen.keys(app, keys.width), keys),
    ];
    for (line, area) in lines {
        let block = Block::new().padding(Padding::left(1));
        frame.render_widget(Paragraph::new(line).block(block).style(bar), area);
    }
    if app.showing_help {
        let height = Constraint::Length(HELP.len() as u16 + 2);
        let area = cells.centered(Constraint::Length(56), height);
        frame.render_widget(Clear, area);
        frame.render_widget(pen.help(bar), area);
    }
}

#[derive(Clone, Copy)]
struct Pen(Palette);

impl Pen {
    /// Control characters in a user's text are dropped.
    fn span(self, text: impl AsRef<str>, color: [u8; 3]) -> Span<'static> {
        let text = text.as_ref().replace(char::is_control, "");
        Span::raw(text).fg(self.0.color(color))
    }

    fn fact(self, name: &str, value: impl std::fmt::Display) -> [Span<'static>; 2] {
        [
            self.span(format!("{name} "), DIM),
            self.span(format!("{value}   "), TEXT).bold(),
        ]
    }

    fn facts(self, app: &App) -> Line<'static> {
        let universe = app.player.universe();
        let facts = [
            self.fact("generation", number(universe.generation())),
            self.fact("population", number(universe.population())),
            self.fact("engine", universe.active_engine()),
            self.fact("rule", universe.rule()),
        ];
        let name = universe.metadata().name.as_ref();
        let name = name.map(|name| self.span(name, ACCENT));
        facts.into_iter().flatten().chain(name).collect()
    }

    fn state(self, app: &App) -> Line<'static> {
        let player = &app.player;
        let activity = match player.job().filter(|job| job.began.elapsed() > PATIENCE) {
            Some(job) => {
                let seconds = job.began.elapsed().as_secs_f64();
                format!("stepping {:.0}%, {seconds:.1} s", job.percent())
            }
            None if player.is_playing() => "playing".into(),
            None => "paused ".into(),
        };
        let speed = match player.speed() {
            speed @ ..0 => format!("1/{}", 1 << -speed),
            ..=10 => player.step_size().to_string(),
            speed => format!("2^{speed}"),
        };
        let facts = [
            self.fact("speed", speed),
            self.fact("zoom", app.camera),
            self.fact(
                if app.following { "following" } else { "at" },
                app.camera.centre,
            ),
        ];
        let activity = self.span(format!("{activity}   "), ACCENT).bold();
        [activity]
            .into_iter()
            .chain(facts.into_iter().flatten())
            .collect()
    }

    /// The prompt, a notice, or as many hints as fit.
    fn keys(self, app: &App, width: u16) -> Line<'static> {
        let saving =
            (app.saver.prompt()).map(|name| ("save as: ", name, ".rle, .mc, .png... Enter saves"));
        let going = (app.destination.as_deref())
            .map(|text| ("go to: ", text, "1000, 1e6, 2^40... Enter goes"));
        match (&app.notice, saving.or(going)) {
            (Some(Notice::Info(text)), _) => self.span(text, TEXT).into(),
            (Some(Notice::Error(text)), _) => self.span(text, ALARM).into(),
            (None, Some((question, name, hint))) => {
                let room = usize::from(width).saturating_sub(12);
                let end: String = name
                    .chars()
                    .skip(name.chars().count().saturating_sub(room))
                    .collect();
                Line::from_iter([
                    self.span(question, ACCENT),
                    self.span(format!("{end}█"), TEXT),
                    self.span(format!("   {hint}, Esc cancels"), DIM),
                ])
            }
            (None, None) => {
                let mut used = 0;
                let fitting = HINTS.iter().take_while(|(key, action)| {
                    used += key.len() + action.len() + 3;
                    used <= usize::from(width) + 1
                });
                let spans = fitting.flat_map(|(key, action)| {
                    [
                        self.span(key, ACCENT),
                        self.span(format!(" {action}  "), DIM),
                    ]
                });
                spans.collect()
            }
        }
    }

    fn help(self, style: Style) -> impl Widget {
        let lines = HELP.map(|(keys, action)| {
            Line::from_iter([
                self.span(format!("{keys:16}"), ACCENT),
                self.span(action, TEXT),
            ])
        });
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.0.color(DIM))
            .padding(Padding::horizontal(2))
            .title(self.span(" Keys ", TEXT));
        Paragraph::new(lines.to_vec()).block(block).style(style)
    }
}

/// With commas, or in powers of ten once it would crowd the line.
fn number(value: u128) -> String {
    match value {
        ..1_000_000_000_000_000 => indicatif::HumanCount(value as u64).to_string(),
        _ => format!("{value:.6e}"),
    }
}
