//! `--timeout`, Ctrl-C and `--max-memory`, which hold wherever the work is.
//!
//! Work looks at its budget and stops in good order. What follows is for a stretch that cannot
//! look: a read from a pipe, one call into a library, an allocation that nobody charged.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use std::{process, thread};

use ca_stepper::Budget;
use ca_workbench::Error;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::Exit;
use crate::ui;

/// How long work has to notice that it must stop.
const GRACE: Duration = Duration::from_millis(750);
const POLL: Duration = Duration::from_millis(50);

pub struct Limits {
    budget: Budget,
    has_deadline: bool,
    cancel: Arc<AtomicBool>,
    /// Whether work has seen the stop, and so is winding down.
    heeded: Arc<AtomicBool>,
    enforced: AtomicBool,
    signals: Once,
    watchdog: Once,
}

impl Limits {
    pub fn new(deadline: Option<Instant>, max_memory: usize) -> Self {
        #[cfg(unix)]
        crate::out_of_memory::exit_on_abort();
        let (cancel, heeded, enforced) = Default::default();
        let budget = Budget::default().with_cancel(Arc::clone(&cancel)).with_max_memory(max_memory);
        let budget = deadline.into_iter().fold(budget, Budget::with_deadline);
        let (signals, watchdog) = (Once::new(), Once::new());
        Self {
            budget,
            has_deadline: deadline.is_some(),
            cancel,
            heeded,
            enforced,
            signals,
            watchdog,
        }
    }

    /// From the first call on, a signal only raises the budget's flag.
    pub fn budget(&self) -> Budget {
        self.signals.call_once(|| catch_signals(&self.cancel));
        self.watch();
        let (whole, heeded) = (self.budget.clone(), self.heeded.clone());
        // A part of the work may have an earlier deadline of its own.
        self.budget.clone().with_stop_listener(move || {
            heeded.fetch_or(whole.check().is_err(), Ordering::Relaxed);
        })
    }

    /// The same limits while signals still end the program at once.
    pub fn while_reading(&self) -> Budget {
        self.budget.clone()
    }

    pub fn enforce(&self) {
        self.enforced.store(true, Ordering::Relaxed);
        if self.has_deadline {
            self.watch();
        }
    }

    fn watch(&self) {
        if !self.enforced.load(Ordering::Relaxed) {
            return;
        }
        let (budget, heeded) = (self.budget.clone(), self.heeded.clone());
        let watch = move || {
            let stop = loop {
                thread::sleep(POLL);
                if let Err(stop) = budget.check() {
                    break stop;
                }
            };
            thread::sleep(GRACE);
            if !heeded.load(Ordering::Relaxed) {
                ca_workbench::abandon_files();
                let error = Error::from(stop);
                ui::last_error(&error);
                process::exit(Exit::from(&error) as i32);
            }
        };
        // Without the thread, the limits still hold wherever the work looks.
        let builder = thread::Builder::new().stack_size(256 << 10);
        self.watchdog.call_once(|| drop(builder.spawn(watch)));
    }
}

fn catch_signals(flag: &Arc<AtomicBool>) {
    let code = Exit::Interrupted as i32;
    // Without a handler a signal still ends the program, and files are still whole.
    let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, code, flag.clone());
    for signal in [SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    // Caught, a limit on the size of files is an error like a full disk, and leaves no litter.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
