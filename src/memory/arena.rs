//! Growable arrays of zeroed memory, for tiles and tree nodes.
//!
//! Unlike a `Vec`, an arena fails without aborting and leaves unused pages untouched. On Linux a
//! large one also grows without a copy and asks for huge pages, which saves most page faults and
//! TLB misses.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ops::{Deref, DerefMut, Range};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::fallible;
use crate::error::Result;

/// A type for which all-zero bytes are a value.
///
/// # Safety
/// That must hold, and the type must have a size and nothing to drop.
pub(crate) unsafe trait Zeroed {}

// SAFETY: zero is an integer.
unsafe impl Zeroed for u32 {}
// SAFETY: zero is an integer.
unsafe impl Zeroed for u64 {}
// SAFETY: zero is an integer.
unsafe impl Zeroed for AtomicU32 {}
// SAFETY: zero is an integer.
unsafe impl Zeroed for AtomicU64 {}
// SAFETY: an array is its elements and nothing else. `Arena::grow` rejects empty ones.
unsafe impl<T: Zeroed, const N: usize> Zeroed for [T; N] {}

const CACHE_LINE: usize = 64;

pub(crate) struct Arena<T> {
    /// Points to `len` values, at the start of a cache line unless there are none.
    start: NonNull<T>,
    len: usize,
    memory: Memory,
}

// SAFETY: an arena owns its values, as a `Vec` does.
unsafe impl<T: Send> Send for Arena<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Arena<T> {}

enum Memory {
    None,
    Heap(NonNull<u8>, Layout),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

impl<T: Zeroed> Arena<T> {
    pub fn zeroed(len: usize) -> Result<Self> {
        let mut arena = Self::default();
        arena.grow(len)?;
        Ok(arena)
    }

    /// Adds zeroed values until there are `len`. On failure nothing has changed.
    pub fn grow(&mut self, len: usize) -> Result<()> {
        const { assert!(size_of::<T>() > 0 && align_of::<T>() <= CACHE_LINE) };
        if len <= self.len {
            return Ok(());
        }
        let bytes = len.saturating_mul(size_of::<T>());
        let (start, used) = (self.start.cast(), self.bytes());
        self.start = fallible::allocate(bytes, || self.memory.resize(start, used, bytes))?.cast();
        self.len = len;
        Ok(())
    }

    /// Sets a value that may be the first past the end, as a `Vec` pushes one.
    pub fn put(&mut self, index: usize, value: T) -> Result<()> {
        if index == self.len {
            self.grow((2 * index).max(32))?;
        }
        self[index] = value;
        Ok(())
    }
}

impl<T> Arena<T> {
    pub fn bytes(&self) -> usize {
        self.len * size_of::<T>()
    }

    /// Says that some values are about to be used. A fresh page that is read before it is
    /// written would otherwise fault twice.
    pub fn expect_use(&self, values: Range<usize>) {
        #[cfg(target_os = "linux")]
        if let Memory::Mapped(map) = &self.memory {
            let (offset, length) = (values.start * size_of::<T>(), values.len() * size_of::<T>());
            let _ = map.advise_range(memmap2::Advice::PopulateWrite, offset, length);
        }
        let _ = values;
    }
}

impl Memory {
    /// Makes room for `bytes`, keeps the `used` bytes at `start`, and returns their new start.
    fn resize(&mut self, start: NonNull<u8>, used: usize, bytes: usize) -> Option<NonNull<u8>> {
        #[cfg(target_os = "linux")]
        if let Self::Mapped(map) = self {
            let length = map_length(bytes)?;
            // SAFETY: the map is anonymous, so no file can end before it, and the arena is
            // borrowed mutably, so nothing points into it when it moves.
            unsafe { map.remap(length, memmap2::RemapOptions::new().may_move(true)) }.ok()?;
            return advised_start(map);
        }
        let (memory, new_start) = Self::allocate(bytes)?;
        // SAFETY: `start` has `used` bytes, and the new block is larger and apart from it.
        unsafe { new_start.copy_from_nonoverlapping(start, used) };
        *self = memory;
        Some(new_start)
    }

    fn allocate(bytes: usize) -> Option<(Self, NonNull<u8>)> {
        #[cfg(target_os = "linux")]
        if bytes >= MAP_FROM {
            let mut map = memmap2::MmapMut::map_anon(map_length(bytes)?).ok()?;
            let start = advised_start(&mut map)?;
            return Some((Self::Mapped(map), start));
        }
        // Aligning by hand lets the allocator hand out fresh pages without clearing them.
        let layout = Layout::array::<u8>(bytes.checked_add(CACHE_LINE)?).ok()?;
        // SAFETY: the layout has a size.
        let block = NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?;
        // SAFETY: the offset is below the spare cache line in the block.
        let start = unsafe { block.add(block.addr().get().wrapping_neg() % CACHE_LINE) };
        Some((Self::Heap(block, layout), start))
    }
}

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// From this size on, moving pages is quicker than copying them and faulting in new ones.
#[cfg(target_os = "linux")]
const MAP_FROM: usize = 64 << 10;

#[cfg(target_os = "linux")]
fn map_length(bytes: usize) -> Option<usize> {
    bytes.checked_next_multiple_of(if bytes < HUGE_PAGE { 1 } else { HUGE_PAGE })
}

#[cfg(target_os = "linux")]
fn advised_start(map: &mut memmap2::MmapMut) -> Option<NonNull<u8>> {
    if map.len() >= HUGE_PAGE {
        // Only a hint: without huge pages the map is slower, but as good.
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    NonNull::new(map.as_mut_ptr())
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Self::Heap(block, layout) = *self {
            // SAFETY: `allocate` got this block with this layout, and nothing else frees it.
            unsafe { alloc::dealloc(block.as_ptr(), layout) };
        }
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            start: NonNull::dangling(),
            len: 0,
            memory: Memory::None,
        }
    }
}

impl<T: Zeroed + Copy> Arena<T> {
    /// A clone of the first so many values. `Clone` cannot fail, so this does what a `Vec` would.
    pub fn clone_first(&self, len: usize) -> Self {
        let values = &self[..len];
        let mut copy = Self::zeroed(len)
            .unwrap_or_else(|_| alloc::handle_alloc_error(Layout::for_value(values)));
        copy.copy_from_slice(values);
        copy
    }
}

impl<T: Zeroed + Copy> Clone for Arena<T> {
    fn clone(&self) -> Self {
        self.clone_first(self.len)
    }
}

impl<T> Deref for Arena<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned and points to `len` values, zeroed or since written.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Arena<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the arena is borrowed mutably.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

/// Asks for the first and the last cache line of `values[index]`, which need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    let first = values.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_line(first);
    if size_of::<T>() > align_of::<T>() {
        prefetch_line(first.wrapping_add(size_of::<T>() - 1));
    }
    // WebAssembly has no such instruction, but the processor overlaps reads that nothing waits for.
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    if index < values.len() {
        // SAFETY: the byte is within the slice and may be anything, and there is no other thread.
        unsafe { first.cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
}

/// Asks for every cache line of `values[index]`, in an arena whose values share none or fill them.
#[inline(always)]
pub(crate) fn prefetch_whole<T>(values: &Arena<T>, index: usize) {
    let first = values.as_ptr().wrapping_add(index).cast::<i8>();
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        prefetch_line(first.wrapping_add(offset));
    }
}

#[inline(always)]
fn prefetch_line(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
