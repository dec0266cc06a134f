//! From a pattern as its file gives it to one that is ready to run: its rule, place and states.

use std::ops::Range;

use ca_pattern::{Document, Point};
use ca_rule::{Markings, Rule};

use super::rule::Lookup;
use super::rule_files::Surroundings;
use super::{Input, NamedRule, Resolver, Source};
use crate::{Error, Place, Result};

/// A pattern as its file gives it, and the rule that the file names.
pub(super) struct Parsed {
    pub document: Document,
    /// Its text, and where that starts.
    pub rule: Option<(String, Place)>,
    pub apgcode: Option<String>,
}

pub(super) fn settle(
    parsed: Parsed,
    label: String,
    source: &Source<'_>,
    resolver: &Resolver,
) -> Result<Input> {
    let (chosen, own) =
        (chosen_rule(&parsed, source, resolver)?, own_rule(&parsed, source, resolver));
    let mut document = parsed.document;
    let mut notes: Vec<String> = source.note.iter().cloned().collect();
    if let Some(Ok(own)) = &own {
        document.fit_states(own.markings.map_or(own.rule.states(), Markings::states));
        notes.extend(own.note.clone().filter(|_| chosen.is_none()));
    }
    let (rule, markings) = match (chosen, own) {
        (Some(chosen), _) if chosen.rule.is_from_file() => (chosen.rule, None),
        // The file's states mean what its own rule says, whichever rule then runs it.
        (Some(chosen), own) => {
            let own = own.and_then(Result::ok).and_then(|own| own.markings);
            let is_investigator = chosen.rule.markings() == Some(Markings::Investigator);
            let markings = own.into_iter().chain(chosen.markings).max_by_key(|it| it.states());
            (chosen.rule, markings.filter(|_| !is_investigator))
        }
        (None, Some(own)) => own.map(|own| (own.rule, own.markings))?,
        (None, None) => (Rule::life(), None),
    };
    place_on_grid(&mut document, &rule);

    let Document { pattern, generation, notes: metadata, warnings, .. } = document;
    notes.extend(warnings.iter().map(|warning| format!("{}: {warning}", source.name())));
    let mut input =
        Input { label, pattern, rule, generation, metadata, notes, apgcode: parsed.apgcode };
    if let Some(markings) = markings {
        settle_markings(&mut input, markings, resolver.keeps_markings)
            .map_err(|error| error.about(&source.name()))?;
    }
    Ok(input)
}

fn place_on_grid(document: &mut Document, rule: &Rule) {
    let length = |span: Option<Range<i64>>| span.map_or(0, |span| span.end.abs_diff(span.start));
    // A Margolus pattern's corner is that of a block, so it may move only by whole blocks.
    let before = (!rule.allows_shift(1, 1)).then(|| document.pattern.bounds()).flatten();
    document.place_on_grid(length(rule.grid().columns()), length(rule.grid().rows()));
    if let Some((before, after)) = before.and_then(|it| Some((it, document.pattern.bounds()?))) {
        let [x, y] = [after.x - before.x, after.y - before.y].map(|moved| u8::from(moved.bit(0)));
        document.pattern = std::mem::take(&mut document.pattern).translated(&Point::new(x, y));
    }
}

fn surroundings<'a>(parsed: &'a Parsed, source: &'a Source<'_>) -> Surroundings<'a> {
    Surroundings { source: Some(source), section: parsed.document.rule_section.as_deref() }
}

pub(super) fn chosen_rule(
    parsed: &Parsed,
    source: &Source<'_>,
    resolver: &Resolver,
) -> Result<Option<NamedRule>> {
    match &resolver.chosen_name {
        Some(name) => resolver.rule_near(name, &surroundings(parsed, source)).map(Some),
        None => Ok(resolver.chosen.clone()),
    }
}

pub(super) fn own_rule(
    parsed: &Parsed,
    source: &Source<'_>,
    resolver: &Resolver,
) -> Option<Result<NamedRule>> {
    let (text, place) = parsed.rule.as_ref()?;
    let lookup = Lookup { resolver, near: &surroundings(parsed, source), takes_paths: false };
    Some(lookup.resolve(text, &|offset| place.further(offset)))
}

/// Gives the input's rule the markings, or else reduces the pattern to the cells that are alive.
///
/// They stay if they are `wanted`, or if the pattern would not run the same without them.
fn settle_markings(input: &mut Input, markings: Markings, wanted: bool) -> Result<()> {
    let (name, highest) = (markings.name(), input.pattern.max_state());
    if u16::from(highest) >= markings.states() {
        let states = markings.states();
        let message =
            format!("a cell is in state {highest}, but a {name} rule has {states} states");
        return Err(Error::input(message));
    }
    let has_boundary = input.pattern.has_state(Markings::BOUNDARY_STATE);
    let plain = input.rule.without_markings();
    match plain.with_markings(markings) {
        Some(marked) if wanted || has_boundary => input.rule = marked,
        _ if has_boundary => {
            let message =
                format!("state 6 (F) kills its live neighbours, and {plain} has no {name} form");
            return Err(
                Error::input(message).with_help("erase those cells if they only mark a border")
            );
        }
        marked => {
            input.pattern = input.pattern.map_states(|state| markings.is_alive(state).into());
            let advice = if marked.is_some() { " (--markings keeps them)" } else { "" };
            input
                .notes
                .push(format!("the {name} markings are dropped{advice}; this runs as {plain}"));
            input.rule = plain;
        }
    }
    Ok(())
}
