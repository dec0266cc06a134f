//! Transitions as clauses.
//!
//! Where counts decide, a square is read as three rows, each summed once for the three squares
//! that hold it, and pairs of rows are summed once for two squares. Life then takes a fraction of
//! the clauses that its table would, and what the solver learns about a count holds for every way
//! of making it.

use ca_rule::Table;

use super::implicants::{Implicant, implicants};
use crate::sat::formula::{Formula, Literal, Transition};
use crate::sat::sums::Sums;

const TOP: usize = 0o700;
const MIDDLE: usize = 0o070;
const BOTTOM: usize = 0o007;

/// Groups of cells, and the rule in terms of their counts.
struct Layout {
    groups: Vec<usize>,
    implicants: Vec<Implicant>,
}

impl Layout {
    /// The coarsest layout that can express the table.
    fn new(table: &Table, odd_row: bool) -> Self {
        let read = table.neighbourhood().mask() | Table::CENTRE;
        let (paired, single) = if odd_row { (TOP, BOTTOM) } else { (BOTTOM, TOP) };
        let by_rows = vec![(paired | MIDDLE) & read, single & read, Table::CENTRE];
        let by_cells = (0..9).map(|bit| 1 << bit & read).collect();
        let layout =
            |groups: Vec<usize>| Some(Self { implicants: implicants(table, &groups)?, groups });
        layout(by_rows).or_else(|| layout(by_cells)).expect("the cells that a rule reads decide it")
    }
}

/// Adds clauses that say what the formula's transitions say.
pub(super) fn spell_out(formula: &mut Formula) {
    let mut layouts: [[Option<Layout>; 2]; 2] = Default::default();
    let mut sums = Sums::default();
    let mut clause = Vec::new();
    for index in 0..formula.transitions().len() {
        if formula.check().is_err() {
            return;
        }
        let Transition { square, next, table, odd_row } = formula.transitions()[index];
        let layout = layouts[table][usize::from(odd_row)]
            .get_or_insert_with(|| Layout::new(&formula.tables[table], odd_row));
        let count = |group: &usize| {
            let member =
                |bit: usize| if group >> bit & 1 == 1 { square[bit] } else { Literal::FALSE };
            let rows = [0, 3, 6].map(|first| sums.of(&[first, first + 1, first + 2].map(member)));
            let two = sums.add(rows[0], rows[1]);
            sums.add(two, rows[2])
        };
        let counts: Vec<_> = layout.groups.iter().map(count).collect();
        for Implicant { ranges, outcome } in &layout.implicants {
            clause.clear();
            clause.push(next.is(*outcome));
            for (&count, &(least, most)) in counts.iter().zip(ranges) {
                clause.push(!sums.at_least(formula, count, least));
                clause.push(sums.at_least(formula, count, most + 1));
            }
            formula.require_any(clause.iter().copied());
        }
    }
}
