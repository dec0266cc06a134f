//! A rule's caches. What they are used for is in [`crate::fate`] and [`crate::label`].

use ca_pattern::Pattern;
use ca_stepper::{Budget, Field, Stepper, Stop};

use crate::{Catalogue, Classification, RuleRanges, Statistics};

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
