//! Long questions about a pattern or its rule. One that is stopped answers with what it has.

mod census;
mod identify;
mod sweep;

use ca_stepper::{Budget, Options, Stop};
use ca_workbench::{Input, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::card::{Card, MAX_CARDS};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inquiry {
    Identify,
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
    pub fn answer(&self, input: &Input, mut options: Options, budget: &Budget) -> Result<Value> {
        // One core is left for the panes and the browser.
        options.threads = options.threads.saturating_sub(1).max(1);
        Ok(json!(match self {
            Self::Identify => identify::answer(input, options, budget)?,
            Self::Sweep(question) => question.answer(input, options, budget)?,
            Self::Census(question) => question.answer(&input.rule, options, budget)?,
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
