//! Whether a still life is strict.
//!
//! The classifier answers this for any object. This version is for millions of small ones: it
//! reads the board in place, and never gives up.

use ca_rule::Table;

use super::board::{Board, Place};
use super::demands::{Demands, State, bits};

/// One island's part of a dead cell's neighbours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Share {
    gap: Place,
    island: usize,
    neighbours: u16,
}

/// Whether the islands cannot be divided into two or more sets that are each stable.
pub(super) fn is_strict(board: &Board, demands: &Demands) -> bool {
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
        return true;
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
    // A gap between islands is checked as soon as the last of them has a set.
    let mut gaps = vec![Vec::new(); islands];
    for gap in shares.chunk_by(|a, b| a.gap == b.gap) {
        let (first, last) = (gap[0].island, gap[gap.len() - 1].island);
        if first != last {
            gaps[last].push(gap);
        }
    }
    !divides(&demands.table, &gaps, &mut Vec::with_capacity(islands), 0)
}

/// Whether the remaining islands can be dealt to sets so that there are several, all stable.
fn divides(table: &Table, gaps: &[Vec<&[Share]>], set_of: &mut Vec<usize>, sets: usize) -> bool {
    let Some(due) = gaps.get(set_of.len()) else { return sets > 1 };
    (0..=sets).any(|set| {
        set_of.push(set);
        let is_quiet = |gap: &&[Share]| {
            gap.iter().all(|one| {
                let same = gap.iter().filter(|other| set_of[other.island] == set_of[one.island]);
                !table.get(same.map(|share| usize::from(share.neighbours)).sum())
            })
        };
        let divided = due.iter().all(is_quiet) && divides(table, gaps, set_of, sets.max(set + 1));
        set_of.pop();
        divided
    })
}
