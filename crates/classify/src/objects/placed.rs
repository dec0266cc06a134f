//! The objects of a pattern, each with its place, phase and velocity.

use std::sync::Arc;

use ca_pattern::{Cells, Pattern};
use ca_stepper::{Budget, Stop};
use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use super::separation::separate;
use super::unwrap::project;
use super::{Catalogue, Object};
use crate::ash::{Body, Finder, Survey};
use crate::cells::{Clusters, Pile, union};
use crate::effort::Effort;
use crate::velocity::Velocity;
use crate::{Classifier, Kind, Limits};

/// A part of a pattern, and what it would be if it were alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedObject {
    /// Its cells, where they are.
    pub cells: Cells,
    /// A still life, an oscillator, a spaceship or a proven engine; else [`Kind::Unknown`].
    pub kind: Kind,
    /// Its apgcode and name, if it recurs.
    pub object: Option<Arc<Object>>,
    /// Its least period.
    pub period: Option<u64>,
    /// How far it moves in one period.
    pub displacement: Option<(i64, i64)>,
    /// The fewest generations that lead to it from its apgcode's own cells, in some orientation.
    pub phase: Option<u64>,
}

impl PlacedObject {
    fn unknown(cells: Cells) -> Self {
        let (object, period, displacement, phase) = Default::default();
        Self { cells, kind: Kind::Unknown, object, period, displacement, phase }
    }
}

impl Classifier {
    /// The separate objects of these cells, in reading order. Their union is exactly the cells.
    ///
    /// The pattern need not have settled: ships on a collision course are listed as ships, and
    /// whatever does not recur alone is listed too. A pseudo-object counts as its parts.
    pub fn placed_objects(
        &mut self,
        cells: &Cells,
        odd: bool,
        budget: &Budget,
    ) -> Result<Vec<PlacedObject>, Stop> {
        let odd = self.catalogue.dynamics().parity(odd, 0);
        let grid = *self.stepper.rule().grid();
        let unwrapped = grid.is_bounded().then(|| self.catalogue.lift(cells, odd, 1, budget));
        let unwrapped = unwrapped.transpose()?.map(|pieces| union(&pieces));
        let plane = &mut self.catalogue.plane().finder;
        let mut survey = separate(plane, unwrapped.as_ref().unwrap_or(cells), odd, budget)?;
        let mut placed = self.restless_objects(&mut survey, odd, budget)?;
        let mut phases = FxHashMap::default();
        for body in &survey.bodies {
            budget.check()?;
            placed.extend(self.catalogue.plane().place(body, &mut phases, budget)?);
        }
        if grid.is_bounded() {
            placed.iter_mut().for_each(|object| object.cells = project(&object.cells, &grid));
        }
        placed.sort_by_cached_key(|object| object.cells.iter().next().map(|at| (at.y, at.x)));
        Ok(placed)
    }

    /// Joins the restless clusters that soon touch. If they are an engine together with the
    /// stationary bodies that they touch, those are taken out of the survey.
    fn restless_objects(
        &mut self,
        survey: &mut Survey,
        odd: bool,
        budget: &Budget,
    ) -> Result<Vec<PlacedObject>, Stop> {
        if survey.restless.is_empty() {
            return Ok(Vec::new());
        }
        let dynamics = self.catalogue.plane().dynamics();
        let (stationary, ships): (Vec<_>, _) =
            survey.bodies.drain(..).partition(|body| body.velocity() == Velocity::REST);
        survey.bodies = ships;
        let stationary: Vec<_> =
            stationary.into_iter().map(|body| (body.cells_at(dynamics, 0), body)).collect();
        let mut cells = union(survey.restless.iter().chain(stationary.iter().map(|it| &it.0)));
        let mut pile = Pile::default();
        for generation in 0..Finder::QUICK_HORIZON {
            budget.check()?;
            pile.add(&cells);
            cells = dynamics.step(&cells, dynamics.parity(odd, generation));
        }
        let envelope = pile.finish();
        let regions = Clusters::new(&envelope, dynamics.contact(), [true; 2], budget)?;
        let region =
            |cells: &Cells| cells.iter().next().map_or(0, |at| regions.label_at(at.x, at.y));
        let mut groups = vec![(Vec::new(), Vec::new()); regions.len()];
        survey.restless.iter().for_each(|cells| groups[region(cells)].0.push(cells));
        stationary.into_iter().for_each(|it| groups[region(&it.0)].1.push(it));

        let mut placed = Vec::new();
        for (restless, stationary) in groups {
            if !restless.is_empty() {
                let all = restless.iter().copied().chain(stationary.iter().map(|it| &it.0));
                if let Some(engine) = self.as_engine(union(all), odd, budget)? {
                    placed.push(engine);
                    continue;
                }
                placed.push(PlacedObject::unknown(union(restless)));
            }
            survey.bodies.extend(stationary.into_iter().map(|(_, body)| body));
        }
        Ok(placed)
    }

    fn as_engine(
        &mut self,
        cells: Cells,
        odd: bool,
        budget: &Budget,
    ) -> Result<Option<PlacedObject>, Stop> {
        if self.stepper.rule().grid().is_bounded() {
            return Ok(None);
        }
        let limits =
            Limits::default().with_work((1024 * Effort::of(&cells)).clamp(1 << 14, 1 << 20));
        let fate = self.classify(&Pattern::from(cells.clone()), odd, limits, &budget.quiet());
        let Ok(fate) = fate else { return Ok(None) };
        fate.stopped.map_or(Ok(()), Err)?;
        let is_engine = matches!(fate.kind, Kind::Gun | Kind::Puffer | Kind::Rake);
        Ok((is_engine && fate.proven && fate.preperiod == Some(0)).then(|| PlacedObject {
            kind: fate.kind,
            period: fate.period.and_then(|period| period.to_u64()),
            displacement: fate.displacement.and_then(|by| by.x.to_i64().zip(by.y.to_i64())),
            ..PlacedObject::unknown(cells)
        }))
    }
}

impl Catalogue {
    /// The objects that a body divides into. `phases` remembers the phase of each shape.
    fn place(
        &mut self,
        whole: &Body,
        phases: &mut FxHashMap<Cells, Option<u64>>,
        budget: &Budget,
    ) -> Result<Vec<PlacedObject>, Stop> {
        let Body { orbit, origin } = whole;
        let is_single = self.objects_of([whole], budget)?.len() == 1;
        let parts = if is_single { None } else { self.parts(orbit, budget)? };
        let body = |part: Cells| {
            self.body(&part.translated(origin[0], origin[1]), orbit.odd, orbit.period, budget)
        };
        let parts: Option<Vec<Body>> =
            parts.map(|parts| parts.into_iter().map(body).collect()).transpose()?.flatten();
        let describe = |body: Body| {
            let object = self.whole(&body.orbit);
            let phase = phases.entry(body.orbit.start().clone());
            PlacedObject {
                cells: body.cells_at(self.dynamics(), 0),
                kind: object.kind(),
                period: Some(object.period()),
                displacement: Some(object.displacement()),
                phase: *phase.or_insert_with(|| self.phase(&body, &object)),
                object: Some(object),
            }
        };
        Ok(parts.unwrap_or_else(|| vec![whole.clone()]).into_iter().map(describe).collect())
    }

    fn phase(&self, Body { orbit, .. }: &Body, object: &Object) -> Option<u64> {
        let dynamics = self.dynamics();
        let coded = Cells::from_apgcode(object.full_apgcode.as_ref()?, dynamics.rule().states());
        let coded = coded.ok()?;
        let images: FxHashSet<Cells> =
            self.symmetries().iter().map(|&turn| coded.transformed(turn).at_origin()).collect();
        let is_coded = |(later, cells): &(u64, Cells)| {
            !dynamics.parity(orbit.odd, *later) && images.contains(&cells.at_origin())
        };
        let coded = (0..).zip(orbit.phases(dynamics)).filter(is_coded);
        coded.map(|(later, _)| (orbit.period - later) % orbit.period).min()
    }
}
