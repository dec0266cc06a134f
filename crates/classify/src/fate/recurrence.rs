//! Patterns that come back whole: the least period, and the first generation of the cycle.

use std::rc::Rc;

use ca_pattern::{Cells, Pattern, Point};
use ca_stepper::Stop;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::runner::Runner;
use super::timeline::Timeline;
use super::torus::Torus;
use super::{Inquiry, settling};
use crate::cells::Dynamics;
use crate::effort::{Effort, Halt};
use crate::periods::{first_generation, least_period, least_small_period, prime_factors};
use crate::{Catalogue, Classification, Kind, ObjectCounts};

/// The most work that is spent on the objects of a pattern whose period is already known.
const OBJECTS_ALLOWANCE: u64 = 1 << 23;

/// An earlier generation that later ones are compared with, as in Brent's algorithm.
pub(super) struct Anchor {
    pub generation: u64,
    population: u64,
    size: Option<(BigUint, BigUint)>,
    pattern: Rc<Pattern>,
}

impl Anchor {
    pub fn new(inquiry: &mut Inquiry, runner: &mut Runner) -> Result<Self, Halt> {
        let (generation, pattern) = (runner.now, inquiry.pattern_at(runner.now)?);
        Ok(Self { generation, population: runner.sample(), size: runner.size(), pattern })
    }

    /// The fate, if the runner's pattern, which has this population, is a copy of the anchor.
    pub fn recurrence(
        &self,
        inquiry: &mut Inquiry,
        runner: &Runner,
        population: u64,
    ) -> Result<Option<Classification>, Halt> {
        let period = runner.now - self.generation;
        let wraps = || Torus::of(inquiry.dynamics().rule().grid()).is_some();
        if population != self.population
            || !inquiry.dynamics().allows_period(period)
            || !(wraps() || runner.size() == self.size)
        {
            return Ok(None);
        }
        inquiry.effort.spend(if runner.is_on_hashlife() { 1 << 10 } else { population / 4 })?;
        if offset(inquiry.dynamics(), &self.pattern, &runner.pattern()).is_none() {
            return Ok(None);
        }
        inquiry.timeline.keep(self.generation, Rc::clone(&self.pattern));
        describe(inquiry, self.generation, period)
    }
}

/// How far `later` is from `earlier`, if it is a copy and the grid lets patterns move that way.
fn offset(dynamics: &Dynamics, earlier: &Pattern, later: &Pattern) -> Option<Point> {
    if let Some(torus) = Torus::of(dynamics.rule().grid()) {
        let [dx, dy] = torus.offset(&earlier.to_cells().ok()?, &later.to_cells().ok()?)?;
        return Some(Point::new(dx, dy));
    }
    let [x_is_free, y_is_free] = dynamics.free_axes();
    ca_stepper::displacement(earlier, later)
        .filter(|moved| (x_is_free || moved.x.is_zero()) && (y_is_free || moved.y.is_zero()))
}

/// The fate of a pattern that is known to recur `multiple` generations after generation `at`.
pub(super) fn describe(
    inquiry: &mut Inquiry,
    at: u64,
    multiple: u64,
) -> Result<Option<Classification>, Halt> {
    let moved = |inquiry: &mut Inquiry, from: u64, after: u64| -> Result<Option<Point>, Halt> {
        let (earlier, later) = (inquiry.pattern_at(from)?, inquiry.pattern_at(from + after)?);
        let is_allowed = inquiry.dynamics().allows_period(after) || earlier.is_empty();
        Ok(is_allowed.then(|| offset(inquiry.dynamics(), &earlier, &later)).flatten())
    };
    let described = inquiry.attempt(u64::MAX, |inquiry| {
        let recurs_after = |part| moved(inquiry, at, part).map(|moved| moved.is_some());
        let period = least_small_period(multiple, recurs_after)?;
        let hints = inquiry.timeline.kept_generations();
        let recurs_from = |from| moved(inquiry, from, period).map(|moved| moved.is_some());
        let preperiod = first_generation(0, at, &hints, recurs_from)?;
        let Some(moved) = moved(inquiry, preperiod, period)? else { return Ok(None) };
        let draft = inquiry.draft(preperiod, at + multiple)?;
        conclude(inquiry, draft, preperiod, period.into(), moved).map(Some)
    })?;
    Ok(described.flatten())
}

pub(crate) fn check_period(
    inquiry: &mut Inquiry,
    claimed: &BigUint,
) -> Result<Option<Classification>, Stop> {
    let start = inquiry.timeline.kept(0).unwrap_or_default();
    let moved_after = |generations: &BigUint| -> Result<Option<Point>, Stop> {
        let is_allowed = inquiry.dynamics().allows_period(generations.bit(0).into());
        if generations.is_zero() || !(is_allowed || start.is_empty()) {
            return Ok(None);
        }
        let mut universe = inquiry.timeline.universe(&inquiry.classifier.stepper, &start, 0)?;
        universe.advance(generations, inquiry.budget)?;
        Ok(offset(inquiry.dynamics(), &start, &universe.pattern()))
    };
    let Some(mut moved) = moved_after(claimed)? else { return Ok(None) };
    let (primes, are_all_prime) = prime_factors(claimed);
    let period = least_period(claimed.clone(), &primes, |part| {
        Ok::<_, Stop>(moved_after(part)?.map(|sooner| moved = sooner).is_some())
    })?;
    // A factor that could not be split may hide a shorter period.
    let is_least = are_all_prime || primes.last().is_none_or(|last| !(&period % last).is_zero());
    let draft = Classification::unknown((*start).clone(), inquiry.timeline.odd, 0);
    let fate = Halt::into_option(conclude(inquiry, draft, 0, period, moved))?;
    Ok(fate.map(|fate| inquiry.finish(Classification { proven: is_least, ..fate })))
}

/// Completes the result for a draft that holds the first generation of the cycle.
fn conclude(
    inquiry: &mut Inquiry,
    draft: Classification,
    preperiod: u64,
    mut period: BigUint,
    mut moved: Point,
) -> Result<Classification, Halt> {
    let rule = inquiry.dynamics().rule().clone();
    let cells = Timeline::flatten(&draft.pattern);
    let mut grid_period = (moved == Point::default()).then(|| period.clone());
    let shift = moved.x.to_i64().zip(moved.y.to_i64()).map(<[i64; 2]>::from);
    if let (Some(torus), Some(cells), Some(shift)) = (Torus::of(rule.grid()), &cells, shift)
        && grid_period.is_none()
        && let Some(laps) = torus.laps_to_return(cells, shift)
    {
        // A copy further off than light can travel, or as far off one way as the other, is a
        // coincidence of symmetry and no motion.
        let distance = shift[0].unsigned_abs().max(shift[1].unsigned_abs());
        grid_period = Some(&period * laps);
        if laps == 2 || &period * rule.range() < distance.into() {
            (period, moved) = (&period * laps, Point::default());
        }
    }
    let kind = match draft.pattern.is_empty() {
        true => Kind::Extinct,
        false => Kind::of_recurrence(period.is_one(), moved != Point::default()),
    };
    let small_period = period.to_u64();
    let mut fate = draft.proven(kind, preperiod, period, moved);
    fate.grid_period = grid_period.filter(|_| rule.grid().is_bounded());
    fate.complete_by = small_period.and_then(|period| period.max(2).checked_add(preperiod));
    name_whole(inquiry, &mut fate);
    if let Some((cells, period)) = cells.zip(small_period) {
        fate.objects = objects(inquiry, &cells, preperiod, period)?;
    }
    Ok(fate)
}

fn objects(
    inquiry: &mut Inquiry,
    cells: &Cells,
    at: u64,
    period: u64,
) -> Result<Option<ObjectCounts>, Halt> {
    if inquiry.dynamics().rule().grid().is_bounded() {
        let odd = inquiry.parity(at);
        return Ok(Some(ObjectCounts::from_iter(
            inquiry.catalogue().unwrap_objects(cells, odd, period),
        )));
    }
    let horizon = period.min(OBJECTS_ALLOWANCE / (4 * Effort::of(cells)));
    let found = settling::find(inquiry, cells, at, horizon, OBJECTS_ALLOWANCE)?;
    // Bodies of several velocities are a glider loop caught between two reflections.
    let ash = found.map(|(ash, ..)| ash).filter(|ash| ash.velocity().is_some());
    Ok(ash.map(|ash| ObjectCounts::from_iter(inquiry.catalogue().objects_of(&ash.bodies))))
}

/// Adds the apgcode, name and stability of a pattern that recurs.
pub(super) fn name_whole(inquiry: &mut Inquiry, fate: &mut Classification) {
    let Some(period) = fate.period.as_ref().and_then(BigUint::to_u64) else { return };
    let is_modest = fate.pattern.population() * period <= Catalogue::MAX_CELL_PHASES.into();
    let cells = (fate.kind.recurs() && is_modest).then(|| fate.pattern.to_cells().ok());
    let Some(mut cells) = cells.flatten() else { return };
    let catalogue = inquiry.catalogue();
    if catalogue.dynamics().rule().grid().is_bounded() && !cells.is_empty() {
        let Some(lifted) = catalogue.unwrap_whole(&cells, fate.odd, period) else { return };
        cells = lifted;
    }
    if let Some(object) = catalogue.identify(&cells, fate.odd, period) {
        (fate.apgcode, fate.name) = (object.full_apgcode.clone(), object.name());
    }
    if fate.kind == Kind::StillLife {
        fate.stability = catalogue.stability(&cells);
    }
}
