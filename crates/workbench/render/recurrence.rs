//! How a pattern repeats, which decides how it is best shown.

use ca_classify::{Classification, Classifier, Kind, Limits};
use ca_pattern::{Bounds, Point};
use ca_render::Style;
use ca_stepper::{Universe, Viewport};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::Job;
use crate::Result;

/// The least room around an engine, in which its output can be seen leaving.
const ENGINE_MARGIN: u32 = 10;
/// The most periods that an engine runs for its output to cross the view.
const MAX_RUN_UP: u32 = 2000;
/// The work that classifying may take before a picture is drawn. It is a count and not a time, so
/// the picture is the same on every machine.
const WORK: u64 = Limits::DEFAULT_WORK / 8;

/// What repeats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    /// What some spaceships have escaped from.
    Core,
    /// That of a gun, a puffer or a rake.
    Engine,
}

/// A pattern, or a part of it, comes back displaced by (dx, dy) each period.
#[derive(Clone, Copy)]
pub(super) struct Recurrence {
    pub part: Part,
    /// The generations until it starts to repeat.
    pub preperiod: u64,
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Recurrence {
    pub fn find(job: &Job, universe: &Universe) -> Result<Option<Self>> {
        let (pattern, odd) = (universe.pattern(), universe.generation().bit(0));
        let limits = Limits::default().with_work(WORK);
        let fate =
            Classifier::new(job.stepper).classify(&pattern, odd, limits, &job.budget.quiet())?;
        job.budget.check()?;
        Ok(Self::of(&fate))
    }

    fn of(fate: &Classification) -> Option<Self> {
        let part = match fate.kind {
            Kind::Gun | Kind::Puffer | Kind::Rake => Part::Engine,
            Kind::Escaping => Part::Core,
            kind => kind.recurs().then_some(Part::Whole)?,
        };
        // On a bounded grid the camera stands still, and a spaceship comes round to where it was.
        let (period, moved) = match &fate.grid_period {
            Some(period) => (period, Point::default()),
            None => (fate.period.as_ref()?, fate.displacement.clone()?),
        };
        let (dx, dy) = (moved.x.to_i64()?, moved.y.to_i64()?);
        Some(Self { part, preperiod: fate.preperiod?, period: period.to_u64()?, dx, dy })
    }

    pub fn moves(&self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// The generations until it has been through its first period.
    pub fn once_round(&self) -> BigUint {
        BigUint::from(self.preperiod) + self.period
    }

    /// The generations until it is plain to see that it repeats.
    pub fn until_plain(&self) -> BigUint {
        let settled = BigUint::from(self.period) * 3_u32;
        settled.max((self.preperiod / 10).max(10).into()) + self.preperiod
    }

    /// Runs the universe until the picture repeats, and gives that picture's style.
    ///
    /// A part is shown in a fixed region, which whatever it sends out must first cross. `None` if that
    /// was not seen to happen; the universe is then as it was.
    pub fn settle(&self, job: &Job, universe: &mut Universe) -> Result<Option<Style>> {
        let mut style = job.style().clone();
        if self.part == Part::Whole {
            universe.advance(&self.preperiod.into(), job.budget)?;
            return Ok(Some(style));
        }
        let mut run = job.stepper.universe(&universe.pattern(), universe.generation())?;
        let budget = job.budget.quiet();
        run.advance(&self.preperiod.into(), &budget)?;
        let around = |bounds| with_margin(bounds, style.margin);
        let Some(mut region) = style.region.clone().or_else(|| run.bounds().map(around)) else {
            return Ok(None);
        };
        let mut seen = run.draw(&sight(&region));
        for _ in 0..MAX_RUN_UP {
            budget.check()?;
            run.advance(&self.period.into(), &budget)?;
            region.x += self.dx;
            region.y += self.dy;
            let next = run.draw(&sight(&region));
            if next == seen {
                *universe = run;
                style.region = Some(region);
                return Ok(Some(style));
            }
            seen = next;
        }
        Ok(None)
    }
}

fn with_margin(bounds: Bounds, margin: Option<u32>) -> Bounds {
    let side = (&bounds.width).max(&bounds.height);
    let margin = margin.map_or_else(|| (side / 8_u32).max(ENGINE_MARGIN.into()), BigUint::from);
    padded(&bounds, &margin, &margin)
}

fn padded(bounds: &Bounds, across: &BigUint, down: &BigUint) -> Bounds {
    let corner = Point::new(
        &bounds.x - BigInt::from(across.clone()),
        &bounds.y - BigInt::from(down.clone()),
    );
    let (width, height) = (&bounds.width + across * 2_u32, &bounds.height + down * 2_u32);
    Bounds { x: corner.x, y: corner.y, width, height }
}

/// All that a picture of the region can show: a hexagonal one reaches past its sides.
fn sight(region: &Bounds) -> Viewport {
    let edge = BigUint::from(3_u32);
    Viewport::fitting(&padded(region, &(&region.height / 2_u32 + &edge), &edge), 2048, 2048)
}
