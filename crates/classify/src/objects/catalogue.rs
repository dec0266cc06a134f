//! Names settled patterns.

use std::cell::OnceCell;
use std::sync::Arc;

use ca_pattern::{Cells, Transform};
use ca_rule::Rule;
use ca_stepper::{Budget, Stepper, Stop};

use super::births::{self, Births};
use super::islands::{Islands, Meeting};
use super::partition::Partition;
use super::{Object, Stability, canonical_apgcode, names};
use crate::ash::{Body, Finder, Orbit, Outlook};
use crate::cells::{Dynamics, Offset, union};
use crate::effort::{Effort, Halt};

/// Identifies objects under one rule, and remembers them. Keep one per rule and thread.
///
/// Every `odd` argument is the parity of the cells' generation, which matters only if the rule's
/// background flashes.
///
/// ```
/// use ca_classify::{Catalogue, Stability};
/// use ca_pattern::Cells;
///
/// let bi_block: Cells = [0, 1, 3, 4].into_iter().flat_map(|x| [(x, 0), (x, 1)]).collect();
/// let mut catalogue = Catalogue::new(&ca_rule::Rule::life());
/// assert_eq!(catalogue.identify(&bi_block, false, 1).unwrap().apgcode(), "xs8_rr");
/// assert_eq!(catalogue.stability(&bi_block), Some(Stability::Pseudo));
/// assert_eq!(catalogue.objects(&bi_block, false, 1).unwrap()[1].name(), Some("block"));
/// ```
pub struct Catalogue {
    pub(crate) finder: Finder,
    symmetries: OnceCell<Vec<Transform>>,
    neighbours: OnceCell<Vec<(Offset, u32)>>,
    /// On a bounded grid, the catalogue of the same rule on the plane.
    plane: Option<Box<Self>>,
}

impl std::fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Catalogue").field("rule", self.dynamics().rule()).finish_non_exhaustive()
    }
}

impl Catalogue {
    /// The most cells, summed over the phases, that are put into an apgcode in every orientation.
    pub(crate) const MAX_CELL_PHASES: u64 = 1 << 21;
    /// An apgcode spells out the empty space in a box, so the box is limited too.
    const MAX_SIDE: i64 = 1 << 14;
    /// The most neighbours, summed over cells and phases, that are looked at to divide a body.
    pub(super) const MAX_NEIGHBOURS: u64 = 1 << 25;

    /// A catalogue that costs next to nothing to make. Under a rule of range 1 on the plane it is
    /// as fast as [`Catalogue::with_stepper`] for all but large patterns.
    pub fn new(rule: &Rule) -> Self {
        Self::from_dynamics(Dynamics::new(rule, None))
    }

    /// A catalogue that uses this stepper where that is faster.
    pub fn with_stepper(stepper: &Stepper) -> Self {
        Self::from_dynamics(Dynamics::new(stepper.rule(), Some(stepper)))
    }

    fn from_dynamics(dynamics: Dynamics) -> Self {
        let (symmetries, neighbours, plane) = Default::default();
        Self { finder: Finder::new(dynamics), symmetries, neighbours, plane }
    }

    /// All the cells as one object, if they recur within `max_period` generations.
    ///
    /// The rule's grid is ignored: an object is what it is on the plane.
    pub fn identify(&mut self, cells: &Cells, odd: bool, max_period: u64) -> Option<Arc<Object>> {
        self.identify_within(cells, odd, max_period, &Budget::default()).ok()?
    }

    pub(crate) fn identify_within(
        &mut self,
        cells: &Cells,
        odd: bool,
        max_period: u64,
        budget: &Budget,
    ) -> Result<Option<Arc<Object>>, Stop> {
        let plane = self.plane();
        if cells.is_empty() {
            return Ok(Some(Arc::new(Object::new(Some("xs0_0".into()), 0, 1, [0, 0]))));
        }
        Ok(plane.body(cells, odd, max_period, budget)?.map(|body| plane.whole(&body.orbit)))
    }

    /// The objects of a settled pattern, divided as apgsearch divides them: a pseudo-object counts
    /// as its parts.
    ///
    /// `None` unless it is proven that, within `max_period` generations, only objects of at most
    /// that period are left, and that they never meet. On a bounded grid the caller vouches that
    /// the cells recur after `max_period` generations, and what leans on an edge or goes right
    /// round has a label such as `ov_s12`.
    pub fn objects(
        &mut self,
        cells: &Cells,
        odd: bool,
        max_period: u64,
    ) -> Option<Vec<Arc<Object>>> {
        let odd = self.dynamics().parity(odd, 0);
        if self.dynamics().rule().grid().is_bounded() {
            return self.unwrap_objects(cells, odd, max_period, &Budget::default()).ok();
        }
        let effort = &mut Effort::unlimited();
        let (ash, _) = self.finder.ash(cells, odd, max_period, effort).ok()??;
        let outlook = ash.outlook(self.dynamics(), effort).ok()?;
        matches!(outlook, Outlook::Clear(_))
            .then(|| self.objects_of(&ash.bodies, effort.budget()).ok())?
    }

    /// Whether a still life is strict, pseudo or quasi, on the plane. `None` if the cells are no
    /// still life, or too intricate to decide.
    pub fn stability(&mut self, cells: &Cells) -> Option<Stability> {
        self.stability_within(cells, &Budget::default()).ok()?
    }

    pub(crate) fn stability_within(
        &mut self,
        cells: &Cells,
        budget: &Budget,
    ) -> Result<Option<Stability>, Stop> {
        let plane = self.plane();
        let body = plane.body(cells, false, 1, budget)?.filter(|body| body.orbit.shift == [0, 0]);
        let (Some(body), Some(births)) = (body, Births::of(plane.dynamics().rule())) else {
            return Ok(None);
        };
        Ok(plane.islands(&body.orbit, budget)?.and_then(|islands| Stability::of(&islands, &births)))
    }

    /// Whether a still life of range 1 is strict, for a caller that has its islands already.
    ///
    /// Each gap is a dead cell between islands: their numbers in increasing order, each with its
    /// cells there as bits of a table's index. `None` if it is too intricate to decide.
    #[doc(hidden)]
    pub fn is_strict(&self, islands: usize, gaps: Vec<Vec<(usize, u32)>>) -> Option<bool> {
        let meetings: Vec<_> =
            gaps.into_iter().map(|shares| Meeting { odd: false, shares }).collect();
        Partition::of(&Births::of(self.dynamics().rule())?, islands, &meetings).is_whole()
    }

    /// The common name of the object with this canonical apgcode, if it behaves here as it does in
    /// the rule that it is known from.
    pub fn name(&mut self, apgcode: &str) -> Option<&'static str> {
        names::name(apgcode, self.plane().dynamics())
    }

    pub(crate) fn dynamics(&self) -> &Dynamics {
        &self.finder.dynamics
    }

    pub(crate) fn symmetries(&self) -> &[Transform] {
        let matrices = || self.dynamics().rule().symmetries().into_iter();
        self.symmetries.get_or_init(|| matrices().map(Transform::from_matrix).collect())
    }

    pub(crate) fn plane(&mut self) -> &mut Self {
        let dynamics = &self.finder.dynamics;
        if !dynamics.rule().grid().is_bounded() {
            return self;
        }
        self.plane.get_or_insert_with(|| {
            let rule = self.finder.dynamics.rule().unbounded();
            Box::new(match self.finder.dynamics.stepper() {
                Some(stepper) => Self::with_stepper(&Stepper::new(&rule, stepper.options())),
                None => Self::new(&rule),
            })
        })
    }

    pub(super) fn body(
        &mut self,
        cells: &Cells,
        odd: bool,
        max_period: u64,
        budget: &Budget,
    ) -> Result<Option<Body>, Stop> {
        let odd = self.dynamics().parity(odd, 0);
        let found = self.finder.body(cells, odd, max_period, &mut Effort::new(u64::MAX, budget));
        Ok(Halt::into_option(found)?.flatten())
    }

    /// The objects that these bodies divide into.
    pub(crate) fn objects_of<'a>(
        &mut self,
        bodies: impl IntoIterator<Item = &'a Body>,
        budget: &Budget,
    ) -> Result<Vec<Arc<Object>>, Stop> {
        let bodies = bodies.into_iter();
        let mut objects = Vec::with_capacity(2 * bodies.size_hint().0);
        for Body { orbit, .. } in bodies {
            let own = match orbit.objects.get() {
                Some(known) => known,
                None => {
                    let found = self.divide(orbit, budget)?;
                    orbit.objects.get_or_init(|| found)
                }
            };
            objects.extend_from_slice(own);
        }
        Ok(objects)
    }

    fn divide(&mut self, orbit: &Orbit, budget: &Budget) -> Result<Vec<Arc<Object>>, Stop> {
        budget.check()?;
        if self.dynamics().rule().grid().is_bounded() {
            return self.unwrap_objects(orbit.start(), orbit.odd, orbit.period, budget);
        }
        let parts = self.parts(orbit, budget)?.unwrap_or_default();
        let objects =
            parts.iter().map(|part| self.identify_within(part, orbit.odd, orbit.period, budget));
        let objects: Option<Vec<_>> = objects.collect::<Result<_, _>>()?;
        Ok(objects.filter(|all| !all.is_empty()).unwrap_or_else(|| vec![self.whole(orbit)]))
    }

    /// Phase 0 cut into the parts that evolve alone as they do together, if it has several islands.
    pub(super) fn parts(&self, orbit: &Orbit, budget: &Budget) -> Result<Option<Vec<Cells>>, Stop> {
        let Some(islands) = self.islands(orbit, budget)?.filter(|islands| islands.count > 1) else {
            return Ok(None);
        };
        let dynamics = self.dynamics();
        if let Some(births) = Births::of(dynamics.rule()) {
            let parts = Partition::of(&births, islands.count, &islands.meetings).parts;
            return Ok(Some(islands.cut(orbit.start(), &parts)));
        }
        // Under any other rule only the division into single islands is tried, by running it.
        let singles: Vec<Vec<usize>> = (0..islands.count).map(|island| vec![island]).collect();
        let parts = islands.cut(orbit.start(), &singles);
        let mut apart = parts.clone();
        let closing = orbit.start().translated(orbit.shift[0], orbit.shift[1]);
        for (generation, together) in (0..).zip(orbit.phases(dynamics).chain([closing]).skip(1)) {
            budget.check()?;
            let odd = dynamics.parity(orbit.odd, generation);
            apart.iter_mut().for_each(|part| *part = dynamics.step(part, odd));
            if union(&apart) != together {
                return Ok(None);
            }
        }
        Ok(Some(parts))
    }

    fn islands(&self, orbit: &Orbit, budget: &Budget) -> Result<Option<Islands>, Stop> {
        let square = (self.dynamics().contact() as u64 + 1).pow(2);
        let looks = (orbit.start().population() * orbit.period).saturating_mul(square);
        let islands = (looks <= Self::MAX_NEIGHBOURS).then(|| {
            let neighbours =
                self.neighbours.get_or_init(|| births::neighbours(self.dynamics().rule()));
            Islands::of(orbit, self.dynamics(), neighbours, budget)
        });
        islands.transpose()
    }

    /// The apgcode of a cycle, for which `period` is the least. A code decodes with its corner at
    /// (0, 0), so where place matters only the images that may be moved there count.
    fn apgcode(&self, orbit: &Orbit, period: u64) -> Option<String> {
        let (dynamics, rule) = (self.dynamics(), self.dynamics().rule());
        let phases = (0..).zip(orbit.phases(dynamics));
        let even = phases.filter(|&(phase, _)| !dynamics.parity(orbit.odd, phase));
        let (even, moves) = (even.map(|(_, cells)| cells), orbit.shift != [0, 0]);
        if rule.spatial_period() == 1 {
            return Some(canonical_apgcode(even, period, moves, self.symmetries(), rule.states()));
        }
        let matrices = rule.symmetries();
        let image = |cells: &Cells, matrix| {
            let (dx, dy) = rule.symmetry_offset(matrix);
            let image = cells.transformed(Transform::from_matrix(matrix));
            image.bounds().filter(|all| rule.allows_shift(all.x + dx, all.y + dy)).map(|_| image)
        };
        let images = even.flat_map(|cells| {
            Vec::from_iter(matrices.iter().filter_map(|&matrix| image(&cells, matrix)))
        });
        let mut images = images.peekable();
        images.peek()?;
        Some(canonical_apgcode(images, period, moves, &[Transform::IDENTITY], rule.states()))
    }

    pub(super) fn whole(&self, orbit: &Orbit) -> Arc<Object> {
        let describe = || {
            let (dynamics, population) = (self.dynamics(), orbit.start().population());
            let is_modest = population * orbit.period <= Self::MAX_CELL_PHASES
                && orbit.reach.iter().all(|(low, high)| high - low < Self::MAX_SIDE);
            let effort = &mut Effort::unlimited();
            let halfway = dynamics.repeats_halfway(orbit.start(), orbit.odd, orbit.period, effort);
            let (period, shift) = match halfway {
                Ok(Some(shift)) => (orbit.period / 2, shift),
                _ => (orbit.period, orbit.shift),
            };
            let apgcode = is_modest.then(|| self.apgcode(orbit, period)).flatten();
            let mut object = Object::new(apgcode, population, period, shift);
            if is_modest && population > 0 {
                object.limit_area(population, orbit.phases(dynamics).filter_map(|it| it.bounds()));
            }
            object.name = names::name(object.apgcode(), dynamics);
            Arc::new(object)
        };
        Arc::clone(orbit.whole.get_or_init(describe))
    }
}
