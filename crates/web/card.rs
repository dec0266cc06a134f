//! One entry of a gallery: a small picture, two lines of text, and what a click opens.

use ca_pattern::{Cells, Pattern};
use ca_rule::Rule;
use ca_stepper::Options;
use serde::Serialize;

use super::picture::Picture;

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
    pub picture: Option<Picture>,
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

pub fn thumbnail(pattern: &Pattern, rule: &Rule, options: Options) -> Option<Picture> {
    Picture::of(pattern, rule, THUMBNAIL_SIDE, options)
}
