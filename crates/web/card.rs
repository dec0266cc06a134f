//! One entry of a gallery: a small picture, two lines of text, and what a click opens.

use ca_pattern::{Cells, Pattern};
use ca_rule::Rule;
use ca_stepper::{EngineKind, Options, Stepper, Viewport};
use serde::Serialize;
use serde_json::{Value, json};

use super::palette;

/// The most cards in a gallery of results.
pub const MAX_CARDS: usize = 240;
const THUMBNAIL_SIDE: u32 = 64;

#[derive(Default, Serialize)]
pub struct Card {
    pub title: String,
    pub note: String,
    /// What pointing at it shows.
    pub detail: String,
    /// A built-in's name, an apgcode or RLE.
    pub text: String,
    /// The number of a pattern from the command line, to open in place of the text.
    pub given: Option<usize>,
    /// The rule to open it in, unless it has its own.
    pub rule: Option<String>,
    pub picture: Option<Value>,
}

impl Card {
    /// The card of an object in a rule, with only its note left to write.
    pub fn of_object(apgcode: &str, name: Option<&str>, rule: &Rule, options: Options) -> Self {
        let cells = Cells::from_apgcode(apgcode, rule.states()).ok();
        Self {
            title: name.unwrap_or(apgcode).to_owned(),
            detail: apgcode.to_owned(),
            text: cells.as_ref().map(|_| apgcode.to_owned()).unwrap_or_default(),
            rule: Some(rule.to_string()),
            picture: cells.and_then(|cells| thumbnail(&cells.into(), rule, options)),
            ..Self::default()
        }
    }
}

pub fn thumbnail(pattern: &Pattern, rule: &Rule, mut options: Options) -> Option<Value> {
    let viewport = Viewport::fitting(&pattern.bounds()?, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    // The reference engine is the quickest to set up, since it needs no kernel.
    if pattern.population() < 10_000_u32.into() {
        options.engine = EngineKind::Reference;
    }
    let universe = Stepper::new(&rule.unbounded(), options).universe(pattern, 0_u32.into()).ok()?;
    let frame = universe.draw(&viewport);
    let colours = (viewport.shrink == 0).then(|| palette::of_states(rule.states()));
    Some(json!({
        "width": frame.width,
        "height": frame.height,
        "pixels": frame.pixels,
        "colours": colours,
    }))
}
