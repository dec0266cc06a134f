//! A progress bar that appears only on a terminal, and only once the work has proved long.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ca_stepper::Budget;
use ca_workbench::words::count;
use console::Term;
use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike};

use super::text::safe;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;
const TEMPLATE: &str = "{spinner} {prefix} {bar:24.cyan/dim} {percent:>3}% {elapsed} {wide_msg}";

static SCREEN: LazyLock<MultiProgress> = LazyLock::new(|| {
    let target = ProgressDrawTarget::term_like(Box::new(Narrowed(Term::stderr())));
    MultiProgress::with_draw_target(target)
});

/// A bar on standard error, which vanishes when dropped.
pub struct Progress {
    budget: Budget,
    state: Arc<Mutex<State>>,
    /// Dropping the sender ends the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Default)]
struct State {
    /// From 0 to 1.
    share: f64,
    message: String,
    /// What the share is of, with its unit, if the message is to count it.
    total: Option<(f64, &'static str)>,
}

impl Progress {
    pub fn start(label: &str, budget: Budget) -> Self {
        let state = Arc::new(Mutex::new(State::default()));
        if ProgressDrawTarget::stderr().is_hidden() {
            return Self { budget, state, painter: None };
        }
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.progress_chars("━─")).with_prefix(safe(label));
        let (running, ended) = mpsc::channel();
        let (painted, observed) = (state.clone(), state.clone());
        let paint = move || {
            let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let bar = if goes_on(DELAY) { SCREEN.add(bar) } else { return };
            loop {
                let (share, caption) = update(&painted, |state| (state.share, state.caption()));
                bar.set_position((share * STEPS as f64) as u64);
                bar.set_message(caption);
                bar.tick();
                if !goes_on(TICK) {
                    return bar.finish_and_clear();
                }
            }
        };
        let observer = move |share: f64| {
            update(&observed, |it| it.share = if share > 0.0 { share.min(1.0) } else { 0.0 })
        };
        let painter = thread::Builder::new().spawn(paint).ok().map(|thread| (running, thread));
        Self { budget: budget.with_progress(observer), state, painter }
    }

    /// The limits on the work. [`Budget::report`] moves the bar.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Sets the text after the bar.
    pub fn set_message(&self, message: impl Into<String>) {
        update(&self.state, |state| (state.message, state.total) = (message.into(), None));
    }

    /// Makes the text after the bar count up to this many units, such as `generations`.
    pub fn set_total(&self, total: f64, unit: &'static str) {
        update(&self.state, |state| state.total = Some((total, unit)));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.painter.take() {
            drop(running);
            let _ = thread.join();
        }
    }
}

impl State {
    fn caption(&self) -> String {
        match self.total.map(|(total, unit)| ((self.share * total).round(), unit)) {
            None => safe(&self.message),
            Some((done @ ..1e15, unit)) => format!("{} {unit}", count(done)),
            Some((done, unit)) => format!("{done:.3e} {unit}"),
        }
    }
}

fn update<T>(state: &Mutex<State>, change: impl FnOnce(&mut State) -> T) -> T {
    change(&mut state.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Takes the bar off the screen while something else is printed.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    static HAS_BARS: LazyLock<bool> = LazyLock::new(|| !ProgressDrawTarget::stderr().is_hidden());
    if *HAS_BARS { SCREEN.suspend(print) } else { print() }
}

/// A terminal whose last columns stay free, so that an echoed `^C` is erased along with the bar.
#[derive(Debug)]
struct Narrowed(Term);

impl TermLike for Narrowed {
    fn width(&self) -> u16 {
        self.0.size().1.saturating_sub(4).max(1)
    }

    fn move_cursor_up(&self, rows: usize) -> io::Result<()> {
        self.0.move_cursor_up(rows)
    }

    fn move_cursor_down(&self, rows: usize) -> io::Result<()> {
        self.0.move_cursor_down(rows)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
