//! A find, as every search reports it.

use ca_classify::Classifier;
use ca_pattern::Bounds;
use ca_rule::Rule;
use ca_search::Find;
use ca_stepper::Budget;
use num_bigint::BigUint;
use serde::Serialize;

use crate::classify::{Report, Settings};
use crate::{Input, Result, json};

/// One find. It serialises as a line of `ca search --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FindReport {
    #[serde(flatten)]
    facts: Facts,
    /// The cells as RLE data, without a header.
    pub rle: String,
    /// Their number.
    pub population: u64,
    /// Of the smallest or densest: whether it is proven to be that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// The pattern with its rule, its generation and its name.
    #[serde(skip)]
    pub input: Input,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Facts {
    Periodic(Box<Report>),
    Placed {
        #[serde(serialize_with = "json::as_string")]
        rule: Box<Rule>,
        #[serde(serialize_with = "json::as_integer")]
        generation: BigUint,
        #[serde(serialize_with = "json::as_bounds")]
        bounds: Box<Option<Bounds>>,
    },
}

impl FindReport {
    /// A find that recurs, with the classifier's account of it.
    pub(super) fn periodic(find: Find, rule: &Rule, classifier: &mut Classifier) -> Result<Self> {
        let mut this = Self::placed(find, rule, BigUint::ZERO, "find", "");
        // The best so far is reported after the budget is spent, and is known to be quick.
        let report =
            Report::new(classifier, &this.input, &Settings::default(), &Budget::default())?;
        let name = report.name.or(report.apgcode.as_deref()).unwrap_or("find");
        describe(&mut this.input, name, report.verdict().trim_start_matches("is "));
        Ok(Self { facts: Facts::Periodic(report.into()), ..this })
    }

    /// A find whose place and generation matter.
    pub(super) fn placed(
        find: Find,
        rule: &Rule,
        generation: BigUint,
        name: &str,
        description: &str,
    ) -> Self {
        let (rle, population) = (find.cells.to_rle(), find.cells.population());
        let mut input = Input::new(&rle, find.cells.into(), rule.clone());
        input.generation = generation.clone();
        describe(&mut input, name, description);
        let facts = Facts::Placed {
            rule: rule.clone().into(),
            generation,
            bounds: input.pattern.bounds().into(),
        };
        Self { facts, rle, population, optimal: find.optimal, input }
    }

    /// Its common name, or else its apgcode, or "parent" or "solution".
    pub fn label(&self) -> &str {
        self.input.metadata.name.as_deref().unwrap_or_default()
    }

    /// What it is, in a few words.
    pub fn description(&self) -> &str {
        self.input.metadata.comments.trim_end()
    }
}

pub(super) fn describe(input: &mut Input, name: &str, description: &str) {
    input.metadata.name = Some(name.to_owned());
    input.metadata.comments = description.replace('\n', " ") + "\n";
}
