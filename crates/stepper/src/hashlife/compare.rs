//! Whether one pattern is another moved, without expanding either.

use std::array::from_fn;

use ca_pattern::{Pattern, Point, Tree};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Quad;
use super::convert::{quarters, word};

/// How far `from` must move to be `to`, cell for cell and state for state, if any move does that.
///
/// The answer is exact. Its cost follows the number of distinct squares in the patterns, however
/// many cells they have.
pub fn displacement(from: &Pattern, to: &Pattern) -> Option<Point> {
    let ((from_corner, from), (to_corner, to)) = (from.to_tree(), to.to_tree());
    let (old, new) = match (from.bounds(), to.bounds()) {
        (Some(old), Some(new)) if (&old.width, &old.height) == (&new.width, &new.height) => {
            (old, new)
        }
        (old, new) => return (old.is_none() && new.is_none()).then(Point::default),
    };
    let (x, y) = (old.x - new.x, old.y - new.y);
    is_window(&from, &x, &y, &to)
        .then(|| Point { x: to_corner.x - from_corner.x - x, y: to_corner.y - from_corner.y - y })
}

/// Whether `window` is what lies in `source` from (x, y) on, where the two overlap.
fn is_window(source: &Tree, x: &BigInt, y: &BigInt, window: &Tree) -> bool {
    // Above its root, a tree is taken to be the top-left quarter of a square that is else empty.
    let split = |tree: &Tree, square: u32, level: u32| match level > tree.level() {
        true => [square, Tree::EMPTY, Tree::EMPTY, Tree::EMPTY],
        false => quarters(tree, square),
    };
    let mut around = [Tree::EMPTY; 4];
    around[2 * usize::from(*y < BigInt::ZERO) + usize::from(*x < BigInt::ZERO)] = source.root();
    // Each square of the window, under the four squares of the source that it overlaps.
    let mut pairs = FxHashMap::from_iter([(around, window.root())]);
    for level in (Tree::LEAF_LEVEL + 1..=source.level().max(window.level())).rev() {
        let bit = u64::from(level) - 1;
        let (east, south) = (usize::from(x.bit(bit)), usize::from(y.bit(bit)));
        // Where the two grids line up, the neighbour is not overlapped and must not split cases.
        let reach = |offset: &BigInt| usize::from(offset.trailing_zeros().is_some_and(|z| z < bit));
        let (wide, tall) = (reach(x), reach(y));
        let mut next = FxHashMap::default();
        for (around, square) in pairs {
            let grid = around.map(|square| split(source, square, level));
            let at = |row: usize, column: usize| {
                grid[row / 2 * 2 + column / 2][row % 2 * 2 + column % 2]
            };
            for (quarter, part) in split(window, square, level).into_iter().enumerate() {
                let (row, column) = (south + quarter / 2, east + quarter % 2);
                let around: Quad = from_fn(|i| at(row + i / 2 * tall, column + i % 2 * wide));
                if *next.entry(around).or_insert(part) != part {
                    return false;
                }
            }
        }
        pairs = next;
    }
    let low = |offset: &BigInt| (0..3).map(|bit| u32::from(offset.bit(bit)) << bit).sum();
    let (x, y) = (low(x), low(y));
    pairs.into_iter().all(|(around, leaf)| {
        (0..8).all(|plane| {
            cut(around.map(|leaf| word(source, leaf, plane)), x, y) == word(window, leaf, plane)
        })
    })
}

/// The 8x8 cells from (x, y) on, out of four such squares.
fn cut([nw, ne, sw, se]: [u64; 4], x: u32, y: u32) -> u64 {
    let lower =
        |north: u64, south: u64| ((u128::from(south) << 64 | u128::from(north)) >> (8 * y)) as u64;
    let from_west = u64::from_le_bytes([0xff >> x; 8]);
    lower(nw, sw) >> x & from_west | lower(ne, se) << (8 - x) & !from_west
}
