//! A search by width, a step at a time.

use ca_pattern::{Cells, Transform};
use ca_stepper::{Budget, Reservation};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Row;
use super::conditions::Conditions;
use super::frontier::Frontier;
use super::graph::{Graph, Path, SavedGraph};
use super::lattice::Lattice;
use super::question::ShipQuestion;
use super::relay::Relay;
use super::splice::Splicer;
use super::walk::{Walker, walker};
use crate::confirm::Examiner;
use crate::{Error, Find};

/// The splicer's steps between two looks at the budget.
const SPLICES: usize = 1 << 12;

/// A search for spaceships of any length, row by row.
///
/// It uses the threads of the current rayon pool, which change nothing that it finds.
///
/// ```
/// use ca_rule::Rule;
/// use ca_search::{RowSearch, ShipQuestion, Step};
/// use ca_stepper::Budget;
///
/// let (question, budget) = (ShipQuestion::new(&Rule::life(), 5, 4, (2, 0)), Budget::default());
/// let mut search = RowSearch::new(&question, &budget)?;
/// let lwss = loop {
///     match search.step(&budget)? {
///         Step::Found(find) => break find,
///         Step::Ended(_) => unreachable!(),
///         _ => {}
///     }
/// };
/// assert_eq!(lwss.cells.population(), 9);
/// # Ok::<(), ca_search::Error>(())
/// ```
pub struct RowSearch {
    question: ShipQuestion,
    lattice: Lattice,
    conditions: Conditions,
    walker: Box<dyn Walker>,
    graph: Graph,
    frontier: Frontier,
    splicer: Option<Splicer>,
    endless: bool,
    /// The distinct ships, how many of them have been handed out, and the least form of each.
    ships: Vec<Path>,
    reported: usize,
    met: FxHashSet<Cells>,
    transforms: Vec<Transform>,
    examiner: Examiner,
    /// The bytes of the tables and the ships, and those that the graph and the probes may take.
    fixed_bytes: usize,
    max_memory: usize,
    held: Reservation,
}

/// What a step of a [`RowSearch`] came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Step {
    /// Nothing yet.
    Working,
    /// A ship not given before, in its smallest phase and confirmed by the classifier.
    Found(Find),
    /// There is no more to do.
    Ended(Ending),
}

/// How a [`RowSearch`] ran out of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every ship has been given, so if there was none, none exists. Of a shard, this holds for its
    /// own part.
    Complete,
    /// There are infinitely many. Each of the others is spliced from stretches of those given.
    Infinite,
}

/// How far a [`RowSearch`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The length in cells that all partial results are being extended to.
    pub depth: usize,
    /// The length of the longest partial result.
    pub longest: usize,
    /// The partial results that are waiting to be extended.
    pub waiting: usize,
    /// The rows tried, roughly.
    pub rows: u64,
}

/// All that a [`RowSearch`] needs to go on, but for its question.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    graph: SavedGraph,
    frontier: Frontier,
    ships: Vec<Path>,
}

impl RowSearch {
    /// Makes the tables. The search keeps within the memory that the budget has left now.
    pub fn new(question: &ShipQuestion, budget: &Budget) -> Result<Self, Error> {
        question.check()?;
        let lattice = Lattice::new(question);
        let conditions = Conditions::new(question, &lattice);
        let max_memory = budget.memory_left();
        let (walker, fixed_bytes) = walker(question, &lattice, max_memory)?;
        let starts = if question.is_hopeless() { 0 } else { conditions.starts.len() };
        Ok(Self {
            held: budget.reserve(fixed_bytes)?,
            graph: Graph::new(lattice.period, &conditions),
            frontier: Frontier::new(&lattice, starts),
            transforms: question.transforms(),
            examiner: Examiner::new(&question.rule),
            question: question.clone(),
            lattice,
            conditions,
            walker,
            splicer: None,
            endless: false,
            ships: Vec::new(),
            reported: 0,
            met: FxHashSet::default(),
            fixed_bytes,
            max_memory,
        })
    }

    /// Goes on from a snapshot that was taken for this question. Its ships are given again first.
    pub fn resume(
        question: &ShipQuestion,
        saved: Snapshot,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut search = Self::new(question, budget)?;
        let most: Row = (1 << search.lattice.columns) - 1;
        let is_sound = search.graph.restore(saved.graph, &search.conditions, most).is_some()
            && saved.frontier.fits(&search.graph, most + 1)
            && saved.ships.iter().all(|&(start, _)| start < search.lattice.period)
            && (saved.frontier.len() == 0 || !question.is_hopeless());
        if !is_sound {
            return Err(Error::Question("the saved search does not fit its question".to_owned()));
        }
        search.frontier = saved.frontier;
        saved.ships.into_iter().for_each(|ship| search.add(ship));
        Ok(search)
    }

    /// Whether to go on for ever if there are infinitely many ships, instead of
    /// [`Ending::Infinite`].
    pub fn endless(self, endless: bool) -> Self {
        Self { endless, ..self }
    }

    /// Works for a second or so, or longer at a great width. After an error the search can go on.
    pub fn step(&mut self, budget: &Budget) -> Result<Step, Error> {
        budget.check()?;
        if let Some(ship) = self.ships.get(self.reported) {
            let cells = self.phases(ship).min_by_key(Cells::population).unwrap_or_default();
            let ShipQuestion { period, displacement: (dx, dy), .. } = self.question;
            self.examiner.periodic(&cells, period, (dx.into(), dy.into()), budget)?;
            self.reported += 1;
            return Ok(Step::Found(Find { cells, optimal: None }));
        }
        self.held
            .resize(self.fixed_bytes + self.graph.bytes() + self.frontier.bytes(&self.lattice))?;
        let (mut ships, stop) = if self.frontier.len() > 0 {
            let Self { lattice, conditions, walker, .. } = self;
            let room = self.max_memory.saturating_sub(self.fixed_bytes);
            let relay = Relay { lattice, conditions, walker: &**walker, room, budget };
            relay.run(&mut self.frontier, &mut self.graph)
        } else {
            let splicer =
                self.splicer.get_or_insert_with(|| Splicer::new(&self.graph, self.endless));
            if splicer.is_done() {
                return Ok(Step::Ended(if splicer.has_loops {
                    Ending::Infinite
                } else {
                    Ending::Complete
                }));
            }
            (Vec::from_iter((0..SPLICES).find_map(|_| splicer.advance(&self.graph))), None)
        };
        ships.sort_by_key(|(_, rows)| rows.len());
        ships.into_iter().for_each(|ship| self.add(ship));
        stop.map_or(Ok(Step::Working), |stop| Err(stop.into()))
    }

    /// The generations in which a path could start, each at the origin.
    fn phases(&self, (start, rows): &Path) -> impl Iterator<Item = Cells> + use<> {
        let generations = self.lattice.generations(*start, rows).into_iter();
        generations
            .step_by(1 + usize::from(self.question.rule.alternates()))
            .map(|it| it.at_origin())
    }

    fn add(&mut self, ship: Path) {
        let forms =
            |phase: Cells| self.transforms.iter().map(move |&it| phase.transformed(it).at_origin());
        let least = self.phases(&ship).flat_map(forms).min().unwrap_or_default();
        let bytes = 128 + size_of_val(least.words()) + 2 * size_of_val(&ship.1[..]);
        if self.met.insert(least) {
            self.fixed_bytes += bytes;
            self.ships.push(ship);
        }
    }

    /// How far it has come.
    pub fn status(&self) -> Status {
        let (frontier, period) = (&self.frontier, self.lattice.period);
        Status {
            depth: frontier.horizon() / period,
            longest: frontier.longest.1.len().div_ceil(period),
            waiting: frontier.len(),
            rows: frontier.work,
        }
    }

    /// The longest front of a ship that has been met. It is no ship: its back falls apart.
    pub fn partial(&self) -> Cells {
        self.phases(&self.frontier.longest).next().unwrap_or_default()
    }

    /// The search as it stands.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            graph: self.graph.save(),
            frontier: self.frontier.clone(),
            ships: self.ships.clone(),
        }
    }

    /// Looks ahead as if the rows were wide.
    #[cfg(test)]
    pub(super) fn sparse(self) -> Self {
        if self.lattice.shift >= self.lattice.period {
            return self;
        }
        let tables = crate::scope::tables(&self.question.rule).unwrap();
        Self { walker: Box::new(super::lookahead::Sparse::new(&self.lattice, &tables)), ..self }
    }
}
