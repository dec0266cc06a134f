//! Searching for spaceships of a given width, row by row.
//!
//! Write down the rows of all of a ship's phases in the order in which its front passes them. With
//! period p and k cells of travel, the row below row n is row n + p, and its next generation is
//! row n + k. So rows n - 2p, n - p and n together give row n - p + k, and all that bears on what
//! may come next is the *window* of the last 2p rows. The windows are the nodes of a finite graph,
//! and a ship is a path from the empty window back to it. The idea is David Eppstein's.
//!
//! `lattice` lays out the rows, and `equation` says how three make a fourth. `lookahead` offers the
//! rows that can come next, and `conditions` refuses those that miss the symmetry or the period.
//! `walk` goes depth-first from one node. `frontier` orders the walks and keeps the windows that
//! they start from in a `graph`, so that a loop is entered only once, and `relay` shares them among
//! threads. `splice` reads off the ships that run through windows met before, and `search` confirms
//! each.

mod conditions;
mod equation;
mod frontier;
mod graph;
mod lattice;
mod lookahead;
mod question;
mod relay;
mod search;
mod splice;
#[cfg(test)]
mod tests;
mod walk;

pub use question::{ShipQuestion, ShipSymmetry};
pub use search::{Ending, RowSearch, Snapshot, Status, Step};

/// The cells of one row that the symmetry leaves free, a bit for each column.
type Row = u32;
