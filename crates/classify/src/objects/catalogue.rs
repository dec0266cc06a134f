//! Names settled patterns.

use std::cell::OnceCell;
use std::sync::Arc;

use ca_pattern::{Cells, Transform};
use ca_rule::Rule;
use ca_stepper::Stepper;

use super::islands::Islands;
use super::partition::Partition;
use super::{Object, Stability, canonical_apgcode, names};
use crate::ash::{Body, Finder, Orbit, Outlook};
use crate::cells::{Dynamics, Offset};
use crate::effort::Effort;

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
        let plane = self.plane();
        if cells.is_empty() {
            return Some(Arc::new(Object::new(Some("xs0_0".into()), 0, 1, [0, 0])));
        }
        let body = plane.body(cells, odd, max_period)?;
        Some(plane.whole(&body.orbit))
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
            return Some(self.unwrap_objects(cells, odd, max_period));
        }
        let effort = &mut Effort::unlimited();
        let (ash, _) = self.finder.ash(cells, odd, max_period, effort).ok()??;
        let outlook = ash.outlook(self.dynamics(), effort).ok()?;
        matches!(outlook, Outlook::Clear(_)).then(|| self.objects_of(&ash.bodies))
    }

    /// Whether a still life is strict, pseudo or quasi, on the plane. `None` if the cells are no
    /// still life, or too intricate to decide.
    pub fn stability(&mut self, cells: &Cells) -> Option<Stability> {
        let plane = self.plane();
        let body = plane.body(cells, false, 1).filter(|body| body.orbit.shift == [0, 0])?;
        Stability::of(&plane.islands(&body.orbit)?, plane.dynamics())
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

    pub(super) fn body(&mut self, cells: &Cells, odd: bool, max_period: u64) -> Option<Body> {
        let odd = self.dynamics().parity(odd, 0);
        self.finder.body(cells, odd, max_period, &mut Effort::unlimited()).ok()?
    }

    /// The objects that these bodies divide into.
    pub(crate) fn objects_of<'a>(
        &mut self,
        bodies: impl IntoIterator<Item = &'a Body>,
    ) -> Vec<Arc<Object>> {
        let bodies = bodies.into_iter();
        let mut objects = Vec::with_capacity(2 * bodies.size_hint().0);
        for Body { orbit, .. } in bodies {
            objects.extend_from_slice(orbit.objects.get_or_init(|| self.divide(orbit)));
        }
        objects
    }

    fn divide(&mut self, orbit: &Orbit) -> Vec<Arc<Object>> {
        if self.dynamics().rule().grid().is_bounded() {
            return self.unwrap_objects(orbit.start(), orbit.odd, orbit.period);
        }
        let divided = self.islands(orbit).filter(|islands| islands.count > 1).and_then(|islands| {
            let parts = Partition::of(self.dynamics(), islands.count, &islands.meetings).parts;
            let object = |part: Cells| self.identify(&part, orbit.odd, orbit.period);
            islands.cut(orbit.start(), &parts).into_iter().map(object).collect()
        });
        divided.unwrap_or_else(|| vec![self.whole(orbit)])
    }

    fn islands(&self, orbit: &Orbit) -> Option<Islands> {
        let square = (self.dynamics().contact() as u64 + 1).pow(2);
        let looks = (orbit.start().population() * orbit.period).saturating_mul(square);
        (looks <= Self::MAX_NEIGHBOURS).then(|| {
            let neighbours = self.neighbours.get_or_init(|| self.dynamics().neighbours());
            Islands::of(orbit, self.dynamics(), neighbours)
        })
    }

    fn whole(&self, orbit: &Orbit) -> Arc<Object> {
        let describe = || {
            let (dynamics, population) = (self.dynamics(), orbit.start().population());
            let is_modest = population * orbit.period <= Self::MAX_CELL_PHASES
                && orbit.reach.iter().all(|(low, high)| high - low < Self::MAX_SIDE);
            let apgcode = is_modest.then(|| {
                let phases = (0..).zip(orbit.phases(dynamics));
                let even = phases.filter(|&(phase, _)| !dynamics.parity(orbit.odd, phase));
                let (even, moves) = (even.map(|(_, cells)| cells), orbit.shift != [0, 0]);
                canonical_apgcode(
                    even,
                    orbit.period,
                    moves,
                    self.symmetries(),
                    dynamics.rule().states(),
                )
            });
            let mut object = Object::new(apgcode, population, orbit.period, orbit.shift);
            object.name = names::name(object.apgcode(), dynamics);
            Arc::new(object)
        };
        Arc::clone(orbit.whole.get_or_init(describe))
    }
}
