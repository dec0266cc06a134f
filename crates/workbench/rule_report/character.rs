//! What random soups do in a rule. Every limit is a count, so the figures are reproducible.

use std::collections::BTreeMap;

use ca_census::{Symmetry, random_field, soup};
use ca_classify::{Catalogue, Classifier, Kind, Limits};
use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::{Budget, Field, Options, Stepper};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Error, Result};

const SOUPS: u32 = 200;
/// Soups run in batches of this many. Unless their number is given, none starts after this work.
const BATCH: (u32, u64) = (10, 1 << 20);
/// Beyond this range even one batch takes too long to run unasked.
const GREATEST_QUICK_RANGE: u32 = 16;
/// A soup has exploded once its population is this many times its area.
const EXPLOSION: u64 = 16;
/// How long, and how often, a soup is watched for an explosion before it is classified.
const WATCH: (u64, u64) = (4096, 32);
/// The tile visits that each of those two steps may take at range 1.
const WORK: u64 = 1 << 16;
/// The side of the torus on which density is measured, and the generations at range 1.
const FIELD: (i64, u64) = (256, 5000);
const OBJECTS_LISTED: usize = 10;

/// Which soups to run. Start from the default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampling {
    /// How many. The default is as many as take about a second.
    pub soups: Option<u32>,
    /// The text that they are made from.
    pub seed: String,
}

impl Sampling {
    /// The default seed.
    pub const DEFAULT_SEED: &str = "ca";
}

impl Default for Sampling {
    fn default() -> Self {
        Self { soups: None, seed: Self::DEFAULT_SEED.into() }
    }
}

/// A rule's measured behaviour. None of it is proven.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Character {
    /// The text that the soups were made from.
    pub seed: String,
    /// The number of soups, which the next four counts add up to.
    pub soups: u32,
    /// Those that vanished.
    pub died: u32,
    /// Those that became periodic, apart from escaping ships.
    pub settled: u32,
    /// Those that grew large, or were classified as growing without end.
    pub exploded: u32,
    /// Those that did none of this within the limit on work.
    pub undecided: u32,
    /// A soup's columns.
    pub width: u32,
    /// A soup's rows.
    pub height: u32,
    /// The median generation at which soups died or settled.
    pub lifespan: Option<u64>,
    /// What a large random field comes to.
    pub density: Density,
    /// What the settled soups left, commonest first.
    pub objects: Vec<CommonObject>,
}

/// The state of a half-full random field, some time later.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Density {
    /// The share of cells that are alive. Under B0, that differ from the background.
    pub live: f64,
    /// The generations that it ran.
    pub generations: u64,
    /// The grid that it filled, such as `T256,256`.
    pub grid: String,
}

/// One kind of object that soups leave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CommonObject {
    /// Its apgcode.
    pub apgcode: String,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its copies in all the soups.
    pub count: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Died,
    Settled,
    Exploded,
    Undecided,
}

struct Outcome {
    end: End,
    lifespan: Option<u64>,
    objects: Vec<(String, u64)>,
    /// Roughly, in tile visits.
    work: u64,
}

struct Experiment<'a> {
    stepper: Stepper,
    seed: &'a str,
    size: [u32; 2],
    budget: Budget,
}

impl Character {
    /// Runs the soups on rayon's pool, unless there are none to run.
    pub fn measure(
        rule: &Rule,
        sampling: &Sampling,
        mut options: Options,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let range = rule.range();
        let quick = if range > GREATEST_QUICK_RANGE { 0 } else { SOUPS };
        let most = sampling.soups.unwrap_or(quick);
        if most == 0 {
            return Ok(None);
        }
        options.max_memory /= std::mem::replace(&mut options.threads, 1).max(1);
        let side = if range == 1 { 16 } else { 6 * range };
        let size = lengths(rule).map(|length| length.map_or(side, |it| side.min(it as u32)));
        let stepper = Stepper::new(rule, options);
        let experiment = Experiment { stepper, seed: &sampling.seed, size, budget: budget.quiet() };

        let (mut ends, mut lifespans) = ([0; 4], Vec::new());
        let mut counts = BTreeMap::<String, u64>::new();
        let (mut soups, mut spent) = (0, 0);
        while soups < most && (sampling.soups.is_some() || spent < BATCH.1) {
            let first = soups;
            soups = most.min(soups.saturating_add(BATCH.0));
            let outcomes = (first..soups)
                .into_par_iter()
                .map_init(
                    || Classifier::new(&experiment.stepper),
                    |classifier, index| experiment.run(classifier, index),
                )
                .collect::<Result<Vec<_>>>()?;
            for Outcome { end, lifespan, objects, work } in outcomes {
                spent += work * u64::from(range);
                ends[end as usize] += 1;
                lifespans.extend(lifespan);
                objects
                    .into_iter()
                    .for_each(|(code, count)| *counts.entry(code).or_default() += count);
            }
            budget.report(f64::from(soups) / f64::from(most));
        }
        lifespans.sort_unstable();
        let ([died, settled, exploded, undecided], [width, height]) = (ends, size);
        Ok(Some(Self {
            seed: sampling.seed.clone(),
            soups,
            died,
            settled,
            exploded,
            undecided,
            width,
            height,
            lifespan: lifespans.get(lifespans.len() / 2).copied(),
            density: experiment.density()?,
            objects: commonest(counts, &experiment.stepper),
        }))
    }
}

/// The width and height of the rule's grid, where they are limited.
fn lengths(rule: &Rule) -> [Option<i64>; 2] {
    [rule.grid().columns(), rule.grid().rows()].map(|span| span.map(|it| it.end - it.start))
}

/// The cells of a box of this size, moved from (0, 0) to the middle of a grid.
fn centred(cells: &Cells, [width, height]: [u32; 2]) -> Cells {
    cells.translated(-i64::from(width / 2), -i64::from(height / 2))
}

fn commonest(counts: BTreeMap<String, u64>, stepper: &Stepper) -> Vec<CommonObject> {
    let mut ranked: Vec<_> = counts.into_iter().collect();
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut catalogue = Catalogue::with_stepper(stepper);
    let named = |(apgcode, count): (String, u64)| CommonObject {
        name: catalogue.name(&apgcode).map(Into::into),
        apgcode,
        count,
    };
    ranked.into_iter().take(OBJECTS_LISTED).map(named).collect()
}

impl Experiment<'_> {
    fn run(&self, classifier: &mut Classifier, index: u32) -> Result<Outcome> {
        let cells = match self.size {
            [16, 16] => soup(self.seed, index.into(), Symmetry::default()),
            [width, height] => random_field(self.seed, index.into(), width, height, 0.5),
        };
        let cells = centred(&cells, self.size);
        let unending = |end, work| Ok(Outcome { end, lifespan: None, objects: Vec::new(), work });
        let mut field = self.stepper.field();
        field.load(&cells, 0)?;
        if self.explodes(&mut field)? {
            return unending(End::Exploded, field.work());
        }
        let limits = Limits::default().with_work(self.work());
        let fate = classifier.classify(&cells.into(), false, limits, &self.budget)?;
        fate.stopped.map_or(Ok(()), Err)?;
        let end = match fate.kind {
            Kind::Extinct => End::Died,
            Kind::StillLife | Kind::Oscillator | Kind::Spaceship | Kind::Escaping => End::Settled,
            Kind::Unknown => return unending(End::Undecided, field.work() + self.work()),
            _ => return unending(End::Exploded, field.work() + self.work()),
        };
        let objects = fate.objects.iter().flat_map(|tally| tally.iter());
        let objects = objects.map(|(object, count)| (object.apgcode().to_owned(), count)).collect();
        Ok(Outcome { end, lifespan: fate.preperiod, objects, work: field.work() })
    }

    fn work(&self) -> u64 {
        WORK / u64::from(self.stepper.rule().range())
    }

    /// Whether the soup soon gets large. That is far cheaper to see than how it grows.
    fn explodes(&self, field: &mut Field) -> Result<bool> {
        let rule = self.stepper.rule();
        let large = EXPLOSION * self.size.map(u64::from).iter().product::<u64>();
        while !rule.grid().is_finite()
            && field.generation() < WATCH.0
            && field.work() < self.work()
            && !field.is_asleep()
        {
            field.advance((WATCH.1 / u64::from(rule.range())).max(1), &self.budget)?;
            if field.population() > large {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn density(&self) -> Result<Density> {
        let own = self.stepper.rule();
        let rule: Rule = match lengths(own) {
            [Some(width), Some(height)] if width * height <= FIELD.0.pow(2) => own.clone(),
            _ => {
                let side = FIELD.0.max(8 * i64::from(own.range()));
                format!("{}:T{side}", own.unbounded()).parse().map_err(Error::input)?
            }
        };
        let size = lengths(&rule).map(|length| length.unwrap_or(0) as u32);
        let generations = if rule.range() == 1 {
            FIELD.1
        } else {
            (FIELD.1 / 5 / u64::from(rule.range())).max(1)
        };
        let mut field = Stepper::new(&rule, self.stepper.options()).field();
        field.load(&centred(&random_field(self.seed, 0, size[0], size[1], 0.5), size), 0)?;
        field.advance(generations, &self.budget)?;
        let live = field.cells().iter().filter(|cell| cell.state == 1).count();
        let grid = rule.grid().to_string().split_off(1);
        Ok(Density { live: live as f64 / f64::from(size[0] * size[1]), generations, grid })
    }
}
