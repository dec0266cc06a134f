//! A question as variables, clauses and transitions.

use std::ops::Not;

use ca_rule::Table;
use ca_stepper::{Budget, Reservation, Stop};

/// A variable, its negation or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal(i32);

impl Literal {
    pub const TRUE: Self = Self(1);
    pub const FALSE: Self = Self(-1);
    /// Follows each clause in a list of them.
    const END: Self = Self(0);

    pub fn constant(value: bool) -> Self {
        Self::TRUE.is(value)
    }

    pub fn of_variable(variable: usize) -> Self {
        Self(variable as i32)
    }

    /// The literal that is true when this one has the value.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }

    /// Variable 1 is the constant true.
    pub fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    pub fn dimacs(self) -> i32 {
        self.0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// One cell following from nine. Its literals are variables or constants, never negations.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    /// The cells, in the order of a [`Table`] index's bits.
    pub square: [Literal; 9],
    pub next: Literal,
    /// Which of [`Formula::tables`] applies.
    pub table: usize,
    /// Whether the cell's row is odd. Pairs of rows can share part of their counting.
    pub odd_row: bool,
}

/// What the solvers together take for a variable, a transition, and a clause beyond its literals.
const VARIABLE_BYTES: u64 = 600;
const TRANSITION_BYTES: u64 = 200;
const CLAUSE_BYTES: u64 = 150;
const LITERAL_BYTES: u64 = 16;

const BYTES_PER_CHECK: u64 = 1 << 20;

/// Constraints that must all hold. Clauses can be added between solutions.
///
/// The backtracker takes the variables in the order of their making.
///
/// If the budget runs out while it is being built, the rest is dropped and [`Formula::check`]
/// gives the reason, so that an incomplete formula is never answered.
pub(super) struct Formula {
    /// The rule's tables for even and odd generations.
    pub tables: [Table; 2],
    variables: usize,
    literals: Vec<Literal>,
    transitions: Vec<Transition>,
    bytes: u64,
    max_memory: u64,
    held: Reservation,
    budget: Budget,
    stopped: Option<Stop>,
}

impl Formula {
    pub fn new(tables: [Table; 2], max_memory: u64, budget: &Budget) -> Self {
        Self {
            tables,
            variables: Literal::TRUE.variable(),
            literals: vec![Literal::TRUE, Literal::END],
            transitions: Vec::new(),
            bytes: 0,
            max_memory,
            held: budget.reserve(0).unwrap_or_default(),
            budget: budget.clone(),
            stopped: None,
        }
    }

    /// Whether the formula is complete.
    pub fn check(&self) -> Result<(), Stop> {
        self.stopped.map_or(Ok(()), Err)
    }

    pub fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.charge(VARIABLE_BYTES);
        Literal::of_variable(self.variables)
    }

    /// A new variable that is true exactly if the two literals differ.
    pub fn differ(&mut self, a: Literal, b: Literal) -> Literal {
        let differ = self.variable();
        for value in [false, true] {
            self.require_any([a.is(value), b.is(value), !differ]);
            self.require_any([a.is(value), b.is(!value), differ]);
        }
        differ
    }

    /// A new variable that is true exactly if one of the literals is.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Literal, IntoIter: Clone>) -> Literal {
        let (literals, any) = (literals.into_iter(), self.variable());
        literals.clone().for_each(|literal| self.require_any([!literal, any]));
        self.require_any(literals.chain([!any]));
        any
    }

    /// Requires one of the literals to be true.
    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let start = self.literals.len();
        self.literals.extend(literals.into_iter().filter(|&literal| literal != Literal::FALSE));
        let clause = &self.literals[start..];
        if self.stopped.is_some() || clause.contains(&Literal::TRUE) {
            return self.literals.truncate(start);
        }
        self.charge(CLAUSE_BYTES + LITERAL_BYTES * clause.len() as u64);
        self.literals.push(Literal::END);
    }

    pub fn require_equal(&mut self, a: Literal, b: Literal) {
        if a != b {
            self.require_any([a, !b]);
            self.require_any([!a, b]);
        }
    }

    pub fn require(&mut self, transition: Transition) {
        if self.stopped.is_none() {
            self.transitions.push(transition);
            self.charge(TRANSITION_BYTES);
        }
    }

    fn charge(&mut self, bytes: u64) {
        let checks = self.bytes / BYTES_PER_CHECK;
        self.bytes += bytes;
        if self.bytes > self.max_memory {
            self.stopped = Some(Stop::Memory);
        } else if self.bytes / BYTES_PER_CHECK != checks {
            self.stopped = self.stopped.or(self
                .budget
                .check()
                .and(self.held.resize(self.bytes as usize))
                .err());
        }
    }

    /// The highest variable.
    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn transitions(&self) -> &[Transition] {
        &self.transitions
    }

    /// Where the next clause will start.
    pub fn end(&self) -> usize {
        self.literals.len()
    }

    /// The clauses since an earlier [`Formula::end`].
    pub fn clauses_from(&self, start: usize) -> impl Iterator<Item = &[Literal]> {
        let ended = self.literals[start..].split_inclusive(|&literal| literal == Literal::END);
        ended.map(|clause| &clause[..clause.len() - 1])
    }
}
