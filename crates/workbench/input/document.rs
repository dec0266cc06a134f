//! From a file's contents to inputs: parsed, given a rule, and put in position.

use std::ops::Range;

use ca_pattern::{
    ApgcodeError, Cells, Document, Location, Pattern, Point, ReadError, ReadErrorKind, RuleText,
    is_apgcode,
};
use ca_rule::{Markings, Rule};

use super::{Entry, Input, NamedRule, Resolver, Source, rule};
use crate::{Error, Place, Result};

pub(super) fn first(source: &Source<'_>, resolver: &Resolver) -> Result<Input> {
    let chosen = resolver.chosen_rule();
    let mut documents = read(source, resolver).into_iter();
    let document = documents.next().unwrap_or_else(|| Err(Error::input("there is no pattern")));
    let mut input = settle(document?, source.label.clone(), source, chosen)?;
    if documents.len() > 0 {
        let count = documents.len() + 1;
        input.notes.push(format!("{} holds {count} patterns; this is the first", source.name()));
    }
    Ok(input)
}

pub(super) fn all(source: &Source<'_>, resolver: &Resolver) -> Vec<Entry> {
    let chosen = resolver.chosen_rule();
    let documents = read(source, resolver);
    let several = documents.len() > 1;
    let entry = |(document, number): (Result<Document>, usize)| {
        let label =
            if several { format!("{}#{number}", source.label) } else { source.label.clone() };
        let input = document.and_then(|document| settle(document, label.clone(), source, chosen));
        Entry { label, input }
    };
    documents.into_iter().zip(1..).map(entry).collect()
}

fn read(source: &Source<'_>, resolver: &Resolver) -> Vec<Result<Document>> {
    let documents =
        ca_pattern::read_within(&source.bytes, resolver.max_memory.unwrap_or(usize::MAX));
    let is_limit =
        |cause: &ReadError| matches!(cause.kind(), ReadErrorKind::Limit | ReadErrorKind::Memory);
    // No file format takes an apgcode, so a pattern file is spared this second look.
    let unread = matches!(&documents[..], [Err(cause)] if !is_limit(cause));
    let text = unread.then(|| ca_pattern::decode_text(&source.bytes).ok());
    let starts_with_code = |text: &str| text.split_whitespace().next().is_some_and(is_apgcode);
    if let Some(codes) = text.flatten().filter(|text| starts_with_code(text)) {
        let rule = resolver.chosen_rule().map_or_else(Rule::life, |chosen| chosen.rule.clone());
        let lines = codes.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        return lines.map(|(line, number)| decode(line, number, source, &rule)).collect();
    }
    let explain = |cause: ReadError| match cause.location() {
        _ if cause.kind() == ReadErrorKind::Memory => {
            Error::limit(cause.message()).about(&source.name())
        }
        Some(location) => Error::input(cause.message()).at(place(source, location)),
        None => Error::input(cause.message()).about(&source.name()),
    };
    documents.into_iter().map(|read| read.map_err(explain)).collect()
}

fn decode(line: &str, number: usize, source: &Source<'_>, rule: &Rule) -> Result<Document> {
    let indent = line.chars().take_while(|c| c.is_whitespace()).count();
    let cells = Cells::from_apgcode(line.trim(), rule.states()).map_err(|cause| {
        let (offset, message) = match cause {
            ApgcodeError::Syntax { offset, expected } => (offset, format!("expected {expected}")),
            _ => (0, cause.to_string()),
        };
        Error::input(message).at(Place::new(source.name(), number, indent + offset + 1, line))
    })?;
    let centre = cells.bounds().filter(|_| rule.grid().is_bounded());
    let corner = centre.map(|it| Point::new(-(it.width / 2), -(it.height / 2)));
    let mut document = Document::default();
    document.pattern = Pattern::from(cells).translated(&corner.unwrap_or_default());
    Ok(document)
}

fn settle(
    mut document: Document,
    label: String,
    source: &Source<'_>,
    chosen: Option<&NamedRule>,
) -> Result<Input> {
    let own = document.rule.as_ref().map(|text| own_rule(text, source));
    let (rule, markings) = match (chosen, own) {
        // The file's states mean what its own rule says, whichever rule then runs it.
        (Some(chosen), own) => {
            let own = own.and_then(Result::ok).and_then(|own| own.markings);
            (chosen.rule.clone(), own.or(chosen.markings))
        }
        (None, Some(own)) => own.map(|own| (own.rule, own.markings))?,
        (None, None) => (Rule::life(), None),
    };
    let length = |span: Option<Range<i64>>| span.map_or(0, |span| span.end.abs_diff(span.start));
    document.place_on_grid(length(rule.grid().columns()), length(rule.grid().rows()));

    let Document { pattern, generation, notes: metadata, warnings, .. } = document;
    let warnings = warnings.iter().map(|warning| format!("{}: {warning}", source.name()));
    let notes = source.note.clone().into_iter().chain(warnings).collect();
    let mut input = Input { label, pattern, rule, generation, metadata, notes };
    if let Some(markings) = markings {
        unmark(&mut input, markings).map_err(|error| error.about(&source.name()))?;
    }
    Ok(input)
}

fn own_rule(text: &RuleText, source: &Source<'_>) -> Result<NamedRule> {
    rule::resolve(text.text(), false, &|offset| match text.error(offset, "").location() {
        Some(location) => place(source, location),
        None => Place::new(source.name(), 1, offset + 1, text.text()),
    })
}

/// Reduces a History or Super pattern to the cells that are alive in its underlying rule.
fn unmark(input: &mut Input, markings: Markings) -> Result<()> {
    let (name, highest) = (markings.name(), input.pattern.max_state());
    if u16::from(highest) >= markings.states() {
        let states = markings.states();
        let message =
            format!("a cell is in state {highest}, but a {name} rule has {states} states");
        return Err(Error::input(message));
    }
    if input.pattern.has_state(Markings::BOUNDARY_STATE) {
        let message = format!(
            "state 6 (F) of a {name} rule kills its live neighbours, and that is not supported"
        );
        return Err(Error::input(message).with_help("erase those cells if they only mark a border"));
    }
    input.pattern = input.pattern.map_states(|state| markings.is_alive(state).into());
    input.notes.push(format!("the {name} markings are dropped; this runs as {}", input.rule));
    Ok(())
}

fn place(source: &Source<'_>, location: &Location) -> Place {
    let Location { line, column, excerpt, caret, .. } = location.clone();
    Place { source: source.name(), line, column, excerpt, caret }
}
