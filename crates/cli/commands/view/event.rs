//! What the other threads tell the one that paints.

use std::fmt::Display;
use std::time::Instant;

use ca_render::{TextCamera, TextPicture};
use ca_rule::Rule;
use num_bigint::BigUint;

use super::speed::Speed;

pub enum Event {
    Terminal(std::io::Result<crossterm::event::Event>),
    Scene(Box<Scene>),
    Notice(Notice),
    /// The end of a save.
    Saved(Notice),
    /// The result of the classification with this number.
    Identified(u64, Verdict),
}

/// All that is painted of the universe.
pub struct Scene {
    pub picture: TextPicture,
    pub camera: TextCamera,
    pub rule: Rule,
    pub generation: BigUint,
    pub population: BigUint,
    pub speed: Speed,
    pub is_playing: bool,
    /// When the step that is under way, or that may be by now, was begun.
    pub working_since: Option<Instant>,
}

/// A line that shows until the next key.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl Notice {
    pub fn done(text: impl Display) -> Self {
        Self { text: text.to_string(), is_error: false }
    }

    pub fn error(text: impl Display) -> Self {
        Self { is_error: true, ..Self::done(text) }
    }
}

pub type Facts = Vec<(&'static str, String)>;

pub struct Verdict {
    /// The generation that was classified, from which the verdict counts.
    pub generation: BigUint,
    pub headline: String,
    pub facts: Facts,
}
