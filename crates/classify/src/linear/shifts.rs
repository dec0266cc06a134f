//! Guesses how far an engine moves in one period.

use ca_pattern::Cells;
use ca_stepper::{Budget, Stop};
use rustc_hash::FxHashMap;

use crate::analysis::Analysis;
use crate::cells::Offset;
use crate::effort::Halt;

const MAX_GUESSES: usize = 8;
/// Of a hash table that has just grown.
const BYTES_PER_ENTRY: usize = 64;

/// Standing still, then the displacements of those details that occur equally often in both
/// patterns, the best supported first. An engine's output does not, since there is more of it.
pub(super) fn guess(
    analysis: &mut Analysis,
    earlier: &Cells,
    later: &Cells,
    period: u64,
) -> Result<Vec<Offset>, Halt> {
    analysis.effort.spend(later.population())?;
    let dynamics = analysis.dynamics();
    let is_possible = |&shift: &Offset| shift != [0, 0] && dynamics.can_move(shift, period);
    let (before, after) = (details(earlier, analysis.budget)?, details(later, analysis.budget)?);
    let mut votes: FxHashMap<Offset, u64> = FxHashMap::default();
    for (picture, &(count, from)) in &before {
        let same = after.get(picture).filter(|found| found.0 == count);
        let shift = same.map(|(_, to)| [to[0] - from[0], to[1] - from[1]]);
        shift
            .into_iter()
            .filter(is_possible)
            .for_each(|shift| *votes.entry(shift).or_default() += 1);
    }
    let mut ranked: Vec<(Offset, u64)> = votes.into_iter().collect();
    ranked.sort_by_key(|&(shift, votes)| (std::cmp::Reverse(votes), shift));
    Ok([[0, 0]].into_iter().chain(ranked.iter().take(MAX_GUESSES).map(|vote| vote.0)).collect())
}

/// For each 8×8 picture around a cell: how often it occurs, and where first.
fn details(cells: &Cells, budget: &Budget) -> Result<FxHashMap<u64, (u64, Offset)>, Stop> {
    let mut memory = budget.reserve(0)?;
    let rows: FxHashMap<Offset, u64> =
        cells.segments().map(|segment| ([segment.x(), segment.y()], segment.occupied())).collect();
    let eight = |x: i64, y: i64| {
        let word = |x: i64| u128::from(rows.get(&[x & !63, y]).copied().unwrap_or(0));
        let spill = if x & 63 > 56 { word(x + 64) << 64 } else { 0 };
        ((word(x) | spill) >> (x & 63)) as u64 & 0xff
    };
    let mut details = FxHashMap::default();
    for (index, cell) in cells.iter().enumerate() {
        if index % 4096 == 0 {
            budget.check()?;
            memory.resize(BYTES_PER_ENTRY * (rows.len() + 2 * details.len()))?;
        }
        let picture = (-3..5).fold(0, |picture, dy| picture << 8 | eight(cell.x - 3, cell.y + dy));
        details.entry(picture).or_insert((0, [cell.x, cell.y])).0 += 1;
    }
    Ok(details)
}
