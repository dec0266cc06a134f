//! Spreads soups over threads and adds up what they leave.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ca_stepper::{Budget, Options, Stepper, Stop};

use crate::worker::{Batch, Worker};
use crate::{GridTooSmall, LongLived, Outcome, Recipe, SoupSet, Tally};

/// A thread takes about this much work at a time.
const BATCH_TIME: Duration = Duration::from_millis(20);
const MAX_BATCH: u64 = 4096;
/// The most soups that wait for their exact lifespans.
const MAX_CONTENDERS: usize = 1 << 18;

/// A [`Recipe`] made ready to run. Keep it for as long as you can: it learns the common objects.
///
/// No result depends on the options, on the budget, or on what was run before.
pub struct Census {
    recipe: Recipe,
    stepper: Stepper,
    threads: usize,
    idle: Mutex<Vec<Worker>>,
}

/// What the threads share.
struct Desk<'a, F> {
    tally: &'a mut Tally,
    /// The soups to hand out, the next ones last.
    waiting: Vec<Range<u64>>,
    /// Counted soups that may be among the longest-lived, with upper bounds on their lifespans.
    contenders: Vec<LongLived>,
    observer: &'a mut F,
    /// Set when no more soups are to be handed out.
    ending: Option<Result<(), Stop>>,
}

impl<F: FnMut(&Tally) -> ControlFlow<()>> Desk<'_, F> {
    fn hand_out(&mut self, count: u64) -> Option<Range<u64>> {
        if self.ending.is_some() || self.contenders.len() >= MAX_CONTENDERS {
            return None;
        }
        let range = self.waiting.pop()?;
        let end = range.end.min(range.start.saturating_add(count));
        self.waiting.extend(Some(end..range.end).filter(|rest| !rest.is_empty()));
        Some(range.start..end)
    }

    fn take_in(&mut self, batch: &Batch, stop: Option<Stop>) {
        batch.add_to(self.tally);
        self.contenders.extend(batch.settled.iter().filter(|&&soup| self.tally.would_keep(soup)));
        let paused = (self.observer)(self.tally).is_break();
        self.ending = stop.map(Err).or(self.ending).or(paused.then_some(Ok(())));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl std::fmt::Debug for Census {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Census").field("recipe", &self.recipe).finish_non_exhaustive()
    }
}

impl Census {
    /// Prepares the rule. `options.threads` soups run at a time, and share `options.max_memory`.
    pub fn new(recipe: Recipe, mut options: Options) -> Result<Self, GridTooSmall> {
        recipe.check()?;
        let threads = std::mem::replace(&mut options.threads, 1).max(1);
        options.max_memory /= threads;
        options.engine = Options::default().engine;
        let stepper = Stepper::new(&recipe.rule, options);
        Ok(Self { recipe, stepper, threads, idle: Mutex::default() })
    }

    /// What it runs.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// What becomes of one soup. This is slower than a tally, which needs few exact lifespans.
    pub fn outcome(&self, soup: u64, budget: &Budget) -> Result<Outcome, Stop> {
        let cells = self.recipe.soup(soup);
        self.with_worker(|worker| {
            worker.judge.outcome(cells, self.recipe.max_work, &budget.quiet())
        })
    }

    /// The tally of these soups.
    pub fn tally(&self, soups: Range<u64>, budget: &Budget) -> Result<Tally, Stop> {
        self.tally_part(soups, 0, budget)
    }

    /// The same for merging into a tally with this [`Tally::lifespan_to_rank`]. It is quicker, as
    /// it leaves shorter-lived soups out of the longest-lived.
    pub fn tally_part(
        &self,
        soups: Range<u64>,
        lifespan_to_rank: u64,
        budget: &Budget,
    ) -> Result<Tally, Stop> {
        // No soup has this number, and any other wins a tie with it.
        let rival = LongLived { soup: u64::MAX, lifespan: lifespan_to_rank };
        let mut tally = Tally::new(self.recipe.clone());
        tally.longest = vec![rival; Tally::LONGEST];
        self.extend(&mut tally, soups, budget, |_| ControlFlow::Continue(()))?;
        tally.longest.retain(|kept| kept.soup != rival.soup);
        Ok(tally)
    }

    /// Adds to the tally those of these soups that it lacks. If stopped, it keeps what was done.
    ///
    /// The observer sees the tally many times a second, and may end the call early. What it sees
    /// lacks the latest of the longest-lived soups, so save a tally only after the call.
    ///
    /// # Panics
    /// If the tally has another recipe.
    pub fn extend(
        &self,
        tally: &mut Tally,
        soups: Range<u64>,
        budget: &Budget,
        mut observer: impl FnMut(&Tally) -> ControlFlow<()> + Send,
    ) -> Result<(), Stop> {
        assert_eq!(tally.recipe(), &self.recipe, "the tally belongs to another census");
        tally.plan(soups.clone());
        let (wanted, budget) = (SoupSet::from(soups), budget.quiet());
        loop {
            let missing = wanted.without(tally.done());
            if missing.is_empty() {
                return Ok(());
            }
            let waiting = missing.ranges().iter().rev().cloned().collect();
            let observer = &mut observer;
            let desk =
                Mutex::new(Desk { tally, waiting, contenders: Vec::new(), observer, ending: None });
            self.on_every_thread(|worker| self.work(worker, &desk, &budget));
            let Desk { contenders, ending, .. } =
                desk.into_inner().unwrap_or_else(PoisonError::into_inner);
            self.rank(tally, contenders);
            if let Some(ending) = ending {
                return ending;
            }
        }
    }

    fn work<F>(&self, worker: &mut Worker, desk: &Mutex<Desk<F>>, budget: &Budget)
    where
        F: FnMut(&Tally) -> ControlFlow<()>,
    {
        let mut count = 1;
        loop {
            let Some(soups) = lock(desk).hand_out(count) else { return };
            let started = Instant::now();
            let (batch, stop) = worker.run(&self.recipe, soups, budget);
            count = if started.elapsed() < BATCH_TIME { count * 2 } else { count / 2 };
            count = count.clamp(1, MAX_BATCH);
            lock(desk).take_in(&batch, stop);
        }
    }

    /// Finds the exact lifespans of as few contenders as decide which are the longest-lived.
    ///
    /// Nothing may stop this, or a counted soup would be missing from the ranking.
    fn rank(&self, tally: &mut Tally, mut contenders: Vec<LongLived>) {
        contenders.sort_unstable_by_key(LongLived::rank);
        let shared = Mutex::new((tally, contenders.into_iter()));
        let next = || {
            let (tally, contenders) = &mut *lock(&shared);
            contenders.next().filter(|&bound| tally.would_keep(bound))
        };
        self.on_every_thread(|worker| {
            while let Some(LongLived { soup, lifespan: bound }) = next() {
                let lifespan = worker.lifespan(&self.recipe, soup, bound);
                if let Some(lifespan) = lifespan {
                    lock(&shared).0.add_long_lived(LongLived { soup, lifespan });
                }
            }
        });
    }

    fn on_every_thread(&self, work: impl Fn(&mut Worker) + Sync) {
        thread::scope(|scope| {
            for _ in 1..self.threads {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.with_worker(&work));
            }
            self.with_worker(&work);
        });
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = lock(&self.idle).pop();
        let mut worker = idle.unwrap_or_else(|| Worker::new(&self.stepper));
        let result = work(&mut worker);
        lock(&self.idle).push(worker);
        result
    }
}
