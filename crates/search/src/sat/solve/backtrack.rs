//! Plain backtracking from the front of the box, with transitions looked up whole.
//!
//! It learns nothing, but gets through a contradiction a hundred times sooner than CaDiCaL, and in
//! thin boxes that is the better bargain.

use super::assignment::Assignment;
use crate::sat::formula::{Formula, Literal};

#[derive(Clone, Copy)]
struct Decision {
    literal: Literal,
    /// Whether its negation is ruled out already.
    is_last: bool,
    /// The number of assignments before it.
    assigned: usize,
    /// All variables before this one were assigned then.
    cursor: usize,
}

pub(super) struct Backtracker {
    assignment: Assignment,
    /// The variables of the transitions and of the clauses taken, in branching order.
    order: Vec<Literal>,
    is_listed: Vec<bool>,
    assumption: Literal,
    path: Vec<Decision>,
    /// Whether the path leads to no contradiction so far.
    consistent: bool,
    /// Whether the formula cannot hold under any assumption.
    refuted: bool,
    /// The last variable to fail with both values. Trying it first until it succeeds skips the
    /// decisions that had no part in the failure.
    culprit: Option<Literal>,
}

impl Backtracker {
    pub fn new(formula: &Formula) -> Self {
        let mut assignment = Assignment::new(formula);
        assignment.grow(formula.variables());
        Self {
            assignment,
            order: (1..=formula.variables()).map(Literal::of_variable).collect(),
            is_listed: vec![true; formula.variables() + 1],
            assumption: Literal::TRUE,
            path: Vec::new(),
            consistent: true,
            refuted: false,
            culprit: None,
        }
    }

    /// Takes the clauses from `start` on and an assumption. Unless that has changed, the search
    /// will go on from where it was.
    pub fn update(&mut self, formula: &Formula, start: usize, assumption: Literal) {
        let mut path = std::mem::take(&mut self.path);
        if let Some(first) = path.first() {
            self.assignment.truncate(first.assigned);
        }
        self.assignment.grow(formula.variables());
        self.is_listed.resize(formula.variables() + 1, false);
        for clause in formula.clauses_from(start) {
            self.refuted |= !self.assignment.add_clause(clause);
            for variable in clause.iter().map(|literal| literal.variable()) {
                if !std::mem::replace(&mut self.is_listed[variable], true) {
                    self.order.push(Literal::of_variable(variable));
                }
            }
        }
        self.refuted |= !self.assignment.propagate();

        if std::mem::replace(&mut self.assumption, assumption) != assumption || path.is_empty() {
            path = vec![Decision { literal: assumption, is_last: true, assigned: 0, cursor: 0 }];
        }
        self.consistent = !self.refuted;
        for Decision { literal, is_last, cursor, .. } in path {
            if !self.consistent {
                break;
            }
            self.consistent = self.decide(literal, is_last, cursor);
        }
    }

    /// Whether the formula can hold, or `None` if that takes more steps than these.
    pub fn solve(&mut self, steps: u64) -> Option<bool> {
        let limit = self.assignment.steps + steps;
        while self.assignment.steps < limit {
            if self.consistent {
                let Some((variable, cursor)) = self.choose() else { return Some(true) };
                // Dead first, which leads to small finds.
                self.consistent = self.decide(!variable, false, cursor);
                continue;
            }
            let failed = self.path.last().filter(|decision| decision.is_last);
            self.culprit =
                self.culprit.or(failed.map(|it| Literal::of_variable(it.literal.variable())));
            let Some(depth) = self.path.iter().rposition(|decision| !decision.is_last) else {
                return Some(false);
            };
            let Decision { literal, assigned, cursor, .. } = self.path[depth];
            self.path.truncate(depth);
            self.assignment.truncate(assigned);
            self.consistent = self.decide(!literal, true, cursor);
        }
        None
    }

    /// An unassigned variable, and the cursor for deciding it.
    #[inline]
    fn choose(&mut self) -> Option<(Literal, usize)> {
        let is_open = |variable: Literal| self.assignment.value(variable).is_none();
        let from = self.path.last().map_or(0, |decision| decision.cursor);
        self.culprit = self.culprit.filter(|&culprit| is_open(culprit));
        if let Some(culprit) = self.culprit {
            return Some((culprit, from));
        }
        self.order[from..].iter().copied().zip(from..).find(|&(variable, _)| is_open(variable))
    }

    /// Extends the path. False at a contradiction.
    #[inline]
    fn decide(&mut self, literal: Literal, is_last: bool, cursor: usize) -> bool {
        self.path.push(Decision { literal, is_last, assigned: self.assignment.len(), cursor });
        self.assignment.value(literal).unwrap_or_else(|| {
            self.assignment.assign(literal);
            self.assignment.propagate()
        })
    }

    /// The share of the tree that is done, as if both halves of each decision were equally large.
    pub fn progress(&self) -> f64 {
        let decisions = self.path.iter().skip(1).rev();
        decisions.fold(0.0, |below, decision| (below + f64::from(decision.is_last)) / 2.0)
    }

    /// A variable's value in the solution just found.
    pub fn value(&self, variable: usize) -> bool {
        self.assignment.value(Literal::of_variable(variable)) == Some(true)
    }
}
