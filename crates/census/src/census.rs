//! Spreads soups over threads and adds up what they leave.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ca_pattern::Cells;
use ca_stepper::{Budget, Options, Stepper, Stop};

use crate::soup::checksum;
use crate::worker::{Batch, Worker};
use crate::{GridTooSmall, LongLived, Recipe, SoupOutcome, SoupSet, Tally};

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

/// The cells of each soup, by its number.
type Soups<'a> = &'a (dyn Fn(u64) -> Cells + Sync);

/// What the threads share.
struct Shared<'a, F> {
    tally: &'a mut Tally,
    /// The soups to hand out, the next ones last.
    waiting: Vec<Range<u64>>,
    /// Counted soups that may be among the longest-lived, with upper bounds on their lifespans.
    contenders: Vec<LongLived>,
    observer: &'a mut F,
    /// Set when no more soups are to be handed out.
    ending: Option<Result<(), Stop>>,
}

impl<F: FnMut(&Tally) -> ControlFlow<()>> Shared<'_, F> {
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
    pub fn outcome(&self, soup: u64, budget: &Budget) -> Result<SoupOutcome, Stop> {
        let cells = self.recipe.soup(soup);
        self.with_worker(|worker| {
            worker.classifier.outcome(cells, self.recipe.max_work, &budget.quiet())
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
    /// If the tally has another recipe, or the recipe is that of a stream.
    pub fn extend(
        &self,
        tally: &mut Tally,
        soups: Range<u64>,
        budget: &Budget,
        observer: impl FnMut(&Tally) -> ControlFlow<()> + Send,
    ) -> Result<(), Stop> {
        assert!(!self.recipe.is_streamed, "the soups of a stream must be given");
        self.count(tally, soups, &self.recipe.soups(), budget, observer)
    }

    /// [`Census::extend`] for the next soups of a stream, numbered from `first`. They are at an even
    /// generation, and must suit the rule and its grid.
    ///
    /// # Panics
    /// If the tally has another recipe, or the recipe is not that of a stream.
    pub fn extend_with(
        &self,
        tally: &mut Tally,
        first: u64,
        soups: &[Cells],
        budget: &Budget,
        observer: impl FnMut(&Tally) -> ControlFlow<()> + Send,
    ) -> Result<(), Stop> {
        assert!(self.recipe.is_streamed, "these soups are made from a seed");
        let (before, numbers) = (tally.done.clone(), first..first + soups.len() as u64);
        let cells = |soup: u64| &soups[(soup - first) as usize];
        let ending = self.count(tally, numbers, &|soup| cells(soup).clone(), budget, observer);
        for soup in tally.done.without(&before).ranges().iter().cloned().flatten() {
            tally.checksum = tally.checksum.wrapping_add(checksum(soup, cells(soup)));
        }
        tally.keep_patterns(|soup| Some(cells(soup)));
        ending
    }

    fn count(
        &self,
        tally: &mut Tally,
        soups: Range<u64>,
        cells: Soups,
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
            let shared = Mutex::new(Shared {
                tally,
                waiting,
                contenders: Vec::new(),
                observer,
                ending: None,
            });
            self.on_every_thread(|worker| self.work(worker, &shared, cells, &budget));
            let Shared { contenders, ending, .. } =
                shared.into_inner().unwrap_or_else(PoisonError::into_inner);
            self.rank(tally, contenders, cells);
            if let Some(ending) = ending {
                return ending;
            }
        }
    }

    fn work<F>(&self, worker: &mut Worker, shared: &Mutex<Shared<F>>, cells: Soups, budget: &Budget)
    where
        F: FnMut(&Tally) -> ControlFlow<()>,
    {
        let mut count = 1;
        loop {
            let Some(soups) = lock(shared).hand_out(count) else { return };
            let started = Instant::now();
            let (batch, stop) = worker.run(soups, cells, budget);
            count = if started.elapsed() < BATCH_TIME { count * 2 } else { count / 2 };
            count = count.clamp(1, MAX_BATCH);
            if worker.classifier.is_full() {
                *worker = self.new_worker();
            }
            lock(shared).take_in(&batch, stop);
        }
    }

    /// Finds the exact lifespans of as few contenders as decide which are the longest-lived.
    ///
    /// Nothing may stop this, or a counted soup would be missing from the ranking.
    fn rank(&self, tally: &mut Tally, mut contenders: Vec<LongLived>, cells: Soups) {
        contenders.sort_unstable_by_key(LongLived::rank);
        let shared = Mutex::new((tally, contenders.into_iter()));
        let next = || {
            let (tally, contenders) = &mut *lock(&shared);
            contenders.next().filter(|&bound| tally.would_keep(bound))
        };
        self.on_every_thread(|worker| {
            while let Some(LongLived { soup, lifespan: bound }) = next() {
                let lifespan = worker.lifespan(&cells(soup), bound);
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

    fn new_worker(&self) -> Worker {
        Worker::new(&self.stepper, self.recipe.max_work)
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = lock(&self.idle).pop();
        let mut worker = idle.unwrap_or_else(|| self.new_worker());
        let result = work(&mut worker);
        lock(&self.idle).push(worker);
        result
    }
}
