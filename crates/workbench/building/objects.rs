//! The line that `ca objects --json` prints.

use ca_classify::{Classifier, Kind, PlacedObject, speed_notation};
use ca_pattern::{Bounds, Pattern, Point};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};
use serde::Serialize;

use crate::json::{as_bounds, as_string};
use crate::{Input, Result};

/// One separate part of a pattern, and what it would be if it were alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ObjectReport {
    /// Its canonical apgcode, if it recurs.
    pub apgcode: Option<String>,
    /// Its common name.
    pub name: Option<&'static str>,
    /// The rule.
    #[serde(serialize_with = "as_string")]
    pub rule: Rule,
    /// A still life, an oscillator, a spaceship or a proven engine; else [`Kind::Unknown`].
    pub kind: Kind,
    /// Its least period.
    pub period: Option<u64>,
    /// The fewest generations that lead to it from its apgcode's own cells, in some orientation.
    pub phase: Option<u64>,
    /// How far it moves rightward in one period.
    pub dx: Option<i64>,
    /// How far it moves downward in one period.
    pub dy: Option<i64>,
    /// Its speed, such as `c/4 diagonal`.
    pub speed: Option<String>,
    /// The number of its cells.
    pub population: u64,
    /// The box around them.
    #[serde(serialize_with = "as_bounds")]
    pub bounds: Option<Bounds>,
    /// The cells from that box's corner, as RLE without a header.
    pub rle: String,
    /// The cells, where they are.
    #[serde(skip)]
    pub pattern: Pattern,
}

/// The separate objects of a pattern, in reading order. Their union is exactly the pattern.
pub fn objects(input: &Input, options: Options, budget: &Budget) -> Result<Vec<ObjectReport>> {
    let stepper = Stepper::new(&input.rule, options);
    let (origin, cells) = input.local_cells(&stepper)?;
    let placed =
        Classifier::new(&stepper).placed_objects(&cells, input.generation.bit(0), budget)?;
    Ok(placed.into_iter().map(|object| ObjectReport::new(object, &origin, &input.rule)).collect())
}

impl ObjectReport {
    fn new(placed: PlacedObject, origin: &Point, rule: &Rule) -> Self {
        let PlacedObject { cells, kind, object, period, displacement, phase, .. } = placed;
        let (dx, dy) = displacement.unzip();
        Self {
            apgcode: object.as_ref().map(|object| object.apgcode().to_owned()),
            name: object.and_then(|object| object.name()),
            rule: rule.clone(),
            kind,
            period,
            phase,
            dx,
            dy,
            speed: displacement
                .zip(period)
                .and_then(|((x, y), period)| speed_notation(x, y, period)),
            population: cells.population(),
            bounds: cells.bounds().map(|rect| rect.at(origin)),
            rle: cells.to_rle(),
            pattern: Pattern::from(cells).translated(origin),
        }
    }
}
