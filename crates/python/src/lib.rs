//! `ca_workbench._native`: the workbench's functions with plain arguments, and reports as JSON.
//!
//! The typed interface that users see is the Python package beside this crate.

mod analysis;
mod board;
mod building;
mod census;
mod error;
mod limits;
mod pattern;
mod search;
mod sheet;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{classify, enumerate, sweep};
    #[pymodule_export]
    use crate::board::step_board;
    #[pymodule_export]
    use crate::building::{
        are_equal, check_synthesis, collide, combine, find, objects, place, replace, stages, step,
    };
    #[pymodule_export]
    use crate::census::{Job, Searcher, StreamJob, counted_soup, motions, soup};
    #[pymodule_export]
    use crate::error::{InputError, LimitError};
    #[pymodule_export]
    use crate::limits::{Limits, count};
    #[pymodule_export]
    use crate::pattern::{Input, rule};
    #[pymodule_export]
    use crate::search::{search_parents, search_ships, search_template};
    #[pymodule_export]
    use crate::sheet::{contact_sheet, patterns, sss_line, stamp_collection};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

fn to_json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("every report has string keys")
}
