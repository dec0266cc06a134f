//! What a user means by a rule: a rule string, a preset or a rule file, perhaps with a grid.

use std::fs;
use std::path::Path;

use ca_rule::{Markings, Rule, RuleError, RuleErrorKind};

use super::origins::Contents;
use super::rule_files::{self, Surroundings};
use super::{Resolver, rule_names};
use crate::{Error, Place, Preset, Result, names};

/// A rule, and what its name said besides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedRule {
    /// The rule to run. For `LifeHistory` that is Life, unless markings are kept.
    pub rule: Rule,
    /// The preset or rule file, if it was given as one.
    pub preset: Option<Preset>,
    /// The extra states that the name adds, as in `LifeHistory`.
    pub markings: Option<Markings>,
    /// What the user should be told about the name.
    pub note: Option<String>,
}

impl NamedRule {
    fn plain(rule: Rule) -> Self {
        Self { rule, preset: None, markings: None, note: None }
    }

    /// The same with the markings of its name in its rule, if that can have them.
    pub(super) fn marked(self) -> Self {
        let marked = self.markings.and_then(|markings| self.rule.with_markings(markings));
        Self { rule: marked.unwrap_or(self.rule), ..self }
    }
}

/// Text from which any [`Resolver`] that keeps markings reads this very rule, with no file at hand.
///
/// That is its spelling; or for a rule table, a whole rule file with the grid on a last line.
pub fn rule_source(rule: &Rule) -> String {
    let (spelling, name) = (rule.to_string(), rule.unbounded().to_string());
    match rule.file_text() {
        Some(file) => file + &spelling[name.len()..],
        None => spelling,
    }
}

/// Whether the text is a name that is sought among rule files.
pub(super) fn is_sought(text: &str, resolver: &Resolver) -> bool {
    let (name, _) = split(text, resolver.may_open_files);
    rule_files::is_name(name)
        && !(resolver.may_open_files && is_path(name))
        && text.parse::<Rule>().is_err()
        && preset(name).is_none()
}

/// Locates a character of a rule's text, given how many come before it.
type Locate<'a> = &'a dyn Fn(usize) -> Place;

/// Where a rule's name may be defined.
pub(super) struct Lookup<'a> {
    pub resolver: &'a Resolver,
    pub near: &'a Surroundings<'a>,
    pub takes_paths: bool,
}

impl Lookup<'_> {
    pub fn resolve(&self, text: &str, place: Locate) -> Result<NamedRule> {
        if text.starts_with("@RULE") && text.contains('\n') {
            let (file, grid) = text.split_at(text.rfind("\n:").map_or(text.len(), |end| end + 1));
            let rule = self.resolver.rule_files.parse("rule", file, "the rule", 1)?;
            return on_grid(NamedRule::plain(rule), grid, place);
        }
        let refusal = match text.parse::<Rule>() {
            Ok(rule) if rule.has_trails() => {
                let plain = NamedRule::plain(rule.without_markings());
                return Ok(NamedRule { markings: rule.markings(), ..plain });
            }
            Ok(rule) => return Ok(NamedRule::plain(rule)),
            Err(refusal) => refusal,
        };
        let (name, grid) = split(text, self.takes_paths);
        match self.named(name, place)? {
            Some(named) => on_grid(named, grid, &|offset| place(name.chars().count() + offset)),
            None => Err(self.explain(name.trim(), &refusal, place)),
        }
    }

    fn named(&self, name: &str, place: Locate) -> Result<Option<NamedRule>> {
        let Self { resolver: Resolver { rule_files: files, origins, .. }, near, .. } = self;
        if let Some(rule) = files.carried(name.trim(), near)? {
            return Ok(Some(NamedRule::plain(rule)));
        }
        let has_extension =
            name.to_lowercase().ends_with(".toml") || rule_files::has_extension(name);
        if !has_extension && let Some(named) = preset(name) {
            return Ok(Some(named));
        }
        if self.takes_paths && is_path(name) {
            let path = Path::new(name);
            origins.record(path, Contents::Rule);
            if rule_files::has_extension(name) {
                return Ok(Some(NamedRule::plain(files.load(path)?)));
            }
            let preset = Preset::load(path)?;
            return Ok(Some(NamedRule {
                preset: Some(preset.clone()),
                ..NamedRule::plain(preset.rule)
            }));
        }
        let name = name.trim();
        let load = |path: &Path| {
            origins.record(path, Contents::Rule);
            files.load(path).map(|rule| Some(NamedRule::plain(rule)))
        };
        if let Some(named) = with_markings(name) {
            Ok(Some(named))
        } else if let Some(path) = files.find(name, near) {
            load(&path)
        } else if let Some(listed) = rule_names::find(name) {
            let refuse = |why: RuleError| Error::input(format!("`{name}` is {listed}: {why}"));
            listed
                .parse()
                .map(|rule| Some(NamedRule::plain(rule)))
                .map_err(|why| refuse(why).at(place(0)))
        } else {
            // Patterns from Windows and macOS may spell the name in another case than its file does.
            let mut found = files.all(near).filter(|(known, _)| known.eq_ignore_ascii_case(name));
            found.next().map_or(Ok(None), |(_, path)| load(&path))
        }
    }

    fn explain(&self, name: &str, refusal: &RuleError, place: Locate) -> Error {
        let files = &self.resolver.rule_files;
        let suggestion = names::suggest(name, Preset::all().iter().map(|preset| &preset.id));
        let (error, help) = if refusal.kind() == RuleErrorKind::Name {
            let mut message = format!("no preset is called `{}`", names::abridge(name));
            let places = files.places(self.near);
            if rule_files::is_name(name) && !places.is_empty() {
                message += &format!(", and no rule table of that name is in {}", places.join(", "));
            }
            let help = suggestion
                .or_else(|| names::suggest(name, files.all(self.near).map(|(name, _)| name)))
                .or_else(|| names::suggest(name, rule_names::all().map(|(name, _)| name)));
            let usual = "give its file with --rule or its folder with --rule-dir; `ca list rules` shows the presets";
            (Error::input(message), help.or(Some(usual.into())))
        } else {
            (Error::input(refusal), suggestion)
        };
        help.into_iter().fold(error.at(place(refusal.offset())), Error::with_help)
    }
}

fn is_path(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
        || rule_files::has_extension(name)
        || fs::metadata(name).is_ok_and(|found| !found.is_dir())
}

/// The name, and the grid's suffix. A path may have a colon of its own.
fn split(text: &str, takes_paths: bool) -> (&str, &str) {
    match text.rfind(':') {
        Some(colon) if !(takes_paths && is_path(text)) => text.split_at(colon),
        _ => (text, ""),
    }
}

/// The preset of this name, unless that only resembles it and is exactly another rule's name.
fn preset(name: &str) -> Option<NamedRule> {
    let (preset, name) = (Preset::named(name)?, name.trim());
    let other = rule_names::exactly(name).filter(|it| it.parse().as_ref() != Ok(&preset.rule));
    let mut own_names = [&preset.id, &preset.name].into_iter().chain(&preset.aliases);
    if other.is_some() && !own_names.any(|own| own.eq_ignore_ascii_case(name)) {
        return None;
    }
    let rule = preset.rule.clone();
    let note =
        other.map(|it| format!("`{name}` is the preset {rule}; LifeViewer means {it} by it"));
    Some(NamedRule { rule, preset: Some(preset.clone()), markings: None, note })
}

/// A name such as `HighLifeHistory`: that of a two-state rule, and a suffix.
fn with_markings(name: &str) -> Option<NamedRule> {
    let (base, markings) = Markings::strip(name)?;
    let spelled = || base.parse().ok().or_else(|| rule_names::find(&base)?.parse().ok());
    let named = preset(&base).or_else(|| spelled().map(NamedRule::plain))?;
    match markings {
        Markings::Investigator => {
            Some(NamedRule { rule: named.rule.with_markings(markings)?, ..named })
        }
        _ => (named.rule.states() == 2).then_some(NamedRule { markings: Some(markings), ..named }),
    }
}

/// The rule with this suffix in place of its own, unless the suffix is empty.
fn on_grid(named: NamedRule, suffix: &str, place: Locate) -> Result<NamedRule> {
    if suffix.is_empty() {
        return Ok(named);
    }
    let refuse = |refusal: RuleError| Error::input(&refusal).at(place(refusal.offset()));
    Ok(NamedRule { rule: named.rule.on_grid(suffix).map_err(refuse)?, ..named })
}
