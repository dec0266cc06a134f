//! Classifying what is on the screen, on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use ca_classify::{Classifier, Kind, Limits, Object, Tally};
use ca_stepper::{Budget, Stepper};
use ca_workbench::{Input, Result};
use num_bigint::BigUint;

use super::Event;
use crate::ui;

/// A classification that the screen is waiting for. Dropping this stops it.
pub struct Inquiry {
    started: Instant,
    cancel: Arc<AtomicBool>,
}

/// The other end of an [`Inquiry`].
pub struct Ticket {
    number: u64,
    budget: Budget,
}

type Facts = Vec<(&'static str, String)>;

pub struct Verdict {
    /// The generation that was classified, from which the verdict counts.
    pub generation: BigUint,
    pub headline: String,
    pub facts: Facts,
}

impl Inquiry {
    pub fn new(number: u64) -> (Self, Ticket) {
        let cancel = Arc::<AtomicBool>::default();
        let budget = Budget::default().with_cancel(cancel.clone());
        (Self { started: Instant::now(), cancel }, Ticket { number, budget })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

impl Drop for Inquiry {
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
    let odd = input.generation.bit(0);
    let fate = Classifier::new(stepper).classify(&input.pattern, odd, Limits::default(), budget)?;
    let kind = fate.kind.as_str().replace('_', " ");
    let headline = match (fate.name, fate.proven) {
        (Some(name), true) => format!("{kind}: {name}"),
        (_, false) if fate.kind != Kind::Unknown => format!("{kind}, not proven"),
        _ => kind,
    };
    let facts = [
        (
            "after",
            fate.preperiod.filter(|&wait| wait > 0).map(|wait| ui::plural(wait, "generation")),
        ),
        ("period", fate.period.as_ref().map(ui::count)),
        ("speed", fate.speed()),
        ("apgcode", fate.apgcode.clone()),
        ("emits", fate.emits.as_ref().and_then(list)),
        ("objects", fate.objects.as_ref().filter(|_| fate.name.is_none()).and_then(list)),
        ("growth", fate.growth_exponent.map(|power| format!("t^{power:.2}"))),
        ("followed", (!fate.proven).then(|| ui::plural(&fate.generations, "generation"))),
    ];
    Ok((headline, facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()))
}

/// The commonest objects with their numbers, unless there are none.
fn list(tally: &Tally) -> Option<String> {
    const SHOWN: usize = 6;
    let entry = |(object, count): (&Object, u64)| {
        format!("{} {}", ui::count(count), object.name().unwrap_or(object.apgcode()))
    };
    let mut entries: Vec<_> = tally.iter().take(SHOWN).map(entry).collect();
    entries.extend(tally.iter().nth(SHOWN).map(|_| "…".to_owned()));
    (!entries.is_empty()).then(|| entries.join(", "))
}
