//! A way out of a single generation that takes too long, as one of a wide rule can.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::{Budget, Stop};

/// A generation that has begun gets this long, so that a caller with short deadlines still advances.
const GRACE: Duration = Duration::from_millis(500);

pub struct Escape<'a> {
    budget: &'a Budget,
    start: OnceLock<Instant>,
    taken: OnceLock<Stop>,
}

impl<'a> Escape<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, start: OnceLock::new(), taken: OnceLock::new() }
    }

    /// Whether the step is abandoned, so that a visit may leave its target half written.
    pub fn is_taken(&self) -> bool {
        if self.start.get_or_init(Instant::now).elapsed() > GRACE
            && let Err(stop) = self.budget.check()
        {
            self.taken.get_or_init(|| stop);
        }
        self.taken.get().is_some()
    }

    pub fn outcome(self) -> Result<(), Stop> {
        self.taken.into_inner().map_or(Ok(()), Err)
    }
}
