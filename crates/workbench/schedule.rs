//! When a long run saves its checkpoint.

use std::time::{Duration, Instant};

const FIRST_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_INTERVAL: Duration = Duration::from_secs(10);
/// The work between two saves takes at least this many times as long as a save.
const WORK_PER_SAVE: u32 = 50;

/// At once, then often, and less often as the run goes on or as saving takes longer.
#[derive(Debug)]
pub(crate) struct Schedule {
    interval: Duration,
    due: Instant,
}

impl Schedule {
    pub fn new() -> Self {
        Self { interval: FIRST_INTERVAL, due: Instant::now() }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Sets the next time, after a save that began at this one.
    pub fn saved(&mut self, began: Instant) {
        self.due = Instant::now() + self.interval.max(began.elapsed() * WORK_PER_SAVE);
        self.interval = LONGEST_INTERVAL.min(self.interval * 2);
    }
}
