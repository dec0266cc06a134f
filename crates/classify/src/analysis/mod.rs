//! What the proofs about one pattern share.

mod timeline;

use std::rc::Rc;

use ca_pattern::{Cells, Pattern, Point};
use ca_stepper::{Budget, Field, Reservation, Stop};
use num_bigint::BigInt;

pub(crate) use timeline::Timeline;

use crate::ash::{Body, Kinship, Lineage};
use crate::cells::Dynamics;
use crate::effort::{Effort, Halt};
use crate::track::Track;
use crate::{Catalogue, Classification, Classifier, Limits, ObjectCounts};

/// Where the cells of a part of a pattern will be for ever, in the terms of its proof.
pub(crate) enum Course {
    /// These bodies, from this generation on.
    Bodies(Vec<Body>, u64),
    Tracks(Vec<Track>),
}

/// One pattern under study: its generations, and the work that is left for it.
pub(crate) struct Analysis<'a> {
    pub classifier: &'a mut Classifier,
    pub timeline: Timeline,
    pub effort: Effort,
    pub limits: Limits,
    /// The caller's, with its observer.
    pub budget: &'a Budget,
    /// Where (0, 0) of the timeline lies: the pattern is moved there so that 64 bits suffice.
    origin: Point,
    /// For the generations that are kept, and the copies that a proof works on.
    memory: Option<Reservation>,
    /// Whether it is only a part of a pattern. Then a proof leaves a course, and gives no names.
    pub is_part: bool,
    pub course: Option<Course>,
}

impl<'a> Analysis<'a> {
    pub fn new(
        classifier: &'a mut Classifier,
        pattern: &Pattern,
        odd: bool,
        limits: Limits,
        budget: &'a Budget,
    ) -> Self {
        let dynamics = classifier.catalogue.dynamics();
        let corner = pattern.bounds().filter(|_| !dynamics.rule().grid().is_bounded());
        let keeps_parity = usize::from(dynamics.rule().spatial_period() > 1);
        let rounded = |along: BigInt| along >> keeps_parity << keeps_parity;
        let origin =
            corner.map_or_else(Point::default, |at| Point { x: rounded(at.x), y: rounded(at.y) });
        let start = pattern.clone().translated(&Point::new(-&origin.x, -&origin.y));
        let timeline = Timeline::new(&classifier.stepper, start, dynamics.parity(odd, 0));
        let effort = Effort::new(limits.work, budget);
        Self {
            classifier,
            timeline,
            effort,
            limits,
            budget,
            origin,
            memory: None,
            is_part: false,
            course: None,
        }
    }

    /// The study of some of the cells of generation 0, alone and where they are.
    pub fn part(&mut self, cells: Cells) -> Analysis<'_> {
        let extended_work = self.effort.left();
        let work = self.limits.work.min(extended_work);
        Analysis {
            timeline: Timeline::new(&self.classifier.stepper, cells.into(), self.timeline.odd),
            classifier: self.classifier,
            effort: Effort::new(work, self.budget),
            limits: Limits { work, extended_work, ..self.limits },
            budget: self.budget,
            origin: Point::default(),
            memory: None,
            is_part: true,
            course: None,
        }
    }

    pub fn catalogue(&mut self) -> &mut Catalogue {
        &mut self.classifier.catalogue
    }

    pub fn dynamics(&self) -> &Dynamics {
        self.classifier.catalogue.dynamics()
    }

    /// The parity of this generation, where that is part of the state.
    pub fn parity(&self, generation: u64) -> bool {
        self.dynamics().parity(self.timeline.odd, generation)
    }

    pub fn take_field(&mut self) -> Field {
        self.classifier.spare_fields.pop().unwrap_or_else(|| self.classifier.stepper.field())
    }

    pub fn pattern_at(&mut self, generation: u64) -> Result<Rc<Pattern>, Halt> {
        self.memory = None;
        self.memory = Some(self.budget.reserve(self.timeline.bytes())?);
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

    /// What some cells of generation `at` are this much later, if they are alone.
    pub fn advance(&mut self, cells: &Cells, at: u64, generations: u64) -> Result<Cells, Halt> {
        let mut later = Cells::default();
        self.sample(cells, at, [generations], |_, _, cells| {
            later = cells;
            Ok(())
        })?;
        Ok(later)
    }

    /// Runs some cells of generation `at` alone, and shows them after each of these rising delays.
    pub fn sample(
        &mut self,
        cells: &Cells,
        at: u64,
        delays: impl IntoIterator<Item = u64>,
        mut visit: impl FnMut(&mut Effort, u64, Cells) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut field = self.take_field();
        field.load(cells, self.parity(at).into())?;
        let mut now = 0;
        for delay in delays {
            let cells = timeline::advance(&mut field, delay - now, &mut self.effort)?;
            visit(&mut self.effort, delay, cells)?;
            now = delay;
        }
        self.classifier.spare_fields.push(field);
        Ok(())
    }

    /// The cells of this generation as one body, if they recur alone within the horizon.
    pub fn body(&mut self, cells: &Cells, at: u64, horizon: u64) -> Result<Option<Body>, Halt> {
        let odd = self.parity(at);
        self.classifier.catalogue.finder.body(cells, odd, horizon, &mut self.effort)
    }

    /// The objects that these bodies divide into.
    pub fn objects_of<'b>(
        &mut self,
        bodies: impl IntoIterator<Item = &'b Body>,
    ) -> Result<ObjectCounts, Stop> {
        Ok(self.classifier.catalogue.objects_of(bodies, self.budget)?.into_iter().collect())
    }

    /// Which cells of generation `at` come into contact within this many generations.
    pub fn lineage(&mut self, cells: &Cells, at: u64, generations: u64) -> Result<Lineage, Halt> {
        let (dynamics, odd) = (self.classifier.catalogue.dynamics(), self.parity(at));
        Lineage::trace(dynamics, cells, odd, generations, Kinship::Contact, &mut self.effort)
    }

    /// Gives an attempt an allowance of its own. `None` means that it ran out.
    pub fn attempt<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Stop> {
        let limit = self.effort.allow(allowance);
        let outcome = work(self);
        self.effort.set_limit(limit);
        Halt::into_option(outcome)
    }

    /// Tells the observer how near the nearer limit is.
    pub fn report_progress(&self, now: u64) {
        if self.is_part {
            return;
        }
        let work = self.effort.spent() as f64 / (self.effort.spent() + self.effort.left()) as f64;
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
