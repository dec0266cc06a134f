//! `ca_workbench._native`: the workbench's functions with plain arguments, and reports as JSON.
//!
//! The typed interface that users see is the Python package beside this crate.

mod analysis;
mod board;
mod census;
mod error;
mod limits;
mod pattern;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{classify, enumerate, sweep};
    #[pymodule_export]
    use crate::board::step_board;
    #[pymodule_export]
    use crate::census::{Job, Searcher, soup};
    #[pymodule_export]
    use crate::error::{InputError, LimitError};
    #[pymodule_export]
    use crate::limits::{Limits, count};
    #[pymodule_export]
    use crate::pattern::{Input, rule};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

fn to_json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("every report has string keys")
}
