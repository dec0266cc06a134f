//! What a claim's pattern really does.

use std::collections::BTreeMap;

use ca_classify::{Classifier, Limits};
use ca_pattern::Cells;
use ca_stepper::{Budget, Stepper};
use serde_json::{Value, json};

use super::claim::Claim;
use crate::Result;
use crate::json::Integer;

/// A larger result is recorded by its population and position alone, unless `cells` asks for it.
const MOST_CELLS_RECORDED: u32 = 10_000;

#[derive(Default)]
pub(super) struct Observation {
    /// The fields that the claim could have, where they apply.
    pub fields: BTreeMap<&'static str, Value>,
    /// The cells after `gens` generations, with the corner of their box at (0, 0).
    pub cells: Option<Cells>,
}

impl Observation {
    pub fn get(&self, field: &str) -> &Value {
        self.fields.get(field).unwrap_or(&Value::Null)
    }
}

pub(super) fn observe(claim: &Claim, stepper: &Stepper, budget: &Budget) -> Result<Observation> {
    let mut seen = Observation::default();
    if claim.asks_fate() {
        let limits = claim.max_gens.into_iter().fold(Limits::default(), Limits::with_generations);
        let (pattern, odd) = (&claim.input.pattern, claim.input.generation.bit(0));
        let fate = Classifier::new(stepper).classify(pattern, odd, limits, budget)?;
        fate.stopped.map_or(Ok(()), Err)?;
        let moved = fate.displacement.as_ref();
        seen.fields.extend([
            ("kind", json!(fate.kind)),
            ("proven", json!(fate.proven)),
            ("preperiod", json!(fate.preperiod)),
            ("period", json!(fate.period.as_ref().map(Integer))),
            ("dx", json!(moved.map(|moved| Integer(&moved.x)))),
            ("dy", json!(moved.map(|moved| Integer(&moved.y)))),
            ("apgcode", json!(fate.apgcode)),
        ]);
    }
    if let Some(gens) = &claim.gens {
        let mut universe = claim.input.universe(stepper)?;
        universe.advance(gens, budget)?;
        let (population, bounds) = (universe.population(), universe.bounds());
        if claim.cells.is_some() || population <= MOST_CELLS_RECORDED.into() {
            seen.cells = Some(universe.pattern().flatten()?.1.at_origin());
        }
        seen.fields.extend([
            ("population", json!(Integer(population))),
            ("x", json!(bounds.as_ref().map(|bounds| Integer(&bounds.x)))),
            ("y", json!(bounds.as_ref().map(|bounds| Integer(&bounds.y)))),
            ("cells", json!(seen.cells.as_ref().map(Cells::to_rle))),
        ]);
    }
    Ok(seen)
}
