//! Allocation that fails with an error where the standard collections would abort.
//!
//! Whatever grows with the pattern asks first, through [`MakeRoom`] or an arena. Small allocations
//! are everywhere and cannot ask. So a large one is granted only if it leaves *headroom* for them,
//! and for reporting the error and saving the cells.

use std::alloc::{Layout, handle_alloc_error};
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashTable;

use crate::error::{Error, ErrorKind, Result};
use crate::memory::hash::{Map, Set};

const HEADROOM: usize = 4 << 20;

/// A collection may grow to this size within the headroom.
const SMALL: usize = 128 << 10;

/// Checking the headroom takes two system calls, so it waits until this much of it may be gone.
const CHECK_EVERY: usize = HEADROOM / 4;

/// The bytes of the large allocations since the last check.
static UNCHECKED: AtomicUsize = AtomicUsize::new(0);

/// The error for an allocation that failed although the budget allowed it.
fn refused(bytes: usize) -> Error {
    let message = format!("the system refused {bytes} bytes of memory");
    Error::new(ErrorKind::OutOfMemory, message)
}

/// Holds so much memory until it is dropped, and touches none of it.
fn set_aside(bytes: usize) -> Option<impl Sized> {
    // Memory that `malloc` has got back would still be closed to the stack and the arenas.
    #[cfg(target_os = "linux")]
    return memmap2::MmapMut::map_anon(bytes).ok();
    #[cfg(not(target_os = "linux"))]
    {
        let mut block: Vec<u8> = Vec::new();
        block.try_reserve_exact(bytes).ok()?;
        Some(std::hint::black_box(block))
    }
}

/// Makes an allocation of about so many bytes, unless that would use up the headroom.
#[cold]
pub(crate) fn allocate<T>(bytes: usize, attempt: impl FnOnce() -> Option<T>) -> Result<T> {
    let outcome = match bytes {
        _ if bytes < SMALL => attempt(),
        ..CHECK_EVERY if UNCHECKED.load(Relaxed) + bytes < CHECK_EVERY => {
            UNCHECKED.fetch_add(bytes, Relaxed);
            attempt()
        }
        _ => (set_aside(HEADROOM).and_then(|_headroom| attempt()))
            .inspect(|_| UNCHECKED.store(0, Relaxed)),
    };
    outcome.ok_or_else(|| refused(bytes))
}

/// For work that can fail only for lack of memory, in a call that cannot fail: does what a `Vec`
/// would.
pub(crate) fn or_abort<T>(outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()))
}

/// Fails if the system would not grant `bytes` now. It guards work that is about to take that much
/// in many allocations, or in one that cannot fail, such as a `clone`.
pub(crate) fn check_available(bytes: usize) -> Result<()> {
    match bytes {
        ..SMALL => Ok(()),
        _ => allocate(bytes, || set_aside(bytes).map(drop)),
    }
}

/// Adds copies of a value until there are `len`, unless there are as many already.
#[inline]
pub(crate) fn lengthen<T: Clone>(values: &mut Vec<T>, len: usize, value: T) -> Result<()> {
    if len > values.len() {
        values.make_room(len - values.len())?;
        values.resize(len, value);
    }
    Ok(())
}

/// A vector of so many copies of a value.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    lengthen(&mut values, len, value).map(|()| values)
}

pub(crate) trait MakeRoom {
    /// Reserves room for so many more items.
    fn make_room(&mut self, items: usize) -> Result<()>;
}

macro_rules! make_room {
    ($([$($generics:tt)*] $collection:ty, $item:ty;)+) => {$(
        impl<$($generics)*> MakeRoom for $collection {
            #[inline]
            fn make_room(&mut self, items: usize) -> Result<()> {
                if items <= self.capacity() - self.len() {
                    return Ok(());
                }
                let all = self.len().saturating_add(items).max(2 * self.len());
                allocate(all.saturating_mul(size_of::<$item>()), || self.try_reserve(items).ok())
            }
        }
    )+};
}

make_room! {
    [T] Vec<T>, T;
    [T: Ord] BinaryHeap<T>, T;
    [T: Eq + Hash] Set<T>, T;
    [K: Eq + Hash, V] Map<K, V>, (K, V);
}

/// Reserves room for one more item in a table whose items have the given hashes.
#[inline]
pub(crate) fn make_room_in<T>(table: &mut HashTable<T>, hash: impl Fn(&T) -> u64) -> Result<()> {
    if table.len() < table.capacity() {
        return Ok(());
    }
    allocate(2 * table.allocation_size(), || {
        table.try_reserve(1, hash).ok()
    })
}

/// Adds to a map that only saves time. If the map cannot grow it forgets the rest, so that a call
/// which cannot fail gets slower, and does not abort.
#[inline]
pub(crate) fn remember<K: Eq + Hash, V: Copy>(cache: &mut Map<K, V>, key: K, value: V) -> V {
    if cache.make_room(1).is_err() {
        cache.clear();
    }
    cache.insert(key, value);
    value
}
