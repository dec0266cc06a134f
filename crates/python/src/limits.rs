//! Runs long work within its limits, without the GIL, and stops it on Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{panic, thread};

use ca_stepper::{Budget, Options};
use ca_workbench::{
    Error, Result, default_max_memory, default_threads, parse_count, parse_duration, parse_size,
};
use pyo3::prelude::*;

use crate::error::OrRaise;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Makes a parser's errors name the text, as the command's own argument parser does.
pub fn quoting<T>(parse: fn(&str) -> Result<T>) -> impl Fn(&str) -> Result<T> {
    move |text| parse(text).map_err(|error| error.about(text))
}

/// Reads a count as the command does.
#[pyfunction]
pub fn count(text: &str) -> PyResult<u64> {
    quoting(parse_count)(text).or_raise()
}

#[pyclass(frozen)]
pub struct Limits {
    pub options: Options,
    timeout: Option<Duration>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(
        threads: Option<&str>,
        max_memory: Option<&str>,
        timeout: Option<&str>,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.threads =
            threads.map_or_else(|| Ok(default_threads()), quoting(parse_count)).or_raise()?;
        if !(1..=1024).contains(&options.threads) {
            return Err(Error::input("threads must be from 1 to 1024")).or_raise();
        }
        options.max_memory =
            max_memory.map_or_else(|| Ok(default_max_memory()), quoting(parse_size)).or_raise()?;
        Ok(Self { options, timeout: timeout.map(quoting(parse_duration)).transpose().or_raise()? })
    }
}

impl Limits {
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.run_watched(py, work, || Ok(()))
    }

    /// The same, within a rayon pool of the chosen size.
    pub fn run_pooled<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget) -> Result<T> + Send,
    ) -> PyResult<T> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.options.threads);
        let pool = builder.stack_size(STACK_BYTES).build().map_err(Error::limit).or_raise()?;
        self.run(py, |budget| pool.install(|| work(budget)))
    }

    /// Python handles signals only on its own thread, so the work gets another. This one looks for
    /// them and calls `tick`; an exception from either stops the work, and is raised after it.
    pub fn run_watched<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget) -> Result<T> + Send,
        mut tick: impl FnMut() -> PyResult<()>,
    ) -> PyResult<T> {
        let cancel = Arc::new(AtomicBool::new(false));
        let mut budget =
            Budget::default().with_cancel(cancel.clone()).with_max_memory(self.options.max_memory);
        if let Some(deadline) = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout))
        {
            budget = budget.with_deadline(deadline);
        }
        thread::scope(|scope| {
            let (running, mut ended) = channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _running = running;
                    work(&budget)
                })?;
            let mut watched = Ok(());
            loop {
                let ended = &mut ended;
                if py.detach(move || ended.recv_timeout(SIGNAL_INTERVAL))
                    != Err(RecvTimeoutError::Timeout)
                {
                    break;
                }
                watched = watched.and_then(|()| py.check_signals()).and_then(|()| tick());
                cancel.store(watched.is_err(), Ordering::Relaxed);
            }
            let outcome = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            watched.and(outcome.or_raise())
        })
    }
}
