//! Two complete solvers, racing on one formula.
//!
//! Each is a hundred times faster than the other on some problems. They take turns that are
//! measured in work and never in time, and both finish a round before an answer is taken, so
//! neither the machine nor the number of threads can change what is found.

mod assignment;
mod backtrack;
mod cadical;
mod cnf;
mod implicants;
mod inference;

use ca_stepper::{Budget, Stop};

use self::backtrack::Backtracker;
use self::cadical::Cadical;
use super::formula::{Formula, Literal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Backtracking,
    Cadical,
}

/// If both answer in one round, the first counts.
pub(super) const METHODS: [Method; 2] = [Method::Backtracking, Method::Cadical];

/// The unit of a turn, for each solver. Both take a few milliseconds.
const STEPS: u64 = 80_000;
const CONFLICTS: u32 = 100;

/// Rounds grow by an eighth, so that little is lost in waiting for the last to end.
const FIRST_TURN: u32 = 8;
const LONGEST_TURN: u32 = 500;

pub(super) struct Solver {
    methods: Vec<Method>,
    /// The one that gave the last answer. It has the first round for the next to itself.
    leader: Method,
    backtracker: Backtracker,
    /// How much of the formula the backtracker has taken, or has no need of.
    backtracker_loaded: usize,
    /// Made when first needed, along with the transitions' clauses.
    cadical: Option<Cadical>,
    budget: Budget,
}

impl Solver {
    /// A solver for a formula that has all its transitions.
    pub fn new(formula: &Formula, methods: &[Method], budget: &Budget) -> Self {
        Self {
            methods: methods.to_vec(),
            leader: methods[0],
            backtracker: Backtracker::new(formula),
            backtracker_loaded: 0,
            cadical: None,
            budget: budget.clone(),
        }
    }

    /// Whether the formula and the assumption can hold together.
    pub fn solve(&mut self, formula: &mut Formula, assumption: Literal) -> Result<bool, Stop> {
        formula.check()?;
        self.backtracker.update(formula, self.backtracker_loaded, assumption);
        self.backtracker_loaded = formula.end();

        let (mut players, mut turn) = (vec![self.leader], FIRST_TURN);
        loop {
            if players.contains(&Method::Cadical) && self.cadical.is_none() {
                cnf::spell_out(formula);
                formula.check()?;
                self.backtracker_loaded = formula.end();
                self.cadical = Some(Cadical::new(&self.budget)?);
            }
            let answer = self.round(formula, assumption, &players, turn);
            // In a round that was cut short, the wrong solver may have answered first.
            self.budget.check()?;
            self.cadical.as_mut().map_or(Ok(()), Cadical::settle)?;
            if let Some((method, answer)) = answer {
                self.leader = method;
                return Ok(answer);
            }
            self.budget.report(self.backtracker.progress());
            players.clone_from(&self.methods);
            turn = LONGEST_TURN.min(turn + turn / 8);
        }
    }

    fn round(
        &mut self,
        formula: &Formula,
        assumption: Literal,
        players: &[Method],
        turn: u32,
    ) -> Option<(Method, bool)> {
        let Self { backtracker, cadical, budget, .. } = self;
        let mut backtracked = None;
        let mut backtrack = || {
            let plays = |_: &u32| players.contains(&Method::Backtracking) && budget.check().is_ok();
            backtracked = (0..turn).take_while(plays).find_map(|_| backtracker.solve(STEPS));
        };
        let mut learn = || {
            let cadical = cadical.as_mut().filter(|_| players.contains(&Method::Cadical))?;
            cadical.solve(formula, assumption, turn * CONFLICTS, budget)
        };
        let learnt = if players.len() > 1 && rayon::current_num_threads() > 1 {
            // CaDiCaL's binding cannot leave this thread.
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| backtrack());
                learn()
            })
        } else {
            backtrack();
            learn()
        };
        METHODS
            .into_iter()
            .zip([backtracked, learnt])
            .find_map(|(method, answer)| Some((method, answer?)))
    }

    /// A literal's value in the solution just found.
    pub fn value(&mut self, literal: Literal) -> bool {
        let value = match (self.leader, &mut self.cadical) {
            (Method::Cadical, Some(cadical)) => cadical.value(literal.variable()),
            _ => self.backtracker.value(literal.variable()),
        };
        value == literal.is_positive()
    }
}
