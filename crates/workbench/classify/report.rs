//! The line that `ca classify --json` prints.

use std::time::Instant;

use ca_classify::{
    Classification, Classifier, Engine, Kind, ObjectCounts, RuleBounds, Stability, Statistics,
};
use ca_pattern::Pattern;
use ca_rule::Rule;
use ca_stepper::{Budget, Stepper, Stop};
use num_bigint::{BigInt, BigUint};
use serde::{Serialize, Serializer};

use super::{Detail, Settings, markings};
use crate::json::{as_cause, as_integer, as_optional_integer, as_string};
use crate::{Error, Input, Result};

/// A pattern's fate. The fields are those of [`Classification`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What the pattern was given as.
    pub input: String,
    /// The name that the pattern's file gives it.
    pub label: Option<String>,
    /// The rule.
    #[serde(serialize_with = "as_string")]
    pub rule: Rule,
    /// What it becomes.
    pub kind: Kind,
    /// Whether an exact argument shows it.
    pub proven: bool,
    /// The first generation at which it is that.
    pub preperiod: Option<u64>,
    /// The least period of the whole, the core or the engine.
    #[serde(serialize_with = "as_optional_integer")]
    pub period: Option<BigUint>,
    /// How far that moves rightward in one period.
    #[serde(serialize_with = "as_optional_integer")]
    pub dx: Option<BigInt>,
    /// How far that moves downward in one period.
    #[serde(serialize_with = "as_optional_integer")]
    pub dy: Option<BigInt>,
    /// Its speed, such as `c/4 diagonal`.
    pub speed: Option<String>,
    /// The canonical apgcode of a whole that recurs.
    pub apgcode: Option<String>,
    /// Its common name.
    pub name: Option<&'static str>,
    /// The least outer-totalistic rule under which it evolves identically.
    pub min_rule: Option<String>,
    /// The greatest such rule.
    pub max_rule: Option<String>,
    /// The least isotropic rule under which it evolves identically.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub isotropic_min_rule: Option<String>,
    /// The greatest such rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub isotropic_max_rule: Option<String>,
    /// What has settled, escaping ships included.
    #[serde(serialize_with = "as_counts")]
    pub objects: Option<ObjectCounts>,
    /// What an engine adds in each period.
    #[serde(serialize_with = "as_counts", skip_serializing_if = "Option::is_none")]
    pub emits: Option<ObjectCounts>,
    /// Every source of linear growth, if they are all known.
    #[serde(serialize_with = "as_engines")]
    pub engines: Option<Vec<Engine>>,
    /// The least period of an engine's streams alone.
    pub output_period: Option<u64>,
    /// The power of time by which the population grows.
    pub growth_exponent: Option<f64>,
    /// On a bounded grid, the generations after which every cell is as it was.
    #[serde(serialize_with = "as_optional_integer", skip_serializing_if = "Option::is_none")]
    pub grid_period: Option<BigUint>,
    /// Whether a still life is strict, pseudo or quasi.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stability: Option<Stability>,
    /// Figures about the cycle.
    #[serde(flatten)]
    pub statistics: Option<Statistics>,
    /// The population at the preperiod, or without one after `generations`.
    #[serde(serialize_with = "as_integer")]
    pub final_population: BigUint,
    /// How far the pattern was followed.
    #[serde(serialize_with = "as_integer")]
    pub generations: BigUint,
    /// Whether the pattern recurs after the period given to [`Settings::with_period`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period_holds: Option<bool>,
    /// What cut the work short: `timeout`, `memory` or `interrupted`.
    #[serde(serialize_with = "as_cause", skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// The cells that `final_population` counts.
    #[serde(skip)]
    pub pattern: Pattern,
}

impl Report {
    /// The most work that [`Detail::Quick`] spends on each kind of detail.
    const QUICK_WORK: u64 = 1 << 20;

    /// Classifies the input. The classifier must be for [`Input::rule`].
    ///
    /// If the budget stops the work, the report says so and holds what was found by then.
    pub fn new(
        classifier: &mut Classifier,
        input: &Input,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Self> {
        input.check_room_to_run(classifier.stepper().options())?;
        if let Some(plain) = markings::without_trails(input)? {
            let stepper = Stepper::new(&plain.rule, classifier.stepper().options());
            let report = Self::new(&mut Classifier::new(&stepper), &plain, settings, budget)?;
            return Ok(report.with_markings(&input.rule));
        }
        let deadline = settings.time_each.and_then(|time| Instant::now().checked_add(time));
        let budget = &deadline.into_iter().fold(budget.clone(), Budget::with_deadline);
        let (pattern, odd) = (&input.pattern, input.generation.bit(0));
        let fate = match &settings.period {
            Some(period) => classifier.check_period(pattern, odd, period, budget),
            None => classifier.classify(pattern, odd, settings.limits, budget),
        };
        let fate = fate.map_err(|cause| Error::from(cause).about(&input.label))?;
        let work = match settings.detail {
            Detail::Quick if fate.kind.recurs() => Self::QUICK_WORK,
            Detail::Full => u64::MAX,
            _ => 0,
        };
        let details = (work > 0 && fate.proven).then(|| {
            let statistics = classifier.statistics(&fate, work, budget)?;
            Ok((statistics, classifier.rule_ranges(pattern, odd, &fate, work, budget)?))
        });
        let mut report = Self::of(input, fate);
        if settings.period.is_some() && report.stopped.is_none() {
            report.period_holds = Some(report.kind.recurs());
        }
        match details {
            Some(Ok((statistics, ranges))) => {
                let ends = |range: Option<RuleBounds>| {
                    range.map(|range| (range.min.to_string(), range.max.to_string())).unzip()
                };
                let (totalistic, isotropic) =
                    ranges.map(|it| (it.totalistic, it.isotropic)).unzip();
                (report.min_rule, report.max_rule) = ends(totalistic.flatten());
                (report.isotropic_min_rule, report.isotropic_max_rule) = ends(isotropic.flatten());
                report.statistics = statistics;
            }
            Some(Err(stop)) => report.stopped = Some(stop),
            None => {}
        }
        Ok(report)
    }

    /// The report on a pattern without its trails, in the terms of the marked rule.
    fn with_markings(mut self, rule: &Rule) -> Self {
        if self.rule.states() > 2 {
            // Codes and figures would count the boundaries as live cells.
            (self.apgcode, self.objects, self.statistics) = (None, None, None);
            self.emits = None;
            self.engines.iter_mut().flatten().for_each(|engine| engine.emits = None);
            self.final_population = self.pattern.map_states(|state| state % 2).population();
            self.pattern =
                self.pattern.map_states(|state| markings::ACTING[usize::from(state).min(2)]);
            if self.kind == Kind::StillLife && self.final_population.bits() == 0 {
                self.kind = Kind::Extinct;
            }
        }
        self.rule = rule.clone();
        self
    }

    fn of(input: &Input, fate: Classification) -> Self {
        let speed = fate.speed();
        let (dx, dy) = fate.displacement.map(|moved| (moved.x, moved.y)).unzip();
        Self {
            input: input.label.clone(),
            label: input.metadata.name.clone(),
            rule: input.rule.clone(),
            kind: fate.kind,
            proven: fate.proven,
            preperiod: fate.preperiod,
            period: fate.period,
            dx,
            dy,
            speed,
            apgcode: fate.apgcode,
            name: fate.name,
            min_rule: None,
            max_rule: None,
            isotropic_min_rule: None,
            isotropic_max_rule: None,
            objects: fate.objects,
            emits: fate.emits,
            engines: fate.engines,
            output_period: fate.output_period,
            growth_exponent: fate.growth_exponent,
            grid_period: fate.grid_period,
            stability: fate.stability,
            statistics: None,
            final_population: fate.pattern.population(),
            generations: fate.generations,
            period_holds: None,
            stopped: fate.stopped,
            pattern: fate.pattern,
        }
    }
}

fn as_engines<S: Serializer>(
    engines: &Option<Vec<Engine>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Line<'a> {
        kind: Kind,
        period: u64,
        dx: i64,
        dy: i64,
        #[serde(serialize_with = "as_counts")]
        emits: &'a Option<ObjectCounts>,
        speed: Option<String>,
        output_period: u64,
    }
    let Some(engines) = engines else { return serializer.serialize_none() };
    serializer.collect_seq(engines.iter().map(|engine| Line {
        kind: engine.kind,
        period: engine.period,
        dx: engine.displacement.0,
        dy: engine.displacement.1,
        emits: &engine.emits,
        speed: engine.speed(),
        output_period: engine.output_period,
    }))
}

fn as_counts<S: Serializer>(
    counts: &Option<ObjectCounts>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match counts {
        Some(counts) => {
            serializer.collect_map(counts.iter().map(|(it, count)| (it.apgcode(), count)))
        }
        None => serializer.serialize_none(),
    }
}
