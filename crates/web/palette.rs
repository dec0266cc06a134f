//! The colours of `ca render`'s themes, so that the page and the pictures agree.

use ca_render::Theme;
use ca_rule::Rule;
use serde_json::{Value, json};

fn in_both_themes(describe: impl Fn(&Theme) -> Value) -> Value {
    json!({ "light": describe(&Theme::light()), "dark": describe(&Theme::dark()) })
}

/// A colour for each state of the rule.
pub fn of_states(rule: &Rule) -> Value {
    let states = rule.states();
    in_both_themes(|theme| {
        let theme = theme.for_rule(rule);
        (0..states).map(|state| theme.state(state as u8, states).to_string()).collect()
    })
}

fn densities(theme: &Theme) -> Value {
    (0..=255).map(|share| theme.density(share).to_string()).collect()
}

/// A colour for each value of a shrunk pixel.
pub fn of_densities(rule: &Rule) -> Value {
    in_both_themes(|theme| densities(&theme.for_rule(rule)))
}

/// The colours that every rule shares.
pub fn shared() -> Value {
    in_both_themes(|theme| {
        json!({
            "densities": densities(theme),
            "surround": theme.surround.to_string(),
            "grid": theme.grid().to_string(),
            "accent": theme.accent.to_string(),
        })
    })
}
