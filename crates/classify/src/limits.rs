//! The limits on one classification.

/// When to give up. Both limits are exact counts, so a result is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) generations: u64,
    pub(crate) work: u64,
    /// The limit on work once the pattern looks built: it grows linearly, or is a collection.
    pub(crate) extended_work: u64,
    pub(crate) may_divide: bool,
}

impl Limits {
    /// The default limit on work: a few seconds. A pattern that grows linearly, or that comes apart
    /// into independent parts, gets six times as much.
    pub const DEFAULT_WORK: u64 = 1 << 24;
    pub(crate) const DEFAULT_EXTENDED_WORK: u64 = 6 * Self::DEFAULT_WORK;
    /// Positions stay within 64 bits for this long.
    const MAX_GENERATIONS: u64 = 1 << 48;

    /// Looks for a fate that is reached by this generation. A proof may look further ahead.
    pub fn with_generations(self, generations: u64) -> Self {
        Self { generations: generations.min(Self::MAX_GENERATIONS), ..self }
    }

    /// Gives up after about this much work, in the unit of [`Field::work`](ca_stepper::Field::work).
    pub fn with_work(self, work: u64) -> Self {
        Self { work, extended_work: work, ..self }
    }

    /// Spends nothing on taking the pattern apart, for one that is known to be no collection.
    pub fn undivided(self) -> Self {
        Self { may_divide: false, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            generations: Self::MAX_GENERATIONS,
            work: Self::DEFAULT_WORK,
            extended_work: Self::DEFAULT_EXTENDED_WORK,
            may_divide: true,
        }
    }
}
