//! Visits the active tiles, on one thread or several.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::rim::Ghosts;
use super::set::{GROUP, TileSet, set_bits};
use super::store::{ABSENT, Place, Sheet};
use super::tiling::{Key, OFFSETS, Reach, Scratch, Tiling, Visit};
use crate::Vector;

/// The tiles to visit in the next step.
#[derive(Default)]
pub struct Wakes {
    pub tiles: TileSet,
    /// Places that may have no tile yet, or be off the grid.
    pub places: Vec<Key>,
}

impl Wakes {
    /// Wakes whatever a change in this tile concerns.
    #[inline(always)]
    pub fn spread(&mut self, place: &Place, reach: Reach) {
        for direction in set_bits(reach.into()) {
            match place.links[direction] as usize {
                ABSENT => self
                    .places
                    .push((place.key.0 + OFFSETS[direction].0, place.key.1 + OFFSETS[direction].1)),
                tile => self.tiles.insert(tile),
            }
        }
        if let Some(rim) = place.rim.as_ref().filter(|_| reach != 0) {
            self.places.extend(&rim.sources);
        }
    }
}

/// What all the workers of one step read.
pub struct Step<'a> {
    pub tiling: &'a Tiling,
    pub level: Level,
    pub present: &'a Sheet,
    pub places: &'a [Place],
    pub numbers: &'a FxHashMap<Key, usize>,
    pub active: &'a TileSet,
    pub generations: u32,
    pub odd: bool,
}

/// One thread's memory and results, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct Worker {
    scratch: Scratch,
    pub wakes: Wakes,
}

/// Some of the active groups, and the slabs to write them to, from `first_group` on.
struct Share<'a> {
    groups: &'a [usize],
    first_group: usize,
    slabs: &'a mut [Box<[Vector]>],
}

impl Step<'_> {
    /// Writes each active tile's next state to `next`. Several workers need the groups sorted.
    pub fn run(&self, next: &mut Sheet, workers: &mut [Worker]) {
        let mut rest =
            Share { groups: self.active.groups(), first_group: 0, slabs: &mut next.slabs };
        if let [worker] = workers {
            return self.work(rest, worker);
        }
        let mut tiles_left = self.active.len();
        let mut shares = Vec::with_capacity(workers.len());
        for workers_left in (1..=workers.len()).rev() {
            let (mut groups, mut tiles) = (0, 0);
            while let Some(&group) = rest.groups.get(groups) {
                let count = self.active.count_in(group);
                if workers_left > 1 && tiles + count / 2 > tiles_left / workers_left {
                    break;
                }
                (groups, tiles) = (groups + 1, tiles + count);
            }
            let (own_groups, groups) = rest.groups.split_at(groups);
            let first_group = own_groups.last().map_or(rest.first_group, |last| last + 1);
            let (own_slabs, slabs) = rest.slabs.split_at_mut(first_group - rest.first_group);
            shares.push(Share {
                groups: own_groups,
                first_group: rest.first_group,
                slabs: own_slabs,
            });
            (rest, tiles_left) = (Share { groups, first_group, slabs }, tiles_left - tiles);
        }
        shares.into_par_iter().zip(workers).for_each(|(share, worker)| self.work(share, worker));
    }

    fn work(&self, share: Share, worker: &mut Worker) {
        dispatch!(self.level, simd => self.work_with(simd, share, worker));
    }

    #[inline(always)]
    fn work_with<S: Simd>(&self, simd: S, share: Share, worker: &mut Worker) {
        let Self { tiling, present, generations, odd, .. } = *self;
        let vectors = tiling.geometry().vectors();
        worker.scratch.vectors.resize(vectors, Vector::ZERO);
        let mut sources = Vec::new();
        for &group in share.groups {
            let slab = &mut share.slabs[group - share.first_group];
            for tile in self.active.members(group) {
                let place = &self.places[tile];
                if let Some(rim) = &place.rim {
                    sources.clear();
                    sources.extend(
                        rim.sources
                            .iter()
                            .map(|key| present.tile(*self.numbers.get(key).unwrap_or(&ABSENT))),
                    );
                }
                let mut around: [&[Vector]; 9] = [&[]; 9];
                for (cells, &link) in around.iter_mut().zip(&place.links) {
                    *cells = present.tile(link as usize);
                }
                let ghosts =
                    place.rim.as_ref().map(|rim| Ghosts { rim, sources: &sources, tiling });
                let visit = Visit { around, ghosts, generations, odd };
                let target = &mut slab[tile % GROUP * vectors..][..vectors];
                let reach = match tiling {
                    Tiling::Narrow(narrow) => {
                        narrow.visit(simd, &visit, &mut worker.scratch, target)
                    }
                    Tiling::Wide(wide) => wide.visit(simd, &visit, &mut worker.scratch, target),
                };
                worker.wakes.spread(place, reach);
            }
        }
    }
}
