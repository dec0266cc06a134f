//! What a run has been through, so that a step back shows what was shown before.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::Input;

/// The moments at which a run began or changed its rule. All else follows by running from them.
#[derive(Clone, Debug)]
pub struct Timeline {
    /// By ascending generation.
    moments: Vec<Arc<Input>>,
}

impl Timeline {
    /// A run that begins with these cells under this rule.
    pub fn starting(first: Arc<Input>) -> Self {
        Self { moments: vec![first] }
    }

    /// Notes that the run carries on from here, under the input's rule.
    pub fn change(&mut self, now: Arc<Input>) {
        self.moments.retain(|moment| moment.generation < now.generation);
        self.moments.push(now);
    }

    /// Forgets the changes after this generation, and gives the input to run up to it.
    ///
    /// There is none if the run began later.
    pub fn rewind(&mut self, generation: &BigUint) -> Option<&Arc<Input>> {
        self.moments.retain(|moment| moment.generation <= *generation);
        self.moments.last()
    }

    /// Each moment, from the earliest.
    pub fn moments(&self) -> &[Arc<Input>] {
        &self.moments
    }
}
