//! Limits on long work, and why it stopped early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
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
        if self.cancel.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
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
