//! A still life's islands, read off the board in place, for the classifier to judge.

use ca_classify::Catalogue;

use super::board::{Board, Place};
use super::demands::{Demands, State, bits};

/// One island's part of a dead cell's neighbours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Share {
    gap: Place,
    island: usize,
    neighbours: u32,
}

/// Whether the still life is strict, unless it is too intricate to decide.
pub(super) fn is_strict(board: &Board, demands: &Demands, catalogue: &Catalogue) -> Option<bool> {
    // The live cells island by island, each with the number of its island.
    let mut cells: Vec<(Place, usize)> = Vec::with_capacity(board.live.len());
    let (mut islands, mut flooded) = (0, 0);
    for &seed in &board.live {
        if cells.iter().any(|&(place, _)| place == seed) {
            continue;
        }
        cells.push((seed, islands));
        while let Some(&(place, _)) = cells.get(flooded) {
            flooded += 1;
            for neighbour in bits(demands.touching).map(|bit| board.around(place, bit)) {
                if board.state(neighbour) == State::Live && !cells.contains(&(neighbour, islands)) {
                    cells.push((neighbour, islands));
                }
            }
        }
        islands += 1;
    }
    if islands == 1 {
        return Some(true);
    }

    let mut shares = Vec::new();
    for &(place, island) in &cells {
        for bit in bits(demands.read) {
            let gap = board.around(place, 8 - bit);
            if board.state(gap) != State::Live {
                shares.push(Share { gap, island, neighbours: 1 << bit });
            }
        }
    }
    shares.sort_unstable();
    let total = |own: &[Share]| (own[0].island, own.iter().map(|share| share.neighbours).sum());
    let gaps = (shares.chunk_by(|a, b| a.gap == b.gap))
        .filter(|gap| gap[0].island != gap[gap.len() - 1].island)
        .map(|gap| gap.chunk_by(|a, b| a.island == b.island).map(total).collect());
    catalogue.is_strict(islands, gaps.collect())
}
