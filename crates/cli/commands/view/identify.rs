//! Classifying what is on the screen, on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use ca_classify::{Classifier, Kind};
use ca_stepper::{Budget, Stepper};
use ca_workbench::classify::{Report, Settings};
use ca_workbench::{Input, Result};

use super::event::{Event, Facts, Verdict};
use crate::ui;

const LISTED_OBJECTS: usize = 6;

/// A classification that the screen is waiting for. Dropping this stops it.
pub struct Classification {
    started: Instant,
    cancel: Arc<AtomicBool>,
}

/// The other end of a [`Classification`].
pub struct Ticket {
    number: u64,
    budget: Budget,
}

impl Classification {
    pub fn new(number: u64) -> (Self, Ticket) {
        let cancel = Arc::<AtomicBool>::default();
        let budget = Budget::default().with_cancel(cancel.clone());
        (Self { started: Instant::now(), cancel }, Ticket { number, budget })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Drop for Classification {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

pub fn start(ticket: Ticket, input: Input, stepper: Stepper, events: Sender<Event>) {
    thread::spawn(move || {
        let (headline, facts) = describe(&input, &stepper, &ticket.budget)
            .unwrap_or_else(|error| (error.to_string(), Vec::new()));
        let verdict = Verdict { generation: input.generation, headline, facts };
        events.send(Event::Identified(ticket.number, verdict))
    });
}

fn describe(input: &Input, stepper: &Stepper, budget: &Budget) -> Result<(String, Facts)> {
    let report = Report::new(&mut Classifier::new(stepper), input, &Settings::default(), budget)?;
    let caveat = if report.proven || report.kind == Kind::Unknown { "" } else { ", not proven" };
    let mut facts = report.facts();
    let unnamed = report.objects.as_ref().filter(|_| report.name.is_none());
    for (label, tally) in [("Emits", report.emits.as_ref()), ("Objects", unnamed)] {
        let tally = tally.filter(|tally| tally.total() > 0);
        facts.extend(tally.map(|tally| (label, ui::commonest(tally, LISTED_OBJECTS))));
    }
    Ok((format!("It {}{caveat}", report.verdict()), facts))
}
