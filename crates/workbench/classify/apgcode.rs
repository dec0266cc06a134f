//! A pattern as its apgcode.

use ca_classify::Classifier;
use ca_stepper::{Budget, Options, Stepper};

use super::{Detail, Report, Settings};
use crate::{Error, Input, Result};

/// The canonical apgcode of a pattern that is a still life, an oscillator or a spaceship as it is.
pub(crate) fn apgcode(input: &Input, options: Options, budget: &Budget) -> Result<String> {
    let mut classifier = Classifier::new(&Stepper::new(&input.rule, options));
    let settings = Settings::default().with_detail(Detail::None);
    let report = Report::new(&mut classifier, input, &settings, budget)?;
    report.stopped.map_or(Ok(()), Err)?;
    let refusal = format!("{} has no apgcode: it {}", input.label, report.verdict());
    match (report.kind.recurs(), report.preperiod, report.apgcode) {
        (true, Some(0), Some(apgcode)) => Ok(apgcode),
        (true, Some(_), Some(_)) => Err(Error::input(refusal).with_help("first run it that far")),
        (true, ..) if input.rule.grid().is_bounded() => {
            Err(Error::input(format!("{refusal} on this grid, and an apgcode is for the plane")))
        }
        (true, ..) => Err(Error::limit(format!("{refusal}, too large for one"))),
        _ => Err(Error::input(refusal).with_help("only a pattern that recurs as a whole has one")),
    }
}
