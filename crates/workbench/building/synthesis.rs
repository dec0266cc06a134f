//! What `ca collide --check` says of a synthesis.

use ca_classify::{Classifier, Kind, RewindError};
use ca_pattern::{Bounds, Pattern};
use ca_stepper::{Budget, Options, Stepper};
use serde::Serialize;

use crate::classify::{Report, Settings};
use crate::json::as_bounds;
use crate::{Error, Input, Result};

/// A synthesis, judged.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SynthesisReport {
    /// What it makes.
    #[serde(flatten)]
    pub fate: Report,
    /// The box around its start.
    #[serde(serialize_with = "as_bounds")]
    pub bounds: Option<Bounds>,
    /// The number of spaceships in it.
    pub ships: u64,
    /// Whether it is proven that, taken back however far, its objects never affect each other.
    pub from_infinity: bool,
    /// Why not, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
}

impl SynthesisReport {
    /// Judges the whole pattern as one synthesis.
    pub fn new(
        input: &Input,
        settings: &Settings,
        options: Options,
        budget: &Budget,
    ) -> Result<Self> {
        let mut classifier = classifier(input, options)?;
        let (_, cells) = input.local_cells(classifier.stepper())?;
        let odd = input.generation.bit(0);
        let objects = classifier.placed_objects(&cells, odd, budget)?;
        let obstacle = match classifier.check_past(&cells, odd, budget) {
            Err(RewindError::Stopped(stop)) => return Err(stop.into()),
            past => past.err().map(|obstacle| obstacle.to_string()),
        };
        Ok(Self {
            fate: Report::new(&mut classifier, input, settings, budget)?,
            ships: objects.iter().filter(|object| object.kind == Kind::Spaceship).count() as u64,
            bounds: input.pattern.bounds(),
            from_infinity: obstacle.is_none(),
            obstacle,
        })
    }
}

/// The separate reactions of a pattern that shows several syntheses, or the stages of one, in
/// reading order. Products and labels that stand beside them are left out.
pub fn stages(input: &Input, options: Options, budget: &Budget) -> Result<Vec<Input>> {
    let mut classifier = classifier(input, options)?;
    let (origin, cells) = input.local_cells(classifier.stepper())?;
    let odd = input.generation.bit(0);
    let objects = classifier.placed_objects(&cells, odd, budget)?;
    let stages = ca_collide::stages(classifier.stepper(), &objects, odd, budget)?;
    let stage = |(cells, number)| {
        let mut stage = input.with_pattern(Pattern::translated(cells, &origin));
        stage.label = format!("{}#{number}", input.label);
        stage
    };
    Ok(stages.into_iter().map(Pattern::from).zip(1..).map(stage).collect())
}

fn classifier(input: &Input, options: Options) -> Result<Classifier> {
    match input.rule.grid().is_bounded() {
        true => Err(Error::input(ca_collide::Error::Bounded).about(&input.label)),
        false => Ok(Classifier::new(&Stepper::new(&input.rule, options))),
    }
}
