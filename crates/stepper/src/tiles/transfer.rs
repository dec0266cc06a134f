//! Moves cells into and out of the tiles.

use ca_pattern::{Cells, CellsBuilder, Rect};
use fearless_simd::{Level, dispatch};

use super::geometry::{Key, is_blank};
use super::set::TileSet;
use super::store::{ABSENT, Store};
use crate::viewport::Canvas;
use crate::{Stop, Vector};

impl Store {
    /// Adds the cells, and notes the tiles touched.
    pub fn fill(&mut self, cells: &Cells, touched: &mut TileSet) -> Result<(), Stop> {
        let geometry = *self.tiling.geometry();
        // The tiles met lately, by column, which spares most words of a row a search.
        let mut recent = [((0, 0), ABSENT); 128];
        for row in cells.words().chunk_by(|a, b| a.y() == b.y()) {
            // The key of the tile last met, its first column, and the row within it.
            let (mut key, (offset, y)) = self.lattice.locate(row[0].x(), row[0].y());
            let mut left = row[0].x() - offset;
            for word in row {
                assert!(word.plane() < geometry.planes, "a cell has a state that the rule lacks");
                let (mut x, mut bits) = (word.x(), word.bits());
                while bits != 0 {
                    x += i64::from(bits.trailing_zeros());
                    bits >>= bits.trailing_zeros();
                    if (geometry.side..2 * geometry.side).contains(&(x - left)) {
                        (key.0, left) = (key.0 + 1, left + geometry.side);
                    } else if !(0..geometry.side).contains(&(x - left)) {
                        let (found, (offset, _)) = self.lattice.locate(x, word.y());
                        (key, left) = (found, x - offset);
                    }
                    let (known, tile) = &mut recent[key.0 as usize % 128];
                    if *known != key || *tile == ABSENT {
                        (*known, *tile) = (key, self.find_or_add(key)?);
                        touched.insert(*tile);
                    }
                    let part = bits & u64::MAX >> (64 - geometry.span(x - left).min(64));
                    geometry.set(self.present.tile_mut(*tile), word.plane(), (x - left, y), part);
                    bits ^= part;
                }
            }
        }
        Ok(())
    }

    fn live_tiles(&self) -> impl Iterator<Item = (Key, &[Vector])> {
        self.iter().filter(|(_, tile)| !is_blank(tile))
    }

    pub fn cells(&self) -> Cells {
        self.collect(self.live_tiles().collect())
    }

    pub fn cells_of(&self, tiles: &[usize]) -> Cells {
        self.collect(
            tiles.iter().map(|&tile| (self.places[tile].key, self.present.tile(tile))).collect(),
        )
    }

    fn collect(&self, mut tiles: Vec<(Key, &[Vector])>) -> Cells {
        tiles.sort_unstable_by_key(|&((column, row), _)| (row, column));
        let geometry = self.tiling.geometry();
        let words = tiles.iter().flat_map(|(_, tile)| *tile).flat_map(|vector| vector.0);
        let mut builder = CellsBuilder::with_capacity(words.filter(|&word| word != 0).count());
        // A band of tiles is first turned row by row, so that each tile is read only once.
        let mut rows = vec![Vec::new(); geometry.side as usize];
        for band in tiles.chunk_by(|(a, _), (b, _)| a.1 == b.1) {
            for &(key, tile) in band {
                let (left, _) = self.lattice.corner(key);
                for x in geometry.columns() {
                    for plane in 0..geometry.planes {
                        for (y, row) in (0..).zip(&mut rows) {
                            let bits = geometry.read(tile, plane, x, y);
                            if bits != 0 {
                                row.push((left + x, plane, bits));
                            }
                        }
                    }
                }
            }
            let (_, top) = self.lattice.corner(band[0].0);
            for (y, row) in (top..).zip(&mut rows) {
                row.drain(..).for_each(|(x, plane, bits)| builder.add_bits(x, y, plane, bits));
            }
        }
        builder.finish()
    }

    pub fn population(&self, level: Level) -> u64 {
        let vectors = self.tiling.geometry().vectors_per_plane;
        dispatch!(level, _ => {
            let mut population = 0;
            for (_, tile) in self.iter() {
                population += count_occupied(tile, vectors);
            }
            population
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        let side = self.lattice.side;
        let mut bounds: Option<Rect> = None;
        for (key, tile) in self.iter() {
            let (x, y) = self.lattice.corner(key);
            let is_covered = bounds.is_some_and(|bounds| {
                bounds.union(Rect { x, y, width: side, height: side }) == bounds
            });
            if let Some(own) = (!is_covered && !is_blank(tile))
                .then(|| self.tiling.geometry().bounds(tile))
                .flatten()
            {
                let own = Rect { x: x + own.x, y: y + own.y, ..own };
                bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
            }
        }
        bounds
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let geometry = self.tiling.geometry();
        for (key, tile) in self.iter() {
            let (left, top) = self.lattice.corner(key);
            if !canvas.shows(left, top, geometry.side) || is_blank(tile) {
                continue;
            }
            for (x, y) in (0..geometry.side).flat_map(|y| geometry.columns().map(move |x| (x, y))) {
                if canvas.is_shrunk() {
                    canvas.paint(left + x, top + y, 0, geometry.occupied(tile, x, y));
                } else {
                    for plane in 0..geometry.planes {
                        canvas.paint(left + x, top + y, plane, geometry.read(tile, plane, x, y));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn count_occupied(tile: &[Vector], vectors_per_plane: usize) -> u64 {
    let words: &[u64] = bytemuck::cast_slice(tile);
    let (first, higher) = words.split_at(4 * vectors_per_plane);
    let mut count = 0;
    if higher.is_empty() {
        for word in first {
            count += u64::from(word.count_ones());
        }
        return count;
    }
    for (index, &word) in first.iter().enumerate() {
        let occupied =
            higher[index..].iter().step_by(first.len()).fold(word, |all, word| all | word);
        count += u64::from(occupied.count_ones());
    }
    count
}
