//! Tiles for Larger than Life and HROT.
//!
//! A tile is rows of whole words, and grows with the range so that its margin stays a bounded
//! share of the work. A visit gathers the live cells of the tile and its margin into a [`Window`],
//! builds running [`Sums`] over that, and advances one generation.

mod outline;
mod sums;
mod window;

use std::ops::RangeInclusive;
use std::sync::Arc;

use ca_pattern::Rect;
use ca_rule::{Ranged, Rule};
use fearless_simd::{Simd, SimdBase, SimdMask, u32x8};

use super::tiling::{
    Geometry, OFFSETS, OWN, Reach, Scratch, Target, Visit, bit_range, span_bounds,
};
use crate::kernel::logic::{self, Direct, MAX_PLANES};
use outline::Outline;
use sums::Sums;
use window::Window;

#[derive(Clone)]
pub struct Wide {
    pub geometry: Geometry,
    ranged: Arc<Ranged>,
    window: Window,
    sums: Arc<Sums>,
    states: u16,
    side: usize,
    range: usize,
}

impl Wide {
    pub fn new(rule: &Rule, ranged: &Ranged) -> Self {
        let range = ranged.range() as usize;
        let side = (4 * range).next_multiple_of(64).min(1024);
        let outline = Outline::new(ranged);
        let window = Window { side, range };
        let sums = Sums::new(&outline, window);
        let geometry = Geometry {
            side: side as i64,
            stride: 1,
            margin: range as i64,
            planes: rule.planes(),
            vectors_per_plane: side * side / 256,
            cost: (side * side * (6 + outline.taps.len()) / 3000) as u64,
            scratch_bytes: sums.len() * size_of::<u32>(),
        };
        let (ranged, sums) = (Arc::new(ranged.clone()), Arc::new(sums));
        Self { geometry, ranged, window, sums, states: rule.states(), side, range }
    }

    #[inline]
    pub fn locate(&self, x: i64, y: i64) -> (usize, u32, i64) {
        ((y as usize * self.side + x as usize) / 64, x as u32 % 64, 64 - x % 64)
    }

    pub fn reach(&self, cells: Option<Rect>) -> Reach {
        let Some(cells) = cells else { return 0 };
        let Geometry { side, margin, .. } = self.geometry;
        let touches = |start: i64, end: i64, offset: i64| {
            start - margin < (offset + 1) * side && end + margin > offset * side
        };
        let concerned = OFFSETS.map(|(dx, dy)| {
            touches(cells.x, cells.right(), dx) && touches(cells.y, cells.bottom(), dy)
        });
        concerned.iter().rev().fold(0, |reach, &concerned| reach << 1 | Reach::from(concerned))
    }

    /// Writes the tile's next state over `target`, and says whom the difference concerns.
    #[inline(always)]
    pub fn visit<S: Simd>(
        &self,
        simd: S,
        visit: Visit,
        scratch: &mut Scratch,
        Target { cells: target, .. }: Target,
    ) -> Reach {
        let words: &[u64] = bytemuck::cast_slice(visit.present);
        let tiles =
            visit.links.map(|link| &words[link as usize * 4 * target.len()..][..4 * target.len()]);
        let Scratch { window, sums, .. } = scratch;
        self.window.gather(tiles, visit.ghosts, window);
        // The tile's rows with a live cell in range. In the others, no condition holds.
        let live_rows = self.window.live_rows(window);
        let reached = live_rows.start.saturating_sub(2 * self.range)..live_rows.end.min(self.side);
        if !reached.is_empty() {
            self.sums.fill(simd, window, reached.start..reached.end + 2 * self.range, sums);
        }

        let inside = visit.ghosts.map_or((i64::MAX, i64::MAX), |ghosts| {
            (ghosts.inside().right(), ghosts.inside().bottom())
        });
        let target: &mut [u64] = bytemuck::cast_slice_mut(target);
        let (planes, plane_words) = (self.geometry.planes, self.side * self.side / 64);
        let mut changed: Option<Rect> = None;
        for x in (0..self.side).step_by(64) {
            let on_grid = bit_range(0, inside.0 - x as i64);
            let (mut columns, mut first_row, mut last_row) = (0, usize::MAX, 0);
            for y in 0..self.side {
                let word = (y * self.side + x) / 64;
                let mut state = [0; MAX_PLANES];
                (0..planes).for_each(|plane| state[plane] = tiles[OWN][plane * plane_words + word]);
                let alive = logic::alive(&mut Direct, &state[..planes]);
                let holds = match reached.contains(&y) && (y as i64) < inside.1 {
                    true => {
                        self.condition(simd, self.sums.counts(simd, sums, x, y), alive) & on_grid
                    }
                    false => 0,
                };
                logic::next_state(&mut Direct, self.states, &mut state[..planes], alive, holds);
                let mut difference = 0;
                for (plane, &next) in state[..planes].iter().enumerate() {
                    difference |=
                        next ^ std::mem::replace(&mut target[plane * plane_words + word], next);
                }
                columns |= difference;
                first_row = first_row.min(if difference == 0 { usize::MAX } else { y });
                last_row = if difference == 0 { last_row } else { y };
            }
            if let Some(top) = span_bounds(x as i64, first_row as i64, columns) {
                let strip = Rect { height: (last_row - first_row + 1) as i64, ..top };
                changed = Some(changed.map_or(strip, |changed| changed.union(strip)));
            }
        }
        self.reach(changed)
    }

    /// For 64 cells with these counts, whether their birth or survival condition holds.
    #[inline(always)]
    fn condition<S: Simd>(&self, simd: S, counts: [u32x8<S>; 8], alive: u64) -> u64 {
        // A live cell's count includes itself.
        let survives =
            if alive == 0 { 0 } else { within(simd, &counts, self.ranged.survival(), 1) };
        alive & survives | !alive & within(simd, &counts, self.ranged.birth(), 0)
    }
}

#[inline(always)]
fn within<S: Simd>(
    simd: S,
    counts: &[u32x8<S>; 8],
    intervals: &[RangeInclusive<u32>],
    offset: u32,
) -> u64 {
    let mut bits = 0;
    for interval in intervals {
        let length = u32x8::splat(simd, interval.end() - interval.start());
        for (byte, &counts) in counts.iter().enumerate() {
            bits |=
                (counts - (interval.start() + offset)).simd_le(length).to_bitmask() << (8 * byte);
        }
    }
    bits
}
