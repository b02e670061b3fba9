//! Time in the viewer: playing, stepping both ways, and edits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeplane::{Point, Universe};

use super::history::History;
use super::worker::{Job, Stepped, Worker};

const FRAME: Duration = Duration::from_millis(32);
/// The speeds, as powers of two of generations a frame.
const SPEEDS: std::ops::RangeInclusive<i32> = -5..=100;

pub struct Player {
    shown: Arc<Universe>,
    history: History,
    worker: Worker,
    job: Option<Arc<Job>>,
    playing: bool,
    speed: i32,
    last_start: Instant,
}

impl Player {
    pub fn new(universe: Universe, worker: Worker) -> Self {
        let shown = Arc::new(universe);
        let mut history = History::default();
        history.record(&shown, false);
        Self {
            shown,
            history,
            worker,
            job: None,
            playing: false,
            speed: 0,
            last_start: Instant::now(),
        }
    }

    pub fn universe(&self) -> &Arc<Universe> {
        &self.shown
    }

    /// The run in progress.
    pub fn job(&self) -> Option<&Job> {
        self.job.as_deref()
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// The power of two of generations a frame. Below 0, a generation lasts several frames.
    pub fn speed(&self) -> i32 {
        self.speed
    }

    pub fn change_speed(&mut self, change: i32) {
        self.speed = (self.speed + change).clamp(*SPEEDS.start(), *SPEEDS.end());
        // Whoever slows down does not want to wait for the long step.
        if let Some(job) = self.job().filter(|_| self.playing && change < 0) {
            job.stop();
        }
    }

    /// The generations in one step at the present speed.
    pub fn step_size(&self) -> u128 {
        1 << self.speed.max(0)
    }

    /// Stops whatever is running, or plays if nothing is.
    pub fn play_or_pause(&mut self) {
        self.playing = !self.playing && self.job.is_none();
        self.job().inspect(|job| job.stop());
    }

    /// How long it is until the next step is due, if one will be.
    pub fn wait(&self) -> Option<Duration> {
        let interval = FRAME * (1 << (-self.speed).max(0));
        (self.playing && self.job.is_none())
            .then(|| interval.saturating_sub(self.last_start.elapsed()))
    }

    pub fn start_step_if_due(&mut self) {
        if self.wait().is_some_and(|wait| wait.is_zero()) {
            self.run_to(self.shown.generation().saturating_add(self.step_size()));
        }
    }

    pub fn forward(&mut self, generations: u128) {
        let target = self.pause_and_aim().saturating_add(generations);
        self.run_to(target);
    }

    pub fn back(&mut self, generations: u128) {
        let target = self.pause_and_aim().saturating_sub(generations);
        self.run_to(target);
    }

    /// Goes to a generation, or to the start if that is later.
    pub fn go_to(&mut self, generation: u128) {
        self.playing = false;
        self.run_to(generation);
    }

    /// Pauses, and gives the generation that a step by hand counts from: quick key presses add up.
    fn pause_and_aim(&mut self) -> u128 {
        let was_playing = std::mem::take(&mut self.playing);
        let by_hand = self.job().filter(|_| !was_playing);
        by_hand.map_or(self.shown.generation(), Job::target)
    }

    fn run_to(&mut self, target: u128) {
        self.abandon_job();
        self.last_start = Instant::now();
        let start = self.history.at_or_before(target).unwrap_or(&self.shown);
        let start = Arc::clone(start);
        match target.saturating_sub(start.generation()) {
            0 => self.show(start, false),
            generations => self.job = Some(self.worker.start(start, generations)),
        }
    }

    /// Shows the result of a run, and gives its error if it had one.
    pub fn finish(&mut self, stepped: Stepped) -> Option<lifeplane::Error> {
        self.job.take_if(|job| Arc::ptr_eq(job, &stepped.job))?;
        self.show(stepped.universe, false);
        self.playing &= stepped.error.is_none();
        stepped.error
    }

    pub fn toggle(&mut self, cell: Point) -> lifeplane::Result<()> {
        let mut edited = Universe::clone(&self.shown);
        if !edited.remove(cell)? {
            edited.insert(cell)?;
        }
        self.abandon_job();
        self.show(Arc::new(edited), true);
        Ok(())
    }

    fn show(&mut self, universe: Arc<Universe>, edited: bool) {
        self.history.record(&universe, edited);
        self.shown = universe;
    }

    fn abandon_job(&mut self) {
        self.job.take().inspect(|job| job.stop());
    }
}
