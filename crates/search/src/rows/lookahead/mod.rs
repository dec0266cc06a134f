//! Which rows can come next, looking two lines further down.
//!
//! A new row is the next generation of an older one, whose line above is known. That leaves a few
//! *options* for the line below, a period before their turn comes. Each option z must in turn be the
//! next generation of an option y on its own line, and that needs a row q on the line below again:
//!
//! ```text
//!     .  ->  v  ->  .  ->  new      known
//!     x  ->  y  ->  z               options
//!     r  ->  q                      their supports
//! ```
//!
//! Here r must be able to become q, below x, and so on back to the start. What matters of all that
//! for q is which rows could follow y's own supports. So each option keeps that set, and one step
//! for each new row keeps the whole band consistent. A row whose options all fail is refused.
//!
//! Every test is a consequence of the window alone. One may be skipped, at a cost only in time.

mod charged;
mod dense;
mod photon;
mod row_set;
mod sparse;

use ca_stepper::{Budget, Stop};

pub(super) use self::dense::Dense;
pub(super) use self::photon::Photon;
pub(super) use self::sparse::Sparse;
use super::Row;
use super::lattice::Phase;

/// Tables for choosing rows. Each call gets the rows so far, of which there are at least three
/// periods, and the phase of the one that it is about.
pub(super) trait Lookahead: Send + Sync {
    /// What a walk remembers for each of its rows.
    type Stack;

    fn stack(budget: &Budget) -> Result<Self::Stack, Stop>;

    /// Takes the last row without looking back at the stack, as the first of a walk are taken.
    fn seed(&self, stack: &mut Self::Stack, rows: &[Row], phase: &Phase) -> Result<(), Stop>;

    /// Takes the last row, and forgets any after it. False if it leads nowhere.
    fn push(&self, stack: &mut Self::Stack, rows: &[Row], phase: &Phase) -> Result<bool, Stop>;

    /// Finds the candidates for the next row.
    fn open(&self, stack: &mut Self::Stack, rows: &[Row], phase: &Phase);

    /// Takes the least candidate that is left for the row at this index.
    fn next(&self, stack: &mut Self::Stack, index: usize) -> Option<Row>;

    /// The work done on a stack, beyond one unit for each row. What a step adds to it may not
    /// depend on the walks before, which differ from thread to thread.
    fn extra_work(_: &Self::Stack) -> u64 {
        0
    }
}

/// The known rows that bear on the options which the last row gives.
struct Context {
    /// Those of which the options are the solutions: above, middle and outcome.
    givens: [Row; 3],
    /// The row v, above the options' parents.
    above_parents: Row,
    /// The parent, if its turn has come already.
    parent: Option<Row>,
    /// Otherwise the row above the grandparent x, and x, if its turn has come.
    grandparent: Option<[Row; 2]>,
}

impl Context {
    #[inline(always)]
    fn of(rows: &[Row], phase: &Phase, period: usize) -> Self {
        let last = rows.len() - 1;
        let middle = last - phase.parent;
        let below = |back: usize| back.checked_sub(period).map(|back| rows[last - back]);
        let parent = below(phase.grandparent);
        let grandparent = below(phase.great_grandparent).filter(|_| parent.is_none());
        Self {
            givens: [rows[middle - period], rows[middle], rows[last]],
            above_parents: rows[last - phase.grandparent],
            parent,
            grandparent: grandparent.map(|row| [rows[last - phase.great_grandparent], row]),
        }
    }
}

/// The frame for a row, made if this is the furthest yet.
#[inline(always)]
fn frame<T: Clone + Default>(frames: &mut Vec<T>, index: usize) -> &mut T {
    if index >= frames.len() {
        frames.resize(index + 1, T::default());
    }
    &mut frames[index]
}
