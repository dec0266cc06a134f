//! CaDiCaL, run in slices.

use std::cell::RefCell;
use std::rc::Rc;

use ca_stepper::{Budget, Reservation, Stop};
use cadical_sys::{CaDiCal, Learner, Status, Terminator};

use crate::sat::formula::{Formula, Literal};

/// What a learnt clause takes with its two watches, and what each literal adds. Both are doubled,
/// since CaDiCaL copies its clauses when it collects garbage.
const CLAUSE_BYTES: usize = 2 * 64;
const LITERAL_BYTES: usize = 2 * 4;

pub(super) struct Cadical {
    solver: CaDiCal,
    loaded: usize,
    watch: Watch,
}

/// Charges the clauses that CaDiCaL learns, and stops it when the budget is spent.
#[derive(Clone)]
struct Watch(Rc<RefCell<Account>>);

struct Account {
    budget: Budget,
    held: Reservation,
    /// How many clauses it has learnt, their bytes, and the bytes of those that it still has.
    clauses: usize,
    bytes: usize,
    kept: usize,
    overdrawn: Option<Stop>,
}

impl Terminator for Watch {
    fn terminated(&mut self) -> bool {
        let account = &mut *self.0.borrow_mut();
        account.overdrawn = account.held.resize(account.kept).err();
        account.overdrawn.is_some() || account.budget.check().is_err()
    }
}

impl Learner for Watch {
    fn learning(&mut self, size: i32) -> bool {
        let (account, bytes) =
            (&mut *self.0.borrow_mut(), CLAUSE_BYTES + LITERAL_BYTES * size as usize);
        account.clauses += 1;
        account.bytes += bytes;
        account.kept += bytes;
        false
    }

    fn learn(&mut self, _: i32) {}
}

impl Cadical {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        let (budget, held) = (budget.clone(), budget.reserve(0)?);
        let account = Account { budget, held, clauses: 0, bytes: 0, kept: 0, overdrawn: None };
        let (mut solver, watch) = (CaDiCal::new(), Watch(Rc::new(RefCell::new(account))));
        // Its quick guesses at a solution would be tried anew in every slice.
        solver.set("lucky", 0);
        solver.connect_terminator(watch.clone());
        solver.connect_learner(watch.clone());
        Ok(Self { solver, loaded: 0, watch })
    }

    /// Takes off the charge for the clauses that it has forgotten, and fails if the rest are too many.
    pub fn settle(&mut self) -> Result<(), Stop> {
        let account = &mut *self.watch.0.borrow_mut();
        account.kept = self.solver.redundant() as usize * (account.bytes / account.clauses.max(1));
        account.held.resize(account.kept)?;
        account.overdrawn.map_or(Ok(()), Err)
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
