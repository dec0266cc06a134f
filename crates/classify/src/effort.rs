//! Counts work, so that a limit gives the same result on every machine.

use ca_pattern::Cells;
use ca_stepper::{Budget, Stop};

/// Why an analysis was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The work limit was reached.
    Spent,
    Stopped(Stop),
}

impl Halt {
    /// `None` where the work ran out, which is no error to a caller that set the limit.
    pub fn into_option<T>(outcome: Result<T, Self>) -> Result<Option<T>, Stop> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Self::Spent) => Ok(None),
            Err(Self::Stopped(stop)) => Err(stop),
        }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Work done so far. One unit is about one visit to a tile.
pub(crate) struct Effort {
    spent: u64,
    limit: u64,
    next_check: u64,
    budget: Budget,
}

impl Effort {
    /// The work between two looks at the clock.
    const CHECK_INTERVAL: u64 = 1 << 12;

    pub fn new(limit: u64, budget: &Budget) -> Self {
        Self { spent: 0, limit, next_check: Self::CHECK_INTERVAL, budget: budget.quiet() }
    }

    /// For work whose size is known beforehand.
    pub fn unlimited() -> Self {
        Self::new(u64::MAX, &Budget::default())
    }

    /// What it costs to step or examine these cells once.
    pub fn of(cells: &Cells) -> u64 {
        1 + cells.words().len() as u64 / 4
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn spend(&mut self, work: u64) -> Result<(), Halt> {
        self.spent = self.spent.saturating_add(work);
        if self.spent >= self.next_check {
            self.next_check = self.spent.saturating_add(Self::CHECK_INTERVAL);
            self.budget.check()?;
        }
        if self.spent > self.limit { Err(Halt::Spent) } else { Ok(()) }
    }

    /// Replaces the limit by an allowance from now on, and returns it for [`Self::set_limit`].
    pub fn allow(&mut self, allowance: u64) -> u64 {
        std::mem::replace(&mut self.limit, self.spent.saturating_add(allowance))
    }

    pub fn set_limit(&mut self, limit: u64) {
        self.limit = limit;
    }
}
