//! Large arrays, mapped straight from the system.
//!
//! The tables are read at random, so with small pages most reads also miss the TLB, and every
//! 4 KiB costs a page fault. Mapped arrays can have huge pages, and grow without being copied.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU32, AtomicU64};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Stop;

pub const HUGE_PAGE: usize = 2 << 20;
/// A smaller array fits the TLB as it is, and would waste much of a huge page.
const LARGE: usize = 3 << 20;

/// A type that any bytes may be seen as, by several threads at once.
///
/// # Safety
/// It must consist of atomic integers alone, without padding.
pub unsafe trait Atomics {}

// SAFETY: these are atomic integers.
unsafe impl Atomics for AtomicU32 {}
// SAFETY: likewise.
unsafe impl Atomics for AtomicU64 {}

/// An array of fixed length that starts as zeros. What is never written takes no memory.
pub struct Pages<T> {
    map: MmapMut,
    len: usize,
    huge: bool,
    items: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    /// With `huge`, a large array may take up to a huge page more than its items need.
    pub fn new(len: usize, huge: bool) -> Result<Self, Stop> {
        let map = MmapMut::map_anon(Self::bytes(len, huge)?).map_err(|_| Stop::Memory)?;
        #[cfg(target_os = "linux")]
        if huge && map.len() >= LARGE {
            // Only a hint: a system without huge pages refuses it.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self { map, len, huge, items: PhantomData })
    }

    /// Changes the length, keeping the first `used` items. Failure changes nothing.
    pub fn resize(&mut self, len: usize, used: usize) -> Result<(), Stop> {
        #[cfg(target_os = "linux")]
        if self.map.len() >= LARGE {
            let options = memmap2::RemapOptions::new().may_move(true);
            // SAFETY: the map is anonymous, so it cannot come to reach past the end of a file.
            unsafe { self.map.remap(Self::bytes(len, self.huge)?, options) }
                .map_err(|_| Stop::Memory)?;
            self.len = len;
            return Ok(());
        }
        let mut resized = Self::new(len, self.huge)?;
        resized[..used].copy_from_slice(&self[..used]);
        *self = resized;
        Ok(())
    }

    /// Changes the length and sets every item to zero. Failure changes nothing.
    pub fn reset(&mut self, len: usize) -> Result<(), Stop> {
        // Clearing the pages that are already mapped is much cheaper than getting new ones.
        let mapped = self.map.len();
        self.resize(len, 0)?;
        let stale = mapped.min(self.map.len());
        self.map[..stale].fill(0);
        Ok(())
    }

    /// The same bytes, for several threads to change.
    pub fn as_atomics<A: Atomics>(&mut self) -> &[A] {
        const { assert!(align_of::<A>() <= 4096) };
        let len = self.len * size_of::<T>() / size_of::<A>();
        // SAFETY: the map is aligned to a page, holds that many bytes, and is borrowed exclusively.
        // Any bytes are a valid `A`, and whatever it writes is a valid `T`.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), len) }
    }

    fn bytes(len: usize, huge: bool) -> Result<usize, Stop> {
        const { assert!(align_of::<T>() <= 4096) };
        let bytes = len.max(1).checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        // The system aligns a map to huge pages only if it is a whole number of them.
        Ok(if huge && bytes >= LARGE { bytes.next_multiple_of(HUGE_PAGE) } else { bytes })
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is aligned to a page and holds `len` items, and any bytes are a `Pod`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `self` owns the map.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}

/// Starts to bring an item into the cache, with both of its lines if it may lie across two.
#[inline]
pub fn prefetch<T>(items: &[T], place: usize) {
    let start = items.as_ptr().wrapping_add(place).cast::<u8>();
    prefetch_line(start);
    if !size_of::<T>().is_power_of_two() {
        prefetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

#[inline]
fn prefetch_line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
