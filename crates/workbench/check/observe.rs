//! What a claim's pattern really does.

use ca_classify::Classifier;
use ca_pattern::Cells;
use ca_stepper::{Budget, Stepper};
use serde_json::{Value, json};

use super::claim::Claim;
use crate::Result;
use crate::classify::{Detail, Report, Settings};
use crate::json::Integer;

/// A larger result is recorded by its population and position alone, unless `cells` asks for it.
const MOST_CELLS_RECORDED: u32 = 10_000;

#[derive(Default)]
pub(super) struct Observation {
    /// A JSON object with the fields that the claim could have, where they apply.
    fields: Value,
    /// The cells after `gens` generations, with the corner of their box at (0, 0).
    pub cells: Option<Cells>,
}

impl Observation {
    pub fn get(&self, field: &str) -> &Value {
        &self.fields[field]
    }
}

pub(super) fn observe(claim: &Claim, stepper: &Stepper, budget: &Budget) -> Result<Observation> {
    let mut seen = Observation::default();
    if claim.asks_fate() {
        let settings = Settings::default().with_detail(Detail::None);
        let settings = claim.max_gens.iter().fold(settings, Settings::with_max_generations);
        let report = Report::new(&mut Classifier::new(stepper), &claim.input, &settings, budget)?;
        report.stopped.map_or(Ok(()), Err)?;
        seen.fields = json!(report);
    }
    if let Some(gens) = &claim.gens {
        let mut universe = claim.input.universe(stepper)?;
        universe.advance(gens, budget)?;
        let (population, bounds) = (universe.population(), universe.bounds());
        if claim.cells.is_some() || population <= MOST_CELLS_RECORDED.into() {
            seen.cells = Some(universe.pattern().flatten()?.1.at_origin());
        }
        seen.fields["population"] = json!(Integer(population));
        seen.fields["x"] = json!(bounds.as_ref().map(|bounds| Integer(&bounds.x)));
        seen.fields["y"] = json!(bounds.as_ref().map(|bounds| Integer(&bounds.y)));
        seen.fields["cells"] = json!(seen.cells.as_ref().map(Cells::to_rle));
    }
    Ok(seen)
}
