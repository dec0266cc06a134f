//! Searches of a box, and their finds.

use std::fmt;

use ca_classify::Classifier;
use ca_pattern::Bounds;
use ca_rule::Rule;
use ca_search::{Find, Objective, Search, Symmetry};
use ca_stepper::{Budget, Options, Stepper};
use num_bigint::BigUint;
use serde::Serialize;

use super::Sheet;
use crate::classify::{Report, Settings};
use crate::{Error, Input, Result, json};

/// What a search looks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Goal {
    /// A still life, an oscillator or a spaceship.
    Periodic {
        /// The rule.
        rule: Rule,
        /// The width and height of the box that holds generations 0 to the period.
        size: (u32, u32),
        /// The least period.
        period: u32,
        /// How far it moves in that time.
        displacement: (i32, i32),
    },
    /// A pattern that becomes another in one generation.
    Parent {
        /// What it must become.
        child: Box<Input>,
        /// How far it may reach beyond the child's box.
        margin: u32,
    },
}

/// A search. [`Search`] defines each option.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchRequest {
    /// What to look for.
    pub goal: Goal,
    /// The symmetry that it must have.
    pub symmetry: Symmetry,
    /// The fewest cells in any phase.
    pub min_population: u64,
    /// The most cells in the phase reported.
    pub max_population: Option<u64>,
    /// Any, the smallest or the densest.
    pub objective: Objective,
    /// Every object rather than one.
    pub all: bool,
    /// Only what does not divide into independent objects.
    pub strict: bool,
}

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
    Parent {
        #[serde(serialize_with = "json::as_string")]
        rule: Rule,
        #[serde(serialize_with = "json::as_integer")]
        generation: BigUint,
        #[serde(serialize_with = "json::as_bounds")]
        bounds: Box<Option<Bounds>>,
    },
}

impl FindReport {
    /// Its common name, or else its apgcode, or "parent".
    pub fn label(&self) -> &str {
        self.input.metadata.name.as_deref().unwrap_or_default()
    }

    /// What it is, in a few words.
    pub fn description(&self) -> &str {
        self.input.metadata.comments.trim_end()
    }
}

impl SearchRequest {
    /// A search for any one answer.
    pub fn new(goal: Goal) -> Self {
        let (symmetry, min_population, max_population, objective, all, strict) = Default::default();
        Self { goal, symmetry, min_population, max_population, objective, all, strict }
    }

    fn rule(&self) -> &Rule {
        match &self.goal {
            Goal::Periodic { rule, .. } => rule,
            Goal::Parent { child, .. } => &child.rule,
        }
    }

    /// An empty sheet for its finds.
    pub fn sheet(&self) -> Sheet {
        let reach = match self.goal {
            Goal::Periodic { size: (width, height), period, .. } => period.min(width.max(height)),
            Goal::Parent { .. } => 1,
        };
        Sheet::new(self.to_string(), self.rule().clone(), reach)
    }

    /// Reports each find as it comes, and returns their number: 0 is a proof that there is none.
    pub fn run<E: From<Error>>(
        &self,
        options: Options,
        budget: &Budget,
        mut report: impl FnMut(FindReport) -> Result<(), E>,
    ) -> Result<u64, E> {
        let search = match &self.goal {
            Goal::Periodic { rule, size, period, displacement } => {
                Search::periodic(rule, *size, *period, *displacement)
            }
            Goal::Parent { child, margin } => {
                // A tree is measured before it is flattened.
                let area = child.pattern.bounds().map(|it| it.width * it.height);
                if area.is_some_and(|area| area > BigUint::from(Search::MAX_CELLS)) {
                    let cause = ca_search::Error::TooLarge(Search::MAX_CELLS);
                    return Err(E::from(Error::from(cause)));
                }
                Search::parent(&child.rule, &child.cells()?, child.generation.bit(0), *margin)
            }
        };
        let search = search
            .symmetry(self.symmetry)
            .population(self.min_population, self.max_population)
            .objective(self.objective)
            .all(self.all)
            .strict(self.strict)
            .max_memory(options.max_memory as u64);
        let mut classifier = Classifier::new(&Stepper::new(self.rule(), options));
        super::stream(
            |each| search.run(budget, each),
            |find| report(self.report(find, &mut classifier)?),
        )
    }

    fn report(&self, find: Find, classifier: &mut Classifier) -> Result<FindReport> {
        let (rle, population) = (find.cells.to_rle(), find.cells.population());
        let mut input = Input::new(&rle, find.cells.into(), self.rule().clone());
        let (name, description, facts) = if let Goal::Parent { child, .. } = &self.goal {
            input.generation = generation_before(child);
            let (rule, generation) = (input.rule.clone(), input.generation.clone());
            let facts = Facts::Parent { rule, generation, bounds: input.pattern.bounds().into() };
            ("parent".to_owned(), format!("becomes {} in one generation", child.label), facts)
        } else {
            // The best so far is reported after the budget is spent, and is known to be quick.
            let report = Report::new(classifier, &input, &Settings::default(), &Budget::default())?;
            let name = report.name.or(report.apgcode.as_deref()).unwrap_or("find").to_owned();
            (
                name,
                report.verdict().trim_start_matches("is ").to_owned(),
                Facts::Periodic(report.into()),
            )
        };
        input.metadata.name = Some(name);
        input.metadata.comments = description.replace('\n', " ") + "\n";
        Ok(FindReport { facts, rle, population, optimal: find.optimal, input })
    }
}

/// Nothing comes before generation 0, but where the background flashes the parity must be right.
fn generation_before(child: &Input) -> BigUint {
    match child.generation == BigUint::ZERO {
        true => u8::from(child.rule.alternates()).into(),
        false => &child.generation - 1_u8,
    }
}

/// What is sought, as a noun phrase without an article.
impl fmt::Display for SearchRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.strict { "strict " } else { "" })?;
        match &self.goal {
            Goal::Parent { child, margin } => {
                write!(f, "parent of {} within a margin of {margin}", child.label)?
            }
            Goal::Periodic { size: (width, height), period, displacement, .. } => {
                match (period, displacement) {
                    (1, (0, 0)) => write!(f, "still life")?,
                    (_, (0, 0)) => write!(f, "oscillator of period {period}")?,
                    (_, (dx, dy)) => {
                        write!(f, "spaceship that moves ({dx}, {dy}) in period {period}")?
                    }
                }
                write!(f, " within {width}x{height}")?;
            }
        }
        write!(f, " in {}", self.rule())?;
        if self.symmetry != Symmetry::None {
            write!(f, ", with symmetry {}", self.symmetry)?;
        }
        match (self.min_population, self.max_population) {
            (0, None) => Ok(()),
            (0, Some(most)) => write!(f, ", of population at most {most}"),
            (least, None) => write!(f, ", of population at least {least}"),
            (least, Some(most)) => write!(f, ", of population {least} to {most}"),
        }
    }
}
