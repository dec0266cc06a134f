//! One thread's soups: a quick path first, and the classifier for what it leaves.

use std::ops::Range;
use std::sync::Arc;

use ca_classify::Limits;
use ca_pattern::Cells;
use ca_stepper::{Budget, Stepper, Stop};
use rustc_hash::FxHashMap;

use crate::fast::FastPath;
use crate::finite::FinitePath;
use crate::progress::Progress;
use crate::soup_classifier::{Code, SoupClassifier};
use crate::tally::keep_first;
use crate::{Find, LongLived, Tally};

/// A soup that has reached this population goes to the classifier from its beginning. Growth seems
/// slower if its first part is not seen.
const GROWN: u64 = 4096;

/// What consecutive soups left.
#[derive(Default)]
pub struct Batch {
    soups: Range<u64>,
    objects: Vec<(Arc<str>, Find)>,
    unsettled: Vec<u64>,
    /// Each with an upper bound on its lifespan.
    pub settled: Vec<LongLived>,
}

impl Batch {
    /// Adds everything but the lifespans.
    pub fn add_to(&self, tally: &mut Tally) {
        tally.done.insert(self.soups.clone());
        self.objects.iter().for_each(|(code, find)| tally.add_find(code, find));
        tally.unsettled += self.unsettled.len() as u64;
        keep_first(&mut tally.unsettled_soups, &self.unsettled, Tally::LISTED_UNSETTLED);
    }
}

pub struct Worker {
    pub classifier: SoupClassifier,
    fast: Option<FastPath>,
    finite: Option<FinitePath>,
    /// The objects of the batch that is under way.
    found: FxHashMap<Code, Find>,
    max_work: u64,
}

impl Worker {
    pub fn new(stepper: &Stepper, max_work: u64) -> Self {
        Self {
            classifier: SoupClassifier::new(stepper),
            fast: FastPath::new(stepper),
            finite: FinitePath::new(stepper),
            found: FxHashMap::default(),
            max_work,
        }
    }

    /// Runs the soups in order. If it is stopped, the batch holds those before that one.
    pub fn run(
        &mut self,
        soups: Range<u64>,
        cells: &dyn Fn(u64) -> Cells,
        budget: &Budget,
    ) -> (Batch, Option<Stop>) {
        let mut batch = Batch { soups: soups.start..soups.start, ..Batch::default() };
        let mut stop = None;
        let mut soups = soups.map_while(|soup| {
            stop = stop.or(budget.check().err());
            stop.is_none().then(|| cells(soup))
        });
        let Self { classifier, max_work, .. } = self;
        let counted = match self.fast.as_mut().map(|it| it.run(&mut soups, *max_work, classifier)) {
            Some(all) => {
                all.into_iter().try_for_each(|it| self.count(it, cells, budget, &mut batch))
            }
            None => soups.try_for_each(|soup| {
                let progress = match &mut self.finite {
                    Some(finite) => {
                        finite.run(&soup, self.max_work, &mut self.classifier, budget)?
                    }
                    None => Progress::none(soup),
                };
                self.count(progress, cells, budget, &mut batch)
            }),
        };
        let found = self.found.drain();
        batch.objects = found.map(|(code, find)| (self.classifier.text(code), find)).collect();
        (batch, counted.err().or(stop))
    }

    /// The exact lifespan of a soup that has settled by generation `bound`.
    pub fn lifespan(&mut self, soup: &Cells, bound: u64) -> Option<u64> {
        // The classifier also follows the ships that the fast path set aside, which is more work.
        let max_work = self.max_work.saturating_mul(16).max(Limits::DEFAULT_WORK);
        let mut lead = 256_u64;
        loop {
            let (start, cells) = match &mut self.fast {
                Some(fast) => fast.skip(soup, bound.saturating_sub(lead), &mut self.classifier),
                None => (0, soup.clone()),
            };
            let rest =
                self.classifier.outcome(cells, max_work, &Budget::default()).ok()?.lifespan?;
            if rest > 0 || start == 0 {
                return Some(start + rest);
            }
            lead = lead.saturating_mul(4);
        }
    }

    /// Finishes the batch's next soup, and counts it.
    fn count(
        &mut self,
        progress: Progress,
        cells: &dyn Fn(u64) -> Cells,
        budget: &Budget,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        let (soup, Progress { generation, work, objects, unfinished }) =
            (batch.soups.end, progress);
        let mut lifespan = Some(generation);
        if let Some(mut rest) = unfinished {
            let mut left = self.max_work.saturating_sub(work);
            if generation > 0 {
                left = left.min(allowance(self.max_work, generation));
            }
            let mut start = generation;
            if generation > 0 && rest.population() > GROWN {
                (start, rest, left) = (0, cells(soup), left + work);
            }
            let outcome = self.classifier.outcome(rest, left, budget)?;
            lifespan = outcome.lifespan.map(|rest| start + rest);
            for (text, copies) in outcome.objects {
                self.found.entry(self.classifier.code(&text)).or_default().add(soup, copies);
            }
        }
        for code in objects {
            self.found.entry(code).or_default().add(soup, 1);
        }
        match lifespan {
            Some(lifespan) => batch.settled.push(LongLived { soup, lifespan }),
            None => batch.unsettled.push(soup),
        }
        batch.soups.end = soup + 1;
        Ok(())
    }
}

/// The work that the classifier gets for a soup that left the fast path at this generation.
///
/// A soup that was quick to outgrow the fast path most likely grows, and then uses all that it is
/// given. One that stayed small through a long chaos most likely settles, and is worth more.
fn allowance(max_work: u64, generation: u64) -> u64 {
    (max_work / 6).saturating_add(generation * generation / 50)
}
