//! Names the objects of a settled arena from a cache of small islands.
//!
//! Ash of period 1 or 2 is cut into islands of cells that touch in either phase. If each island on
//! its own goes through just those two phases, the ash is the sum of its islands, and the
//! classifier's verdict on each, asked once, holds for ever. Other ash goes to the classifier whole,
//! as does that of a rule without births and survivals, where it divides objects in another way.

use ca_pattern::Cells;
use ca_rule::Transition;
use ca_stepper::Stepper;
use rustc_hash::FxHashMap;

use super::arena::Arena;
use super::bitmap::{Bitmap, STRIPS, members};
use super::cluster::Cluster;
use super::picture::{self, Picture, make_room};
use super::square::{self, FIRST_CELL};
use super::stepping::Stepping;
use super::trial::Trial;
use crate::soup_classifier::{Code, SoupClassifier};

pub struct AshNamer {
    phases: [Bitmap; 2],
    /// The cells of either phase that are not yet in an island.
    unclaimed: Bitmap,
    /// An island at an even and then at an odd generation, both within the box around the two.
    island: Vec<u16>,
    known: FxHashMap<Box<Picture>, Option<Vec<Code>>>,
    /// The commonest of those again, by their two phases as squares.
    small: FxHashMap<[u64; 2], Vec<Code>>,
    stepping: Stepping,
    trial: Trial,
    has_births: bool,
    alternates: bool,
}

impl AshNamer {
    pub fn new(stepper: &Stepper) -> Self {
        let planes = stepper.rule().planes();
        Self {
            phases: [planes; 2].map(|planes| Bitmap::empty(planes, stepper)),
            unclaimed: Bitmap::empty(1, stepper),
            island: Vec::new(),
            known: FxHashMap::default(),
            small: FxHashMap::default(),
            stepping: Stepping::new(stepper),
            trial: Trial::new(stepper),
            has_births: matches!(stepper.rule().transition(), Transition::Tables(_)),
            alternates: stepper.rule().alternates(),
        }
    }

    /// The objects of ash that recurs after `period`, or else its cells.
    ///
    /// This spoils the arena.
    pub fn name(
        &mut self,
        arena: &mut Arena,
        period: u64,
        classifier: &mut SoupClassifier,
    ) -> Result<Vec<Code>, Cells> {
        let by_islands = self.find_phases(arena).and_then(|()| self.name_islands(classifier));
        by_islands.ok_or(()).or_else(|()| {
            let cells = self.phases[0].cells();
            classifier.objects_of(&cells, period).ok_or(cells)
        })
    }

    /// Keeps the present phase, and the next one if the ash has no others.
    fn find_phases(&mut self, arena: &mut Arena) -> Option<()> {
        let bounds = arena.cells.trim();
        self.phases[0].copy_from(&arena.cells);
        self.has_births.then_some(())?;
        self.stepping.step_once(arena, bounds, false).ok()?;
        self.phases[1].copy_from(&arena.cells);
        if self.alternates {
            let bounds = arena.cells.trim();
            self.stepping.step_once(arena, bounds, true).ok()?;
        } else {
            self.stepping.step_once_more(arena);
        }
        arena.cells.same_as(&self.phases[0]).then_some(())
    }

    fn name_islands(&mut self, classifier: &mut SoupClassifier) -> Option<Vec<Code>> {
        let mut found = Vec::with_capacity(64);
        self.unclaimed.clear();
        self.phases.iter().for_each(|phase| self.unclaimed.unite(phase));
        for strip in 0..STRIPS {
            for quad in members(self.phases[0].used(strip) | self.phases[1].used(strip)) {
                while let Some([x, y]) = self.unclaimed.planes[0].first_cell(strip, quad) {
                    self.claim([x, y], classifier, &mut found)?;
                }
            }
        }
        Some(found)
    }

    /// Takes the island that holds this cell, and adds its objects.
    #[inline]
    fn claim(
        &mut self,
        [x, y]: [i64; 2],
        classifier: &mut SoupClassifier,
        found: &mut Vec<Code>,
    ) -> Option<()> {
        let mut key = None;
        if let [[even], [odd]] = [&self.phases[0].planes[..], &self.phases[1].planes[..]] {
            let (left, top) = (x - FIRST_CELL[0], y - FIRST_CELL[1]);
            let (even, odd) = (even.square(left, top), odd.square(left, top));
            key = square::island(even | odd).map(|island| [even & island, odd & island]);
            if let Some((objects, [even, odd])) =
                key.and_then(|key| Some((self.small.get(&key)?, key)))
            {
                self.unclaimed.planes[0].erase_square(left, top, even | odd);
                objects.iter().for_each(|&code| found.push(code));
                return Some(());
            }
        }
        let cluster = Cluster::around::<1>(&self.unclaimed, x, y)?;
        cluster.remove_from(&mut self.unclaimed);
        self.island.clear();
        self.phases.iter().for_each(|phase| cluster.draw(phase, &mut self.island));
        let objects = match self.known.get(&self.island[..]) {
            Some(known) => known,
            None => {
                let objects = self.identify(classifier);
                make_room(&mut self.known);
                self.known.entry(self.island[..].into()).or_insert(objects)
            }
        };
        found.extend_from_slice(objects.as_ref()?);
        make_room(&mut self.small);
        self.small.extend(key.and_then(|key| Some((key, objects.clone()?))));
        Some(())
    }

    /// The island's objects, if on its own it alternates between its two phases.
    fn identify(&mut self, classifier: &mut SoupClassifier) -> Option<Vec<Code>> {
        let (even, odd) = self.island.split_at(self.island.len() / 2);
        let [even, odd] = [even, odd].map(|it| picture::cells(it, self.phases[0].planes.len()));
        self.trial.start(&even);
        for expected in [&odd, &even] {
            self.trial.step().filter(|_| self.trial.cells() == *expected)?;
        }
        classifier.objects_of(&even, 2)
    }
}
