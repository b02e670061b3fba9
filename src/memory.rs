//! Allocation that fails with an error where the standard collections would abort.

use std::alloc::{Layout, handle_alloc_error};
use std::hash::Hash;
use std::hint::black_box;

use crate::error::{Error, ErrorKind, Result};
use crate::hash::{Map, Set};

/// The error for an allocation that failed although the budget allowed it.
pub(crate) fn refused(bytes: usize) -> Error {
    let message = format!("the system refused {bytes} bytes of memory");
    Error::new(ErrorKind::OutOfMemory, message)
}

/// For work that can fail only for lack of memory, in a call that cannot fail: does what a `Vec`
/// would.
pub(crate) fn or_abort<T>(outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()))
}

/// Fails if the system would not grant `bytes` now. It guards work that is about to take that much
/// in many allocations, or in one that cannot fail, such as a `clone`.
pub(crate) fn check_available(bytes: usize) -> Result<()> {
    /// A process that cannot get this much could not report the error either.
    const NEGLIGIBLE: usize = 1 << 20;
    if bytes > NEGLIGIBLE {
        let mut probe: Vec<u8> = Vec::new();
        probe.make_room(bytes)?;
        black_box(probe);
    }
    Ok(())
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
                let all = self.len().saturating_add(items);
                self.try_reserve(items)
                    .map_err(|_| refused(all.saturating_mul(size_of::<$item>())))
            }
        }
    )+};
}

make_room! {
    [T] Vec<T>, T;
    [T: Eq + Hash] Set<T>, T;
    [K: Eq + Hash, V] Map<K, V>, (K, V);
}
