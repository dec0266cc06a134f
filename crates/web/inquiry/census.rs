//! What random soups leave in a rule.

use ca_rule::Rule;
use ca_stepper::{Budget, Options};
use ca_workbench::census::{Ending, Job, Report, Request, Row, explosion_advice};
use ca_workbench::{Error, Result, parse_count};
use serde::Deserialize;

use super::{Answer, Card};
use crate::web::card::thumbnail;
use ca_workbench::words::{count, plural};

/// As typed. An empty seed is chosen at random.
#[derive(Deserialize)]
pub struct Question {
    soups: String,
    symmetry: String,
    seed: String,
}

impl Question {
    pub(super) fn answer(&self, rule: &Rule, options: Options, budget: &Budget) -> Result<Answer> {
        let soups: u64 = parse_count(self.soups.trim())?;
        let mut request = Request::new(rule.clone(), 0..soups);
        request.symmetry = self.symmetry.parse().map_err(Error::input)?;
        request.seed = Some(self.seed.clone()).filter(|seed| !seed.is_empty());
        let mut job = Job::open(request)?;
        let ending = job.run(options, budget, |_| {})?;

        let tally = job.tally();
        let (report, recipe) = (Report::new(tally), tally.recipe());
        let mut answer = Answer {
            headline: format!("{} of object", plural(report.objects.len(), "kind")),
            subject: format!("{} in {rule}", plural(tally.soups(), "soup")),
            facts: vec![
                ("Objects", count(report.total)),
                ("Unsettled", plural(tally.unsettled(), "soup")),
                ("Seed", recipe.seed.clone()),
            ],
            ..Answer::default()
        };
        answer.note_stop(match ending {
            Ending::Stopped(stop) => Some(stop),
            _ => None,
        });
        answer.notes.extend(explosion_advice(tally));
        answer.show("Rarest first", report.rarest(), |row: &Row| {
            let mut card = Card::of_object(row.apgcode, row.name, rule, options);
            card.note = format!("× {}", count(row.count));
            // A label for a kind of growth holds no cells, so its card opens the soup.
            if let Some(&soup) = row.samples.first().filter(|_| card.picture.is_none()) {
                let cells = recipe.soup(soup);
                (card.text, card.note) = (cells.to_rle(), format!("{}, soup {soup}", card.note));
                card.picture = thumbnail(&cells.into(), rule, options);
            }
            card
        });
        Ok(answer)
    }
}
