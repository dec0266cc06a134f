//! The entry point: a rule's caches, and the limits on one classification.

use ca_pattern::Pattern;
use ca_stepper::{Budget, Field, LoadError, Stepper, Stop};
use num_bigint::BigUint;

use crate::fate::{self, Inquiry};
use crate::{Catalogue, Classification, RuleRanges, Statistics, label};

/// When to give up. Both limits are exact counts, so a result is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) generations: u64,
    pub(crate) work: u64,
}

impl Limits {
    /// The default limit on work: a few seconds.
    pub const DEFAULT_WORK: u64 = 1 << 24;
    /// Positions stay within 64 bits for this long.
    const MAX_GENERATIONS: u64 = 1 << 48;

    /// Looks for a fate that is reached by this generation. A proof may look further ahead.
    pub fn with_generations(self, generations: u64) -> Self {
        Self { generations: generations.min(Self::MAX_GENERATIONS), ..self }
    }

    /// Gives up after about this much work, in the unit of [`Field::work`].
    pub fn with_work(self, work: u64) -> Self {
        Self { work, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { generations: Self::MAX_GENERATIONS, work: Self::DEFAULT_WORK }
    }
}

/// Classifies patterns under one rule. What it has met before makes it faster, and changes nothing.
///
/// Every `odd` argument is the parity of the pattern's generation, which matters only if the
/// rule's background flashes.
pub struct Classifier {
    pub(crate) catalogue: Catalogue,
    pub(crate) stepper: Stepper,
    /// Tile engines to reuse.
    pub(crate) spare_fields: Vec<Field>,
}

impl std::fmt::Debug for Classifier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Classifier").field("stepper", &self.stepper).finish_non_exhaustive()
    }
}

impl Classifier {
    /// A classifier for the stepper's rule, which keeps to the stepper's options.
    pub fn new(stepper: &Stepper) -> Self {
        let catalogue = Catalogue::with_stepper(stepper);
        Self { catalogue, stepper: stepper.clone(), spare_fields: Vec::new() }
    }

    /// The stepper that it runs patterns with.
    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// The catalogue that it names objects with.
    pub fn catalogue(&mut self) -> &mut Catalogue {
        &mut self.catalogue
    }

    /// The pattern's fate. If the budget stops the work, the result says so and how far it got.
    pub fn classify(
        &mut self,
        pattern: &Pattern,
        odd: bool,
        limits: Limits,
        budget: &Budget,
    ) -> Result<Classification, LoadError> {
        self.stepper.check(pattern)?;
        Ok(fate::decide(&mut Inquiry::new(self, pattern, odd, limits, budget)))
    }

    /// Checks in one jump that the pattern recurs after this many generations, and reduces that to
    /// its least period. If it does not recur then, the kind is [`Kind::Unknown`](crate::Kind).
    pub fn check_period(
        &mut self,
        pattern: &Pattern,
        odd: bool,
        period: &BigUint,
        budget: &Budget,
    ) -> Result<Classification, LoadError> {
        self.stepper.check(pattern)?;
        let mut inquiry = Inquiry::new(self, pattern, odd, Limits::default(), budget);
        let unknown = || Classification::unknown(pattern.clone(), odd, 0);
        Ok(match fate::check_period(&mut inquiry, period) {
            Ok(fate) => {
                Classification { generations: period.clone(), ..fate.unwrap_or_else(unknown) }
            }
            Err(stop) => Classification { stopped: Some(stop), ..unknown() },
        })
    }

    /// For a fate that grows, a label in the manner of Catagolue: `yl144_1_16_…` for even growth,
    /// or else `zz_LINEAR`, `zz_REPLICATOR` or `zz_QUADRATIC` by the exponent.
    pub fn growth_label(
        &mut self,
        fate: &Classification,
        budget: &Budget,
    ) -> Result<Option<String>, Stop> {
        label::growth_label(self, fate, budget)
    }

    /// Figures about the cycle of a pattern that recurs, unless they would take more than `work`.
    pub fn statistics(
        &self,
        fate: &Classification,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Statistics>, Stop> {
        Statistics::of(&self.catalogue, fate, work, budget)
    }

    /// The rules under which a pattern with this proven fate evolves exactly as under this one,
    /// unless finding them would take more than `work`. Rules of range 1 only.
    pub fn rule_ranges(
        &self,
        pattern: &Pattern,
        odd: bool,
        fate: &Classification,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<RuleRanges>, Stop> {
        RuleRanges::of(self.catalogue.dynamics(), pattern, odd, fate, work, budget)
    }
}
