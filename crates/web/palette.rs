//! The colours of `ca render`'s themes, so that the page and the pictures agree.

use ca_render::Theme;
use serde_json::{Value, json};

fn in_both_themes(describe: impl Fn(&Theme) -> Value) -> Value {
    json!({ "light": describe(&Theme::light()), "dark": describe(&Theme::dark()) })
}

/// A colour for each state of a rule that has this many.
pub fn of_states(states: u16) -> Value {
    in_both_themes(|theme| {
        (0..states).map(|state| theme.state(state as u8, states).to_string()).collect()
    })
}

/// The colours that every rule shares.
pub fn shared() -> Value {
    in_both_themes(|theme| {
        let densities: Vec<_> = (0..=255).map(|share| theme.density(share).to_string()).collect();
        json!({
            "densities": densities,
            "surround": theme.surround.to_string(),
            "grid": theme.grid().to_string(),
            "accent": theme.accent.to_string(),
        })
    })
}
