//! What a user means by a rule: a rule string, a preset or a rule file, perhaps with a grid.

use std::fs;
use std::path::Path;

use ca_rule::{Markings, Rule, RuleError, RuleErrorKind};

use crate::{Error, Place, Preset, Result, names};

/// A rule, and what its name said besides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedRule {
    /// The rule to run. For `LifeHistory` that is Life.
    pub rule: Rule,
    /// The preset or rule file, if it was given as one.
    pub preset: Option<Preset>,
    /// The extra states that the name adds, as in `LifeHistory`.
    pub markings: Option<Markings>,
}

/// `place` locates a character of the text, given how many come before it.
pub(super) fn resolve(
    text: &str,
    may_open_files: bool,
    place: &dyn Fn(usize) -> Place,
) -> Result<NamedRule> {
    let refusal = match text.parse() {
        Ok(rule) => return Ok(NamedRule { rule, preset: None, markings: None }),
        Err(refusal) => refusal,
    };
    let is_file = |name: &str| may_open_files && fs::metadata(name).is_ok_and(|it| !it.is_dir());
    let is_toml = |name: &str| may_open_files && name.to_lowercase().ends_with(".toml");
    let (name, grid) = match text.rfind(':') {
        Some(colon) if !is_toml(text) && !is_file(text) => text.split_at(colon),
        _ => (text, ""),
    };
    let preset = match Preset::named(name) {
        Some(preset) if !is_toml(name) && !name.contains('/') => Some(preset.clone()),
        _ if is_rule_table(name) => {
            let message = "this is a Golly rule table, and those are not supported";
            return Err(Error::input(message).at(place(0)));
        }
        _ if is_toml(name) || is_file(name) => Some(Preset::load(Path::new(name))?),
        _ => None,
    };
    if let Some(preset) = preset {
        let rule = on_grid(&preset.rule, grid, &|offset| place(name.chars().count() + offset))?;
        return Ok(NamedRule { rule, preset: Some(preset), markings: None });
    }
    if let Some((underlying, markings)) = Markings::strip(text) {
        let base = underlying.chars().count() - grid.chars().count();
        let dropped = text.chars().count() - underlying.chars().count();
        let place = |offset| place(if offset < base { offset } else { offset + dropped });
        if Markings::strip(&underlying).is_none() {
            let named = resolve(&underlying, false, &place)?;
            if named.rule.states() == 2 {
                return Ok(NamedRule { markings: Some(markings), ..named });
            }
        }
    }
    Err(explain(name.trim(), &refusal, place))
}

fn is_rule_table(name: &str) -> bool {
    [".rule", ".table", ".tree"].iter().any(|extension| name.to_lowercase().ends_with(extension))
}

/// The rule with this suffix in place of its own, unless the suffix is empty.
fn on_grid(rule: &Rule, suffix: &str, place: &dyn Fn(usize) -> Place) -> Result<Rule> {
    if suffix.is_empty() {
        return Ok(rule.clone());
    }
    let plane = rule.unbounded().to_string();
    format!("{plane}{suffix}").parse().map_err(|refusal: RuleError| {
        Error::input(&refusal).at(place(refusal.offset().saturating_sub(plane.len())))
    })
}

fn explain(name: &str, refusal: &RuleError, place: &dyn Fn(usize) -> Place) -> Error {
    let suggestion = names::suggest(name, Preset::all().iter().map(|preset| &preset.id));
    let error = match refusal.kind() {
        RuleErrorKind::Name => Error::input(format!(
            "no preset is called `{}`; if it is a Golly rule table, those are not supported",
            names::abridge(name)
        ))
        .with_help("`ca list rules` shows the presets"),
        _ => Error::input(refusal),
    };
    let error = error.at(place(refusal.offset()));
    match suggestion {
        Some(suggestion) => error.with_help(suggestion),
        None => error,
    }
}
