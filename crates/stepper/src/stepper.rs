//! A rule made ready to run.

use ca_pattern::Pattern;
use ca_rule::Rule;
use num_bigint::BigUint;

use crate::reference::Reference;
use crate::{LoadError, Options, Universe, load};

/// A rule with its kernels. Make one per rule and share it: cloning is cheap.
#[derive(Clone)]
pub struct Stepper {
    rule: Rule,
    options: Options,
}

impl Stepper {
    /// Prepares the rule.
    pub fn new(rule: &Rule, options: Options) -> Self {
        Self { rule: rule.clone(), options }
    }

    /// The same rule and kernels with another engine, thread count or memory limit.
    pub fn with_options(&self, options: Options) -> Self {
        Self { options, ..self.clone() }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How it is run.
    pub fn options(&self) -> Options {
        self.options
    }

    /// Whether the pattern's states and position suit the rule and its grid.
    pub fn check(&self, pattern: &Pattern) -> Result<(), LoadError> {
        load::check(&self.rule, pattern)
    }

    /// A universe that holds the pattern at this generation.
    pub fn universe(&self, pattern: &Pattern, generation: BigUint) -> Result<Universe, LoadError> {
        self.check(pattern)?;
        let (origin, cells) = load::flatten(&self.rule, pattern)?;
        let (rule, max_memory) = (self.rule.clone(), self.options.max_memory);
        Ok(Universe(Box::new(Reference {
            rule,
            origin,
            cells: cells.into_owned(),
            generation,
            max_memory,
        })))
    }
}
