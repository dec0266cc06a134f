//! How hard to try.

use std::time::Duration;

use ca_classify::Limits;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::{Error, Result};

/// How hard to try. The default is a few seconds' worth of work, with [`Detail::Quick`].
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(super) limits: Limits,
    pub(super) period: Option<BigUint>,
    pub(super) detail: Detail,
    pub(super) time_each: Option<Duration>,
}

impl Settings {
    /// Follows a pattern for up to this many generations, however much work that takes.
    pub fn with_max_generations(self, generations: &BigUint) -> Self {
        let generations = generations.to_u64().unwrap_or(u64::MAX);
        Self { limits: self.limits.with_generations(generations).with_work(u64::MAX), ..self }
    }

    /// Checks a claimed period in one jump, instead of searching.
    pub fn with_period(self, period: BigUint) -> Result<Self> {
        match period.is_zero() {
            true => Err(Error::input("a period is at least 1")),
            false => Ok(Self { period: Some(period), ..self }),
        }
    }

    /// Stops work on each pattern after this long. The report then says so.
    pub fn with_time_each(self, time: Duration) -> Self {
        Self { time_each: Some(time), ..self }
    }

    /// Chooses when to add statistics and the minimum and maximum rules.
    pub fn with_detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }
}

/// When a report has statistics and the minimum and maximum rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Never.
    None,
    /// If the whole pattern recurs, and they take no more than a moment.
    #[default]
    Quick,
    /// For every proven fate, however long they take.
    Full,
}
