//! Enumerations and searches, as reports.

mod checkpoint;
mod enumerate;
#[cfg(feature = "sat")]
mod find;
mod report;
mod ships;

use std::ops::ControlFlow;

pub use enumerate::{EnumerateRequest, SizeReport};
#[cfg(feature = "sat")]
pub use find::{Goal, SearchRequest, parse_template, read_template};
pub use report::FindReport;
pub use ships::{ShipJob, ShipRequest};

use crate::Error;
pub use crate::sheet::{Sheet, SheetFormat};

impl From<ca_search::Error> for Error {
    fn from(cause: ca_search::Error) -> Self {
        match cause {
            ca_search::Error::Stopped(stop) => stop.into(),
            ca_search::Error::TooLarge(_) => {
                Self::limit(cause).with_help("choose a smaller box, margin or period")
            }
            _ => Self::input(cause),
        }
    }
}

/// Runs a job that hands its results to `report`, and ends it at `report`'s first error.
fn stream<T, R, E: From<Error>>(
    job: impl FnOnce(&mut dyn FnMut(T) -> ControlFlow<()>) -> Result<R, ca_search::Error>,
    mut report: impl FnMut(T) -> Result<(), E>,
) -> Result<R, E> {
    let mut reported = Ok(());
    let outcome = job(&mut |result| {
        reported = report(result);
        if reported.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    reported.and_then(|()| Ok(outcome.map_err(Error::from)?))
}
