//! The workbench's errors as Python exceptions.

use std::io;

use ca_workbench::{Error, ErrorKind};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult, create_exception};

create_exception!(
    ca_workbench,
    InputError,
    PyValueError,
    "A rule, a pattern or an argument is wrong."
);
create_exception!(
    ca_workbench,
    LimitError,
    PyRuntimeError,
    "A limit on time, memory or size was reached."
);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            ErrorKind::Io(kind) => PyErr::from(io::Error::new(kind, error.to_string())),
            ErrorKind::Limit => LimitError::new_err(error.to_string()),
            ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
            _ => InputError::new_err(error.to_string()),
        })
    }
}
