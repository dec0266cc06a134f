//! How far a sweep looks, and which groups it reports.

use ca_classify::Kind;

/// How far a [`Sweep`](crate::Sweep) looks and what it reports. Start from the default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The last generation that is compared with the earlier ones. The default is 100.
    pub generations: u32,
    /// Whether the pattern shows an odd generation. Only a flashing background cares.
    pub odd: bool,
    /// Gives up on an evolution when a new generation has more cells than this.
    pub max_population: Option<u64>,
    /// Gives up on an evolution when a new generation is wider or taller than this.
    pub max_size: Option<u32>,
    /// Reports only these kinds, unless it is empty. The summary still counts every rule.
    pub kinds: Vec<Kind>,
    /// Reports only these periods, unless it is empty.
    pub periods: Vec<u32>,
    /// Runs each rule alone to the last generation, with no argument: slow, as a cross-check.
    pub rule_by_rule: bool,
    /// The most bytes that one thread uses. The default is no limit.
    pub max_memory: usize,
}

impl Options {
    /// The most generations of a sweep.
    pub const MAX_GENERATIONS: u32 = 1 << 20;

    pub(crate) fn wants(&self, kind: Kind, period: Option<u32>) -> bool {
        (self.kinds.is_empty() || self.kinds.contains(&kind))
            && (self.periods.is_empty() || period.is_some_and(|it| self.periods.contains(&it)))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            generations: 100,
            odd: false,
            max_population: None,
            max_size: None,
            kinds: Vec::new(),
            periods: Vec::new(),
            rule_by_rule: false,
            max_memory: usize::MAX,
        }
    }
}
