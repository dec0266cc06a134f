//! Steps a NumPy array in place.

use ca_workbench::Error;
use numpy::{PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::limits::Limits;
use crate::pattern::read_rule;

/// The board must be in row-major order.
#[pyfunction]
pub fn step_board(
    py: Python,
    mut board: PyReadwriteArray2<u8>,
    rule: &str,
    generations: u64,
    limits: &Limits,
) -> PyResult<()> {
    let rule = read_rule(rule).or_raise()?;
    let width = board.shape()[1].max(1);
    let mut rows: Vec<_> = board.as_slice_mut()?.chunks_mut(width).collect();
    limits.run(py, |budget| {
        (0..generations).try_for_each(|_| {
            budget.check()?;
            ca_stepper::step_board(&rule, &mut rows).map_err(Error::input)
        })
    })
}
