//! Searches of a box, and their finds.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use ca_classify::Classifier;
use ca_rule::Rule;
use ca_search::{Find, Objective, Search, Symmetry, Template, TemplateError};
use ca_stepper::{Budget, Options, Stepper};
use num_bigint::BigUint;

use super::Sheet;
use super::report::FindReport;
use crate::file::read_text;
use crate::{Error, Input, Place, Result};

/// Far more than the text of any template that is small enough to search.
const MAX_TEMPLATE_SIZE: u64 = 1 << 26;

/// Reads a template's text. `source` names it in errors.
pub fn parse_template(text: &str, source: &str) -> Result<Template> {
    text.parse().map_err(|TemplateError { line, column, message, .. }| {
        let excerpt = text.lines().nth(line - 1).unwrap_or_default();
        Error::input(message).at(Place::new(source, line, column, excerpt))
    })
}

/// Reads a template's file.
pub fn read_template(path: &Path) -> Result<Template> {
    parse_template(&read_text(path, MAX_TEMPLATE_SIZE)?, &path.display().to_string())
}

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
    /// A pattern that becomes another.
    Parent {
        /// What it must become.
        child: Box<Input>,
        /// How far it may reach beyond the child's box.
        margin: u32,
    },
    /// A pattern that fits a template.
    Template {
        /// The rule.
        rule: Rule,
        /// What is known of it.
        template: Template,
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
    /// Of all, no more than this many.
    pub limit: Option<u64>,
    /// How many generations before its child a parent is.
    pub generations: u32,
}

impl SearchRequest {
    /// A search for any one answer.
    pub fn new(goal: Goal) -> Self {
        let (symmetry, min_population, max_population, objective, all, strict) = Default::default();
        Self {
            goal,
            symmetry,
            min_population,
            max_population,
            objective,
            all,
            strict,
            limit: None,
            generations: 1,
        }
    }

    fn rule(&self) -> &Rule {
        match &self.goal {
            Goal::Periodic { rule, .. } | Goal::Template { rule, .. } => rule,
            Goal::Parent { child, .. } => &child.rule,
        }
    }

    /// An empty sheet for its finds.
    pub fn sheet(&self) -> Sheet {
        let reach = match self.goal {
            Goal::Periodic { size: (width, height), period, .. } => period.min(width.max(height)),
            Goal::Parent { .. } => self.generations,
            Goal::Template { .. } => 1,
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
                let odd = child.generation.bit(0);
                Search::ancestor(&child.rule, &child.cells()?, odd, *margin, self.generations)
            }
            Goal::Template { rule, template } => Search::template(rule, template),
        };
        let search = search
            .symmetry(self.symmetry)
            .population(self.min_population, self.max_population)
            .objective(self.objective)
            .all(self.all)
            .strict(self.strict)
            .max_memory(options.max_memory as u64);
        let mut classifier = Classifier::new(&Stepper::new(self.rule(), options));
        let mut left = self.limit.unwrap_or(u64::MAX);
        let run = |each: &mut dyn FnMut(Find) -> ControlFlow<()>| {
            search.run(budget, |find| {
                each(find)?;
                left = left.saturating_sub(1);
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        };
        super::stream(run, |find| report(self.report(find, &mut classifier)?))
    }

    fn report(&self, find: Find, classifier: &mut Classifier) -> Result<FindReport> {
        Ok(match &self.goal {
            Goal::Periodic { rule, .. } => FindReport::periodic(find, rule, classifier)?,
            Goal::Template { rule, .. } => {
                FindReport::placed(find, rule, BigUint::ZERO, "solution", "fits the template")
            }
            Goal::Parent { child, .. } => {
                let description = match self.generations {
                    1 => format!("becomes {} in one generation", child.label),
                    many => format!("becomes {} in {many} generations", child.label),
                };
                let generation = generation_before(child, self.generations);
                FindReport::placed(find, &child.rule, generation, "parent", &description)
            }
        })
    }
}

/// Nothing comes before generation 0, but where the background flashes the parity must be right.
fn generation_before(child: &Input, generations: u32) -> BigUint {
    match child.generation < generations.into() {
        true => {
            u8::from(child.rule.alternates() && (&child.generation + generations).bit(0)).into()
        }
        false => &child.generation - generations,
    }
}

/// What is sought, as a noun phrase without an article.
impl fmt::Display for SearchRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.strict { "strict " } else { "" })?;
        match &self.goal {
            Goal::Parent { child, margin } => {
                write!(f, "parent of {}", child.label)?;
                if self.generations != 1 {
                    write!(f, ", {} generations back,", self.generations)?;
                }
                write!(f, " within a margin of {margin}")?
            }
            Goal::Template { .. } => write!(f, "pattern with live cells that fits the template")?,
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
