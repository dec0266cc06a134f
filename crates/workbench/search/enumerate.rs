//! Still lifes by size.

use ca_rule::Rule;
use ca_search::{Enumeration, StillLifes};
use ca_stepper::{Budget, Options};
use serde::Serialize;

use crate::{Error, json};

/// Which still lifes to count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EnumerateRequest {
    /// The rule.
    pub rule: Rule,
    /// The greatest population.
    pub cells: u32,
    /// Pseudo still lifes instead of strict ones.
    pub pseudo: bool,
    /// Whether to list them too.
    pub list: bool,
}

/// The still lifes of one size.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SizeReport {
    /// The rule.
    #[serde(serialize_with = "json::as_string")]
    pub rule: Rule,
    /// Their population.
    pub cells: u32,
    /// How many there are, up to the rule's symmetries.
    pub count: u64,
    /// Their apgcodes, if a list was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcodes: Option<Vec<String>>,
}

impl EnumerateRequest {
    /// Counts the strict still lifes of 1 to `cells` cells.
    pub fn new(rule: Rule, cells: u32) -> Self {
        Self { rule, cells, pseudo: false, list: false }
    }

    /// Reports each size from 1 as soon as it is complete. Of the options, the memory limit
    /// applies; the threads are those of the current rayon pool.
    pub fn run<E: From<Error>>(
        &self,
        options: Options,
        budget: &Budget,
        mut report: impl FnMut(SizeReport) -> Result<(), E>,
    ) -> Result<(), E> {
        let enumeration = Enumeration::new(&self.rule, self.cells)
            .pseudo(self.pseudo)
            .listed(self.list)
            .max_memory(options.max_memory as u64);
        super::stream(
            |each| enumeration.run(budget, each),
            |StillLifes { cells, count, apgcodes, .. }| {
                let apgcodes = self.list.then_some(apgcodes);
                report(SizeReport { rule: self.rule.clone(), cells, count, apgcodes })
            },
        )
    }
}
