//! Finds the periodic bodies in a pattern, and remembers those that it has met.

use std::sync::Arc;

use ca_pattern::Cells;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::{Ash, Body, Kinship, Lineage, Orbit};
use crate::cells::{Clusters, Dynamics, UnionFind, union};
use crate::effort::{Effort, Halt};

/// A cache never changes a result: a hit is charged the work of the search that it saves.
pub(crate) struct Finder {
    pub dynamics: Dynamics,
    /// By parity and cells, with their corner at the origin.
    orbits: FxHashMap<(bool, Cells), Arc<Orbit>>,
    /// The commonest of those again, by parity and 8×8 picture.
    pictures: FxHashMap<(bool, u64), Arc<Orbit>>,
    cached_words: usize,
}

/// The parts of a pattern that are periodic alone, and the rest.
pub(crate) struct Survey {
    pub bodies: Vec<Body>,
    pub restless: Vec<Cells>,
}

impl Finder {
    const MAX_CACHED_WORDS: usize = 1 << 20;
    /// How long a cluster is followed before it is taken for a mere piece of something.
    pub const QUICK_HORIZON: u64 = 32;

    pub fn new(dynamics: Dynamics) -> Self {
        let (orbits, pictures) = Default::default();
        Self { dynamics, orbits, pictures, cached_words: 0 }
    }

    /// The pattern as bodies with periods up to about `horizon`, and how many generations after
    /// the given cells they were found.
    pub fn ash(
        &mut self,
        cells: &Cells,
        odd: bool,
        horizon: u64,
        effort: &mut Effort,
    ) -> Result<Option<(Ash, u64)>, Halt> {
        if let Some(ash) = self.ash_of_clusters(cells, odd, horizon, effort)? {
            return Ok(Some((ash, 0)));
        }
        let horizon = horizon.max(1);
        let later = self.dynamics.parity(odd, horizon);
        let mut parts =
            Lineage::trace(&self.dynamics, cells, odd, horizon, Kinship::Contact, effort)?.parts();
        // What has not settled is most likely large.
        parts.sort_by_key(|part| std::cmp::Reverse(part.words().len()));
        let mut bodies = Vec::with_capacity(parts.len());
        for part in &parts {
            let Some(body) = self.body(part, later, horizon, effort)? else { return Ok(None) };
            bodies.push(body);
        }
        Ok(self.join_neighbours(bodies, later, horizon, effort)?.map(|ash| (ash, horizon)))
    }

    /// The quick way to [`Self::ash`], for objects that hang together in the given phase.
    pub fn ash_of_clusters(
        &mut self,
        cells: &Cells,
        odd: bool,
        horizon: u64,
        effort: &mut Effort,
    ) -> Result<Option<Ash>, Halt> {
        effort.spend(Effort::of(cells))?;
        let free = self.dynamics.free_axes();
        let clusters = Clusters::new(cells, self.dynamics.contact(), free, effort.budget())?;
        let has_pictures = free == [true; 2]
            && self.dynamics.rule().states() == 2
            && self.dynamics.rule().spatial_period() == 1;
        let quick = if clusters.len() == 1 { horizon } else { horizon.min(Self::QUICK_HORIZON) };
        let mut bodies = Vec::with_capacity(clusters.len());
        for cluster in 0..clusters.len() {
            let origin = self.dynamics.corner(clusters.bounds(cluster));
            let key = clusters.picture(cluster).filter(|_| has_pictures).map(|bits| (odd, bits));
            let known = key.and_then(|key| self.pictures.get(&key));
            let orbit = if let Some(orbit) = known.filter(|orbit| orbit.period <= quick) {
                effort.spend(orbit.cost)?;
                Arc::clone(orbit)
            } else {
                let found = self.orbit(clusters.cells(cluster, origin), odd, quick, effort)?;
                let Some(orbit) = found else { return Ok(None) };
                self.pictures.extend(key.map(|key| (key, Arc::clone(&orbit))));
                orbit
            };
            bodies.push(Body { orbit, origin });
        }
        self.join_neighbours(bodies, odd, horizon, effort)
    }

    /// Sorts the pattern, `horizon` generations on, into what has settled and what has not.
    pub fn survey(
        &mut self,
        cells: &Cells,
        odd: bool,
        horizon: u64,
        kinship: Kinship,
        effort: &mut Effort,
    ) -> Result<Survey, Halt> {
        let mut survey = Survey { bodies: Vec::new(), restless: Vec::new() };
        for part in Lineage::trace(&self.dynamics, cells, odd, horizon, kinship, effort)?.parts() {
            match self.body(&part, self.dynamics.parity(odd, horizon), horizon, effort)? {
                Some(body) => survey.bodies.push(body),
                None => survey.restless.push(part),
            }
        }
        Ok(survey)
    }

    /// The cells as one body, if they recur within the horizon.
    pub fn body(
        &mut self,
        cells: &Cells,
        odd: bool,
        horizon: u64,
        effort: &mut Effort,
    ) -> Result<Option<Body>, Halt> {
        let origin = cells.bounds().map_or([0, 0], |bounds| self.dynamics.corner(bounds));
        let orbit = self.orbit(cells.translated(-origin[0], -origin[1]), odd, horizon, effort)?;
        Ok(orbit.map(|orbit| Body { orbit, origin }))
    }

    fn orbit(
        &mut self,
        cells: Cells,
        odd: bool,
        horizon: u64,
        effort: &mut Effort,
    ) -> Result<Option<Arc<Orbit>>, Halt> {
        let key = (odd, cells);
        if let Some(orbit) = self.orbits.get(&key).filter(|orbit| orbit.period <= horizon) {
            effort.spend(orbit.cost)?;
            return Ok(Some(Arc::clone(orbit)));
        }
        let found = Orbit::find(&self.dynamics, key.1.clone(), odd, horizon, effort)?;
        let Some(orbit) = found.map(Arc::new) else { return Ok(None) };
        // The fixed part stands for the orbit itself and its objects.
        self.cached_words += 16 + key.1.words().len() + orbit.stored_words();
        if self.cached_words > Self::MAX_CACHED_WORDS {
            self.orbits.clear();
            self.pictures.clear();
            self.cached_words = 0;
        }
        self.orbits.insert(key, Arc::clone(&orbit));
        Ok(Some(orbit))
    }

    /// Joins bodies of one velocity that may touch, until none may. Fails if that is not periodic.
    pub fn join_neighbours(
        &mut self,
        mut bodies: Vec<Body>,
        odd: bool,
        horizon: u64,
        effort: &mut Effort,
    ) -> Result<Option<Ash>, Halt> {
        let axis = usize::from(!self.dynamics.free_axes()[0]);
        loop {
            bodies.sort_by_key(|body| (body.velocity(), body.reach(axis).0));
            let mut sets = UnionFind::new(bodies.len());
            for (index, body) in bodies.iter().enumerate() {
                let limit = body.reach(axis).1 + self.dynamics.contact();
                let is_level = |other: &Body| {
                    other.velocity() == body.velocity() && other.reach(axis).0 <= limit
                };
                let level = (index + 1..bodies.len()).take_while(|&next| is_level(&bodies[next]));
                let mut tried = 0;
                for next in level {
                    tried += 1;
                    if body.may_touch(&bodies[next], &self.dynamics) {
                        sets.join(index, next);
                    }
                }
                effort.spend(tried / 32)?;
            }
            if sets.sets() == bodies.len() {
                return Ok(Some(Ash { bodies, odd }));
            }
            for mut group in sets.groups(std::mem::take(&mut bodies)) {
                if group.len() == 1 {
                    bodies.append(&mut group);
                    continue;
                }
                let common = group.iter().fold(1, |common: u64, body| {
                    common.lcm(&body.orbit.period).min(Orbit::MAX_PERIOD)
                });
                let parts: Vec<Cells> =
                    group.iter().map(|body| body.cells_at(&self.dynamics, 0)).collect();
                let joined = self.body(&union(&parts), odd, horizon.max(common), effort)?;
                let Some(joined) = joined else { return Ok(None) };
                bodies.push(joined);
            }
        }
    }
}
