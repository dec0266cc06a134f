//! How the program ends.

use std::io;
use std::process::ExitCode;

use ca_pattern::TooLarge;
use ca_stepper::{LoadError, Stop};
use ca_workbench::{Error, ErrorKind};

use crate::ui;

/// The exit codes. Of two outcomes, `max` gives the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// The answer is no: nothing exists, or a claim is false.
    No = 1,
    BadInput = 2,
    Limit = 3,
    Interrupted = 130,
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Limit => Self::Limit,
            ErrorKind::Interrupted => Self::Interrupted,
            _ => Self::BadInput,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Shows the error that ended a command, unless it is only a closed pipe.
pub fn report(error: &anyhow::Error) -> Exit {
    let known = error.chain().find_map(recognise);
    let error = match known {
        Some(known) if error.chain().len() == 1 => known,
        _ => Error::new(known.map_or(ErrorKind::Input, |known| known.kind()), format!("{error:#}")),
    };
    if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) {
        return Exit::Done;
    }
    ui::error(&error);
    Exit::from(&error)
}

/// The errors whose cause decides the exit code.
fn recognise(cause: &(dyn std::error::Error + 'static)) -> Option<Error> {
    let io = |kind| Error::new(ErrorKind::Io(kind), cause);
    (cause.downcast_ref::<Error>().cloned())
        .or_else(|| cause.downcast_ref::<Stop>().copied().map(Error::from))
        .or_else(|| cause.downcast_ref::<LoadError>().cloned().map(Error::from))
        .or_else(|| cause.downcast_ref::<TooLarge>().cloned().map(Error::from))
        .or_else(|| cause.downcast_ref::<io::Error>().map(io::Error::kind).map(io))
        .or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind().map(io))
}
