//! Ships at the speed of light, where there is nothing to look ahead to.
//!
//! The front passes a row of every generation at once. The first of them is free, each gives the
//! next, and the last must give the first again.

use std::ops::Range;

use ca_rule::Table;
use ca_stepper::{Budget, Stop};

use super::{Lookahead, frame};
use crate::rows::Row;
use crate::rows::equation::{Equation, OVERFLOW};
use crate::rows::lattice::{Lattice, Phase};

pub struct Photon {
    period: usize,
    columns: u32,
    equation: Equation,
    tables: Vec<Table>,
}

impl Photon {
    pub fn new(lattice: &Lattice, tables: &[Table]) -> Self {
        let Lattice { period, columns, .. } = *lattice;
        Self { period, columns, equation: Equation::new(lattice), tables: tables.to_vec() }
    }

    /// What the last row helps to make.
    fn outcome(&self, rows: &[Row], table: usize) -> Row {
        let back = |periods: usize| rows[rows.len() - 1 - periods * self.period];
        self.equation.evolve(&self.tables[table], [2, 1, 0].map(back))
    }
}

impl Lookahead for Photon {
    /// The candidates left for each row.
    type Stack = Vec<Range<Row>>;

    fn stack(_: &Budget) -> Result<Self::Stack, Stop> {
        Ok(Vec::new())
    }

    fn seed(&self, _: &mut Self::Stack, _: &[Row], _: &Phase) -> Result<(), Stop> {
        Ok(())
    }

    fn push(&self, _: &mut Self::Stack, rows: &[Row], phase: &Phase) -> Result<bool, Stop> {
        let outcome = self.outcome(rows, phase.tables[0]);
        Ok(match usize::try_from(phase.outcome) {
            Ok(back) => outcome == rows[rows.len() - 1 - back],
            Err(_) => outcome < OVERFLOW,
        })
    }

    fn open(&self, stack: &mut Self::Stack, rows: &[Row], phase: &Phase) {
        *frame(stack, rows.len()) = if phase.parent > self.period {
            let row = self.outcome(rows, phase.tables[1]);
            row..row + 1
        } else {
            0..1 << self.columns
        };
    }

    fn next(&self, stack: &mut Self::Stack, index: usize) -> Option<Row> {
        stack[index].next()
    }
}
