//! What the proofs about one pattern share.

use std::rc::Rc;

use ca_pattern::{Cells, Pattern, Point};
use ca_stepper::{Budget, Field, Stop};

use super::timeline::Timeline;
use crate::cells::Dynamics;
use crate::effort::{Effort, Halt};
use crate::{Catalogue, Classification, Classifier, Limits};

pub(crate) struct Inquiry<'a> {
    pub classifier: &'a mut Classifier,
    pub timeline: Timeline,
    pub effort: Effort,
    pub limits: Limits,
    /// The caller's, with its observer.
    pub budget: &'a Budget,
    /// Where (0, 0) of the timeline lies: the pattern is moved there so that 64 bits suffice.
    origin: Point,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        classifier: &'a mut Classifier,
        pattern: &Pattern,
        odd: bool,
        limits: Limits,
        budget: &'a Budget,
    ) -> Self {
        let dynamics = classifier.catalogue.dynamics();
        let corner = pattern.bounds().filter(|_| !dynamics.rule().grid().is_bounded());
        let origin = corner.map_or_else(Point::default, |at| Point { x: at.x, y: at.y });
        let start = pattern.clone().translated(&Point::new(-&origin.x, -&origin.y));
        let timeline = Timeline::new(&classifier.stepper, start, dynamics.parity(odd, 0));
        let effort = Effort::new(limits.work, budget);
        Self { classifier, timeline, effort, limits, budget, origin }
    }

    pub fn catalogue(&mut self) -> &mut Catalogue {
        &mut self.classifier.catalogue
    }

    pub fn dynamics(&self) -> &Dynamics {
        self.classifier.catalogue.dynamics()
    }

    /// Whether the background is inverted at this generation.
    pub fn parity(&self, generation: u64) -> bool {
        self.dynamics().parity(self.timeline.odd, generation)
    }

    pub fn take_field(&mut self) -> Field {
        self.classifier.spare_fields.pop().unwrap_or_else(|| self.classifier.stepper.field())
    }

    pub fn pattern_at(&mut self, generation: u64) -> Result<Rc<Pattern>, Halt> {
        if let Some(kept) = self.timeline.kept(generation) {
            return Ok(kept);
        }
        if self.timeline.field.is_none() {
            self.timeline.field = Some(self.take_field());
        }
        self.timeline.replay(generation, &mut self.effort)
    }

    /// A pattern that is too large to look at cell by cell counts as too much work.
    pub fn cells_at(&mut self, generation: u64) -> Result<Cells, Halt> {
        Timeline::flatten(&*self.pattern_at(generation)?).ok_or(Halt::Spent)
    }

    /// Gives an attempt an allowance of its own. `None` means that it ran out.
    pub fn attempt<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Stop> {
        let limit = self.effort.allow(allowance);
        let outcome = work(self);
        self.effort.restore(limit);
        Halt::into_option(outcome)
    }

    /// Tells the observer how near the nearer limit is.
    pub fn report_progress(&self, now: u64) {
        let work = self.effort.spent() as f64 / self.limits.work as f64;
        self.budget.report(work.max(now as f64 / self.limits.generations as f64).min(1.0));
    }

    /// The start of a result whose pattern is that of this generation.
    pub fn draft(&mut self, generation: u64, followed: u64) -> Result<Classification, Halt> {
        let pattern = Rc::unwrap_or_clone(self.pattern_at(generation)?);
        Ok(Classification::unknown(pattern, self.parity(generation), followed))
    }

    pub fn finish(&mut self, mut fate: Classification) -> Classification {
        self.classifier.spare_fields.extend(self.timeline.field.take());
        fate.pattern = fate.pattern.translated(&self.origin);
        fate
    }
}
