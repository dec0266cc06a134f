//! Classifies many patterns in parallel, and reports them in order.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use ca_classify::Classifier;
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper, Stop};
use serde::{Serialize, Serializer};

use super::{Report, Settings};
use crate::{Entry, Error};

/// The most rules that one thread keeps a classifier for.
const MAX_RULES: usize = 8;

/// What came of one input. It serialises as the report, or as `{"input":…,"error":…}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Classified {
    /// The input's label.
    pub input: String,
    /// What the user should be told about how it was read.
    pub notes: Vec<String>,
    /// Its report, or why it has none.
    pub report: Result<Report, Error>,
}

impl Serialize for Classified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.report {
            Ok(report) => report.serialize(serializer),
            Err(error) => {
                serializer.collect_map([("input", &self.input), ("error", &error.to_string())])
            }
        }
    }
}

/// Gives `deliver` one result for each entry, in order, until it fails or the user interrupts.
///
/// The threads and the memory of `options` are shared among the patterns that are under way.
pub fn classify_all<E>(
    entries: impl Iterator<Item = Entry> + Send,
    settings: &Settings,
    options: Options,
    budget: &Budget,
    mut deliver: impl FnMut(Classified) -> Result<(), E>,
) -> Result<(), E> {
    let mut entries = entries.take_while(|_| budget.check() != Err(Stop::Interrupted));
    let first_two: Vec<Entry> = entries.by_ref().take(2).collect();
    let threads = if first_two.len() < 2 { 1 } else { options.threads.max(1) };
    let mut entries = first_two.into_iter().chain(entries);
    if threads == 1 {
        let mut worker = Worker { settings, options, budget, classifiers: Vec::new() };
        return entries.try_for_each(|entry| deliver(worker.classify(entry)));
    }

    let mut share = options;
    (share.threads, share.max_memory) = (1, options.max_memory / threads);
    let entries = Mutex::new(entries.enumerate());
    let next = || entries.lock().unwrap_or_else(PoisonError::into_inner).next();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(1024);
        for sender in vec![sender; threads] {
            let next = &next;
            scope.spawn(move || {
                let mut worker =
                    Worker { settings, options: share, budget, classifiers: Vec::new() };
                std::iter::from_fn(next).try_for_each(|(index, entry)| {
                    sender.send((index, worker.classify(entry))).ok()
                })
            });
        }
        let (mut waiting, mut delivered) = (BTreeMap::new(), 0);
        for (index, classified) in receiver {
            waiting.insert(index, classified);
            while let Some(classified) = waiting.remove(&delivered) {
                deliver(classified)?;
                delivered += 1;
            }
        }
        Ok(())
    })
}

struct Worker<'a> {
    settings: &'a Settings,
    options: Options,
    budget: &'a Budget,
    /// The one that was used last comes last.
    classifiers: Vec<(Rule, Classifier)>,
}

impl Worker<'_> {
    fn classify(&mut self, Entry { label, input }: Entry) -> Classified {
        let mut notes = Vec::new();
        let report = input.and_then(|mut input| {
            notes = std::mem::take(&mut input.notes);
            let (settings, budget) = (self.settings, self.budget);
            Report::new(self.classifier(&input.rule), &input, settings, budget)
        });
        Classified { input: label, notes, report }
    }

    fn classifier(&mut self, rule: &Rule) -> &mut Classifier {
        match self.classifiers.iter().rposition(|(known, _)| known == rule) {
            Some(index) => self.classifiers[index..].rotate_left(1),
            None => {
                self.classifiers.drain(..self.classifiers.len().saturating_sub(MAX_RULES - 1));
                let classifier = Classifier::new(&Stepper::new(rule, self.options));
                self.classifiers.push((rule.clone(), classifier));
            }
        }
        let last = self.classifiers.len() - 1;
        &mut self.classifiers[last].1
    }
}
