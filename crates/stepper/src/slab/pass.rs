//! One pass over a slab's words, of up to [`PASS`] generations.

use super::layout::{Layout, PASS};
use crate::kernel::ColumnKernel;

/// The side of a sample, which is that of a tile.
pub const SAMPLE: usize = 56;

/// Puts this many columns of its neighbours on either side of each strip.
pub fn copy_ghosts(layout: &Layout, words: &mut [u64], count: usize) {
    let (own, length) = (layout.own_words(), count * layout.column_words());
    for band in 0..layout.bands {
        let [left, right] = [band, (band + 1) % layout.bands].map(|it| it * layout.band_words());
        let (last, after) = (left + own.end - length, left + own.end);
        let (before, first) = (right + own.start - length, right + own.start);
        // The last band is followed by the first, one lane on. Beyond the outer lanes is dead.
        let shift = usize::from(band + 1 == layout.bands);
        words.copy_within(last..after - shift, before + shift);
        words.copy_within(first + shift..first + length, after);
        for vector in (0..length * shift).step_by(layout.lanes) {
            (words[before + vector], words[after + vector + layout.lanes - 1]) = (0, 0);
        }
    }
}

/// Each generation is two columns narrower than the last, and starts in the same place. It follows
/// just two columns behind, so a band of any width is fetched into the cache only once.
pub fn advance_band(layout: &Layout, kernel: &ColumnKernel, band: &mut [u64], generations: usize) {
    let length = layout.column_words();
    let band = &mut band[(PASS - generations) * length..];
    for front in 0..layout.columns + 2 * generations - 2 {
        for column in (0..=front).rev().step_by(2).take(generations) {
            kernel.advance(&mut band[column * length..][..3 * length]);
        }
    }
    band.copy_within(..layout.columns * length, generations * length);
}

/// Each bit of a vector gives one sample, about a tile in size, and they lie evenly over the area.
pub fn changed_share(layout: &Layout, before: &[u64], after: &[u64]) -> f64 {
    let (mut changes, length) =
        (vec![0; layout.rows.min(SAMPLE) * layout.lanes], layout.rows * layout.lanes);
    for (before, after) in before.chunks(length).zip(after.chunks(length)) {
        for (change, (before, after)) in changes.iter_mut().zip(before.iter().zip(after)) {
            *change |= before ^ after;
        }
    }
    let changed =
        |lane: usize| changes[lane..].iter().step_by(layout.lanes).fold(0, |all, it| all | it);
    let count: u32 = (0..layout.lanes).map(|lane| changed(lane).count_ones()).sum();
    f64::from(count) / (64 * layout.lanes) as f64
}
