//! The calls under way, as other calls may watch and stop them.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use ca_stepper::Budget;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Task {
    tab: String,
    /// What the page calls it, if it means to watch it.
    ticket: Option<String>,
    cancel: Arc<AtomicBool>,
    share_done: AtomicU64,
}

impl Task {
    pub fn stop(&self) {
        self.cancel.store(true, Relaxed);
    }

    pub fn share_done(&self) -> f64 {
        f64::from_bits(self.share_done.load(Relaxed))
    }
}

#[derive(Default)]
pub struct Tasks(Mutex<Vec<Weak<Task>>>);

impl Tasks {
    /// The budget of a new task, which can be found for as long as the budget lives.
    pub fn begin(&self, tab: &str, ticket: Option<String>, time_limit: Duration) -> Budget {
        let (cancel, share_done) = Default::default();
        let task = Arc::new(Task { tab: tab.to_owned(), ticket, cancel, share_done });
        let mut tasks = lock(&self.0);
        tasks.retain(|task| task.strong_count() > 0);
        tasks.push(Arc::downgrade(&task));
        let budget = Budget::default()
            .with_cancel(task.cancel.clone())
            .with_progress(move |share| task.share_done.store(share.to_bits(), Relaxed));
        match Instant::now().checked_add(time_limit) {
            Some(deadline) => budget.with_deadline(deadline),
            None => budget,
        }
    }

    pub fn find(&self, ticket: &str) -> Option<Arc<Task>> {
        let tasks = lock(&self.0);
        tasks.iter().filter_map(Weak::upgrade).find(|task| task.ticket.as_deref() == Some(ticket))
    }

    pub fn stop_all_of(&self, tab: &str) {
        let tasks = lock(&self.0);
        tasks.iter().filter_map(Weak::upgrade).filter(|it| it.tab == tab).for_each(|it| it.stop());
    }
}
