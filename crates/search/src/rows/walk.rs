//! A depth-first walk below one node, for a bounded amount of work.

use ca_stepper::{Budget, Stop};

use super::Row;
use super::conditions::{Conditions, ENDED, Flags};
use super::lattice::Lattice;
use super::lookahead::{Dense, Lookahead, Photon, Sparse};
use super::question::ShipQuestion;
use crate::{Error, scope};

const WORK_PER_CHECK: u64 = 4096;
/// A walk may work so many times as long as it took to find its place, if that is more than its slice.
const PAYBACK: u64 = 8;
/// A walk also ends when it has this many paths to hand back.
const MAX_PATHS: usize = 16;

/// Where a walk starts, and how far it goes. Depths count from the node.
pub(super) struct Task {
    /// The node's last three periods of rows.
    pub history: Vec<Row>,
    pub phase: usize,
    pub flags: Flags,
    /// Paths are tried in the order of their rows, and those before this one are done with.
    pub cursor: Vec<Row>,
    /// A path that gets this deep is a survivor.
    pub horizon: usize,
    /// Of the survivors that agree to this depth, only the first is sought.
    pub cut: usize,
    /// A path deeper than this is the longest yet.
    pub record: usize,
    /// The work to do, once the cursor is found again.
    pub slice: u64,
}

/// What a walk met. Paths start at its node.
#[derive(Default)]
pub(super) struct Walk {
    /// The survivors and the ships, in order, and whether each is a ship.
    pub paths: Vec<(Vec<Row>, bool)>,
    /// The cursor at which it ran out of work.
    pub rest: Option<Vec<Row>>,
    /// The first depth on the way to that cursor at which there is another row to try.
    pub fork: Option<usize>,
    pub longest: Vec<Row>,
    pub work: u64,
}

/// Walks with any kind of lookahead.
pub(super) trait Walker: Send + Sync {
    /// Hands in each walk for the next task, until there is none.
    fn walk_all(
        &self,
        space: (&Lattice, &Conditions),
        exchange: &mut dyn FnMut(Option<Walk>) -> Option<Task>,
        budget: &Budget,
    ) -> Result<(), Stop>;
}

/// The quickest lookahead whose tables leave room for the search, and their bytes.
pub(super) fn walker(
    question: &ShipQuestion,
    lattice: &Lattice,
    max_memory: usize,
) -> Result<(Box<dyn Walker>, usize), Error> {
    let tables = &scope::tables(&question.rule)?[..1 + usize::from(question.rule.alternates())];
    let fitting =
        |bytes: Option<usize>| Some(bytes? * tables.len()).filter(|&it| it <= max_memory / 2);
    Ok(if lattice.shift >= lattice.period || question.is_hopeless() {
        (Box::new(Photon::new(lattice, tables)), 0)
    } else if let Some(bytes) = fitting(Dense::<1>::bytes_for(lattice)) {
        (Box::new(Dense::<1>::new(lattice, tables)), bytes)
    } else if let Some(bytes) = fitting(Dense::<2>::bytes_for(lattice)) {
        (Box::new(Dense::<2>::new(lattice, tables)), bytes)
    } else if let Some(bytes) = fitting(Dense::<4>::bytes_for(lattice)) {
        (Box::new(Dense::<4>::new(lattice, tables)), bytes)
    } else if let Some(bytes) = fitting(Dense::<8>::bytes_for(lattice)) {
        (Box::new(Dense::<8>::new(lattice, tables)), bytes)
    } else {
        let bytes = fitting(Some(Sparse::bytes_for(lattice))).ok_or(Stop::Memory)?;
        (Box::new(Sparse::new(lattice, tables)), bytes)
    })
}

impl<L: Lookahead> Walker for L {
    fn walk_all(
        &self,
        space: (&Lattice, &Conditions),
        exchange: &mut dyn FnMut(Option<Walk>) -> Option<Task>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut stack, mut last) = (L::stack(budget)?, None);
        while let Some(task) = exchange(last) {
            last = Some(walk(self, &mut stack, space, task, budget)?);
        }
        Ok(())
    }
}

fn walk<L: Lookahead>(
    lookahead: &L,
    stack: &mut L::Stack,
    (lattice, conditions): (&Lattice, &Conditions),
    task: Task,
    budget: &Budget,
) -> Result<Walk, Stop> {
    let Task { history: mut rows, mut phase, cursor, horizon, cut, mut record, slice, .. } = task;
    let (period, phases, base) = (lattice.period, &lattice.phases[..], rows.len());
    let (mut walk, mut steps, done_before) = (Walk::default(), 0, L::extra_work(stack));
    for back in (0..period).rev() {
        lookahead.seed(
            stack,
            &rows[..base - back],
            &phases[(phase + period - 1 - back) % period],
        )?;
        if back == 0 || L::extra_work(stack) - done_before > WORK_PER_CHECK {
            budget.check()?;
        }
    }
    lookahead.open(stack, &rows, &phases[phase]);

    let mut flags = vec![task.flags];
    // The walk is still on its way to the cursor at depths less than this.
    let mut guided = cursor.len();
    let end_of_slice = |spent: u64| spent + slice.max(PAYBACK * spent);
    walk.work = L::extra_work(stack) - done_before;
    let (mut next_check, mut last_work) = (WORK_PER_CHECK, end_of_slice(walk.work));
    loop {
        let depth = rows.len() - base;
        let Some(row) = lookahead.next(stack, rows.len()) else {
            if depth == 0 {
                return Ok(walk);
            }
            rows.pop();
            flags.pop();
            (phase, guided) = (phase.checked_sub(1).unwrap_or(period - 1), 0);
            continue;
        };
        if depth < guided {
            if row < cursor[depth] {
                continue;
            } else if row > cursor[depth] || depth + 1 == guided {
                (guided, last_work) = (0, end_of_slice(walk.work));
            }
        } else if walk.work > last_work || walk.paths.len() >= MAX_PATHS {
            walk.fork = (0..depth).find(|at| lookahead.next(stack, base + at).is_some());
            walk.rest = Some([&rows[base..], &[row]].concat());
            return Ok(walk);
        }

        steps += 1;
        walk.work = steps + L::extra_work(stack) - done_before;
        if walk.work > next_check {
            budget.check()?;
            next_check = walk.work + WORK_PER_CHECK;
        }
        rows.push(row);
        let after = conditions.after(flags[depth], &rows, phase);
        if after == Some(ENDED) {
            walk.paths.push((rows[base..].to_vec(), true));
        }
        let after = match after {
            Some(after) if after != ENDED && lookahead.push(stack, &rows, &phases[phase])? => after,
            _ => {
                rows.pop();
                continue;
            }
        };
        if depth >= record {
            record = depth + 1;
            walk.longest.clear();
            walk.longest.extend(&rows[base..]);
        }
        // Empty rows are followed past the horizon, since they may be the end of a ship.
        if depth + 1 >= horizon && row != 0 && guided == 0 {
            walk.paths.push((rows[base..].to_vec(), false));
            if cut == 0 {
                return Ok(walk);
            }
            rows.truncate(base + cut - 1);
            flags.truncate(cut);
            phase = (task.phase + cut - 1) % period;
            continue;
        }
        flags.push(after);
        phase = if phase + 1 == period { 0 } else { phase + 1 };
        lookahead.open(stack, &rows, &phases[phase]);
    }
}
