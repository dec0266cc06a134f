//! The `zz_` labels of irregular growth, by apgsearch's measure. Nothing here is a proof.
//!
//! apgsearch takes a growing part of the pattern on its own, adds up its population every 128
//! generations for a million, and fits a power of time to the running sum. Here the first part of
//! that series is run, and the rest is continued at the rate that it shows.

use ca_pattern::{Cells, Pattern};
use ca_stepper::{Budget, EngineKind, Stop};
use num_traits::ToPrimitive;

use crate::cells::Clusters;
use crate::{Classification, Classifier};

const STRIDE: u32 = 128;
const SAMPLES: usize = 8000;
/// The generation that apgsearch assigns to the first sample.
const START: f64 = 4800.0;
/// The sum over a constant population has the power 1, and over linear growth 2.
const LEAST_POWER: f64 = 1.15;
/// The least and the most samples that are run.
const MEASURED: [usize; 2] = [32, 256];
/// The most HashLife results for one part.
const ALLOWANCE: u64 = 1 << 18;
/// Cells this near each other are one part.
const GAP: i64 = 16;
const MAX_PARTS: usize = 4;
const SMALL_PART_POPULATION: u64 = 256;
const MAX_PART_POPULATION: u64 = 1 << 14;
/// A part that settles within this many generations is not the one that grows.
const SETTLED_PERIOD: u64 = 64;

/// The label of a pattern that was not proven to settle, if it grows. `exponent` is the power of time
/// by which its peak population was seen to grow, if it was.
pub(crate) fn label(
    classifier: &mut Classifier,
    fate: &Classification,
    exponent: Option<f64>,
    budget: &Budget,
) -> Result<Option<&'static str>, Stop> {
    for part in unsettled_parts(classifier, &fate.pattern, fate.odd, budget)? {
        let population = part.population();
        let Some((mut sums, later)) = measured_sums(classifier, part, fate.odd, budget)? else {
            break;
        };
        // A row of replicators grows more slowly than one does, until it has fallen apart.
        if population > SMALL_PART_POPULATION
            && let Some(piece) =
                unsettled_parts(classifier, &later, fate.odd, budget)?.into_iter().next()
            && piece.population() < population
            && let Some((own, _)) = measured_sums(classifier, piece, fate.odd, budget)?
            && grows(&own)
        {
            sums = own;
        }
        if grows(&sums) {
            return Ok(Some(label_of(&sums)));
        }
    }
    let Some(exponent) = exponent else { return Ok(None) };
    // Chaos that fills an area is beyond HashLife, as it is for apgsearch.
    let populations =
        (0..SAMPLES).map(|sample| (START + sample as f64 * f64::from(STRIDE)).powf(exponent));
    let sums = populations.scan(1.0, |sum, population| {
        *sum += population;
        Some(*sum)
    });
    Ok(Some(label_of(&sums.collect::<Vec<_>>())))
}

fn grows(sums: &[f64]) -> bool {
    power(sums, 1.0) >= LEAST_POWER
}

fn label_of(sums: &[f64]) -> &'static str {
    match power(sums, START / f64::from(STRIDE)) {
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        ..2.9 => "zz_EXPLOSIVE",
        _ => "zz_QUADRATIC",
    }
}

/// The smallest parts that do not settle on their own. None, if one is so large that it rules the rest.
fn unsettled_parts(
    classifier: &mut Classifier,
    pattern: &Pattern,
    odd: bool,
    budget: &Budget,
) -> Result<Vec<Cells>, Stop> {
    let is_plain = !classifier.stepper.rule().grid().is_bounded()
        && classifier.stepper.rule().range() == 1
        && pattern.population() <= (64 * MAX_PART_POPULATION).into();
    let dynamics = classifier.catalogue.dynamics();
    let Some(cells) = is_plain.then(|| dynamics.flatten(pattern)).flatten() else {
        return Ok(Vec::new());
    };
    let clusters = Clusters::new(&cells, GAP, [true; 2], budget)?;
    let mut parts: Vec<_> = (0..clusters.len()).map(|part| clusters.cells(part, [0, 0])).collect();
    parts.sort_by_cached_key(Cells::population);
    if parts.last().is_some_and(|largest| largest.population() > MAX_PART_POPULATION) {
        return Ok(Vec::new());
    }
    let catalogue = classifier.catalogue();
    let is_unsettled = |part: &Cells| catalogue.objects(part, odd, SETTLED_PERIOD).is_none();
    Ok(parts.into_iter().filter(is_unsettled).take(MAX_PARTS).collect())
}

/// The running sums of the part's population and what it has become, unless the work runs out too soon.
fn measured_sums(
    classifier: &Classifier,
    part: Cells,
    odd: bool,
    budget: &Budget,
) -> Result<Option<(Vec<f64>, Pattern)>, Stop> {
    let first = part.population() as f64;
    let mut options = classifier.stepper.options();
    (options.engine, options.threads) = (EngineKind::HashLife, 1);
    let universe = classifier.stepper.with_options(options).universe(&part.into(), odd.into());
    let mut universe = universe.map_err(|_| Stop::Memory)?;
    let (mut sums, mut sum) = (Vec::with_capacity(SAMPLES), 1.0);
    while sums.len() < MEASURED[1] && universe.work() < ALLOWANCE {
        if universe.engine() != EngineKind::HashLife {
            return Ok(None);
        }
        universe.advance(&STRIDE.into(), &budget.quiet())?;
        sum += universe.population().to_f64().unwrap_or(f64::MAX);
        sums.push(sum);
    }
    let measured = sums.len() / 4 * 4;
    if measured < MEASURED[0] {
        return Ok(None);
    }
    sums.truncate(measured);
    // What a puffer had already left behind would hide the rate of what it adds.
    let quarter = measured / 4;
    let base = if sums[quarter - 1] > 1.25 * first * quarter as f64 { first } else { 0.0 };
    let added = |count: usize| (sums[count - 1] - base * count as f64).max(1.0);
    // Over whole doublings of time, the rise and fall of a replicator cancels out.
    let (last, rate) = (added(measured), (added(measured) / added(quarter)).log2() / 2.0);
    let continued =
        |count: usize| base * count as f64 + last * (count as f64 / measured as f64).powf(rate);
    sums.extend((measured + 1..=SAMPLES).map(continued));
    Ok(Some((sums, universe.pattern())))
}

/// The slope of the sums against time on logarithmic axes, if the first is at time `start`.
fn power(sums: &[f64], start: f64) -> f64 {
    let times: Vec<f64> = (0..sums.len()).map(|sample| (start + sample as f64).ln()).collect();
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let covariance: f64 = times.iter().zip(sums).map(|(time, sum)| (time - mean) * sum.ln()).sum();
    covariance / times.iter().map(|time| (time - mean).powi(2)).sum::<f64>()
}
