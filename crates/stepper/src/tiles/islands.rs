//! Groups of tiles that have cells, with blank tiles all round.

use ca_pattern::Rect;

use super::geometry::is_blank;
use super::store::Store;

pub struct Island {
    pub tiles: Vec<usize>,
    /// Around the tiles.
    pub bounds: Rect,
}

impl Store {
    pub fn islands(&self) -> Vec<Island> {
        let mut is_open = vec![false; self.places.len()];
        for &tile in self.numbers.values() {
            is_open[tile] = !is_blank(self.present.tile(tile));
        }
        let square = |tile: usize| {
            let ((x, y), side) = (self.lattice.corner(self.places[tile].key), self.lattice.side);
            Rect { x, y, width: side, height: side }
        };
        let mut islands = Vec::new();
        for first in 0..is_open.len() {
            if !std::mem::take(&mut is_open[first]) {
                continue;
            }
            let (mut tiles, mut bounds, mut done) = (vec![first], square(first), 0);
            while let Some(&tile) = tiles.get(done) {
                let neighbours = self.places[tile].links.iter().map(|&link| link as usize);
                tiles.extend(neighbours.filter(|&link| std::mem::take(&mut is_open[link])));
                (bounds, done) = (bounds.union(square(tile)), done + 1);
            }
            islands.push(Island { tiles, bounds });
        }
        islands
    }
}
