//! The thread that steps, so that the screen never waits for it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Instant;

use lifeplane::{ErrorKind, Progress, Universe};

/// One run, shared by the screen and the worker.
pub struct Job {
    start: Arc<Universe>,
    generations: u128,
    pub began: Instant,
    stop: AtomicBool,
    progress: Mutex<Option<Progress>>,
}

impl Job {
    /// Asks the run to end early, whole at whatever generation it has reached.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// The generation that the run aims at.
    pub fn target(&self) -> u128 {
        self.start.generation().saturating_add(self.generations)
    }

    pub fn percent(&self) -> f64 {
        let progress = self.progress.lock().ok().and_then(|progress| *progress);
        progress.map_or(0.0, |progress| {
            100.0 * progress.done as f64 / progress.total as f64
        })
    }

    fn observe(&self, progress: Progress) -> ControlFlow<()> {
        if let Ok(mut shared) = self.progress.lock() {
            *shared = Some(progress);
        }
        match self.stop.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

/// The end of a [`Job`].
pub struct Stepped {
    pub job: Arc<Job>,
    pub universe: Arc<Universe>,
    pub error: Option<lifeplane::Error>,
}

pub struct Worker {
    jobs: Sender<Arc<Job>>,
}

impl Worker {
    /// `reply` takes each result, and tells whether more are wanted.
    pub fn spawn(reply: impl Fn(Stepped) -> bool + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || serve(&queue, reply));
        Self { jobs }
    }

    pub fn start(&self, start: Arc<Universe>, generations: u128) -> Arc<Job> {
        let job = Arc::new(Job {
            start,
            generations,
            began: Instant::now(),
            stop: AtomicBool::new(false),
            progress: Mutex::new(None),
        });
        // Only a panic ends the thread, and that ends the viewer too.
        let _ = self.jobs.send(Arc::clone(&job));
        job
    }
}

fn serve(queue: &Receiver<Arc<Job>>, reply: impl Fn(Stepped) -> bool) {
    let mut universe = Universe::new();
    let mut last_sent = Weak::new();
    for job in queue {
        // A copy has no cache, so a job that goes on from the last result keeps the original.
        if !last_sent.ptr_eq(&Arc::downgrade(&job.start)) {
            universe = Universe::clone(&job.start);
        }
        let outcome = universe.advance_with(job.generations, |progress| job.observe(progress));
        let stepped = Stepped {
            job,
            universe: Arc::new(universe.clone()),
            error: (outcome.err()).filter(|error| error.kind() != ErrorKind::Cancelled),
        };
        last_sent = Arc::downgrade(&stepped.universe);
        if !reply(stepped) {
            return;
        }
    }
}
