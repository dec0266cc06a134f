//! Runs one soup, or one large field, for a rule's character.
//!
//! A census cannot serve: its soups are too small for a large range and too large for a small grid,
//! and it follows each soup that explodes for far longer.

use ca_census::{SoupSymmetry, random_field, soup};
use ca_classify::{Classifier, Kind, Limits};
use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::{Budget, Field, Stepper};

use serde::Serialize;

use crate::{Error, Result};

/// A soup has exploded once its population is this many times its area.
const EXPLOSION: u64 = 16;
/// How long, and how often, a soup is watched for an explosion before it is classified.
const WATCH: (u64, u64) = (4096, 32);
/// The tile visits that each of those two steps may take at range 1.
const WORK: u64 = 1 << 16;
/// The side of the torus on which density is measured, and the generations at range 1.
const FIELD: (i64, u64) = (256, 5000);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Died,
    Settled,
    Exploded,
    Undecided,
}

pub(super) struct Outcome {
    pub end: End,
    pub lifespan: Option<u64>,
    pub objects: Vec<(String, u64)>,
    /// Roughly, in tile visits.
    pub work: u64,
}

pub(super) struct Experiment<'a> {
    pub stepper: Stepper,
    seed: &'a str,
    pub size: [u32; 2],
    budget: Budget,
}

impl<'a> Experiment<'a> {
    pub fn new(stepper: Stepper, seed: &'a str, budget: Budget) -> Self {
        let rule = stepper.rule();
        let side = if rule.range() == 1 { 16 } else { 6 * rule.range() };
        let size = lengths(rule).map(|length| length.map_or(side, |it| side.min(it as u32)));
        Self { stepper, seed, size, budget }
    }

    pub fn run(&self, classifier: &mut Classifier, index: u32) -> Result<Outcome> {
        let cells = match self.size {
            [16, 16] => soup(self.seed, index.into(), SoupSymmetry::default()),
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

    pub fn density(&self) -> Result<Density> {
        let own = self.stepper.rule();
        let rule: Rule = match lengths(own) {
            [Some(width), Some(height)] if width * height <= FIELD.0.pow(2) => own.clone(),
            _ => {
                let side = FIELD.0.max(8 * i64::from(own.range()));
                own.on_grid(&format!(":T{side}")).map_err(Error::input)?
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

/// The width and height of the rule's grid, where they are limited.
fn lengths(rule: &Rule) -> [Option<i64>; 2] {
    [rule.grid().columns(), rule.grid().rows()].map(|span| span.map(|it| it.end - it.start))
}

/// The cells of a box of this size, moved from (0, 0) to the middle of a grid.
fn centred(cells: &Cells, [width, height]: [u32; 2]) -> Cells {
    cells.translated(-i64::from(width / 2), -i64::from(height / 2))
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
