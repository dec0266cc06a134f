//! Checking a solution by running it.

use ca_classify::{Classifier, Limits};
use ca_pattern::{Cells, Point};
use ca_stepper::{Budget, Options, Stepper, reference_step};

use super::request::{Find, Goal, Search};
use crate::Error;

pub(super) struct Examiner<'a> {
    search: &'a Search,
    budget: &'a Budget,
    classifier: Option<Classifier>,
}

impl<'a> Examiner<'a> {
    pub fn new(search: &'a Search, budget: &'a Budget) -> Self {
        Self { search, budget, classifier: None }
    }

    /// The find that these cells of the box are, or `None` if they are not strict and should be.
    pub fn examine(&mut self, cells: &Cells) -> Result<Option<Find>, Error> {
        let Search { rule, goal, strict, .. } = self.search;
        let wrong = || Error::Unconfirmed(format!("{} is no answer in {rule}", cells.to_rle()));
        match *goal {
            Goal::Parent { ref child, odd, .. } => {
                let (x, y) = goal.origin();
                let cells = cells.translated(x, y);
                if reference_step(rule, &cells, !odd) != *child {
                    return Err(wrong());
                }
                Ok(Some(Find { cells, optimal: None }))
            }
            Goal::Cycle { period, displacement: (dx, dy), .. } => {
                let cells = cells.at_origin();
                let new = || Classifier::new(&Stepper::new(rule, Options::default()));
                let fate = (self.classifier.get_or_insert_with(new))
                    .classify(&cells.clone().into(), false, Limits::default(), self.budget)
                    .map_err(|_| wrong())?;
                fate.stopped.map_or(Ok(()), Err)?;
                let is_as_asked = fate.proven
                    && fate.kind.recurs()
                    && fate.preperiod == Some(0)
                    && fate.period == Some(period.into())
                    && fate.displacement == Some(Point::new(dx, dy));
                if !is_as_asked || cells.is_empty() {
                    return Err(wrong());
                }
                let divides = fate.objects.as_ref().is_some_and(|objects| objects.total() > 1);
                Ok((!(*strict && divides)).then_some(Find { cells, optimal: None }))
            }
        }
    }
}
