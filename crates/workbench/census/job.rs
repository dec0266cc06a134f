//! A census from its request to its last checkpoint.

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use ca_census::{Census, Recipe, SoupSet, SoupSymmetry, Tally};
use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stop};

use super::checkpoint::{Checkpoint, untouched};
use super::choose_seed;
use crate::{Error, Result};

/// A rule explodes if of so many first soups at least so many do not settle.
const TRIALS: [(u64, u64); 2] = [(8, 8), (32, 17)];

/// What to search, and where to keep the result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The rule and its grid.
    pub rule: Rule,
    /// The soups of the whole search, all shards together.
    pub soups: Range<u64>,
    /// By default the checkpoint's seed, or else a new one.
    pub seed: Option<String>,
    /// The shape of the soups. The default is C1.
    pub symmetry: SoupSymmetry,
    /// See [`Recipe::max_work`].
    pub max_work: u64,
    /// Which part of the soups to run, from 0, and of how many. The default is `(0, 1)`.
    pub shard: (u64, u64),
    /// The file to continue from and to save to.
    pub checkpoint: Option<PathBuf>,
    /// Whether to go on in a rule where most soups explode.
    pub keep_going: bool,
}

impl Request {
    /// A search of these soups, with the defaults.
    pub fn new(rule: Rule, soups: Range<u64>) -> Self {
        Self {
            rule,
            soups,
            seed: None,
            symmetry: SoupSymmetry::default(),
            max_work: Recipe::DEFAULT_MAX_WORK,
            shard: (0, 1),
            checkpoint: None,
            keep_going: false,
        }
    }
}

/// How a run ended. In each case the tally is valid and saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every soup is counted.
    Complete,
    /// Most of the first soups did not settle. See [`explosion_advice`].
    Explosive,
    /// The budget stopped it.
    Stopped(Stop),
}

/// A census in progress.
#[derive(Debug)]
pub struct Job {
    pub(super) tally: Tally,
    /// The soups of this job's shard.
    pub(super) wanted: Range<u64>,
    pub(super) checkpoint: Option<Checkpoint>,
    keep_going: bool,
}

impl Job {
    /// Starts a census, or takes it up from its checkpoint. A file of any other census is refused.
    pub fn open(request: Request) -> Result<Self> {
        Self::open_as(request, false)
    }

    pub(super) fn open_as(request: Request, is_streamed: bool) -> Result<Self> {
        let Request { rule, soups, seed, shard: (index, count), keep_going, .. } = request;
        let wanted = ca_census::shard(&soups, index, count).ok_or_else(|| {
            Error::input(format!("there is no shard {index} of {count}: shards count from 0"))
        })?;
        let (checkpoint, saved) = request.checkpoint.map(Checkpoint::open).transpose()?.unzip();
        let saved = saved.flatten();
        let mut recipe = Recipe::streamed(rule);
        if !is_streamed {
            let old = saved.as_ref().map(Tally::recipe);
            let seed = seed.or_else(|| Some(old?.seed.clone()));
            recipe = Recipe::new(recipe.rule, seed.unwrap_or_else(choose_seed));
            // The command that began a hexagonal census of version 1 goes on with its soups.
            let mirrored =
                old.map(|old| old.symmetry).filter(|&old| old == request.symmetry.mirrored());
            recipe.symmetry = mirrored.unwrap_or(request.symmetry);
        }
        recipe.max_work = request.max_work;
        recipe.check().map_err(Error::input)?;

        if let Some((checkpoint, saved)) = checkpoint.as_ref().zip(saved.as_ref()) {
            let path = checkpoint.path.display();
            let refuse = |why: String| untouched(Error::input(format!("{path} {why}")));
            (recipe.agrees_with(saved.recipe()))
                .map_err(|mismatch| refuse(format!("holds another census: {mismatch}")))?;
            let extra = saved.done().without(&wanted.clone().into());
            if !extra.is_empty() {
                return Err(refuse(format!(
                    "holds soups {extra}, which this run does not include"
                )));
            }
        }
        let mut tally = saved.unwrap_or_else(|| Tally::new(recipe));
        if !is_streamed {
            tally.plan(soups);
        }
        let mut job = Self { tally, wanted, checkpoint, keep_going };
        job.save_if_due()?;
        Ok(job)
    }

    /// What is counted so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The soups that are still to be run.
    pub fn missing(&self) -> SoupSet {
        SoupSet::from(self.wanted.clone()).without(self.tally.done())
    }

    /// The first soups. Run them before the others, and then ask [`Job::is_hopeless`].
    pub fn trial(&self) -> Range<u64> {
        let (Range { start, end }, (soups, _)) = (self.wanted.clone(), TRIALS[TRIALS.len() - 1]);
        start..end.min(start.saturating_add(soups))
    }

    /// Whether to leave the missing soups, because the first ones show that the rule explodes.
    pub fn is_hopeless(&self) -> bool {
        let fails = |(soups, too_many): (u64, u64)| {
            let end = self.wanted.start.saturating_add(soups);
            self.tally.unsettled_soups().partition_point(|&soup| soup < end) as u64 >= too_many
        };
        let may_give_up = !self.keep_going && !self.tally.recipe().rule.grid().is_finite();
        may_give_up && !self.missing().is_empty() && TRIALS.into_iter().any(fails)
    }

    /// Adds a tally of some missing soups, and saves if a checkpoint is due.
    ///
    /// Call [`Job::save`] after the last one. A tally that is refused changes nothing.
    pub fn absorb(&mut self, part: &Tally) -> Result<()> {
        let refuse = |why: String| Error::input(format!("cannot add a tally: {why}"));
        let extra = part.done().without(&self.wanted.clone().into());
        if !extra.is_empty() {
            return Err(refuse(format!("soups {extra} were not asked for")));
        }
        self.tally.merge(part).map_err(|fault| refuse(fault.to_string()))?;
        self.save_if_due()
    }

    /// Writes the checkpoint now, if there is one.
    pub fn save(&mut self) -> Result<()> {
        self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save(&self.tally))
    }

    /// Lets go of the checkpoint without saving, so that another job may open it.
    pub fn close(&mut self) {
        self.checkpoint = None;
    }

    /// Runs the missing soups. The observer sees the tally many times a second.
    ///
    /// The only error is a checkpoint that cannot be written; the tally is valid even then.
    pub fn run(
        &mut self,
        options: Options,
        budget: &Budget,
        mut observer: impl FnMut(&Tally) + Send,
    ) -> Result<Ending> {
        let census = Census::new(self.tally.recipe().clone(), options).map_err(Error::input)?;
        let ending = self.run_all(&census, budget, &mut observer)?;
        self.save()?;
        Ok(ending)
    }

    fn run_all(
        &mut self,
        census: &Census,
        budget: &Budget,
        observer: &mut (impl FnMut(&Tally) + Send),
    ) -> Result<Ending> {
        let Range { start, end } = self.wanted;
        for (soups, _) in TRIALS {
            let trial = start..end.min(start.saturating_add(soups));
            let ending = self.run_range(census, trial, None, budget, observer)?;
            if ending != Ending::Complete {
                return Ok(ending);
            } else if self.is_hopeless() {
                return Ok(Ending::Explosive);
            }
        }
        self.run_range(census, start..end, None, budget, observer)
    }

    /// `given` holds the cells of those soups, if they come from a stream.
    pub(super) fn run_range(
        &mut self,
        census: &Census,
        soups: Range<u64>,
        given: Option<&[Cells]>,
        budget: &Budget,
        observer: &mut (impl FnMut(&Tally) + Send),
    ) -> Result<Ending> {
        while !SoupSet::from(soups.clone()).without(self.tally.done()).is_empty() {
            self.save_if_due()?;
            let wanted = (self.wanted.end - self.wanted.start) as f64;
            let watch = |tally: &Tally| {
                budget.report(tally.soups() as f64 / wanted);
                observer(tally);
                match self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            let ending = match given {
                Some(cells) => {
                    census.extend_with(&mut self.tally, soups.start, cells, budget, watch)
                }
                None => census.extend(&mut self.tally, soups.clone(), budget, watch),
            };
            if let Err(stop) = ending {
                return Ok(Ending::Stopped(stop));
            }
        }
        Ok(Ending::Complete)
    }

    pub(super) fn save_if_due(&mut self) -> Result<()> {
        if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) { self.save() } else { Ok(()) }
    }
}

/// What to tell the user, if most of the soups did not settle.
pub fn explosion_advice(tally: &Tally) -> Option<String> {
    let rule = &tally.recipe().rule;
    let share = format!("{} of {} soups", tally.unsettled(), tally.soups());
    let (width, height) = tally.recipe().symmetry.size();
    let side = (2 * width.max(height) as u64).next_power_of_two().max(64);
    (!tally.recipe().is_streamed && tally.soups() >= 4 && tally.unsettled() > tally.soups() / 2)
        .then(|| match rule.grid().is_finite() {
            true => format!("{share} did not settle in {rule}; try a smaller grid"),
            false => format!(
                "most soups explode in {rule}: {share} kept growing; use a bounded grid, such as \
                 {}:T{side},{side}",
                rule.unbounded()
            ),
        })
}
