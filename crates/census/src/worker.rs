//! One thread's soups: the fast path first, and the classifier for what it leaves.

use std::ops::Range;

use ca_classify::Limits;
use ca_stepper::{Budget, Stepper, Stop};
use rustc_hash::FxHashMap;

use crate::fast::FastPath;
use crate::judge::{Code, Judge};
use crate::tally::keep_first;
use crate::{Find, LongLived, Recipe, Tally};

/// What consecutive soups left.
#[derive(Default)]
pub struct Batch {
    soups: Range<u64>,
    objects: FxHashMap<Code, Find>,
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
    pub judge: Judge,
    fast: Option<FastPath>,
    found: Vec<Code>,
}

impl Worker {
    pub fn new(stepper: &Stepper) -> Self {
        Self { judge: Judge::new(stepper), fast: FastPath::new(stepper), found: Vec::new() }
    }

    /// Runs the soups in order. If it is stopped, the batch holds those before that one.
    pub fn run(
        &mut self,
        recipe: &Recipe,
        soups: Range<u64>,
        budget: &Budget,
    ) -> (Batch, Option<Stop>) {
        let mut batch = Batch { soups: soups.start..soups.start, ..Batch::default() };
        let stop =
            soups.into_iter().try_for_each(|soup| self.count(recipe, soup, budget, &mut batch));
        (batch, stop.err())
    }

    /// The exact lifespan of a soup that has settled by generation `bound`.
    pub fn lifespan(&mut self, recipe: &Recipe, soup: u64, bound: u64) -> Option<u64> {
        // The classifier also follows the ships that the fast path set aside, which is more work.
        let max_work = recipe.max_work.saturating_mul(16).max(Limits::DEFAULT_WORK);
        let (soup, mut lead) = (recipe.soup(soup), 256_u64);
        loop {
            let (start, cells) = match &mut self.fast {
                Some(fast) => fast.skip(&soup, bound.saturating_sub(lead), &mut self.judge),
                None => (0, soup.clone()),
            };
            let rest = self.judge.outcome(cells, max_work, &Budget::default()).ok()?.lifespan?;
            if rest > 0 || start == 0 {
                return Some(start + rest);
            }
            lead = lead.saturating_mul(4);
        }
    }

    fn count(
        &mut self,
        recipe: &Recipe,
        soup: u64,
        budget: &Budget,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        budget.check()?;
        let cells = recipe.soup(soup);
        let (generation, allowance, unfinished) = match &mut self.fast {
            Some(fast) => {
                let progress = fast.run(&cells, recipe.max_work, &mut self.judge, &mut self.found);
                (
                    progress.generation,
                    allowance(recipe.max_work, progress.work),
                    progress.unfinished,
                )
            }
            None => (0, recipe.max_work, Some(cells)),
        };
        let mut lifespan = Some(generation);
        if let Some(cells) = unfinished {
            let outcome = self.judge.outcome(cells, allowance, budget)?;
            lifespan = outcome.lifespan.map(|rest| generation + rest);
            for (code, copies) in outcome.objects {
                batch.objects.entry(code.into()).or_default().add(soup, copies);
            }
        }
        for code in self.found.drain(..) {
            batch.objects.entry(code).or_default().add(soup, 1);
        }
        match lifespan {
            Some(lifespan) => batch.settled.push(LongLived { soup, lifespan }),
            None => batch.unsettled.push(soup),
        }
        batch.soups.end = soup + 1;
        Ok(())
    }
}

/// The work that the classifier gets for a soup on which the fast path has spent some.
///
/// A soup that was quick to outgrow the fast path most likely grows, and then uses all that it is
/// given. One that stayed small through a long chaos most likely settles, and is worth more.
fn allowance(max_work: u64, spent: u64) -> u64 {
    (max_work / 6).saturating_add(spent.saturating_mul(128)).min(max_work.saturating_sub(spent))
}
