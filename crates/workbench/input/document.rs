//! From a file's contents to inputs, whether it holds one pattern, a list of them, or other files.

use ca_pattern::{
    ApgcodeError, Cells, Document, Location, Pattern, Point, ReadError, ReadErrorKind,
};
use ca_rule::Rule;

use super::archive::Archive;
use super::listing::{self, Item, Spelling};
use super::origins::Contents;
use super::settle::{Parsed, chosen_rule, own_rule, settle};
use super::{Entry, Input, Resolver, Source};
use crate::{Error, Place, Result};

pub(super) fn first(source: Source<'_>, resolver: &Resolver) -> Result<Input> {
    if !Archive::is_zip(&source.bytes) {
        return first_in_file(&source, resolver);
    }
    let mut members = members(source, resolver)?;
    let (label, member) = members.next().ok_or_else(|| Error::input("there is no pattern"))?;
    let mut input = first_in_file(&member?, resolver)?;
    if members.len() > 0 {
        let count = members.len() + 1;
        input.notes.push(format!("the zip file holds {count} pattern files; this is {label}"));
    }
    Ok(input)
}

pub(super) fn all<'a>(
    source: Source<'_>,
    resolver: &'a Resolver,
) -> Box<dyn Iterator<Item = Entry> + Send + 'a> {
    if !Archive::is_zip(&source.bytes) {
        return Box::new(all_in_file(&source, resolver).into_iter());
    }
    let label = source.label.clone();
    match members(source, resolver) {
        Ok(members) => Box::new(members.flat_map(|(label, member)| match member {
            Ok(member) => all_in_file(&member, resolver),
            Err(error) => vec![Entry { label, input: Err(error) }],
        })),
        Err(error) => Box::new([Entry { label, input: Err(error) }].into_iter()),
    }
}

fn members(
    source: Source<'_>,
    resolver: &Resolver,
) -> Result<impl ExactSizeIterator<Item = (String, Result<Source<'static>>)> + Send + use<>> {
    source.path.iter().for_each(|path| resolver.origins.record(path, Contents::Archive));
    source.members(resolver.max_memory.unwrap_or(usize::MAX))
}

fn first_in_file(source: &Source<'_>, resolver: &Resolver) -> Result<Input> {
    let mut documents = read(source, resolver).into_iter();
    let parsed = documents.next().unwrap_or_else(|| Err(Error::input("there is no pattern")));
    let mut input = settle(parsed?, source.label.clone(), source, resolver)?;
    if documents.len() > 0 {
        let count = documents.len() + 1;
        input.notes.push(format!("{} holds {count} patterns; this is the first", source.name()));
    }
    Ok(input)
}

fn all_in_file(source: &Source<'_>, resolver: &Resolver) -> Vec<Entry> {
    let documents = read(source, resolver);
    let several = documents.len() > 1;
    let entry = |(parsed, number): (Result<Parsed>, usize)| {
        let label =
            if several { format!("{}#{number}", source.label) } else { source.label.clone() };
        let input = parsed.and_then(|parsed| settle(parsed, label.clone(), source, resolver));
        Entry { label, input }
    };
    documents.into_iter().zip(1..).map(entry).collect()
}

fn read(source: &Source<'_>, resolver: &Resolver) -> Vec<Result<Parsed>> {
    // A pattern file is spared a second decoding, unless it is packed and cannot be read.
    let start = ca_pattern::decode_text(&source.bytes[..source.bytes.len().min(1 << 12)]);
    let listed = start.as_ref().is_ok_and(|start| listing::starts(start));
    let parsed = listed.then(|| read_listing(source, resolver)).flatten().unwrap_or_else(|| {
        let parsed = read_file(&source.bytes, source, resolver);
        let is_unread = start.is_err() && parsed.iter().all(Result::is_err);
        is_unread.then(|| read_listing(source, resolver)).flatten().unwrap_or(parsed)
    });
    if let Some(path) = source.path.as_ref().filter(|_| source.archive.is_none()) {
        let several = Some(parsed.len()).filter(|&count| count > 1);
        resolver.origins.record(path, several.map_or(Contents::OnePattern, Contents::Patterns));
    }
    parsed
}

fn read_file(bytes: &[u8], source: &Source<'_>, resolver: &Resolver) -> Vec<Result<Parsed>> {
    let explain = |cause: ReadError| match cause.location() {
        _ if cause.kind() == ReadErrorKind::Memory => {
            Error::limit(cause.message()).about(&source.name())
        }
        Some(location) => Error::input(cause.message()).at(place(source, location)),
        None => Error::input(cause.message()).about(&source.name()),
    };
    let with_rule = |document: Document| {
        let rule = document.rule.as_ref().and_then(|rule| {
            Some((rule.text().to_owned(), place(source, rule.error(0, "").location()?)))
        });
        Parsed { document, rule, apgcode: None }
    };
    let documents = ca_pattern::read_within(bytes, resolver.max_memory.unwrap_or(usize::MAX));
    documents.into_iter().map(|read| read.map(with_rule).map_err(explain)).collect()
}

fn read_listing(source: &Source<'_>, resolver: &Resolver) -> Option<Vec<Result<Parsed>>> {
    let listing = listing::read(&ca_pattern::decode_text(&source.bytes).ok()?, &source.name())?;
    let items = listing.items.into_iter();
    let mut parsed: Vec<_> = items.map(|item| read_item(item?, source, resolver)).collect();
    if parsed.is_empty() {
        parsed.push(Err(Error::input("no entry holds any cells").about(&source.name())));
    }
    if let Some(first) = parsed.iter_mut().flatten().next().filter(|_| listing.skipped > 0) {
        let entries = if listing.skipped == 1 { "entry that holds" } else { "entries that hold" };
        first.document.warnings.push(format!("skipped {} {entries} no cells", listing.skipped));
    }
    Some(parsed)
}

fn read_item(item: Item, source: &Source<'_>, resolver: &Resolver) -> Result<Parsed> {
    let rule = item.rule.map(|text| (text, item.place.clone()));
    let mut parsed = match &item.spelling {
        Spelling::File(text) => (read_file(text.as_bytes(), source, resolver).swap_remove(0))
            .map_err(|error| error.at(item.place.clone()))?,
        Spelling::Apgcode(code) => {
            let mut parsed = Parsed {
                document: Document::default(),
                rule: rule.clone(),
                apgcode: Some(code.clone()),
            };
            let own = own_rule(&parsed, source, resolver).and_then(Result::ok);
            let named = own.or(chosen_rule(&parsed, source, resolver)?);
            let rule = named.map_or_else(Rule::life, |named| named.rule);
            parsed.document.pattern = decode(code, &rule, &item.place)?;
            parsed
        }
    };
    let bounds = parsed.document.pattern.bounds().filter(|_| !parsed.document.has_position());
    if let Some(((x, y), bounds)) = item.corner.zip(bounds) {
        let shift = Point { x: x - bounds.x, y: y - bounds.y };
        let mut placed = Document::default();
        (placed.pattern, placed.notes) =
            (parsed.document.pattern.translated(&shift), parsed.document.notes);
        parsed.document = placed;
    }
    parsed.document.notes.name = parsed.document.notes.name.or(item.name);
    Ok(Parsed { rule: parsed.rule.or(rule), ..parsed })
}

fn decode(code: &str, rule: &Rule, place: &Place) -> Result<Pattern> {
    let cells = Cells::from_apgcode(code, rule.states()).map_err(|cause| match cause {
        ApgcodeError::Syntax { offset, expected } => {
            let start =
                place.excerpt.find(code).map_or(0, |start| start.saturating_sub(place.caret));
            Error::input(format!("expected {expected}")).at(place.further(start + offset))
        }
        _ => Error::input(cause).at(place.clone()),
    })?;
    let centre = cells.bounds().filter(|_| rule.grid().is_bounded());
    let corner = centre.map(|it| Point::new(-(it.width / 2), -(it.height / 2)));
    Ok(Pattern::from(cells).translated(&corner.unwrap_or_default()))
}

fn place(source: &Source<'_>, location: &Location) -> Place {
    let Location { line, column, excerpt, caret, .. } = location.clone();
    Place { source: source.name(), line, column, excerpt, caret }
}
