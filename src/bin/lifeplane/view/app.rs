//! The state of the viewer, and what each key does to it.

use std::ops::ControlFlow;

use lifeplane::{Point, Rect};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::camera::Camera;
use super::notice::Notice;
use super::player::Player;
use super::prompt;
use super::saver::Saver;
use super::worker::Stepped;
use crate::shared::numbers;

/// A press of the mouse button: a click, unless it has moved.
struct Press {
    column: u16,
    row: u16,
    camera: Camera,
    dragged: bool,
}

pub struct App {
    pub player: Player,
    pub camera: Camera,
    pub saver: Saver,
    /// The generation to go to, while it is being typed.
    pub destination: Option<String>,
    pub following: bool,
    pub showing_cursor: bool,
    pub showing_help: bool,
    pub notice: Option<Notice>,
    press: Option<Press>,
}

impl App {
    pub fn new(player: Player, size: (usize, usize)) -> Self {
        let mut app = Self {
            player,
            camera: Camera::new(size),
            saver: Saver::default(),
            destination: None,
            following: false,
            showing_cursor: false,
            showing_help: false,
            notice: None,
            press: None,
        };
        app.fit();
        app
    }

    /// Breaks if the key quits.
    pub fn on_key(&mut self, key: KeyEvent) -> ControlFlow<()> {
        self.notice = None;
        if self.saver.prompt().is_some() {
            self.notice = self.saver.on_key(key, self.player.universe());
            return ControlFlow::Continue(());
        }
        if self.destination.is_some() {
            if prompt::edit(&mut self.destination, key) {
                self.go();
            }
            return ControlFlow::Continue(());
        }
        let closed_help = std::mem::take(&mut self.showing_help);
        match key.code {
            KeyCode::Char('q') => return ControlFlow::Break(()),
            KeyCode::Char('?') => self.showing_help = !closed_help,
            KeyCode::Esc => self.showing_cursor = false,
            KeyCode::Char(' ') => self.player.play_or_pause(),
            KeyCode::Char('n') => self.player.forward(1),
            KeyCode::Char('N') => self.player.forward(self.player.step_size()),
            KeyCode::Char('b') => self.player.back(1),
            KeyCode::Char('B') => self.player.back(self.player.step_size()),
            KeyCode::Char('r') => self.player.back(u128::MAX),
            KeyCode::Char('g') => self.destination = Some(String::new()),
            KeyCode::Char(']') => self.player.change_speed(1),
            KeyCode::Char('[') => self.player.change_speed(-1),
            KeyCode::Left | KeyCode::Char('h' | 'H') => self.nudge(key, -1, 0),
            KeyCode::Down | KeyCode::Char('j' | 'J') => self.nudge(key, 0, 1),
            KeyCode::Up | KeyCode::Char('k' | 'K') => self.nudge(key, 0, -1),
            KeyCode::Right | KeyCode::Char('l' | 'L') => self.nudge(key, 1, 0),
            KeyCode::Char('+' | '=') => self.zoom_out(-1),
            KeyCode::Char('-') => self.zoom_out(1),
            KeyCode::Char('f') => self.fit(),
            KeyCode::Char('F') => self.following = !self.following,
            KeyCode::Char('t') | KeyCode::Enter => {
                self.showing_cursor = true;
                self.toggle(self.camera.centre);
            }
            KeyCode::Char('s') => self.notice = self.saver.ask(),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// `row` counts from the top of the cells.
    pub fn on_mouse(&mut self, MouseEvent { kind, column, .. }: MouseEvent, row: u16) {
        let under = |camera: Camera| camera.cell_at(column.into(), 2 * usize::from(row));
        match (kind, &mut self.press) {
            (MouseEventKind::Down(MouseButton::Left), _) => {
                self.press = Some(Press {
                    column,
                    row,
                    camera: self.camera,
                    dragged: false,
                });
            }
            (MouseEventKind::Drag(MouseButton::Left), Some(press)) => {
                press.dragged = true;
                let scale = press.camera.dots_per_cell() as i64;
                let right = (i64::from(press.column) - i64::from(column)) / scale;
                let down = (i64::from(press.row) - i64::from(row)) * 2 / scale;
                self.camera.centre = press.camera.centre;
                self.pan(right, down);
            }
            (MouseEventKind::Up(MouseButton::Left), _) => {
                let click = self.press.take().filter(|press| !press.dragged);
                match click.and(under(self.camera)) {
                    Some(_) if self.camera.dots_per_cell() < 2 => self.ask_to_zoom_in(),
                    Some(cell) => self.toggle(cell),
                    None => {}
                }
            }
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _) => {
                let before = under(self.camera);
                self.zoom_out(if kind == MouseEventKind::ScrollUp {
                    -1
                } else {
                    1
                });
                if let Some((before, after)) = before.zip(under(self.camera)) {
                    let side = self.camera.cells_per_dot() as i64;
                    let pixels = |to: i64, from: i64| to.saturating_sub(from) / side;
                    self.pan(pixels(before.x, after.x), pixels(before.y, after.y));
                }
            }
            _ => {}
        }
    }

    pub fn on_stepped(&mut self, stepped: Stepped) {
        if let Some(error) = self.player.finish(stepped) {
            self.notice = Some(Notice::Error(error.to_string()));
        }
    }

    pub fn follow(&mut self) {
        let extent = self.following.then(|| self.extent()).flatten();
        if let Some(extent) = extent.filter(|&extent| !self.camera.frames(extent)) {
            self.camera.follow(extent);
        }
    }

    fn go(&mut self) {
        match numbers::count(self.destination.take().unwrap_or_default().trim()) {
            Ok(generation) => self.player.go_to(generation),
            Err(why) => self.notice = Some(Notice::Error(why)),
        }
    }

    fn fit(&mut self) {
        if let Some(extent) = self.extent() {
            self.camera.fit(extent);
        }
    }

    fn extent(&self) -> Option<Rect> {
        crate::shared::extent::of(self.player.universe())
    }

    /// Pans by many pixels, or by one with the cursor showing if Shift is down.
    fn nudge(&mut self, key: KeyEvent, right: i64, down: i64) {
        let fine = key.modifiers.contains(KeyModifiers::SHIFT);
        let pixels = if fine { 1 } else { self.camera.pan_pixels() };
        self.showing_cursor |= fine;
        self.pan(right * pixels, down * pixels);
    }

    fn pan(&mut self, right: i64, down: i64) {
        self.following = false;
        self.camera.pan(right, down);
    }

    fn zoom_out(&mut self, levels: i32) {
        // Following would undo a zoom in that loses part of the pattern.
        self.following &= levels > 0;
        self.camera.zoom_out(levels);
    }

    fn toggle(&mut self, cell: Point) {
        if self.camera.cells_per_dot() > 1 {
            self.ask_to_zoom_in();
        } else if let Err(error) = self.player.toggle(cell) {
            self.notice = Some(Notice::Error(error.to_string()));
        }
    }

    fn ask_to_zoom_in(&mut self) {
        self.notice = Some(Notice::Info("zoom in (+) to pick a single cell".into()));
    }
}
