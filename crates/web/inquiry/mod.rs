//! Long questions about a pattern or its rule. One that is stopped answers with what it has.

mod census;
mod collide;
mod forecast;
mod identify;
mod sweep;

use ca_classify::Kind;
use ca_stepper::{Budget, Options, Stop};
use ca_workbench::classify::Report;
use ca_workbench::words::count;
use ca_workbench::{Input, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::card::{Card, MAX_CARDS};
use super::markings::unmarked;
use super::source::Reader;
pub use forecast::Forecast;

const OUTLINED_OBJECTS: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inquiry {
    Identify,
    Collide(collide::Question),
    Sweep(sweep::Question),
    Census(census::Question),
}

/// Every answer has this shape, so that the page shows them all alike.
#[derive(Default, Serialize)]
struct Answer {
    headline: String,
    /// What it is about.
    subject: String,
    proven: Option<bool>,
    facts: Vec<(&'static str, String)>,
    galleries: Vec<Gallery>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Gallery {
    title: String,
    cards: Vec<Card>,
}

impl Inquiry {
    pub fn answer(
        &self,
        input: &Input,
        reader: &Reader,
        mut options: Options,
        budget: &Budget,
    ) -> Result<Value> {
        // One core is left for the panes and the browser.
        options.threads = options.threads.saturating_sub(1).max(1);
        let plain = unmarked(input);
        let plain = plain.as_ref().unwrap_or(input);
        Ok(json!(match self {
            Self::Identify => identify::answer(input, options, budget)?,
            Self::Collide(question) => question.answer(plain, reader, options, budget)?,
            Self::Sweep(question) => question.answer(plain, options, budget)?,
            Self::Census(question) => question.answer(&plain.rule, options, budget)?,
        }))
    }
}

impl Answer {
    /// Adds a gallery of the first items, unless there are none.
    fn show<T>(&mut self, title: &str, items: Vec<T>, card: impl Fn(T) -> Card) {
        let title = match items.len() {
            0 => return,
            1..=MAX_CARDS => title.to_owned(),
            count => format!("{title}: {MAX_CARDS} of {count}"),
        };
        let cards = items.into_iter().take(MAX_CARDS).map(card).collect();
        self.galleries.push(Gallery { title, cards });
    }

    fn note_stop(&mut self, stop: Option<Stop>) {
        self.notes.extend(stop.map(|stop| match stop {
            Stop::Interrupted => "Stopped before the end.".into(),
            stop => format!("Not finished: {stop}."),
        }));
    }
}

/// The commonest objects that a pattern leaves, if it settles.
fn outline(report: &Report) -> String {
    let has_settled = report.kind.recurs() || report.kind == Kind::Escaping;
    let objects = report.objects.iter().filter(|_| has_settled).flat_map(|it| it.iter());
    let mut names: Vec<_> = (objects.take(OUTLINED_OBJECTS + 1))
        .map(|(it, copies)| format!("{} {}", count(copies), it.name().unwrap_or(it.apgcode())))
        .collect();
    names.iter_mut().skip(OUTLINED_OBJECTS).for_each(|name| *name = "…".into());
    names.join(", ")
}
