//! Patterns and rules on their way in from the page.

use ca_census::Recipe;
use ca_rule::Rule;
use ca_stepper::{Budget, Stepper};
use ca_workbench::census::{choose_seed, field_input};
use ca_workbench::{BuiltinPattern, Error, Input, Resolver, Result, rule_source};
use serde::Deserialize;

use super::settings::Settings;

const MAX_SOUP_SIDE: u32 = 16_384;

/// Where a pattern comes from. None of these is a path.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The request's bytes, by what to call them: a file, an apgcode, a name or an expression.
    Bytes(String),
    /// One of the patterns from the command line.
    Given(usize),
    /// A random square of this side.
    Soup(u32),
    Empty,
}

/// Reads what one call brings, within its limits, and opens no file.
pub struct Reader<'a> {
    settings: &'a Settings,
    resolver: Resolver,
    /// The rule tables that go by their names, the latest first.
    tables: Vec<Rule>,
}

impl<'a> Reader<'a> {
    /// `tables` are those that the session has met.
    pub fn new(settings: &'a Settings, tables: &[Rule], budget: &Budget) -> Self {
        let resolver = Resolver::new().with_markings().with_budget(budget.quiet());
        let given = settings.rule.iter().map(|chosen| &chosen.rule);
        let given = given.chain(settings.patterns.iter().map(|input| &input.rule));
        let tables = tables.iter().chain(given).filter(|rule| rule.is_from_file());
        Self {
            settings,
            resolver: resolver.with_max_memory(settings.options.max_memory),
            tables: tables.map(Rule::unbounded).collect(),
        }
    }

    pub fn rule(&self, text: &str) -> Result<Rule> {
        self.table(text).unwrap_or_else(|| Ok(self.resolver.rule(text)?.rule))
    }

    /// Reads a `.rule`, `.table` or `.tree` file of this name.
    pub fn rule_file(&self, name: &str, bytes: &[u8]) -> Result<Rule> {
        self.resolver.rule_from_bytes(name, bytes)
    }

    /// The table that this text names, on the grid that it ends in.
    fn table(&self, text: &str) -> Option<Result<Rule>> {
        let text = text.trim();
        let (name, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
        let table = self.tables.iter().find(|it| it.to_string().eq_ignore_ascii_case(name))?;
        Some(if grid.is_empty() {
            Ok(table.clone())
        } else {
            table.on_grid(grid).map_err(Error::input)
        })
    }

    /// Reads it in the `chosen` rule, or else in its own, or else in the `current` one.
    pub fn source(
        &self,
        source: &Source,
        bytes: &[u8],
        chosen: Option<&Rule>,
        current: &Rule,
    ) -> Result<Input> {
        let rule = chosen.unwrap_or(current);
        match source {
            Source::Bytes(label) => self.pattern(label, bytes, chosen, current),
            Source::Given(number) => {
                let given = self.settings.patterns.get(*number).cloned();
                let input = given.ok_or_else(|| Error::input("there is no such pattern"))?;
                Ok(match chosen {
                    Some(rule) => input.adapted_to(&Stepper::new(rule, self.settings.options)),
                    None => input,
                })
            }
            Source::Soup(side @ 1..=MAX_SOUP_SIDE) => {
                let recipe = Recipe::new(rule.clone(), choose_seed());
                let max_memory = self.settings.options.max_memory;
                let mut input = field_input(&recipe, 0, (*side, *side), 0.5, max_memory)?;
                input.metadata.name = Some(format!("Random soup, {side} × {side}"));
                Ok(input)
            }
            Source::Soup(_) => Err(Error::input(format!("a soup's side is 1 to {MAX_SOUP_SIDE}"))),
            Source::Empty => Ok(Input::new("Untitled", Default::default(), rule.clone())),
        }
    }

    pub fn pattern(
        &self,
        label: &str,
        bytes: &[u8],
        chosen: Option<&Rule>,
        current: &Rule,
    ) -> Result<Input> {
        let line = str::from_utf8(bytes).ok().map(str::trim);
        let line = line.filter(|line| !line.is_empty() && !line.contains('\n'));
        let builtin = line.filter(|line| line.len() < 100).and_then(BuiltinPattern::named);
        let bytes = builtin.map_or(bytes, |builtin| builtin.rle.as_bytes());
        let rule = match chosen {
            Some(chosen) => Some(chosen.clone()),
            // Whatever the file says, there is then no rule to impose.
            None if self.tables.is_empty() && *current == Rule::life() => None,
            None => match header_of(bytes, self.settings.options.max_memory) {
                Header::Named(name) => self.table(&name).transpose()?,
                Header::Defined => None,
                Header::Silent => Some(current.clone()).filter(|it| *it != Rule::life()),
            },
        };
        let resolver = match rule {
            Some(rule) => self.resolver.clone().with_rule(&rule_source(&rule))?,
            None => self.resolver.clone(),
        };
        // A line that is no file may be an expression, or a mistyped name that earns a suggestion.
        resolver.pattern_from_bytes(label, bytes).or_else(|error| {
            let line = line.filter(|line| builtin.is_none() && *line != "-");
            line.map_or(Err(error), |line| resolver.pattern(line))
        })
    }
}

/// What a file says of its rule. An [`Input`] does not tell a file's Life from the default.
enum Header {
    Silent,
    Named(String),
    /// The file brings its own table.
    Defined,
}

fn header_of(bytes: &[u8], max_memory: usize) -> Header {
    match ca_pattern::read_within(bytes, max_memory).into_iter().next() {
        Some(Ok(document)) if document.rule_section.is_some() => Header::Defined,
        Some(Ok(document)) => {
            document.rule.map_or(Header::Silent, |it| Header::Named(it.text().into()))
        }
        // A zip is no pattern file, and those in it name their rules.
        _ if bytes.starts_with(b"PK") => Header::Defined,
        _ => Header::Silent,
    }
}
