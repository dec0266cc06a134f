//! Lists starts in a fixed order, each collision once.

use std::ops::RangeInclusive;

use ca_pattern::Cells;
use ca_stepper::{Budget, Stepper, Stop};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::course::Mover;
use crate::lattice::Lattice;
use crate::probe::{Probe, pairs};
use crate::seed::Seed;
use crate::{Error, Periodic};

/// One collision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The objects at an even generation, before any that move relative to each other are in contact.
    /// The corner of their box is at (0, 0), or as near as the rule's blocks or triangles allow.
    pub cells: Cells,
    /// For three objects, the generations from the first interaction until the last joins in.
    pub delay: Option<u32>,
}

/// The collisions of two or three objects. It works in rayon's current pool.
pub struct Collider {
    stepper: Stepper,
    lattice: Lattice,
    objects: Vec<Periodic>,
    max_delay: u32,
    target: Option<Target>,
}

struct Target {
    object: Periodic,
    populations: FxHashSet<u64>,
    generations: u64,
}

/// A collision's identity: the generation of its first interaction, and its canonical cells then.
type Key = (i64, Cells);

/// A seed, and the index of the object that is left to join it.
type Opening<'a> = (Seed<'a>, usize);

impl std::fmt::Debug for Collider {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Collider").field("stepper", &self.stepper).finish_non_exhaustive()
    }
}

impl Collider {
    /// The default of [`Collider::with_max_delay`].
    pub const DEFAULT_MAX_DELAY: u32 = 32;

    /// A collider for objects that were made with this stepper's rule.
    pub fn new(stepper: &Stepper, objects: Vec<Periodic>) -> Result<Self, Error> {
        if !(2..=3).contains(&objects.len()) || objects.iter().any(Periodic::is_empty) {
            return Err(Error::Count);
        }
        let mut courses = objects.iter().flat_map(|object| &object.courses);
        if courses.all(|course| course.drift_from(&objects[0].courses[0]) == [0, 0]) {
            return Err(Error::NeverMeet);
        }
        let (stepper, lattice) = (stepper.clone(), Lattice::of(stepper.rule()));
        Ok(Self { stepper, lattice, objects, max_delay: Self::DEFAULT_MAX_DELAY, target: None })
    }

    /// Three objects collide in endless ways. This keeps those in which the last joins in at most so
    /// many generations after the first interaction.
    pub fn with_max_delay(self, max_delay: u32) -> Self {
        Self { max_delay, ..self }
    }

    /// Keeps the collisions that have become exactly this object so many generations after the last
    /// joined in.
    pub fn with_target(self, object: Periodic, generations: u64) -> Self {
        let populations = object.shapes.iter().map(Cells::population).collect();
        Self { target: Some(Target { object, populations, generations }), ..self }
    }

    /// Each collision once. Shorter delays come roughly first, and threads never change the order.
    /// Nothing follows an error.
    pub fn starts<'a>(
        &'a self,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Start, Stop>> + Send + 'a {
        let mut listing =
            Listing { collider: self, budget, state: None, seen: FxHashSet::default() };
        let mut has_failed = false;
        let batches = std::iter::from_fn(move || {
            let batch = (!has_failed).then(|| listing.next_batch().transpose())??;
            has_failed = batch.is_err();
            Some(batch)
        });
        batches.flat_map(|batch| match batch {
            Ok(starts) => starts.into_iter().map(Ok).collect(),
            Err(stop) => vec![Err(stop)],
        })
    }

    /// Applies `work` to each job in parallel, and joins the results in order.
    fn for_each<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        budget: &Budget,
        work: impl Fn(&J, &mut Probe) -> Result<Vec<T>, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let probe = || Probe::new(&self.stepper, budget);
        let results: Vec<_> =
            jobs.par_iter().map_init(probe, |probe, job| work(job, probe)).collect();
        Ok(results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn key(&self, movers: &[Mover], at: i64) -> Key {
        (at, self.lattice.canonical(&Mover::union(movers, at)))
    }

    /// The distinct seeds of each distinct pair of the objects.
    fn openings(&self, budget: &Budget) -> Result<Vec<Opening<'_>>, Stop> {
        let (objects, lattice) = (&self.objects, &self.lattice);
        let mut openings = Vec::new();
        let choices = [[0, 1, 2], [0, 2, 1], [1, 2, 0]];
        for (choice, &[first, second, third]) in choices.iter().enumerate() {
            let is_alike =
                |earlier: &[usize; 3]| objects[earlier[2]].shapes == objects[third].shapes;
            if choice > 0 && (objects.len() == 2 || choices[..choice].iter().any(is_alike)) {
                continue;
            }
            // By symmetry the first needs only one orientation. Where odd generations are like even
            // ones, its other courses stand in for them.
            let (orientations, times) =
                if lattice.is_staggered { (usize::MAX, 1) } else { (1, lattice.time_step) };
            let seconds = objects[second].movers(usize::MAX, lattice);
            let mut jobs = Vec::new();
            for first in objects[first].movers(orientations, lattice) {
                for at in 0..times {
                    jobs.extend(seconds.iter().map(|&second| ([first, second], at)));
                }
            }
            let seeds = self.for_each(&jobs, budget, |&(pair, at), probe| {
                let mut seeds = Seed::all(pair, at, lattice, probe)?;
                // A cell that sees all three is found from any one pair.
                seeds.retain(|seed| seed.reacts || (choice == 0 && objects.len() == 3));
                Ok(seeds.into_iter().map(|seed| (self.key(&seed.pair, at), seed)).collect())
            })?;
            let mut seen = FxHashSet::default();
            let distinct =
                seeds.into_iter().filter_map(|(key, seed)| seen.insert(key).then_some(seed));
            openings.extend(distinct.map(|seed| (seed, third)));
        }
        Ok(openings)
    }

    /// The wanted collisions that grow from one seed. Those that another seed may also give come
    /// with their key.
    fn grow(
        &self,
        (seed, third): &Opening,
        delays: &RangeInclusive<u32>,
        probe: &mut Probe,
    ) -> Result<Vec<(Option<Key>, Start)>, Stop> {
        let Some(third) = self.objects.get(*third) else {
            let start = self.start(&seed.pair, seed.at, None, probe)?;
            return Ok(start.into_iter().map(|start| (None, start)).collect());
        };
        let thirds = third.movers(usize::MAX, &self.lattice);
        let (mut seen, mut starts) = (FxHashSet::default(), Vec::new());
        for (third, delay) in seed.joiners(&thirds, delays, &self.lattice, probe)? {
            let all = [seed.pair[0], seed.pair[1], third];
            if let Some(start) = self.start(&all, seed.at, Some(delay), probe)? {
                let key = self.key(&all, seed.at);
                if seen.insert(key.clone()) {
                    starts.push(((delay == 0).then_some(key), start));
                }
            }
        }
        Ok(starts)
    }

    /// The start of objects that first interact at this generation, unless it misses the target.
    fn start(
        &self,
        movers: &[Mover],
        at: i64,
        delay: Option<u32>,
        probe: &mut Probe,
    ) -> Result<Option<Start>, Stop> {
        let lattice = &self.lattice;
        if let Some(Target { object, populations, generations }) = &self.target {
            let end = (at as u64 + u64::from(delay.unwrap_or(0))).saturating_add(*generations);
            let end = (end.min(1 << 48)).next_multiple_of(lattice.time_step as u64);
            let field = probe.run(&Mover::union(movers, at), at, end - at as u64)?;
            if !populations.contains(&field.population())
                || !object.shapes.contains(&lattice.normalised(&field.cells()))
            {
                return Ok(None);
            }
        }
        // One cell more than contact leaves room to see them apart.
        let gap = lattice.contact() + 1;
        let first_near = |[a, b]: [Mover; 2]| {
            (a.first_approach(&b, gap)?..=at).find(|&generation| a.is_near(&b, generation, gap))
        };
        let before = pairs(movers).filter_map(first_near).min().unwrap_or(at) - 1;
        let cells = Mover::union(movers, before - before.rem_euclid(lattice.time_step));
        Ok(Some(Start { cells: lattice.normalised(&cells), delay }))
    }
}

/// How far the list has got. Delays are taken in bands that double, since each band follows its
/// reactions from the beginning again.
struct Listing<'a> {
    collider: &'a Collider,
    budget: &'a Budget,
    /// The openings, the band, and the openings that are done in that band.
    state: Option<(Vec<Opening<'a>>, RangeInclusive<u32>, usize)>,
    seen: FxHashSet<Key>,
}

impl Listing<'_> {
    fn next_batch(&mut self) -> Result<Option<Vec<Start>>, Stop> {
        let Self { collider, budget, .. } = *self;
        let (openings, delays, done) = match &mut self.state {
            Some(state) => state,
            None => self.state.insert((collider.openings(budget)?, 0..=0, 0)),
        };
        let max_delay = if collider.objects.len() == 3 { collider.max_delay } else { 0 };
        if *done == openings.len() {
            openings.retain(|(seed, _)| seed.reacts);
            if *delays.end() == max_delay || openings.is_empty() {
                return Ok(None);
            }
            let last = delays.end().saturating_mul(2).max(4).min(max_delay);
            (*delays, *done) = (delays.end() + 1..=last, 0);
        }
        let batch = &openings[*done..openings.len().min(*done + 4 * rayon::current_num_threads())];
        let grown =
            collider.for_each(batch, budget, |it, probe| collider.grow(it, delays, probe))?;
        *done += batch.len();

        let (first, width) = (f64::from(*delays.start()), delays.clone().count() as f64);
        let delays_done = first + width * *done as f64 / openings.len() as f64;
        budget.report(delays_done / (f64::from(max_delay) + 1.0));
        let is_new = |(key, start): (Option<Key>, Start)| {
            key.is_none_or(|key| self.seen.insert(key)).then_some(start)
        };
        Ok(Some(grown.into_iter().filter_map(is_new).collect()))
    }
}
