//! What `ca collide` lists.

use std::sync::mpsc;

use ca_collide::{Collider, Periodic, Start};
use ca_pattern::{Bounds, Cells, Point};
use ca_rule::Rule;
use ca_stepper::{Budget, Options, Stepper};
use serde::Serialize;

use crate::classify::{Report, Settings, apgcode, classify_all};
use crate::json::as_bounds;
use crate::{Entry, Error, Input, Result, names};

/// Which collisions to list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CollideRequest {
    /// Two or three still lifes, oscillators or spaceships. Those under Life take the others' rule.
    pub objects: Vec<Input>,
    /// Keep only those that end as exactly this object, in any position, phase and orientation.
    pub target: Option<Input>,
    /// Stop after this many.
    pub limit: Option<u64>,
    /// Of three objects, the last joins in at most so many generations after the first interaction.
    pub max_delay: u32,
    /// Follow each for at most this long. By default that is a few seconds' work, or for three
    /// objects and a target [`Self::TARGET_GENERATIONS`].
    pub max_generations: Option<u64>,
}

/// One collision: the fate of a start from before any contact.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CollisionReport {
    /// Its fate, in generations from the start.
    #[serde(flatten)]
    pub fate: Report,
    /// The start, as RLE without a header.
    pub rle: String,
    /// Its box, whose corner is (0, 0) unless the rule tells odd columns and rows from even ones.
    #[serde(serialize_with = "as_bounds")]
    pub bounds: Option<Bounds>,
    /// Of three objects, the generations from the first interaction until the last joins in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delay: Option<u32>,
    /// The start.
    #[serde(skip)]
    pub cells: Cells,
}

/// How a listing went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollideSummary {
    /// The collisions that were delivered.
    pub listed: u64,
    /// Those, delivered or not, whose fate was sought and not proven.
    pub unproven: u64,
}

impl CollideRequest {
    /// By default, three objects must make their target so soon after the last joins in.
    pub const TARGET_GENERATIONS: u64 = 512;

    /// Every collision of these objects.
    pub fn new(objects: Vec<Input>) -> Self {
        let (target, limit, max_generations) = Default::default();
        Self { objects, target, limit, max_delay: Collider::DEFAULT_MAX_DELAY, max_generations }
    }

    /// The rule of the collisions.
    pub fn rule(&self) -> Result<Rule> {
        let inputs = self.objects.iter().chain(&self.target);
        let mut others = inputs.filter(|input| input.rule != Rule::life());
        let Some(first) = others.next() else { return Ok(Rule::life()) };
        others.find(|input| input.rule != first.rule).map_or(Ok(first.rule.clone()), |other| {
            let [first, other] = [first, other].map(|it| format!("{} under {}", it.label, it.rule));
            Err(Error::input(format!("the rules differ: {first}, and {other}"))
                .with_help("choose one rule for all of them"))
        })
    }

    /// What the search leaves out, in words, if anything.
    pub fn bounds(&self) -> Option<String> {
        let delay = (self.objects.len() == 3).then(|| {
            format!(
                "the last object joins in within {} generations of the first two",
                self.max_delay
            )
        });
        let done = (self.target.as_ref().and(self.target_generations()))
            .map(|generations| format!("the target is made within {generations} generations"));
        match (delay, done) {
            (Some(delay), Some(done)) => Some(format!("{delay}, and {done} of that")),
            (delay, done) => delay.or(done),
        }
    }

    /// Gives `deliver` each collision, in an order that threads do not change.
    pub fn run<E: From<Error>>(
        &self,
        options: Options,
        budget: &Budget,
        mut deliver: impl FnMut(CollisionReport) -> Result<(), E>,
    ) -> Result<CollideSummary, E> {
        let stepper = Stepper::new(&self.rule()?, options);
        let (collider, target) = self.collider(&stepper, &budget.quiet())?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads).build();
        let pool = pool.map_err(Error::limit)?;
        let mut starts = collider.starts(budget);
        let mut stopped = None;
        // Reports come back in the order of their starts.
        let (pending, arrived) = mpsc::channel();
        let entries = std::iter::from_fn(|| {
            let start =
                pool.install(|| starts.next())?.map_err(|stop| stopped = Some(stop)).ok()?;
            let label = as_pattern(&start.cells);
            let input = Input::new(&label, start.cells.clone().into(), stepper.rule().clone());
            pending.send(start).ok()?;
            Some(Entry { label, input: Ok(input) })
        });
        // What has passed the target's test is known to settle, though later than this from its start.
        let settings = match self.max_generations.filter(|_| target.is_none()) {
            Some(generations) => Settings::default().with_max_generations(&generations.into()),
            None => Settings::default(),
        };
        let mut summary = CollideSummary::default();
        // An error of `None` means that the limit is reached.
        let outcome =
            classify_all(entries.fuse(), &settings, options, &budget.quiet(), |outcome| {
                let Start { cells, delay, .. } = arrived.recv().expect("each entry has a start");
                let fate = outcome.report.map_err(E::from)?;
                fate.stopped.map_or(Ok(()), |stop| Err(E::from(stop.into())))?;
                summary.unproven += u64::from(!fate.proven);
                if target.is_none() || fate.kind.recurs() && fate.apgcode == target {
                    let bounds = cells.bounds().map(|rect| rect.at(&Point::default()));
                    deliver(CollisionReport { fate, rle: cells.to_rle(), bounds, delay, cells })?;
                    summary.listed += 1;
                }
                if self.limit.is_some_and(|limit| summary.listed >= limit) {
                    Err(None)
                } else {
                    Ok(())
                }
            });
        match outcome {
            Err(error) => error.map_or(Ok(summary), Err),
            Ok(()) => match stopped.or(budget.check().err()) {
                Some(stop) => Err(E::from(stop.into())),
                None => Ok(summary),
            },
        }
    }

    fn target_generations(&self) -> Option<u64> {
        self.max_generations.or((self.objects.len() == 3).then_some(Self::TARGET_GENERATIONS))
    }

    /// The collider, and the target's apgcode.
    fn collider(&self, stepper: &Stepper, budget: &Budget) -> Result<(Collider, Option<String>)> {
        if self.limit == Some(0) {
            return Err(Error::input("the limit is at least 1"));
        }
        let periodic = |input: &Input| {
            let (_, cells) = input.local_cells(stepper)?;
            let name = format!("{} under {}", names::abridge(&input.label), stepper.rule());
            Periodic::new(stepper, &cells, input.generation.bit(0), budget)
                .map_err(|cause| explain(cause, Some(&name)))
        };
        let objects = self.objects.iter().map(periodic).collect::<Result<_>>()?;
        let collider = Collider::new(stepper, objects).map_err(|cause| explain(cause, None))?;
        let collider = collider.with_max_delay(self.max_delay);
        let Some(target) = &self.target else { return Ok((collider, None)) };
        let object = periodic(target)?;
        let target = Input { rule: stepper.rule().clone(), ..target.clone() };
        let code = Some(apgcode(&target, stepper.options(), budget)?);
        Ok(match self.target_generations() {
            Some(generations) => (collider.with_target(object, generations), code),
            None => (collider, code),
        })
    }
}

/// The cells as a PATTERN.
fn as_pattern(cells: &Cells) -> String {
    let corner = cells.bounds().filter(|at| (at.x, at.y) != (0, 0));
    cells.to_rle() + &corner.map(|at| format!(".at({},{})", at.x, at.y)).unwrap_or_default()
}

fn explain(cause: ca_collide::Error, object: Option<&str>) -> Error {
    let about = |error: Error| object.into_iter().fold(error, Error::about);
    match cause {
        ca_collide::Error::Stopped(stop) => stop.into(),
        ca_collide::Error::TooLarge => about(Error::limit(cause)),
        ca_collide::Error::NotPeriodic => {
            about(Error::input(cause)).with_help("`ca classify` says what it becomes")
        }
        _ => Error::input(cause),
    }
}
