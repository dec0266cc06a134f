//! Patterns on their way in from the page, and out to it.

use std::io::{self, Write};

use ca_census::Recipe;
use ca_pattern::Format;
use ca_rule::Rule;
use ca_stepper::{Budget, Options};
use ca_workbench::census::{choose_seed, field_input};
use ca_workbench::{BuiltinPattern, Error, Input, OutputFormat, Resolver, Result};
use serde::Deserialize;
use serde_json::json;

use super::Settings;
use super::bench::Bench;
use super::wire::{Area, Reply};

const MAX_EXPORT_BYTES: usize = 256 << 20;
const MAX_SOUP_SIDE: u32 = 16_384;

/// Where a pattern comes from. None of these is a path.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The request's bytes, by what to call them: a file, an apgcode or a built-in's name.
    Bytes(String),
    /// One of the patterns from the command line.
    Given(usize),
    /// A random square of this side.
    Soup(u32),
    Empty,
}

impl Source {
    /// Reads it in the `chosen` rule, or else in its own, or else in the `current` one.
    pub fn read(
        &self,
        bytes: &[u8],
        chosen: Option<&Rule>,
        current: &Rule,
        settings: &Settings,
    ) -> Result<Input> {
        let rule = chosen.unwrap_or(current);
        match self {
            Self::Bytes(label) => {
                let name = str::from_utf8(bytes).ok().filter(|name| name.len() < 100);
                let name = name.map(str::trim).filter(|name| !name.is_empty());
                let builtin = name.and_then(BuiltinPattern::named);
                let bytes = builtin.map_or(bytes, |builtin| builtin.rle.as_bytes());
                let resolver = match chosen {
                    None if *current == Rule::life() || names_a_rule(bytes) => Resolver::new(),
                    _ => Resolver::new().with_rule(&rule.to_string())?,
                };
                // A word that is no pattern is a mistyped name, which earns a suggestion.
                let is_word =
                    |name: &&str| name.chars().all(|c| c.is_alphabetic() || " -".contains(c));
                resolver.pattern_from_bytes(label, bytes).or_else(|error| {
                    let word = name.filter(is_word).filter(|_| builtin.is_none());
                    word.map_or(Err(error), |word| resolver.pattern(word))
                })
            }
            Self::Given(number) => {
                let given = settings.patterns.get(*number).cloned();
                let mut input = given.ok_or_else(|| Error::input("there is no such pattern"))?;
                input.rule = chosen.cloned().unwrap_or(input.rule);
                Ok(input)
            }
            Self::Soup(side @ 1..=MAX_SOUP_SIDE) => {
                let recipe = Recipe::new(rule.clone(), choose_seed());
                let mut input =
                    field_input(&recipe, 0, (*side, *side), 0.5, settings.options.max_memory)?;
                input.metadata.name = Some(format!("Random soup, {side} × {side}"));
                Ok(input)
            }
            Self::Soup(_) => Err(Error::input(format!("a soup's side is 1 to {MAX_SOUP_SIDE}"))),
            Self::Empty => Ok(Input::new("Untitled", Default::default(), rule.clone())),
        }
    }
}

/// An [`Input`] does not say whether its Life is the file's or the default.
fn names_a_rule(bytes: &[u8]) -> bool {
    matches!(ca_pattern::read(bytes).first(), Some(Ok(document)) if document.rule.is_some())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    format: String,
    /// Whether to take the pattern that a reset returns to, and not the pane's cells.
    #[serde(default)]
    start: bool,
    area: Option<Area>,
    max_bytes: Option<usize>,
}

impl Export {
    pub fn subject(&self, bench: &Bench, pane: usize) -> Result<Input> {
        if self.start { Ok(bench.start().clone()) } else { bench.subject(pane, self.area.as_ref()) }
    }

    pub fn write(&self, input: &Input, options: Options, budget: &Budget) -> Result<Reply> {
        let format: OutputFormat = self.format.parse()?;
        let room = self.max_bytes.unwrap_or(usize::MAX).min(MAX_EXPORT_BYTES);
        let too_large = || {
            Error::limit(format!("the pattern is too large to give as {}", self.format))
                .with_help("a macrocell file (mc) is the most compact")
        };
        // Counting first spares expanding a tree that could never fit.
        let is_flat = format != OutputFormat::File(Format::Macrocell);
        if is_flat && input.pattern.is_tree() && input.pattern.population() > room.into() {
            return Err(too_large());
        }
        input.encode(format, options, budget, |encoded| {
            let mut out = Bounded { bytes: Vec::new(), room };
            encoded.write(&mut out).map_err(|_| too_large())?;
            let losses: Vec<_> = encoded.losses().iter().map(ToString::to_string).collect();
            Ok(Reply::with_bytes(json!({ "losses": losses }), out.bytes))
        })?
    }
}

struct Bounded {
    bytes: Vec<u8>,
    room: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.checked_sub(bytes.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
