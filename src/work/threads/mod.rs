//! Helper threads, borrowed for a while. Without the `threads` feature there never are any.

#[cfg(feature = "threads")]
mod pool;

use std::ops::Range;

#[cfg(not(feature = "threads"))]
use alone::Pool;
#[cfg(not(feature = "threads"))]
pub(crate) use alone::Team;
#[cfg(feature = "threads")]
use pool::Pool;
#[cfg(feature = "threads")]
pub(crate) use pool::Team;

/// Does `task` for equal parts of a range, one on each thread.
pub(crate) fn in_parts(
    range: Range<usize>,
    team: Option<&Team>,
    task: impl Fn(Range<usize>) + Sync,
) {
    let Some(team) = team else {
        return task(range);
    };
    let (length, task) = (range.len().div_ceil(team.size()), &task);
    let start = |part: usize| range.end.min(range.start + part * length);
    let parts = (1..team.size()).map(|part| start(part)..start(part + 1));
    team.join(parts.map(|part| move || task(part)), || {
        task(range.start..start(1))
    });
}

/// The one pool that serves every universe and census of the process.
static POOL: Pool = Pool::new(None);

/// How many threads a caller allows, and where they come from.
#[derive(Clone, Copy)]
pub(crate) struct Threads {
    /// 0 stands for as many as the pool has.
    pub most: usize,
    pool: &'static Pool,
}

impl Threads {
    pub const fn new(most: usize) -> Self {
        Self { most, pool: &POOL }
    }

    /// Exactly `size` threads, whatever the machine and whichever other tests are running.
    #[cfg(test)]
    pub fn in_own_pool(size: usize) -> Self {
        Self {
            most: size,
            pool: Box::leak(Box::new(Pool::new(Some(size)))),
        }
    }

    /// What is still allowed beside so many helpers.
    pub fn less(self, helpers: usize) -> Self {
        Self {
            most: self.most.saturating_sub(helpers),
            ..self
        }
    }

    /// Borrows the helpers that are allowed and idle, if there are any.
    pub fn gather(self) -> Option<Team> {
        self.gather_up_to(usize::MAX)
    }

    /// The same, for work that can keep no more than `size` threads busy.
    pub fn gather_up_to(self, size: usize) -> Option<Team> {
        self.pool.gather(self.most, size)
    }
}

#[cfg(not(feature = "threads"))]
mod alone {
    pub(super) struct Pool;

    pub(crate) enum Team {}

    impl Pool {
        pub const fn new(_: Option<usize>) -> Self {
            Self
        }

        pub fn gather(&self, _: usize, _: usize) -> Option<Team> {
            None
        }
    }

    impl Team {
        pub fn size(&self) -> usize {
            match *self {}
        }

        pub fn is_backing_off(&self) -> bool {
            match *self {}
        }

        pub fn join<T>(
            &self,
            _: impl Iterator<Item = impl FnOnce() + Send>,
            _: impl FnOnce() -> T,
        ) -> T {
            match *self {}
        }

        pub fn join_long<T>(
            &self,
            _: impl Iterator<Item = impl FnOnce() + Send>,
            _: impl FnOnce() -> T,
        ) -> T {
            match *self {}
        }
    }
}
