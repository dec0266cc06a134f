//! Reading the `[[claim]]` tables of a rule file.

use std::path::Path;

use ca_classify::Kind;
use ca_pattern::Cells;
use num_bigint::{BigInt, BigUint};
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use crate::json::Integer;
use crate::{Error, Input, Place, Preset, Resolver, Result, parse_count};

/// What can be expected of a pattern's fate. The names are those of `ca classify --json`.
pub(super) const FATE: [&str; 6] = ["kind", "preperiod", "period", "dx", "dy", "apgcode"];
/// What can be expected after `gens` generations.
pub(super) const STATE: [&str; 4] = ["population", "x", "y", "cells"];

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    claim: Vec<Spanned<Fields>>,
}

type Field = Option<Spanned<toml::Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[claim]] table")]
struct Fields {
    name: Option<String>,
    pattern: Spanned<String>,
    max_gens: Field,
    kind: Field,
    preperiod: Field,
    period: Field,
    dx: Field,
    dy: Field,
    apgcode: Field,
    gens: Field,
    population: Field,
    x: Field,
    y: Field,
    cells: Option<Spanned<String>>,
}

/// A pattern and what is expected of it.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub name: String,
    pub line: usize,
    pub input: Input,
    pub max_gens: Option<BigUint>,
    pub gens: Option<BigUint>,
    /// Fields of [`FATE`] and [`STATE`], as they would be in JSON.
    pub expected: Vec<(&'static str, Value)>,
    /// What `cells` describes, with the corner of its box at (0, 0).
    pub cells: Option<Cells>,
}

impl Claim {
    pub fn expects(&self, field: &str) -> Option<&Value> {
        self.expected.iter().find(|(name, _)| *name == field).map(|(_, value)| value)
    }

    pub fn asks_fate(&self) -> bool {
        self.gens.is_none() || FATE.iter().any(|field| self.expects(field).is_some())
    }
}

struct Reader<'a> {
    preset: &'a Preset,
    source: &'a str,
    folder: Option<&'a Path>,
}

pub(super) fn read(preset: &Preset, source: &str, folder: Option<&Path>) -> Result<Vec<Claim>> {
    let reader = Reader { preset, source, folder };
    let file: File = toml::from_str(&preset.toml).map_err(|cause| {
        Error::input(cause.message()).at(reader.place(cause.span().map_or(0, |span| span.start)))
    })?;
    // Counting lines from the previous claim keeps a long file linear.
    let (mut line, mut counted) = (1, 0);
    let read = |fields: Spanned<Fields>| {
        let start = fields.span().start.max(counted);
        line += preset.toml[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        reader.claim(fields.into_inner(), line)
    };
    file.claim.into_iter().map(read).collect()
}

fn count<T: TryFrom<BigUint>>(value: &toml::Value) -> Result<T> {
    match value {
        toml::Value::Integer(number) if *number >= 0 => parse_count(&number.to_string()),
        toml::Value::Float(number) if *number >= 0.0 => parse_count(&format!("{number:e}")),
        toml::Value::String(text) => parse_count(text),
        _ => Err(Error::input("expected a count, such as 1000 or \"2^40\"")),
    }
}

/// A field's value as JSON.
fn expectation(field: &str, value: &toml::Value) -> Result<Value> {
    let number = |number: BigInt| serde_json::to_value(Integer(number)).map_err(Error::input);
    match (field, value) {
        ("kind", toml::Value::String(text)) => {
            Ok(text.parse::<Kind>().map_err(Error::input)?.as_str().into())
        }
        ("apgcode", toml::Value::String(text)) => Ok(text.as_str().into()),
        ("kind" | "apgcode", _) => Err(Error::input("expected a string")),
        ("preperiod" | "period" | "population", _) => number(count::<BigUint>(value)?.into()),
        (_, toml::Value::Integer(small)) => number((*small).into()),
        _ => {
            let large = value.as_str().and_then(|digits| digits.parse().ok());
            number(large.ok_or_else(|| Error::input("expected an integer"))?)
        }
    }
}

impl Reader<'_> {
    fn place(&self, offset: usize) -> Place {
        Place::at_offset(self.source, &self.preset.toml, offset)
    }

    /// Interprets a value, and points at it if that fails.
    fn value<V, T>(&self, value: &Spanned<V>, read: impl FnOnce(&V) -> Result<T>) -> Result<T> {
        read(value.get_ref()).map_err(|cause| {
            let error =
                Error::new(cause.kind(), cause.message()).at(self.place(value.span().start));
            cause.help().into_iter().fold(error, Error::with_help)
        })
    }

    /// A PATTERN, where a path counts from the rule file and `-` is nothing special.
    fn pattern(&self, text: &str, rule: &ca_rule::Rule) -> Result<Input> {
        let file = self.folder.map(|folder| Path::new(".").join(folder).join(text));
        match file.filter(|file| file.is_file()) {
            Some(file) => Resolver::with_files()
                .with_rule(&rule.to_string())?
                .pattern(&file.to_string_lossy()),
            None => Resolver::new().with_rule(&rule.to_string())?.pattern(text),
        }
    }

    fn claim(&self, fields: Fields, line: usize) -> Result<Claim> {
        let Fields { kind, preperiod, period, dx, dy, apgcode, population, x, y, .. } = &fields;
        if fields.gens.is_none() {
            let spans = [population, x, y].into_iter().flatten().map(Spanned::span);
            if let Some(span) = spans.chain(fields.cells.as_ref().map(Spanned::span)).next() {
                let error = Error::input("this needs `gens`, to say in which generation it holds");
                return Err(error.at(self.place(span.start)));
            }
        }
        let mut expected = Vec::new();
        let values = [kind, preperiod, period, dx, dy, apgcode, population, x, y];
        for (field, value) in FATE.into_iter().chain(STATE).zip(values) {
            if let Some(value) = value {
                expected.push((field, self.value(value, |value| expectation(field, value))?));
            }
        }
        let rule = &self.preset.rule;
        let shape = |text: &String| {
            Ok(self.pattern(text, &rule.unbounded())?.pattern.flatten()?.1.at_origin())
        };
        let cells = fields.cells.as_ref().map(|text| self.value(text, shape)).transpose()?;
        expected.extend(cells.as_ref().map(|cells| ("cells", cells.to_rle().into())));
        let input = self.value(&fields.pattern, |text| {
            let input = self.pattern(text, rule)?;
            ca_stepper::Stepper::new(rule, Default::default()).check(&input.pattern)?;
            Ok(input)
        })?;
        Ok(Claim {
            name: fields.name.unwrap_or_else(|| input.label.clone()),
            line,
            input,
            max_gens: fields.max_gens.map(|value| self.value(&value, count)).transpose()?,
            gens: fields.gens.map(|value| self.value(&value, count)).transpose()?,
            expected,
            cells,
        })
    }
}
