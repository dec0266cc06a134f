//! What requests share: the benches of the open tabs, and the inquiries under way.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;

use ca_stepper::Budget;
use ca_workbench::Result;
use tokio::sync::Semaphore;

use super::Settings;
use super::bench::Bench;

/// Past this many tabs the longest idle loses its bench, and falls back on its draft.
const MAX_BENCHES: usize = 8;
/// The most requests that are read or worked on at a time.
const MAX_REQUESTS: usize = 16;
/// One pane or inquiry may use this part of the memory.
const MEMORY_SHARES: usize = 8;

pub struct Server {
    /// Its options hold one share of the memory.
    pub settings: Settings,
    pub turns: Arc<Semaphore>,
    /// The one that was used last comes last.
    benches: Mutex<Vec<(String, Arc<Mutex<Bench>>)>>,
    tasks: Mutex<HashMap<String, Weak<Task>>>,
}

/// One request's work, as others may watch and stop it.
#[derive(Default)]
pub struct Task {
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

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Server {
    pub fn new(mut settings: Settings) -> Self {
        settings.options.max_memory /= MEMORY_SHARES;
        let turns = Arc::new(Semaphore::new(MAX_REQUESTS));
        Self { settings, turns, benches: Mutex::default(), tasks: Mutex::default() }
    }

    pub fn bench(&self, id: &str) -> Option<Arc<Mutex<Bench>>> {
        let mut benches = lock(&self.benches);
        let index = benches.iter().position(|(known, _)| known == id)?;
        benches[index..].rotate_left(1);
        benches.last().map(|(_, bench)| bench.clone())
    }

    /// Makes an empty bench unless there is one by this id, and says whether it is new.
    pub fn attach(&self, id: &str) -> Result<bool> {
        if self.bench(id).is_some() {
            return Ok(false);
        }
        let bench = Arc::new(Mutex::new(Bench::new(self.settings.options)?));
        let mut benches = lock(&self.benches);
        benches.push((id.to_owned(), bench));
        let excess = benches.len().saturating_sub(MAX_BENCHES);
        benches.drain(..excess);
        Ok(true)
    }

    /// Ends at the time limit or when the task is stopped, and tells the task of its progress.
    pub fn budget(&self, task: &Arc<Task>) -> Budget {
        let observed = task.clone();
        let budget = Budget::default()
            .with_cancel(task.cancel.clone())
            .with_progress(move |share| observed.share_done.store(share.to_bits(), Relaxed));
        match Instant::now().checked_add(self.settings.time_limit) {
            Some(deadline) => budget.with_deadline(deadline),
            None => budget,
        }
    }

    /// Lets [`Server::task`] find the task for as long as it runs.
    pub fn register(&self, ticket: String, task: &Arc<Task>) {
        let mut tasks = lock(&self.tasks);
        tasks.retain(|_, task| task.strong_count() > 0);
        tasks.insert(ticket, Arc::downgrade(task));
    }

    pub fn task(&self, ticket: &str) -> Option<Arc<Task>> {
        lock(&self.tasks).get(ticket)?.upgrade()
    }
}
