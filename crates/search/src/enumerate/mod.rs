//! Every still life of up to a given number of cells.

mod board;
mod demands;
mod grow;
mod islands;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, RangeInclusive};

use ca_rule::Rule;
use ca_stepper::Budget;

use self::demands::Demands;
use crate::{Error, scope};

/// Each pass reaches this many cells further than the last. The work grows so fast that all but
/// the last pass are nearly free, and they leave results if the budget runs out.
const CELLS_PER_PASS: usize = 4;

/// A request for the still lifes of a two-state, range-1 rule without B0.
///
/// Each is counted once up to the rule's symmetries.
#[derive(Clone, Debug)]
pub struct Enumeration {
    rule: Rule,
    max_cells: u32,
    pseudo: bool,
    listed: bool,
    max_memory: u64,
}

/// The still lifes with one number of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StillLifes {
    /// Their population.
    pub cells: u32,
    /// How many there are.
    pub count: u64,
    /// Their apgcodes, shortest first and then in ASCII order. Empty unless a list was asked for.
    pub apgcodes: Vec<String>,
}

impl Enumeration {
    /// The greatest population that can be asked for.
    pub const MAX_CELLS: u32 = 64;

    /// Asks for the number of strict still lifes of each population from 1 to `max_cells`.
    pub fn new(rule: &Rule, max_cells: u32) -> Self {
        Self { rule: rule.clone(), max_cells, pseudo: false, listed: false, max_memory: u64::MAX }
    }

    /// Whether to take pseudo still lifes instead of strict ones.
    pub fn pseudo(self, pseudo: bool) -> Self {
        Self { pseudo, ..self }
    }

    /// Whether to list the apgcodes. Counting alone takes next to no memory.
    pub fn listed(self, listed: bool) -> Self {
        Self { listed, ..self }
    }

    /// Stops once the lists being gathered would take more than this many bytes.
    pub fn max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    /// Reports each population in increasing order, as soon as it is complete, until `report`
    /// breaks.
    ///
    /// The work is shared among the threads of the current rayon pool.
    pub fn run(
        &self,
        budget: &Budget,
        mut report: impl FnMut(StillLifes) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let [table, _] = scope::tables(&self.rule)?;
        if self.rule.has_b0() {
            return Err(scope::refuse(&self.rule, "with B0, empty space is no still life"));
        }
        if !(1..=Self::MAX_CELLS).contains(&self.max_cells) {
            let (cells, limit) = (self.max_cells, Self::MAX_CELLS);
            return Err(Error::Question(format!("{cells} cells: the range is 1 to {limit}")));
        }
        let demands = Demands::new(&table);
        let max_cells = self.max_cells as usize;
        for sizes in passes(max_cells) {
            let budget = if *sizes.end() == max_cells { budget.clone() } else { budget.quiet() };
            let found = tally::tally(self, &demands, sizes, &budget)?;
            if found.into_iter().try_for_each(&mut report).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// The populations that each pass reports.
fn passes(max_cells: usize) -> impl Iterator<Item = RangeInclusive<usize>> {
    let last_sizes = (1..max_cells + 1).rev().step_by(CELLS_PER_PASS).rev();
    last_sizes.map(|last| last.saturating_sub(CELLS_PER_PASS) + 1..=last)
}
