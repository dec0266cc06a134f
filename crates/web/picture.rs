//! A small pattern's pixels, for a card or to lay over a pane.

use ca_pattern::Pattern;
use ca_rule::Rule;
use ca_stepper::{EngineKind, Options, Stepper, Viewport};
use serde::Serialize;
use serde_json::Value;

use super::wire::Position;
use super::{palette, rules};

#[derive(Serialize)]
pub struct Picture {
    corner: Position,
    width: u32,
    height: u32,
    shrink: u32,
    pixels: Vec<u8>,
    shape: &'static str,
    colours: Value,
}

impl Picture {
    /// At most `side` pixels each way. An empty pattern has none.
    pub fn of(pattern: &Pattern, rule: &Rule, side: u32, mut options: Options) -> Option<Self> {
        let viewport = Viewport::fitting(&pattern.bounds()?, side, side);
        // The reference engine is the quickest to set up, since it needs no kernel.
        if pattern.population() < 10_000_u32.into() {
            options.engine = EngineKind::Reference;
        }
        let stepper = Stepper::new(&rule.unbounded(), options);
        let pixels = stepper.universe(pattern, 0_u32.into()).ok()?.draw(&viewport).pixels;
        let Viewport { corner, width, height, shrink } = viewport;
        let colours =
            if shrink > 0 { palette::of_densities(rule) } else { palette::of_states(rule) };
        let shape = rules::shape(rule);
        Some(Self { corner: corner.into(), width, height, shrink, pixels, shape, colours })
    }
}
