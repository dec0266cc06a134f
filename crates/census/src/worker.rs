//! One thread's soups: the fast path first, and the classifier for what it leaves.

use std::ops::Range;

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

    fn count(
        &mut self,
        recipe: &Recipe,
        soup: u64,
        budget: &Budget,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        budget.check()?;
        let cells = recipe.soup(soup);
        let (generation, work, unfinished) = match &mut self.fast {
            Some(fast) => {
                let progress = fast.run(&cells, recipe.max_work, &mut self.judge, &mut self.found);
                (progress.generation, progress.work, progress.unfinished)
            }
            None => (0, 0, Some(cells)),
        };
        let mut lifespan = Some(generation);
        if let Some(cells) = unfinished {
            let outcome =
                self.judge.outcome(cells, recipe.max_work.saturating_sub(work), budget)?;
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
