//! Visits the active tiles, on one thread or several.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::block;
use super::block::Footprint;
use super::buffer::TileBuffer;
use super::escape::Escape;
use super::geometry::{Key, OFFSETS, OWN, Reach};
use super::narrow::Narrow;
use super::rim::{Ghosts, Rim};
use super::scratch::{SLOTS, Scratch};
use super::set::{GROUP, TileSet, set_bits};
use super::store::{ABSENT, Place};
use super::tiling::Tiling;
use super::visit::{Target, Visit};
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
        // Most neighbours are in the tile's own group, and those need no branch.
        let group = place.links[OWN] as usize / GROUP;
        let (mut members, grouped) = (0, u64::from(reach & place.grouped));
        for direction in 0..OFFSETS.len() {
            members |= (grouped >> direction & 1).wrapping_shl(place.links[direction]);
        }
        if members != 0 {
            self.tiles.insert_members(group, members);
        }
        for direction in set_bits((reach & !place.grouped).into()) {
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
    pub present: &'a TileBuffer,
    pub places: &'a [Place],
    pub numbers: &'a FxHashMap<Key, usize>,
    pub active: &'a TileSet,
    pub generations: u32,
    pub odd: bool,
    pub is_backward: bool,
    pub escape: &'a Escape<'a>,
}

/// One thread's memory and results, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct Worker {
    scratch: Scratch,
    pub wakes: Wakes,
}

/// Some of the active groups, and the tiles to write them to, from `first_group` on.
struct Share<'a> {
    groups: &'a [usize],
    first_group: usize,
    targets: &'a mut [Vector],
    footprints: &'a mut [Footprint],
}

impl Share<'_> {
    #[inline(always)]
    fn target(&mut self, tile: usize, vectors: usize) -> Target<'_> {
        let index = tile - self.first_group * GROUP;
        let cells = &mut self.targets[index * vectors..][..vectors];
        Target { cells, footprint: &mut self.footprints[index] }
    }
}

impl Step<'_> {
    /// Writes each active tile's next state to `next`. Several workers need the groups sorted.
    pub fn run(&self, next: &mut TileBuffer, workers: &mut [Worker]) {
        let (targets, footprints) = next.all_mut();
        let mut rest = Share { groups: self.active.groups(), first_group: 0, targets, footprints };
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
            let length = ((first_group - rest.first_group) * GROUP).min(rest.footprints.len());
            let (own_footprints, footprints) = rest.footprints.split_at_mut(length);
            let (own_targets, targets) =
                rest.targets.split_at_mut(length * self.tiling.geometry().vectors());
            shares.push(Share {
                groups: own_groups,
                first_group: rest.first_group,
                targets: own_targets,
                footprints: own_footprints,
            });
            (rest, tiles_left) =
                (Share { groups, first_group, targets, footprints }, tiles_left - tiles);
        }
        shares.into_par_iter().zip(workers).for_each(|(share, worker)| self.work(share, worker));
    }

    fn work(&self, share: Share, worker: &mut Worker) {
        // The closures must be inlined to be compiled for the chosen instructions.
        macro_rules! narrow {
            ($tiles:expr, $vectors:expr) => {
                dispatch!(self.level, simd => self.each(
                    share,
                    worker,
                    $vectors,
                    #[inline(always)]
                    |visit, slot, target| $tiles.start(simd, visit, slot, target),
                    #[inline(always)]
                    |slot, target| Narrow::finish(simd, slot, target),
                ))
            };
        }
        match self.tiling {
            // Two states get their own copy of the loop, in which planes need no counting.
            Tiling::Narrow(tiles) if tiles.geometry.planes == 1 => narrow!(tiles, block::ROWS),
            Tiling::Narrow(tiles) => narrow!(tiles, tiles.geometry.vectors()),
            Tiling::Wide(tiles) => dispatch!(self.level, simd => self.each(
                share,
                worker,
                tiles.geometry.vectors(),
                #[inline(always)]
                |visit, (scratch, _), target| Some(tiles.visit(simd, visit, scratch, target)),
                |_, _| unreachable!("each visit is whole"),
            )),
        }
    }

    /// `start` either gives a visit's reach, or leaves its result in a slot for `finish`.
    #[inline(always)]
    fn each(
        &self,
        mut share: Share,
        Worker { scratch, wakes }: &mut Worker,
        vectors_per_tile: usize,
        start: impl Fn(Visit, (&mut Scratch, usize), Target) -> Option<Reach>,
        finish: impl Fn((&Scratch, usize), Target) -> Reach,
    ) {
        let Self { tiling, generations, odd, escape, .. } = *self;
        let (present, footprints) = (self.present.all(), &self.present.footprints[..]);
        let mut sources = Vec::new();
        let mut reaches = [0; GROUP];
        for turn in 0..share.groups.len() {
            let group =
                share.groups[if self.is_backward { share.groups.len() - 1 - turn } else { turn }];
            let (mut tiles, mut started) = (self.active.members(group), [0; SLOTS]);
            let mut slots = SLOTS;
            while slots == SLOTS {
                slots = 0;
                while slots < SLOTS
                    && let Some(tile) = tiles.next()
                {
                    let Place { links, rim, .. } = &self.places[tile];
                    let ghosts;
                    let ghosts = match rim {
                        None => None,
                        Some(rim) => {
                            self.find_sources(rim, &mut sources);
                            ghosts = Ghosts { rim, sources: &sources, geometry: tiling.geometry() };
                            Some(&ghosts)
                        }
                    };
                    let visit =
                        Visit { present, footprints, links, ghosts, generations, odd, escape };
                    match start(visit, (scratch, slots), share.target(tile, vectors_per_tile)) {
                        Some(reach) => reaches[tile % GROUP] = reach,
                        None => (started[slots], slots) = (tile, slots + 1),
                    }
                }
                for (slot, &tile) in started[..slots].iter().enumerate() {
                    reaches[tile % GROUP] =
                        finish((scratch, slot), share.target(tile, vectors_per_tile));
                }
            }
            // Apart from the visits, so that its unpredictable branches do not wait for them.
            for tile in self.active.members(group) {
                wakes.spread(&self.places[tile], reaches[tile % GROUP]);
            }
        }
    }

    #[inline(never)]
    fn find_sources<'a>(&'a self, rim: &Rim, sources: &mut Vec<&'a [Vector]>) {
        let tiles = rim.sources.iter().map(|key| *self.numbers.get(key).unwrap_or(&ABSENT));
        sources.clear();
        sources.extend(tiles.map(|tile| self.present.tile(tile)));
    }
}
