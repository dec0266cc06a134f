//! One state of every tile, in one block of memory.

use super::block::Footprint;
use crate::{Stop, Vector};

const WORDS_PER_VECTOR: usize = 4;
const CACHE_LINE: usize = 64;

/// The tiles' vectors, tile after tile, starting on a cache line.
///
/// They are kept as words and aligned by hand, because the allocator grows a block of words by
/// remapping its pages, but copies an over-aligned one.
pub struct TileBuffer {
    words: Vec<u64>,
    /// The words before the first tile.
    offset: usize,
    tiles: usize,
    pub footprints: Vec<Footprint>,
    vectors_per_tile: usize,
}

impl TileBuffer {
    pub fn new(vectors_per_tile: usize) -> Self {
        let mut buffer = Self {
            words: Vec::new(),
            offset: 0,
            tiles: 0,
            footprints: Vec::new(),
            vectors_per_tile,
        };
        buffer.hold(1).expect("there is memory for one tile");
        buffer
    }

    /// Adds blank tiles until there are this many.
    pub fn hold(&mut self, tiles: usize) -> Result<(), Stop> {
        if tiles <= self.tiles {
            return Ok(());
        }
        let words_per_tile = self.vectors_per_tile * WORDS_PER_VECTOR;
        let (used, wanted) = (self.tiles * words_per_tile, tiles * words_per_tile);
        let length = wanted + CACHE_LINE / size_of::<u64>();
        self.words.try_reserve(length - self.words.len()).map_err(|_| Stop::Memory)?;
        self.words.resize(length, 0);
        self.footprints.resize(tiles, Footprint::default());
        let offset = self.words.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u64>();
        if offset != self.offset {
            self.words.copy_within(self.offset..self.offset + used, offset);
            self.words[offset + used..].fill(0);
        }
        (self.offset, self.tiles) = (offset, tiles);
        Ok(())
    }

    fn range(&self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.tiles * self.vectors_per_tile * WORDS_PER_VECTOR
    }

    #[inline]
    pub fn all(&self) -> &[Vector] {
        bytemuck::cast_slice(&self.words[self.range()])
    }

    #[inline]
    pub fn all_mut(&mut self) -> (&mut [Vector], &mut [Footprint]) {
        let range = self.range();
        (bytemuck::cast_slice_mut(&mut self.words[range]), &mut self.footprints)
    }

    #[inline]
    pub fn tile(&self, tile: usize) -> &[Vector] {
        &self.all()[tile * self.vectors_per_tile..][..self.vectors_per_tile]
    }

    pub fn clear_tile(&mut self, tile: usize) {
        self.tile_mut(tile).fill(Vector::ZERO);
        self.footprints[tile] = Footprint::default();
    }

    #[inline]
    pub fn tile_mut(&mut self, tile: usize) -> &mut [Vector] {
        let vectors = self.vectors_per_tile;
        self.footprints[tile] = Footprint::ANYWHERE;
        &mut self.all_mut().0[tile * vectors..][..vectors]
    }
}
