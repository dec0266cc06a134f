//! Named rules: the files of rules/, and users' own files in the same format.

use std::path::Path;
use std::sync::LazyLock;

use ca_rule::Rule;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use crate::{Error, Place, Result, file, names};

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules-toml.rs"));
/// The rule tables that a preset can name.
static TABLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules-rule.rs"));

static BUILT_IN: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let parse = |(file, text): &(&str, &str)| {
        Preset::parse(text, file).unwrap_or_else(|error| panic!("a preset is broken: {error}"))
    };
    FILES.iter().map(parse).collect()
});

/// A rule with a name, from a TOML file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preset {
    /// The file's name without its extension, which is what users type: `day-and-night`.
    pub id: String,
    /// The name in prose: `Day & Night`.
    pub name: String,
    /// Other names that it goes by.
    pub aliases: Vec<String>,
    /// The rule.
    pub rule: Rule,
    /// What it does. May be empty.
    pub description: String,
    /// The whole file, whose `[[claim]]` tables are read by [`check`](crate::check).
    pub toml: String,
}

#[derive(Deserialize)]
struct Version {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    name: Option<String>,
    rule: Spanned<String>,
    #[serde(default)]
    aliases: Vec<String>,
    #[serde(default)]
    description: String,
    #[serde(rename = "claim")]
    _claims: Option<IgnoredAny>,
}

impl Preset {
    /// The version of the file format. A file that gives none is of version 1.
    const VERSION: i64 = 1;

    /// The most bytes that a rule file may have.
    const MAX_BYTES: u64 = 16 << 20;

    /// The built-in presets, by id.
    pub fn all() -> &'static [Self] {
        &BUILT_IN
    }

    /// The built-in preset with this id, name or alias, whatever its case and punctuation.
    pub fn named(name: &str) -> Option<&'static Self> {
        let key = names::key(name);
        Self::all().iter().find(|preset| preset.names().any(|name| names::key(name) == key))
    }

    /// The built-in preset for this rule, on whichever grid.
    pub fn of(rule: &Rule) -> Option<&'static Self> {
        let rule = rule.unbounded();
        Self::all().iter().find(|preset| preset.rule == rule)
    }

    /// Whether the rule is a table that no preset of its name defines, so that its file must go
    /// with it.
    #[doc(hidden)]
    pub fn lacks_table(rule: &Rule) -> bool {
        let is_named = |preset: &Self| preset.rule.to_string() == rule.unbounded().to_string();
        rule.is_from_file() && !Self::of(rule).is_some_and(is_named)
    }

    /// Reads a rule file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&file::read_text(path, Self::MAX_BYTES)?, &path.to_string_lossy())
    }

    /// Reads the text of a rule file. `source` is its path, for the id and for errors.
    pub fn parse(text: &str, source: &str) -> Result<Self> {
        let place = |offset: usize| Place::at_offset(source, text, offset);
        let syntax = |cause: toml::de::Error| {
            Error::input(cause.message()).at(place(cause.span().map_or(0, |span| span.start)))
        };
        // A later version may have any fields, so its number is the error to report.
        let Version { version } = toml::from_str(text).map_err(syntax)?;
        if let Some(version) = version.filter(|version| *version.get_ref() != Self::VERSION) {
            let message = format!("this `ca` reads rule files of version {}", Self::VERSION);
            return Err(Error::input(message).at(place(version.span().start)));
        }
        let fields: Fields = toml::from_str(text).map_err(syntax)?;
        let spelling = fields.rule.get_ref();
        let rule = parse_rule(spelling).map_err(|cause: ca_rule::RuleError| {
            let quoted = text[fields.rule.span()].find(spelling.as_str()).unwrap_or(0);
            let within: usize = spelling.chars().take(cause.offset()).map(char::len_utf8).sum();
            Error::input(&cause).at(place(fields.rule.span().start + quoted + within))
        })?;
        let id = Path::new(source).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            name: fields.name.unwrap_or_else(|| id.clone()),
            id,
            aliases: fields.aliases,
            rule,
            description: fields.description.trim().to_owned(),
            toml: text.to_owned(),
        })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.id, &self.name].into_iter().chain(&self.aliases).map(String::as_str)
    }
}

/// A rule string, or the name of a built-in rule table.
fn parse_rule(spelling: &str) -> std::result::Result<Rule, ca_rule::RuleError> {
    let (name, grid) = spelling.split_at(spelling.find(':').unwrap_or(spelling.len()));
    match TABLES.iter().find(|(file, _)| file.strip_suffix(".rule") == Some(name)) {
        Some((_, text)) => {
            Rule::from_rule_file(name, text).expect("built-in tables are sound").on_grid(grid)
        }
        None => spelling.parse(),
    }
}
