//! What random soups do in a rule. Every limit is a count, so the figures are reproducible.

use std::collections::BTreeMap;

use ca_classify::{Catalogue, Classifier};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};
use rayon::prelude::*;
use serde::Serialize;

use super::experiment::{Density, Experiment, Outcome};
use crate::Result;

const SOUPS: u32 = 200;
/// Soups run in batches of this many. Unless their number is given, none starts after this work.
const BATCH: (u32, u64) = (10, 1 << 20);
/// Beyond this range even one batch takes too long to run unasked.
const GREATEST_QUICK_RANGE: u32 = 16;
const OBJECTS_LISTED: usize = 10;

/// Which soups to run. Start from the default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// How many. The default is as many as take about a second.
    pub soups: Option<u32>,
    /// The text that they are made from.
    pub seed: String,
}

impl Sampling {
    /// The default seed.
    pub const DEFAULT_SEED: &str = "ca";
}

impl Default for Sampling {
    fn default() -> Self {
        Self { soups: None, seed: Self::DEFAULT_SEED.into() }
    }
}

/// A rule's measured behaviour. None of it is proven.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Character {
    /// The text that the soups were made from.
    pub seed: String,
    /// The number of soups, which the next four counts add up to.
    pub soups: u32,
    /// Those that vanished.
    pub died: u32,
    /// Those that became periodic, apart from escaping ships.
    pub settled: u32,
    /// Those that grew large, or were classified as growing without end.
    pub exploded: u32,
    /// Those that did none of this within the limit on work.
    pub undecided: u32,
    /// A soup's columns.
    pub width: u32,
    /// A soup's rows.
    pub height: u32,
    /// The median generation at which soups died or settled.
    pub lifespan: Option<u64>,
    /// What a large random field comes to.
    pub density: Density,
    /// What the settled soups left, commonest first.
    pub common_objects: Vec<CommonObject>,
}

/// One kind of object that soups leave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CommonObject {
    /// Its apgcode.
    pub apgcode: String,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its copies in all the soups.
    pub count: u64,
}

impl Character {
    /// Runs the soups on rayon's pool, unless there are none to run.
    pub fn measure(
        rule: &Rule,
        sampling: &Sampling,
        mut options: Options,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let range = rule.range();
        let quick = if range > GREATEST_QUICK_RANGE { 0 } else { SOUPS };
        let most = sampling.soups.unwrap_or(quick);
        if most == 0 {
            return Ok(None);
        }
        options.max_memory /= std::mem::replace(&mut options.threads, 1).max(1);
        let experiment =
            Experiment::new(Stepper::new(rule, options), &sampling.seed, budget.quiet());

        let (mut ends, mut lifespans) = ([0; 4], Vec::new());
        let mut counts = BTreeMap::<String, u64>::new();
        let (mut soups, mut spent) = (0, 0);
        while soups < most && (sampling.soups.is_some() || spent < BATCH.1) {
            let first = soups;
            soups = most.min(soups.saturating_add(BATCH.0));
            let outcomes = (first..soups)
                .into_par_iter()
                .map_init(
                    || Classifier::new(&experiment.stepper),
                    |classifier, index| experiment.run(classifier, index),
                )
                .collect::<Result<Vec<_>>>()?;
            for Outcome { end, lifespan, objects, work } in outcomes {
                spent += work * u64::from(range);
                ends[end as usize] += 1;
                lifespans.extend(lifespan);
                objects
                    .into_iter()
                    .for_each(|(code, count)| *counts.entry(code).or_default() += count);
            }
            budget.report(f64::from(soups) / f64::from(most));
        }
        lifespans.sort_unstable();
        let ([died, settled, exploded, undecided], [width, height]) = (ends, experiment.size);
        Ok(Some(Self {
            seed: sampling.seed.clone(),
            soups,
            died,
            settled,
            exploded,
            undecided,
            width,
            height,
            lifespan: lifespans.get(lifespans.len() / 2).copied(),
            density: experiment.density()?,
            common_objects: commonest(counts, &experiment.stepper),
        }))
    }
}

fn commonest(counts: BTreeMap<String, u64>, stepper: &Stepper) -> Vec<CommonObject> {
    let mut ranked: Vec<_> = counts.into_iter().collect();
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut catalogue = Catalogue::with_stepper(stepper);
    let named = |(apgcode, count): (String, u64)| CommonObject {
        name: catalogue.name(&apgcode).map(Into::into),
        apgcode,
        count,
    };
    ranked.into_iter().take(OBJECTS_LISTED).map(named).collect()
}
