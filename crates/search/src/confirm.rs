//! Finds, and their check by code that shares nothing with any search.

use ca_classify::{Classification, Classifier, Limits};
use ca_pattern::{Cells, Point};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};

use crate::Error;

/// A pattern that answers a search, and has been checked without it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Find {
    /// A parent lies where it must to become its child, and generation 0 of a template where its
    /// grid does. A periodic pattern lies at the origin, in its smallest phase (in a search for the
    /// densest, its largest) from which it stays in the box.
    pub cells: Cells,
    /// Under an objective: whether it is proven that nothing in the box is better.
    pub optimal: Option<bool>,
}

pub(crate) struct Examiner {
    rule: Rule,
    classifier: Option<Classifier>,
}

impl Examiner {
    pub fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), classifier: None }
    }

    /// The fate of cells that must have this least period and displacement.
    pub fn periodic(
        &mut self,
        cells: &Cells,
        period: u32,
        (dx, dy): (i64, i64),
        budget: &Budget,
    ) -> Result<Classification, Error> {
        let new = || Classifier::new(&Stepper::new(&self.rule, Options::default()));
        let fate = (self.classifier.get_or_insert_with(new))
            .classify(&cells.clone().into(), false, Limits::default(), budget)
            .map_err(|_| self.wrong(cells))?;
        fate.stopped.map_or(Ok(()), Err)?;
        let is_as_asked = fate.proven
            && fate.kind.recurs()
            && fate.preperiod == Some(0)
            && fate.period == Some(period.into())
            && fate.displacement == Some(Point::new(dx, dy));
        if is_as_asked && !cells.is_empty() { Ok(fate) } else { Err(self.wrong(cells)) }
    }

    pub fn wrong(&self, cells: &Cells) -> Error {
        Error::Unconfirmed(format!("{} is no answer in {}", cells.to_rle(), self.rule))
    }
}
