//! A progress bar that appears only on a terminal, and only once the work has proved long.
//!
//! It never fills its line, so that the `^C` that a terminal echoes is erased along with it.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use ca_stepper::Budget;
use console::{Term, style, truncate_str};

use super::{count, safe};

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 24;
const SPINNER: [char; 10] = ['⠋', '⠙', '⠹', '⠸', '⠼', '⠴', '⠦', '⠧', '⠇', '⠏'];
const ERASE_LINE: &str = "\r\x1b[2K";

/// Whether a bar is on the screen. Whoever writes to the terminal holds this lock.
static SHOWN: Mutex<bool> = Mutex::new(false);

/// A bar on standard error, which vanishes when dropped.
pub struct Progress {
    budget: Budget,
    state: Arc<State>,
    /// Dropping the sender ends the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

#[derive(Default)]
struct State {
    /// The bits of an `f64` from 0 to 1.
    share: AtomicU64,
    caption: Mutex<Caption>,
}

#[derive(Default)]
enum Caption {
    #[default]
    None,
    Text(String),
    /// The share of this total that is done, with its unit.
    Count(f64, &'static str),
}

impl Progress {
    pub fn start(label: &str, budget: Budget) -> Self {
        let state = Arc::new(State::default());
        let can_erase = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if !io::stderr().is_terminal() || !can_erase {
            return Self { budget, state, painter: None };
        }
        let (running, ended) = mpsc::channel();
        let (label, painted, observed) = (safe(label), state.clone(), state.clone());
        let paint = move || {
            let started = Instant::now();
            let mut wait = DELAY;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let columns = usize::from(Term::stderr().size().1).saturating_sub(4);
                let line = painted.line(&label, started.elapsed());
                let mut shown = lock(&SHOWN);
                emit(&format!("\r{}\x1b[K", truncate_str(&line, columns, "")));
                *shown = true;
                wait = TICK;
            }
            suspend(|| ());
        };
        let observer = move |share: f64| observed.share.store(share.to_bits(), Ordering::Relaxed);
        let painter = thread::Builder::new().spawn(paint).ok().map(|thread| (running, thread));
        Self { budget: budget.with_progress(observer), state, painter }
    }

    /// The limits on the work. [`Budget::report`] moves the bar.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Sets the text after the bar.
    pub fn set_message(&self, message: impl Into<String>) {
        *lock(&self.state.caption) = Caption::Text(message.into());
    }

    /// Makes the text after the bar count up to this many units, such as `generations`.
    pub fn set_total(&self, total: f64, unit: &'static str) {
        *lock(&self.state.caption) = Caption::Count(total, unit);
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
    fn line(&self, label: &str, elapsed: Duration) -> String {
        let share = f64::from_bits(self.share.load(Ordering::Relaxed));
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        let filled = (share * BAR_WIDTH as f64) as usize;
        let done = style("━".repeat(filled)).for_stderr().cyan();
        let left = style("─".repeat(BAR_WIDTH - filled)).for_stderr().dim();
        let spinner = SPINNER[(elapsed.as_millis() / TICK.as_millis()) as usize % SPINNER.len()];
        let (minutes, seconds) = (elapsed.as_secs() / 60, elapsed.as_secs() % 60);
        let caption = match &*lock(&self.caption) {
            Caption::None => String::new(),
            Caption::Text(text) => safe(text),
            Caption::Count(total, unit) => match (share * total).round() {
                done @ ..1e15 => format!("{} {unit}", count(done)),
                done => format!("{done:.3e} {unit}"),
            },
        };
        let percent = (share * 100.0) as u32;
        format!("{spinner} {label} {done}{left} {percent:>3}% {minutes}:{seconds:02} {caption}")
    }
}

/// Takes the bar off the screen while something else is printed.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    let mut shown = lock(&SHOWN);
    if std::mem::take(&mut *shown) {
        emit(ERASE_LINE);
    }
    print()
}

fn emit(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
