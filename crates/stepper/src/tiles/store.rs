//! The tiles that exist: their cells, their places and their links.

use rustc_hash::FxHashMap;

use super::buffer::TileBuffer;
use super::geometry::{Key, OFFSETS, OWN, Reach, is_blank};
use super::lattice::Lattice;
use super::rim::Rim;
use super::set::GROUP;
use super::tiling::Tiling;
use crate::{Stop, Vector};

/// The tile that stands for every absent one. It is always blank, and never visited.
pub const ABSENT: usize = 0;

pub struct Place {
    pub key: Key,
    /// The tiles at [`OFFSETS`].
    pub links: [u32; 9],
    /// Those of them that exist and are in this tile's group.
    pub grouped: Reach,
    pub rim: Option<Box<Rim>>,
}

impl Place {
    const VACANT: Self = Self { key: (0, 0), links: [ABSENT as u32; 9], grouped: 0, rim: None };

    fn link(&mut self, direction: usize, tile: usize) {
        self.links[direction] = tile as u32;
        let is_grouped = tile != ABSENT && tile / GROUP == self.links[OWN] as usize / GROUP;
        self.grouped = self.grouped & !(1 << direction) | Reach::from(is_grouped) << direction;
    }
}

pub struct Store {
    pub tiling: Tiling,
    pub lattice: Lattice,
    pub present: TileBuffer,
    /// The state one step ago, which the next step overwrites.
    pub previous: TileBuffer,
    pub places: Vec<Place>,
    pub numbers: FxHashMap<Key, usize>,
    vacant: Vec<usize>,
    rim_bytes: usize,
    pub max_memory: usize,
}

impl Store {
    pub fn new(tiling: Tiling, lattice: Lattice, max_memory: usize) -> Self {
        let buffer = || TileBuffer::new(tiling.geometry().vectors());
        let (present, previous) = (buffer(), buffer());
        let (places, numbers) = (vec![Place::VACANT], FxHashMap::default());
        Self {
            tiling,
            lattice,
            present,
            previous,
            places,
            numbers,
            vacant: Vec::new(),
            rim_bytes: 0,
            max_memory,
        }
    }

    /// An upper estimate, which allows for the tables doubling.
    pub fn bytes(&self) -> usize {
        self.places.len() * self.bytes_per_tile() + self.rim_bytes
    }

    fn bytes_per_tile(&self) -> usize {
        2 * (self.tiling.geometry().vectors() * size_of::<Vector>()
            + size_of::<Place>()
            + 2 * size_of::<(Key, usize)>())
    }

    #[inline]
    pub fn find(&self, key: Key) -> usize {
        self.numbers.get(&key).copied().unwrap_or(ABSENT)
    }

    /// Each tile's place and present state, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &[Vector])> + Clone {
        self.numbers.iter().map(|(&key, &tile)| (key, self.present.tile(tile)))
    }

    /// The tile at this place, made blank if it is absent.
    pub fn find_or_add(&mut self, key: Key) -> Result<usize, Stop> {
        if let Some(&tile) = self.numbers.get(&key) {
            return Ok(tile);
        }
        let tile = self.vacant.pop().map_or_else(|| self.grow(), Ok)?;
        self.numbers.insert(key, tile);
        let links = OFFSETS.map(|(dx, dy)| self.find((key.0 + dx, key.1 + dy)) as u32);
        let is_bounded = self.lattice.grid.is_bounded();
        let rim = is_bounded
            .then(|| Rim::new(&self.lattice, self.tiling.geometry(), key))
            .flatten()
            .map(Box::new);
        self.rim_bytes += rim.as_ref().map_or(0, |rim| rim.bytes());
        self.places[tile] = Place { key, links, grouped: 0, rim };
        self.link_neighbours(tile, tile);
        Ok(tile)
    }

    fn grow(&mut self) -> Result<usize, Stop> {
        let tile = self.places.len();
        if self.bytes() + self.bytes_per_tile() > self.max_memory || tile > u32::MAX as usize {
            return Err(Stop::Memory);
        }
        self.present.hold(tile + 1)?;
        self.previous.hold(tile + 1)?;
        self.places.try_reserve(1).map_err(|_| Stop::Memory)?;
        self.numbers.try_reserve(1).map_err(|_| Stop::Memory)?;
        self.places.push(Place::VACANT);
        Ok(tile)
    }

    /// Makes the tile's neighbours know it by this number.
    fn link_neighbours(&mut self, tile: usize, number: usize) {
        for (direction, neighbour) in self.places[tile].links.into_iter().enumerate() {
            if neighbour as usize != ABSENT {
                self.places[tile].link(direction, neighbour as usize);
                self.places[neighbour as usize].link(OFFSETS.len() - 1 - direction, number);
            }
        }
    }

    /// Frees the tiles that are blank now and were a step ago, unless they are to be kept.
    pub fn free_blank(&mut self, keep: impl Fn(usize) -> bool) {
        let is_unused = |&tile: &usize| {
            !keep(tile) && is_blank(self.present.tile(tile)) && is_blank(self.previous.tile(tile))
        };
        let unused: Vec<usize> = self.numbers.values().copied().filter(is_unused).collect();
        for tile in unused {
            self.link_neighbours(tile, ABSENT);
            let place = std::mem::replace(&mut self.places[tile], Place::VACANT);
            self.rim_bytes -= place.rim.map_or(0, |rim| rim.bytes());
            self.numbers.remove(&place.key);
            self.vacant.push(tile);
        }
        // Reusing the lowest numbers first keeps the busy tiles together.
        self.vacant.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Removes every tile, and keeps the memory.
    pub fn clear(&mut self) {
        for (_, tile) in self.numbers.drain() {
            self.present.clear_tile(tile);
            self.previous.clear_tile(tile);
        }
        self.places.truncate(1);
        self.vacant.clear();
        self.rim_bytes = 0;
    }
}
