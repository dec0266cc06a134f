//! A progress bar that appears only on a terminal, and only once the work has proved long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ca_stepper::Budget;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 1_000_000;
const TEMPLATE: &str = "{spinner} {prefix} {bar:28.cyan/blue} {percent:>3}% {elapsed} {wide_msg}";

/// The bar that is on the screen.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// A bar on standard error, which vanishes when dropped.
pub struct Progress {
    budget: Budget,
    drawing: Option<Drawing>,
}

struct Drawing {
    bar: ProgressBar,
    /// Dropping it ends the thread.
    running: Sender<()>,
    thread: JoinHandle<()>,
}

impl Progress {
    pub fn start(label: &str, budget: Budget) -> Self {
        let Some(drawing) = io::stderr().is_terminal().then(|| Drawing::start(label)).flatten()
        else {
            return Self { budget, drawing: None };
        };
        let bar = drawing.bar.clone();
        let observer = move |share: f64| bar.set_position((share * STEPS as f64) as u64);
        Self { budget: budget.with_progress(observer), drawing: Some(drawing) }
    }

    /// The limits on the work. [`Budget::report`] moves the bar.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Sets the text after the bar.
    pub fn set_message(&self, message: impl Into<String>) {
        if let Some(drawing) = &self.drawing {
            drawing.bar.set_message(message.into());
        }
    }
}

impl Drawing {
    fn start(label: &str) -> Option<Self> {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(TEMPLATE).ok()?.progress_chars("━╸─"))
            .with_prefix(label.to_owned());
        let (running, ended) = mpsc::channel();
        let drawn = bar.clone();
        let draw = move || {
            let outlasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if outlasts(DELAY) {
                shown().insert(drawn.clone()).set_draw_target(ProgressDrawTarget::stderr());
                while outlasts(TICK) {
                    drawn.tick();
                }
                drawn.finish_and_clear();
                *shown() = None;
            }
        };
        Some(Self { bar, running, thread: thread::Builder::new().spawn(draw).ok()? })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Drawing { running, thread, .. }) = self.drawing.take() {
            drop(running);
            let _ = thread.join();
        }
    }
}

/// Takes the bar off the screen while something else is printed.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match &*shown() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}
