//! Every way in which two objects meet.

use ca_classify::Kind;
use ca_stepper::{Budget, Options};
use ca_workbench::building::{CollideRequest, CollisionReport};
use ca_workbench::words::{count, plural};
use ca_workbench::{Error, Input, Result};
use serde::Deserialize;

use super::{Answer, Card, outline};
use crate::web::card::thumbnail;
use crate::web::source::Reader;

/// As typed. An empty object is the selection, or else the pattern.
#[derive(Deserialize)]
pub struct Question {
    first: String,
    second: String,
    target: String,
}

impl Question {
    pub(super) fn answer(
        &self,
        input: &Input,
        reader: &Reader,
        options: Options,
        budget: &Budget,
    ) -> Result<Answer> {
        let rule = input.rule.unbounded();
        let read = |text: &str| {
            let text = Some(text.trim()).filter(|text| !text.is_empty());
            text.map(|text| reader.pattern(text, text.as_bytes(), Some(&rule), &rule)).transpose()
        };
        let mut own = input.clone();
        own.rule = rule.clone();
        let object = |text: &str| Ok::<_, Error>(read(text)?.unwrap_or_else(|| own.clone()));
        let mut request = CollideRequest::new(vec![object(&self.first)?, object(&self.second)?]);
        request.target = read(&self.target)?;

        let mut collisions = Vec::new();
        let ending = request.run(options, budget, |collision| {
            collisions.push(collision);
            Ok::<_, Error>(())
        });
        let stop = budget.check().err().filter(|_| ending.is_err());
        if stop.is_none() {
            ending?;
        }
        // The simplest results come first, since they are the ones to build with.
        collisions.sort_by_key(|CollisionReport { fate, .. }| {
            (fate.kind == Kind::Unknown, fate.kind == Kind::Extinct, fate.final_population.clone())
        });
        let [first, second] = [0, 1].map(|index| &request.objects[index].label);
        let making = request.target.as_ref().map(|it| format!(", making {}", it.label));
        let mut answer = Answer {
            headline: plural(collisions.len(), "collision"),
            subject: format!("{first} and {second}{}, in {rule}", making.unwrap_or_default()),
            ..Answer::default()
        };
        answer.note_stop(stop);
        answer.show(
            "By what is left",
            collisions,
            |CollisionReport { fate, cells, rle, .. }| Card {
                title: match outline(&fate) {
                    _ if fate.kind == Kind::Extinct => "nothing".into(),
                    objects if objects.is_empty() => fate.verdict(),
                    objects => objects,
                },
                note: fate
                    .preperiod
                    .map(|it| format!("generation {}", count(it)))
                    .unwrap_or_default(),
                detail: format!(
                    "It {}{}",
                    fate.verdict(),
                    if fate.proven { "" } else { ", not proven" }
                ),
                text: rle,
                given: None,
                rule: Some(rule.to_string()),
                picture: thumbnail(&cells.into(), &rule, options),
            },
        );
        Ok(answer)
    }
}
