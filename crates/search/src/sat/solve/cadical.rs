//! CaDiCaL, run in slices.

use ca_stepper::Budget;
use cadical_sys::{CaDiCal, Status, Terminator};

use crate::sat::formula::{Formula, Literal};

pub(super) struct Cadical {
    solver: CaDiCal,
    loaded: usize,
}

struct WhenSpent(Budget);

impl Terminator for WhenSpent {
    fn terminated(&mut self) -> bool {
        self.0.check().is_err()
    }
}

impl Cadical {
    pub fn new(budget: &Budget) -> Self {
        let mut solver = CaDiCal::new();
        // Its quick guesses at a solution would be tried anew in every slice.
        solver.set("lucky", 0);
        solver.connect_terminator(WhenSpent(budget.clone()));
        Self { solver, loaded: 0 }
    }

    /// Whether the clauses and the assumption can all be true, or `None` if that takes more
    /// conflicts than these or than the budget allows.
    pub fn solve(
        &mut self,
        formula: &Formula,
        assumption: Literal,
        conflicts: u32,
        budget: &Budget,
    ) -> Option<bool> {
        self.solver.resize(formula.variables() as i32);
        for (number, clause) in formula.clauses_from(self.loaded).enumerate() {
            if number % (1 << 14) == 0 {
                budget.check().ok()?;
            }
            clause.iter().for_each(|literal| self.solver.add(literal.dimacs()));
            self.solver.add(0);
        }
        self.loaded = formula.end();
        if assumption != Literal::TRUE {
            self.solver.assume(assumption.dimacs());
        }
        self.solver.limit("conflicts", conflicts as i32);
        match self.solver.solve() {
            Status::SATISFIABLE => Some(true),
            Status::UNSATISFIABLE => Some(false),
            Status::UNKNOWN => None,
        }
    }

    /// A variable's value in the solution just found.
    pub fn value(&mut self, variable: usize) -> bool {
        self.solver.val(variable as i32) > 0
    }
}
