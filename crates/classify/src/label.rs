//! The labels that Catagolue gives to patterns that grow.

use ca_stepper::{Budget, Stop};
use md5::{Digest, Md5};

use crate::ash::{Finder, Kinship};
use crate::effort::{Effort, Halt};
use crate::{Classification, Classifier, Kind, growth_power};

/// The most work that goes into reading the population of every generation.
const ALLOWANCE: u64 = 1 << 22;

impl Classifier {
    /// For a fate that grows, a label in the manner of Catagolue: `yl144_1_16_…` for even growth,
    /// or else one such as `zz_LINEAR`, by apgsearch's measure of the summed population.
    pub fn growth_label(
        &mut self,
        fate: &Classification,
        budget: &Budget,
    ) -> Result<Option<String>, Stop> {
        let exponent = fate.growth_exponent.filter(|_| fate.kind != Kind::Unknown);
        if exponent.is_some() {
            let series = populations(self, fate, &mut Effort::new(ALLOWANCE, budget));
            if let Some(label) = Halt::into_option(series)?.and_then(|it| linear_label(&it)) {
                return Ok(Some(label));
            }
        } else if fate.kind != Kind::Unknown {
            return Ok(None);
        }
        Ok(growth_power::label(self, fate, exponent, budget)?.map(String::from))
    }
}

/// The population through four periods of even growth, less that of what has already settled,
/// so that stray oscillators leave the label as it is.
fn populations(
    classifier: &mut Classifier,
    fate: &Classification,
    effort: &mut Effort,
) -> Result<Vec<i64>, Halt> {
    let cells =
        fate.linear_period.and_then(|_| classifier.catalogue.dynamics().flatten(&fate.pattern));
    let (Some(period), Some(cells)) = (fate.linear_period, cells) else {
        return Ok(Vec::new());
    };
    let finder = &mut classifier.catalogue.finder;
    let lead = Finder::QUICK_HORIZON;
    let mut settled = finder.survey(&cells, fate.odd, lead, Kinship::Contact, effort)?.bodies;
    settled.retain(|body| body.orbit.period > 1);
    let cycles: Vec<Vec<u64>> = (settled.iter())
        .map(|body| body.orbit.phases(&finder.dynamics).map(|phase| phase.population()).collect())
        .collect();

    let mut field = classifier.stepper.field();
    field.load(&cells, fate.odd.into())?;
    field.advance(lead, effort.budget())?;
    let sample = |generation: usize| {
        let others: u64 = cycles.iter().map(|cycle| cycle[generation % cycle.len()]).sum();
        let (population, before) = (field.population() as i64 - others as i64, field.work());
        field.advance(1, effort.budget())?;
        effort.spend(field.work() - before)?;
        Ok(population)
    };
    (0..4 * period as usize).map(sample).collect()
}

/// `yl`, the population's period, that of its gain per period, and moments of its changes.
fn linear_label(populations: &[i64]) -> Option<String> {
    let longest = populations.len() / 4;
    let change =
        |from: usize, over: usize| i128::from(populations[from + over] - populations[from]);
    let divisors = || (1..=longest).filter(|divisor| longest.is_multiple_of(*divisor));
    let gains_repeat = |over: usize, after: usize| {
        (0..2 * longest).all(|from| change(from, over) == change(from + after, over))
    };
    let period = divisors().find(|&period| gains_repeat(period, period))?;
    let subperiod = divisors().find(|&after| gains_repeat(period, after))?;
    let moment = |power| (0..period).map(|from| change(from, subperiod).pow(power)).sum::<i128>();
    let digest = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    Some(format!("yl{period}_{subperiod}_{}_{digest:x}", moment(1)))
}
