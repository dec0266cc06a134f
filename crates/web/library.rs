//! What the page needs once: patterns, presets, formats, colours and limits.

use ca_census::SoupSymmetry;
use ca_pattern::Format;
use ca_workbench::{BuiltinPattern, Input, Preset, Resolver, Result};
use serde_json::{Value, json};

use super::card::{Card, thumbnail};
use super::settings::Settings;
use super::{palette, rules, session, wire};

pub fn describe(settings: &Settings) -> Result<Value> {
    let card = |input: &Input| Card {
        title: input.metadata.name.clone().unwrap_or_else(|| input.label.clone()),
        note: name_of(input),
        detail: input.metadata.comments.chars().take(300).collect(),
        rule: Some(input.rule.to_string()),
        picture: thumbnail(&input.pattern, &input.rule, settings.options),
        ..Card::default()
    };
    let given = (settings.patterns.iter().enumerate())
        .map(|(number, input)| Ok(Card { given: Some(number), ..card(input) }));
    let builtins = BuiltinPattern::all()
        .map(|it| Ok(Card { text: it.id.into(), ..card(&Resolver::new().pattern(it.id)?) }));

    let own = settings.rule.as_ref().and_then(|chosen| chosen.preset.as_ref());
    let own = own.filter(|own| Preset::all().iter().all(|known| known.toml != own.toml));
    let preset = |Preset { name, rule, description, .. }: &Preset| {
        let rule = rule.to_string();
        json!({ "name": name, "rule": rule, "description": description })
    };
    let format = |it: &Format| json!({ "name": it.name(), "extension": it.extensions()[0] });
    Ok(json!({
        "patterns": given.chain(builtins).collect::<Result<Vec<_>>>()?,
        "presets": own.into_iter().chain(Preset::all()).map(preset).collect::<Value>(),
        "rule": settings.rule.as_ref().map(|chosen| chosen.rule.to_string()),
        "formats": Format::ALL.iter().map(format).collect::<Value>(),
        "symmetries": SoupSymmetry::all().map(|it| it.to_string()).collect::<Value>(),
        "transitions": rules::transitions(),
        "colours": palette::shared(),
        "maxPanes": session::MAX_PANES,
        "maxUpload": wire::MAX_REQUEST_BYTES,
    }))
}

/// The name of the input's rule, or else its spelling.
fn name_of(input: &Input) -> String {
    let preset = Preset::all().iter().find(|preset| preset.rule == input.rule);
    preset.map_or_else(|| input.rule.to_string(), |preset| preset.name.clone())
}
