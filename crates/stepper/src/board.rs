//! Advances a caller's own board, in place.

use ca_rule::{Rule, Table};

/// Why a board cannot be advanced. It is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The rule needs more than one bit a cell, more than adjacent cells, or its own edges.
    #[error("a board takes a two-state rule of range 1 without a grid suffix, not {0}")]
    Rule(String),
    /// A row differs in length from the first.
    #[error("row {row} has {length} cells, but the first has {width}")]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        width: usize,
    },
    /// A cell is neither 0 nor 1.
    #[error("the cell in row {row}, column {column} is {value}, not 0 or 1")]
    Value {
        /// The row, counted from 0.
        row: usize,
        /// The column, counted from 0.
        column: usize,
        /// What it holds.
        value: u8,
    },
}

/// Advances a board of 0s and 1s by one generation, in place and without allocating.
///
/// Every cell outside the board is dead. The cells are the true ones under B0 rules too.
///
/// ```
/// let mut board = [[0, 0, 0], [1, 1, 1], [0, 0, 0]];
/// ca_stepper::step_board(&ca_rule::Rule::life(), &mut board)?;
/// assert_eq!(board, [[0, 1, 0], [0, 1, 0], [0, 1, 0]]);
/// # Ok::<(), ca_stepper::BoardError>(())
/// ```
pub fn step_board(rule: &Rule, rows: &mut [impl AsMut<[u8]>]) -> Result<(), BoardError> {
    let table = rule.table().filter(|_| rule.states() == 2 && !rule.grid().is_bounded());
    let table = table.ok_or_else(|| BoardError::Rule(rule.to_string()))?;
    check(rows)?;
    // A cell's next state waits in its second bit until its neighbours have read the first.
    for y in 0..rows.len() {
        let (before, rest) = rows.split_at_mut(y);
        let (row, after) = rest.split_at_mut(1);
        let above = before.last_mut().map_or(&[][..], |row| row.as_mut());
        let below = after.first_mut().map_or(&[][..], |row| row.as_mut());
        mark_row(table, above, row[0].as_mut(), below);
    }
    rows.iter_mut().for_each(|row| row.as_mut().iter_mut().for_each(|cell| *cell >>= 1));
    Ok(())
}

fn mark_row(table: &Table, above: &[u8], row: &mut [u8], below: &[u8]) {
    let bit = |row: &[u8], x: usize| usize::from(row.get(x).map_or(0, |cell| cell & 1));
    let column = |row: &[u8], x| bit(above, x) << 6 | bit(row, x) << 3 | bit(below, x);
    let mut index = column(row, 0);
    for x in 0..row.len() {
        index = index << 1 & 0b110_110_110 | column(row, x + 1);
        row[x] |= u8::from(table.get(index)) << 1;
    }
}

fn check(rows: &mut [impl AsMut<[u8]>]) -> Result<(), BoardError> {
    let width = rows.first_mut().map_or(0, |row| row.as_mut().len());
    for (row, cells) in rows.iter_mut().map(AsMut::as_mut).enumerate() {
        if cells.len() != width {
            return Err(BoardError::Ragged { row, length: cells.len(), width });
        }
        if let Some(column) = cells.iter().position(|&cell| cell > 1) {
            return Err(BoardError::Value { row, column, value: cells[column] });
        }
    }
    Ok(())
}
