//! The text beside the progress bar.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use ca_census::Tally;
use ca_classify::Catalogue;

use crate::ui;

const INTERVAL: Duration = Duration::from_millis(250);

pub struct Ticker {
    started: Instant,
    pub soups_before: u64,
    shown: Instant,
    known: HashSet<String>,
    newest: String,
}

impl Ticker {
    pub fn new(tally: &Tally) -> Self {
        let (now, known) = (Instant::now(), tally.objects().keys().cloned().collect());
        Self { started: now, soups_before: tally.soups(), shown: now, known, newest: String::new() }
    }

    /// The soups a second so far.
    pub fn rate(&self, tally: &Tally) -> f64 {
        (tally.soups() - self.soups_before) as f64 / self.started.elapsed().as_secs_f64()
    }

    /// A new line, unless the last one is still fresh.
    pub fn update(&mut self, tally: &Tally) -> Option<String> {
        if self.shown.elapsed() < INTERVAL {
            return None;
        }
        self.shown = Instant::now();
        if tally.objects().len() > self.known.len() {
            let new = tally.objects().iter().filter(|(code, _)| !self.known.contains(*code));
            let new: Vec<_> = new.map(|(code, find)| (find.samples[0], code)).collect();
            if let Some(&(_, code)) = new.iter().max() {
                let name = Catalogue::new(&tally.recipe().rule).name(code).unwrap_or(code);
                self.newest = format!(", new: {name}");
            }
            self.known.extend(new.into_iter().map(|(_, code)| code.clone()));
        }
        let kinds = ui::plural(tally.objects().len(), "kind");
        Some(format!("{} soups/s, {kinds}{}", ui::count(self.rate(tally).round()), self.newest))
    }
}
