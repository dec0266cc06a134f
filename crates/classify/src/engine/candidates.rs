//! Guesses how far an engine moves in one period.

use ca_pattern::Cells;
use rustc_hash::FxHashMap;

use crate::cells::Offset;
use crate::effort::Halt;
use crate::fate::Inquiry;

const MAX_GUESSES: usize = 8;

/// Standing still, then the displacements of those details that occur equally often in both
/// patterns, the best supported first. An engine's output does not, since there is more of it.
pub(super) fn shifts(
    inquiry: &mut Inquiry,
    earlier: &Cells,
    later: &Cells,
    period: u64,
) -> Result<Vec<Offset>, Halt> {
    inquiry.effort.spend(later.population())?;
    let dynamics = inquiry.dynamics();
    let light = u64::from(dynamics.rule().range()) * period;
    let is_possible = |shift: &Offset| {
        let most = dynamics.free_axes().map(|is_free| if is_free { light } else { 0 });
        *shift != [0, 0] && (0..2).all(|axis| shift[axis].unsigned_abs() <= most[axis])
    };
    let (before, after) = (details(earlier), details(later));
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
fn details(cells: &Cells) -> FxHashMap<u64, (u64, Offset)> {
    let rows: FxHashMap<Offset, u64> =
        cells.segments().map(|segment| ([segment.x(), segment.y()], segment.occupied())).collect();
    let eight = |x: i64, y: i64| {
        let word = |x: i64| u128::from(rows.get(&[x & !63, y]).copied().unwrap_or(0));
        let spill = if x & 63 > 56 { word(x + 64) << 64 } else { 0 };
        ((word(x) | spill) >> (x & 63)) as u64 & 0xff
    };
    let mut details = FxHashMap::default();
    for cell in cells.iter() {
        let picture = (-3..5).fold(0, |picture, dy| picture << 8 | eight(cell.x - 3, cell.y + dy));
        details.entry(picture).or_insert((0, [cell.x, cell.y])).0 += 1;
    }
    details
}
