//! The spaceships and oscillators that a pattern becomes in other rules.

use ca_classify::Kind;
use ca_rule::Rule;
use ca_stepper::{Budget, Options};
use ca_workbench::sweep::{ObjectReport, Overview, Request};
use ca_workbench::{Error, Input, Resolver, Result, parse_count};
use rayon::ThreadPoolBuilder;
use serde::Deserialize;

use super::{Answer, Card};
use ca_workbench::words::{count, plural};

/// As typed. An empty rule leaves that end of the range open.
#[derive(Deserialize)]
pub struct Question {
    generations: String,
    min_rule: String,
    max_rule: String,
}

impl Question {
    pub(super) fn answer(
        &self,
        input: &Input,
        options: Options,
        budget: &Budget,
    ) -> Result<Answer> {
        let end = |text: &str| -> Result<Option<Rule>> {
            let text = Some(text.trim()).filter(|text| !text.is_empty());
            text.map(|text| Ok(Resolver::new().rule(text)?.rule)).transpose()
        };
        let mut request = Request::default();
        (request.min_rule, request.max_rule) = (end(&self.min_rule)?, end(&self.max_rule)?);
        request.options.generations = parse_count(self.generations.trim())?;
        request.options.kinds = vec![Kind::Spaceship, Kind::Oscillator];
        let sweep = request.prepare(input, options)?;
        let pool = ThreadPoolBuilder::new().num_threads(options.threads).build();
        let overview = pool.map_err(Error::limit)?.install(|| Overview::new(&sweep, budget));

        let of_kind = |kind| -> Vec<_> {
            overview.objects.iter().filter(|object| object.group.kind == kind).collect()
        };
        let (ships, oscillators) = (of_kind(Kind::Spaceship), of_kind(Kind::Oscillator));
        let rules = |&(kind, rules): &(Kind, u128)| (heading(kind), plural(rules, "rule"));
        let mut answer = Answer {
            headline: format!(
                "{} and {}",
                plural(ships.len(), "spaceship"),
                plural(oscillators.len(), "oscillator")
            ),
            subject: format!(
                "{}, generation {}: {} from {} to {}, for {} generations",
                input.label,
                count(&input.generation),
                plural(overview.range.rules, "rule"),
                overview.range.min_rule,
                overview.range.max_rule,
                count(overview.generations)
            ),
            facts: overview.kinds.iter().filter(|(_, rules)| *rules > 0).map(rules).collect(),
            ..Answer::default()
        };
        answer.note_stop(overview.stopped);
        answer.show("Spaceships", ships, |object| card(object, options));
        answer.show("Oscillators", oscillators, |object| card(object, options));
        Ok(answer)
    }
}

fn heading(kind: Kind) -> &'static str {
    match kind {
        Kind::Extinct => "Extinct in",
        Kind::StillLife => "Still life in",
        Kind::Oscillator => "Oscillator in",
        Kind::Spaceship => "Spaceship in",
        Kind::Growing => "Growing in",
        _ => "Unknown in",
    }
}

fn card(object: &ObjectReport, options: Options) -> Card {
    let (range, cycle) = (&object.group.range, &object.group.cycle);
    let apgcode = cycle.apgcode.as_deref().unwrap_or_default();
    let period = format!("period {}", cycle.period.unwrap_or_default());
    let rule = range.min_rule.parse().ok();
    Card {
        detail: format!("{apgcode}, {period}, in {} to {}", range.min_rule, range.max_rule),
        title: cycle.speed.clone().unwrap_or(period),
        note: range.min_rule.clone(),
        ..rule.map(|rule| Card::of_object(apgcode, None, &rule, options)).unwrap_or_default()
    }
}
