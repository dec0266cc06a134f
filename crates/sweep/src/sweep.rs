//! Runs the search in rounds and on all threads, and reports its leaves in one fixed order.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};

use ca_pattern::Cells;
use ca_stepper::Budget;
use rayon::prelude::*;

use crate::explorer::{Explorer, Harvest, Setup, Task};
use crate::frame::{self, Frame};
use crate::{Group, Options, RuleRange, Summary, SweepError};

/// A range with at most this many open transitions is searched in one round.
const SHALLOW: u32 = 18;
const TASKS_PER_THREAD: usize = 8;

/// A pattern, and the rules to try it in.
#[derive(Clone, Debug)]
pub struct Sweep {
    setup: Setup,
}

/// A stretch of the tree's leaves.
enum Part {
    Waiting(RuleRange),
    Done(Harvest),
}

/// What a round tells the next.
#[derive(Default)]
struct Round {
    too_deep: Option<u32>,
    work: u64,
}

impl Sweep {
    /// The greatest width and height of the pattern.
    pub const MAX_SIDE: i64 = frame::MAX_SIDE;

    /// Checks that the pattern and the options can be swept.
    pub fn new(cells: &Cells, range: RuleRange, options: Options) -> Result<Self, SweepError> {
        if cells.max_state() > 1 {
            return Err(SweepError::State(cells.max_state()));
        }
        if let Some(bounds) = cells.bounds().filter(|it| it.width.max(it.height) > Self::MAX_SIDE) {
            return Err(SweepError::TooLarge { width: bounds.width, height: bounds.height });
        }
        if options.generations > Options::MAX_GENERATIONS {
            return Err(SweepError::TooLong);
        }
        Ok(Self { setup: Setup { start: Frame::new(cells), range, options } })
    }

    /// The rules.
    pub fn range(&self) -> RuleRange {
        self.setup.range
    }

    /// How far it looks and what it reports.
    pub fn options(&self) -> &Options {
        &self.setup.options
    }

    /// Shows each wanted group to `report`, until that breaks or the budget runs out.
    ///
    /// It runs on rayon's current pool. The groups and their order never depend on its size. In a
    /// range too large to finish, the evolutions that use the fewest transitions come first.
    pub fn run(
        &self,
        budget: &Budget,
        mut report: impl FnMut(Group) -> ControlFlow<()>,
    ) -> Summary {
        let mut summary = Summary::default();
        let (mut depths, mut step, mut work) = (0..SHALLOW + 1, 1, 0);
        while let ControlFlow::Continue(round) =
            self.round(depths.clone(), budget, &mut summary, &mut report)
            && let Some(too_deep) = round.too_deep
        {
            // Each round repeats the last, which costs little if the work keeps multiplying.
            step = match round.work / work.max(1) {
                0..2 => step + 1,
                2..5 => step,
                _ => (step - 1).max(1),
            };
            (depths, work) = (depths.end..too_deep + step, round.work);
        }
        summary
    }

    /// Reports the leaves at these depths, from left to right.
    fn round(
        &self,
        depths: Range<u32>,
        budget: &Budget,
        summary: &mut Summary,
        report: &mut impl FnMut(Group) -> ControlFlow<()>,
    ) -> ControlFlow<(), Round> {
        let mut round = Round::default();
        let mut parts = VecDeque::from([Part::Waiting(self.range())]);
        while let Some(part) = parts.pop_front() {
            match part {
                Part::Waiting(_) if summary.stop.is_some() => {}
                Part::Waiting(_) => {
                    parts.push_front(part);
                    self.explore_leftmost(&mut parts, &depths, budget);
                }
                Part::Done(harvest) => {
                    summary.stop = summary.stop.or(harvest.others.stop);
                    for group in harvest.groups {
                        summary.count(&group.range, group.kind, group.never_recurs);
                        report(group)?;
                    }
                    summary.add(&harvest.others);
                    budget.report(summary.rules() as f64 / self.range().rules() as f64);
                    round.too_deep = round.too_deep.into_iter().chain(harvest.too_deep).min();
                    round.work += harvest.work;
                }
            }
        }
        if summary.stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(round) }
    }

    /// Replaces each of the first few waiting parts with what it yields and what it leaves.
    fn explore_leftmost(&self, parts: &mut VecDeque<Part>, depths: &Range<u32>, budget: &Budget) {
        let threads = rayon::current_num_threads();
        let waiting = parts.iter().enumerate().filter_map(|(place, part)| match part {
            Part::Waiting(target) => {
                Some((place, Task { target: *target, depths: depths.clone() }))
            }
            Part::Done(_) => None,
        });
        let explore = |(place, task)| (place, Explorer::run(&self.setup, task, budget));
        let harvests: Vec<_> = match threads {
            1 => waiting.take(1).map(explore).collect(),
            _ => {
                let tasks: Vec<_> = waiting.take(threads * TASKS_PER_THREAD).collect();
                tasks.into_par_iter().with_max_len(1).map(explore).collect()
            }
        };
        for (place, mut harvest) in harvests.into_iter().rev() {
            for range in harvest.left.drain(..).rev() {
                parts.insert(place + 1, Part::Waiting(range));
            }
            parts[place] = Part::Done(harvest);
        }
    }
}
