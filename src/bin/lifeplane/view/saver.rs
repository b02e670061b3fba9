//! Asking for a file name, and saving while the screen carries on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lifeplane::Universe;
use lifeplane::render::{ImageFormat, Picture};
use ratatui::crossterm::event::KeyEvent;

use super::notice::Notice;
use super::prompt;
use crate::shared::signals;
use crate::shared::stream::is_stream;

#[derive(Default)]
pub struct Saver {
    /// The name so far, while it is being asked for.
    prompt: Option<String>,
    /// Whether the user has just been told that the file exists.
    warned: bool,
    saving: Option<JoinHandle<Notice>>,
    /// Whether that goes to a stream, whose reader may never come.
    may_block: bool,
}

impl Saver {
    pub fn prompt(&self) -> Option<&str> {
        self.prompt.as_deref()
    }

    pub fn ask(&mut self) -> Option<Notice> {
        if self.saving.is_some() {
            return Some(Notice::Info("still saving".into()));
        }
        self.prompt = Some(String::new());
        None
    }

    pub fn on_key(&mut self, key: KeyEvent, universe: &Arc<Universe>) -> Option<Notice> {
        let warned = std::mem::take(&mut self.warned);
        if !prompt::edit(&mut self.prompt, key) {
            return None;
        }
        let name = self.prompt.as_ref()?;
        if !warned && Path::new(name).exists() {
            self.warned = true;
            let warning = format!("{name} exists: Enter replaces it, Esc cancels");
            return Some(Notice::Error(warning));
        }
        let (path, universe) = (PathBuf::from(self.prompt.take()?), Arc::clone(universe));
        self.may_block = is_stream(&path);
        self.saving = Some(thread::spawn(move || {
            save(&universe, &path).unwrap_or_else(|error| Notice::Error(error.to_string()))
        }));
        Some(Notice::Info("saving".into()))
    }

    /// How the save went, if it has just ended.
    pub fn poll(&mut self) -> Option<Notice> {
        self.saving.take_if(|save| save.is_finished())?.join().ok()
    }

    /// Waits for a save that is still going on, unless it may block and a signal has come.
    pub fn finish(self) -> Option<Notice> {
        let saving = self.saving?;
        while self.may_block && !saving.is_finished() {
            if signals::status().is_some() {
                return None;
            }
            thread::sleep(Duration::from_millis(20));
        }
        saving.join().ok()
    }
}

fn save(universe: &Universe, path: &Path) -> lifeplane::Result<Notice> {
    let mut report = format!("saved {}", path.display());
    if ImageFormat::from_path(path).is_ok() {
        Picture::new(universe).save(path)?;
    } else {
        for warning in universe.save(path)? {
            report += &format!("; {warning}");
        }
    }
    Ok(Notice::Info(report))
}
