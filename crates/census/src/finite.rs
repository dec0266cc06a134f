//! Runs a soup on a finite grid, where most come to rest with a short period.

use ca_pattern::Cells;
use ca_stepper::{Budget, Field, Stepper, Stop};

use crate::progress::Progress;
use crate::soup_classifier::SoupClassifier;

/// Tiles sleep when their period divides this.
const STRIDE: u64 = 8;
/// The generations between two snapshots, which most other periods divide.
const WATCH: u64 = 120;
/// What still moves by now is most likely a spaceship, which the classifier knows sooner.
const MAX_GENERATIONS: u64 = 16 * WATCH;

pub struct FinitePath {
    field: Field,
    /// The least period that the rule allows.
    least_period: u64,
    /// No spaceship gets round the grid in fewer generations.
    least_lap: u64,
}

impl FinitePath {
    /// `None` unless the rule's grid is finite.
    pub fn new(stepper: &Stepper) -> Option<Self> {
        let (rule, grid) = (stepper.rule(), stepper.rule().grid());
        let sides = [grid.columns()?, grid.rows()?].map(|span| span.end.abs_diff(span.start));
        Some(Self {
            field: stepper.field(),
            least_period: 1 + u64::from(rule.alternates()),
            least_lap: sides[0].min(sides[1]).div_ceil(rule.range().into()),
        })
    }

    /// How far a soup gets.
    pub fn run(
        &mut self,
        soup: &Cells,
        max_work: u64,
        classifier: &mut SoupClassifier,
        budget: &Budget,
    ) -> Result<Progress, Stop> {
        if let Some((generation, multiple)) = self.settle(soup, max_work / 2, budget)? {
            let (work, cells) = (self.field.work(), self.field.cells());
            let period = self.period(&cells, multiple, budget)?;
            if period < self.least_lap
                && let Some(objects) = classifier.objects_of(&cells, period)
            {
                return Ok(Progress { generation, work, objects, unfinished: None });
            }
        }
        // How ships on a grid are told apart depends on the phase, so the classifier starts afresh.
        Ok(Progress::none(soup.clone()))
    }

    /// Steps until the grid repeats. Returns a generation of the cycle, and a multiple of its period.
    fn settle(
        &mut self,
        soup: &Cells,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Option<(u64, u64)>, Stop> {
        self.field.load(soup, 0)?;
        let mut snapshot = None;
        while self.field.generation() < MAX_GENERATIONS && self.field.work() < max_work {
            self.field.advance(STRIDE, budget)?;
            let now = self.field.generation();
            if self.field.period().is_some_and(|period| STRIDE.is_multiple_of(period)) {
                return Ok(Some((now, STRIDE)));
            } else if now.is_multiple_of(WATCH) && snapshot.replace(self.field.cells()) == snapshot
            {
                return Ok(Some((now - WATCH, WATCH)));
            }
        }
        Ok(None)
    }

    /// The least period of the field's cells, which recur after this multiple of it.
    fn period(&mut self, cells: &Cells, multiple: u64, budget: &Budget) -> Result<u64, Stop> {
        let (start, least) = (self.field.generation(), self.least_period);
        for period in
            (least..multiple).filter(|it| multiple.is_multiple_of(*it) && it.is_multiple_of(least))
        {
            self.field.advance(start + period - self.field.generation(), budget)?;
            if self.field.cells() == *cells {
                return Ok(period);
            }
        }
        Ok(multiple)
    }
}
