//! Limits on long work, and why it stopped early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Instant;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// Why work stopped before it was done. What it worked on is still valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The cancel flag was raised.
    #[error("interrupted")]
    Interrupted,
    /// The deadline passed.
    #[error("the time limit was reached")]
    Timeout,
    /// Going on would pass the memory limit.
    #[error("the memory limit was reached")]
    Memory,
}

/// When long work must stop, and who hears of its progress. The default never stops.
#[derive(Clone, Default)]
pub struct Budget {
    cancel: Vec<Arc<AtomicBool>>,
    deadline: Option<Instant>,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    memory: Option<Arc<Account>>,
    on_stop: Option<Arc<dyn Fn() + Send + Sync>>,
}

/// The bytes that the clones of a budget share.
#[derive(Debug)]
struct Account {
    left: AtomicUsize,
}

/// Memory that is charged to a [`Budget`] until this is dropped. Keep it beside what it pays for.
#[derive(Debug, Default)]
#[must_use = "the charge ends when this is dropped"]
pub struct Reservation {
    account: Option<Arc<Account>>,
    bytes: usize,
}

impl Reservation {
    /// Makes the charge this many bytes in all. If they do not fit, it stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if let Some(account) = &self.account {
            let charge = |left: usize| (left + self.bytes).checked_sub(bytes);
            (account.left.try_update(Ordering::Relaxed, Ordering::Relaxed, charge))
                .map_err(|_| Stop::Memory)?;
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(account) = &self.account {
            account.left.fetch_add(self.bytes, Ordering::Relaxed);
        }
    }
}

impl std::fmt::Debug for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Budget").field("deadline", &self.deadline).finish_non_exhaustive()
    }
}

impl Budget {
    /// Also stops once this flag is raised.
    pub fn with_cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel.push(flag);
        self
    }

    /// Also stops at this time. Of two deadlines the earlier holds.
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(self.deadline.map_or(deadline, |old| old.min(deadline))), ..self }
    }

    /// Lets the [`Reservation`]s of this budget and of all its clones add up to this many bytes.
    pub fn with_max_memory(self, bytes: usize) -> Self {
        Self { memory: Some(Arc::new(Account { left: bytes.into() })), ..self }
    }

    /// Calls the listener whenever [`Budget::check`] tells some work to stop.
    pub fn with_stop_listener(self, listener: impl Fn() + Send + Sync + 'static) -> Self {
        Self { on_stop: Some(Arc::new(listener)), ..self }
    }

    /// Tells the observer, now and then, what share of the work is done: 0 to 1.
    pub fn with_progress(self, observer: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(observer)), ..self }
    }

    /// The same limits with no observer, for one part of a larger job.
    pub fn quiet(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    /// Whether work may go on. With a deadline this reads the clock.
    pub fn check(&self) -> Result<(), Stop> {
        let stop = if self.cancel.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            Stop::Interrupted
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Stop::Timeout
        } else {
            return Ok(());
        };
        self.on_stop.iter().for_each(|listener| listener());
        Err(stop)
    }

    /// Charges a large allocation, before it is made.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let mut reservation = Reservation { account: self.memory.clone(), bytes: 0 };
        reservation.resize(bytes).map(|()| reservation)
    }

    /// The bytes that can still be reserved.
    pub fn memory_left(&self) -> usize {
        self.memory.as_ref().map_or(usize::MAX, |account| account.left.load(Ordering::Relaxed))
    }

    /// Tells the observer what share of the work is done.
    pub fn report(&self, share: f64) {
        if let Some(observer) = &self.progress {
            observer(share);
        }
    }
}

/// Turns the generation reached into the share of a run that is done.
pub(crate) struct Progress {
    start: BigUint,
    length: BigUint,
}

impl Progress {
    pub fn new(start: &BigUint, target: &BigUint) -> Self {
        Self { start: start.clone(), length: target - start }
    }

    pub fn share(&self, generation: &BigUint) -> f64 {
        let excess = self.length.bits().saturating_sub(64);
        let leading = |count: &BigUint| (count >> excess).to_f64().unwrap_or(0.0);
        leading(&(generation - &self.start)) / leading(&self.length).max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_share_one_account() {
        let budget = Budget::default().with_max_memory(100);
        let mut first = budget.reserve(60).unwrap();
        assert_eq!(budget.quiet().reserve(41).err(), Some(Stop::Memory));
        assert_eq!((first.resize(101), budget.memory_left()), (Err(Stop::Memory), 40));
        assert_eq!((first.resize(10), budget.memory_left()), (Ok(()), 90));
        drop(first);
        assert_eq!(budget.memory_left(), 100);
    }
}
