//! The pool, and the teams that callers borrow from it.
//!
//! A helper is lent to one caller at a time, so no job ever queues behind another caller's. A
//! caller who finds none idle works alone.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this for each core can only get in each other's way.
const MOST_PER_CORE: usize = 4;

/// After helpers have kept the caller waiting twice in a row, it works alone for this many times
/// as long. Once may only be a thread starting or a core waking.
const BACK_OFF_PER_DELAY: u32 = 6;

/// A caller that waits for helpers spins this often before it starts to yield its core.
const SPINS_BEFORE_YIELDING: u64 = 200;

/// About as long as a helper needs between finishing its job and telling the scope.
const SPINS_FOR_THE_SCOPE: u32 = 8;

pub(super) struct Pool {
    /// The threads in all, a caller's among them. `None` leaves it to the environment.
    size: Option<usize>,
    /// The process that looked for helpers, and those that it started.
    started: Mutex<Option<(u32, Option<&'static Helpers>)>>,
}

struct Helpers {
    threads: ThreadPool,
    idle: AtomicUsize,
    /// Only a target with threads gets this far, and every such target has a clock.
    epoch: Instant,
    /// In nanoseconds since `epoch`.
    backs_off_until: AtomicU64,
    was_late: AtomicBool,
}

impl Pool {
    pub const fn new(size: Option<usize>) -> Self {
        Self {
            size,
            started: Mutex::new(None),
        }
    }

    /// A team of up to `most` threads, or of all that are idle if that is 0, and of up to `size`.
    pub fn gather(&self, most: usize, size: usize) -> Option<Team> {
        let wanted = match most {
            _ if size < 2 => return None,
            1 => return None,
            // A caller on a rayon thread is already spreading its own work over the cores.
            0 if rayon::current_thread_index().is_some() => return None,
            0 => size - 1,
            _ => most.min(size) - 1,
        };
        let helpers = self.helpers()?;
        let take = |idle: usize| (idle > 0).then(|| idle.saturating_sub(wanted));
        let idle = helpers.idle.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(Team {
            helpers,
            borrowed: idle.min(wanted),
        })
    }

    /// This process's helpers, started on first use.
    ///
    /// A child after `fork` inherits the pool but none of its threads, so it starts its own and
    /// never touches the parent's. It may also inherit the lock held by a thread that it lacks,
    /// so nobody waits for the lock.
    fn helpers(&self) -> Option<&'static Helpers> {
        let process = if cfg!(unix) { std::process::id() } else { 0 };
        let mut started = self.started.try_lock().ok()?;
        if started.is_none_or(|(owner, _)| owner != process) {
            let size = self.size.unwrap_or_else(size_from_environment);
            *started = Some((process, Helpers::start(size - 1)));
        }
        started.and_then(|(_, helpers)| helpers)
    }
}

/// What `RAYON_NUM_THREADS` says, or else one for each core.
fn size_from_environment() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    match std::env::var("RAYON_NUM_THREADS").map(|text| text.trim().parse()) {
        Ok(Ok(size @ 1..)) => usize::min(size, MOST_PER_CORE * cores),
        _ => cores,
    }
}

impl Helpers {
    /// `None` if none is wanted, or the system starts no threads.
    fn start(count: usize) -> Option<&'static Self> {
        if count == 0 {
            return None;
        }
        let builder = ThreadPoolBuilder::new().num_threads(count);
        let builder = builder.stack_size(crate::limits::DEEP_STACK_BYTES);
        let threads = builder.thread_name(|i| format!("lifeplane-{i}")).build();
        Some(Box::leak(Box::new(Self {
            threads: threads.ok()?,
            idle: AtomicUsize::new(count),
            epoch: Instant::now(),
            backs_off_until: AtomicU64::new(0),
            was_late: AtomicBool::new(false),
        })))
    }
}

/// The calling thread and at least one helper, which goes back to the pool when this is dropped.
pub(crate) struct Team {
    helpers: &'static Helpers,
    borrowed: usize,
}

impl Team {
    pub fn size(&self) -> usize {
        1 + self.borrowed
    }

    /// Whether the helpers have lately been slow to get a core, as on a busy machine.
    pub fn is_backing_off(&self) -> bool {
        self.helpers.epoch.elapsed().as_nanos() < self.helpers.backs_off_until.load(Relaxed).into()
    }

    /// Does `own` on this thread while the helpers do `jobs`, and sleeps until all are done.
    pub fn join_long<T>(
        &self,
        jobs: impl Iterator<Item = impl FnOnce() + Send>,
        own: impl FnOnce() -> T,
    ) -> T {
        self.helpers.threads.in_place_scope(|scope| {
            jobs.for_each(|job| scope.spawn(|_| job()));
            own()
        })
    }

    /// As [`join_long`](Self::join_long), for jobs that end within microseconds of `own`.
    ///
    /// A thread that sleeps takes longer to wake than a round of tiles takes to run, so this one
    /// spins until the helpers are done, and then finds the scope finished.
    pub fn join<T>(
        &self,
        jobs: impl Iterator<Item = impl FnOnce() + Send>,
        own: impl FnOnce() -> T,
    ) -> T {
        let (running, started) = (AtomicUsize::new(0), Instant::now());
        let counted = jobs.map(|job| {
            let ticket = Ticket::new(&running);
            move || {
                job();
                drop(ticket);
            }
        });
        let (output, finished) = self.join_long(counted, || {
            let output = (own(), Instant::now());
            for spins in 0.. {
                match running.load(Relaxed) {
                    0 => break,
                    _ if spins < SPINS_BEFORE_YIELDING => std::hint::spin_loop(),
                    _ => std::thread::yield_now(),
                }
            }
            (0..SPINS_FOR_THE_SCOPE).for_each(|_| std::hint::spin_loop());
            output
        });
        let delay = finished.elapsed();
        let is_late = delay > finished - started;
        if self.helpers.was_late.swap(is_late, Relaxed) && is_late {
            let until = self.helpers.epoch.elapsed() + BACK_OFF_PER_DELAY * delay;
            (self.helpers.backs_off_until).store(until.as_nanos() as u64, Relaxed);
        }
        output
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        self.helpers.idle.fetch_add(self.borrowed, Relaxed);
    }
}

/// Counts a job as running until it ends, even by a panic.
struct Ticket<'a>(&'a AtomicUsize);

impl<'a> Ticket<'a> {
    fn new(running: &'a AtomicUsize) -> Self {
        running.fetch_add(1, Relaxed);
        Self(running)
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_is_lent_to_one_caller_at_a_time() {
        let pool = Pool::new(Some(4));
        let size = |team: &Option<Team>| team.as_ref().map_or(1, Team::size);
        let teams = [2, 1, 64, 0].map(|most| pool.gather(most, 9));
        assert_eq!(teams.each_ref().map(size), [2, 1, 3, 1]);
        drop(teams);
        assert_eq!(size(&pool.gather(0, 9)), 4);
        assert_eq!(size(&pool.gather(0, 3)), 3);
    }
}
