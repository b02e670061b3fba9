//! Helper threads, borrowed for a while. Without the `threads` feature there never are any.

#[cfg(not(feature = "threads"))]
pub(crate) use alone::Team;
#[cfg(feature = "threads")]
pub(crate) use pooled::Team;

#[cfg(feature = "threads")]
mod pooled {
    use std::cell::Cell;
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::{LazyLock, Mutex, PoisonError};
    use std::time::Instant;

    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// More threads than this for each core can only get in each other's way.
    const MOST_PER_CORE: usize = 4;

    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

    /// Pools that no run is using. A run has its pool to itself, so it never waits for another.
    static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

    /// After helpers have kept the caller waiting twice in a row, it works alone for this many
    /// times as long. Once may only be a thread starting or a core waking.
    const REST_PER_DELAY: u32 = 6;

    struct Pool {
        threads: ThreadPool,
        /// Only a target with threads gets this far, and every such target has a clock.
        rests_until: Cell<Instant>,
        was_late: Cell<bool>,
    }

    /// The calling thread and at least one helper.
    pub(crate) struct Team(Option<Pool>);

    impl Team {
        /// A team of `size` threads, or of one for each core if that is 0. `None` if that is only
        /// one, or if the system starts no threads.
        pub fn gather(size: usize) -> Option<Self> {
            let helpers = match size {
                1 => return None,
                // A caller on a rayon thread is already spreading its own work over the cores.
                0 if rayon::current_thread_index().is_some() => return None,
                0 => *CORES - 1,
                _ => size.min(MOST_PER_CORE * *CORES) - 1,
            };
            if helpers == 0 {
                return None;
            }
            let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
            let pool = match idle
                .iter()
                .position(|pool| pool.threads.current_num_threads() == helpers)
            {
                Some(found) => idle.swap_remove(found),
                None => Pool {
                    threads: ThreadPoolBuilder::new().num_threads(helpers).build().ok()?,
                    rests_until: Cell::new(Instant::now()),
                    was_late: Cell::new(false),
                },
            };
            Some(Self(Some(pool)))
        }

        fn pool(&self) -> &Pool {
            self.0.as_ref().expect("only `drop` takes the pool")
        }

        pub fn size(&self) -> usize {
            1 + self.pool().threads.current_num_threads()
        }

        /// Whether the helpers have lately been slow to get a core, as on a busy machine.
        pub fn is_resting(&self) -> bool {
            Instant::now() < self.pool().rests_until.get()
        }

        /// Does `own` on this thread while the helpers do `jobs`, and waits for them all.
        pub fn join<T>(
            &self,
            jobs: impl Iterator<Item = impl FnOnce() + Send>,
            own: impl FnOnce() -> T,
        ) -> T {
            let (pool, running, started) = (self.pool(), AtomicUsize::new(0), Instant::now());
            let (output, finished) = pool.threads.in_place_scope(|scope| {
                for job in jobs {
                    let ticket = Ticket::new(&running);
                    scope.spawn(move |_| {
                        job();
                        drop(ticket);
                    });
                }
                let output = (own(), Instant::now());
                // The scope would go to sleep, and waking takes longer than a round of tiles.
                for spins in 0_u64.. {
                    match running.load(Relaxed) {
                        0 => break,
                        _ if spins < 200 => std::hint::spin_loop(),
                        _ => std::thread::yield_now(),
                    }
                }
                // The last helper has still to tell the scope.
                (0..8).for_each(|_| std::hint::spin_loop());
                output
            });
            let delay = finished.elapsed();
            let is_late = delay > finished - started;
            if pool.was_late.replace(is_late) && is_late {
                pool.rests_until
                    .set(Instant::now() + REST_PER_DELAY * delay);
            }
            output
        }
    }

    impl Drop for Team {
        fn drop(&mut self) {
            IDLE.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(self.0.take());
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
}

#[cfg(not(feature = "threads"))]
mod alone {
    pub(crate) enum Team {}

    impl Team {
        pub fn gather(_: usize) -> Option<Self> {
            None
        }

        pub fn size(&self) -> usize {
            match *self {}
        }

        pub fn is_resting(&self) -> bool {
            match *self {}
        }

        pub fn join<T>(
            &self,
            _: impl Iterator<Item = impl FnOnce() + Send>,
            _: impl FnOnce() -> T,
        ) -> T {
            match *self {}
        }
    }
}
