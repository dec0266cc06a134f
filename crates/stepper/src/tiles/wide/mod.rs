//! Tiles for Larger than Life and HROT.
//!
//! A tile is rows of whole words, and grows with the range so that its margin stays a bounded
//! share of the work. A visit gathers the live cells of the tile and its margin into a [`Window`],
//! builds running [`Sums`] over that, and advances one generation by the [`Condition`].

mod condition;
mod outline;
mod sums;
mod window;

use std::sync::Arc;

use ca_pattern::Rect;
use ca_rule::{Rule, Transition};
use fearless_simd::{Select, Simd, SimdBase, SimdMask, mask32x8, u32x8};

use super::geometry::{Geometry, Layout, OFFSETS, OWN, Reach, bit_range, span_bounds};
use super::lattice::Lattice;
use super::scratch::Scratch;
use super::visit::{Target, Visit};
use crate::kernel::logic::{self, Direct, MAX_PLANES};
use condition::Condition;
use sums::Sums;
use window::Window;

#[derive(Clone)]
pub struct Wide {
    pub geometry: Geometry,
    condition: Arc<Condition>,
    window: Window,
    sums: Arc<Sums>,
    /// Whether there is one kind of cell, and one layer of weight 1.
    is_plain: bool,
    /// The kind of the cell at each tile's corner.
    parity: usize,
    states: u16,
    side: usize,
    range: usize,
}

impl Wide {
    /// `None` if the rule does not go by a sum.
    pub fn new(rule: &Rule) -> Option<Self> {
        let condition = match rule.transition() {
            Transition::Ranged(ranged) => Condition::of_ranged(ranged),
            Transition::Weighted(weighted) => Condition::of_weighted(rule, weighted),
            _ => return None,
        };
        let range = rule.range() as usize;
        let side = (4 * range).next_multiple_of(64).min(1024);
        let window = Window { side, range };
        let sums = Sums::new(&condition.outline, window);
        let (kinds, layers) = (&condition.outline.kinds, &condition.layers);
        let lines: usize = kinds.iter().map(Vec::len).sum();
        let geometry = Geometry {
            layout: Layout::Rows,
            side: side as i64,
            stride: 1,
            margin: range as i64,
            planes: rule.planes(),
            vectors_per_plane: side * side / 256,
            cost: (side * side * (6 + lines) * layers.len() / 3000) as u64,
            scratch_bytes: layers.len() * sums.len() * size_of::<u32>(),
        };
        let (x, y) = Lattice::new(rule, geometry.side).corner((0, 0));
        Some(Self {
            geometry,
            is_plain: kinds.len() == 1 && layers.len() == 1 && layers[0].weight == 1,
            parity: rule.points_up(x, y).into(),
            condition: condition.into(),
            window,
            sums: sums.into(),
            states: rule.states(),
            side,
            range,
        })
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
        if visit.escape.is_taken() {
            return 0;
        }
        let words: &[u64] = bytemuck::cast_slice(visit.present);
        let tiles =
            visit.links.map(|link| &words[link as usize * 4 * target.len()..][..4 * target.len()]);
        let Scratch { window, sums, .. } = scratch;
        sums.resize(self.condition.layers.len() * self.sums.len(), 0);
        // The tile's rows with a live cell in range. In the others, no condition holds.
        let mut reached = 0..self.side;
        for (index, layer) in self.condition.layers.iter().enumerate() {
            self.window.gather(tiles, visit.ghosts, &layer.states, window);
            if self.condition.layers.len() == 1 {
                let live = self.window.live_rows(window);
                reached = live.start.saturating_sub(2 * self.range)..live.end.min(self.side);
            }
            if !reached.is_empty() {
                let rows = reached.start..reached.end + 2 * self.range;
                self.sums.fill(simd, window, rows, &mut sums[index * self.sums.len()..]);
            }
        }
        let limits = &self.condition.limits[usize::from(visit.odd)];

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
                if y % 64 == 63 && self.geometry.cost > 1000 && visit.escape.is_taken() {
                    return 0;
                }
                let word = (y * self.side + x) / 64;
                let mut state = [0; MAX_PLANES];
                (0..planes).for_each(|plane| state[plane] = tiles[OWN][plane * plane_words + word]);
                let alive = logic::alive(&mut Direct, &state[..planes]);
                let holds = match reached.contains(&y) && (y as i64) < inside.1 {
                    true => limits.hold(simd, &self.totals(simd, sums, (x, y)), alive) & on_grid,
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

    /// The sums for 64 cells from this one.
    #[inline(always)]
    fn totals<S: Simd>(&self, simd: S, sums: &[u32], at: (usize, usize)) -> [u32x8<S>; 8] {
        if self.is_plain {
            return self.sums.counts(simd, sums, 0, at);
        }
        let zero = u32x8::splat(simd, 0);
        let (mut totals, kinds) = ([zero; 8], self.condition.outline.kinds.len());
        for (index, layer) in self.condition.layers.iter().enumerate() {
            for kind in 0..kinds {
                let columns =
                    if kinds == 1 { 0xFF } else { 0x55 << ((kind ^ self.parity ^ at.1) & 1) };
                let columns = mask32x8::from_bitmask(simd, columns);
                let counts = self.sums.counts(simd, &sums[index * self.sums.len()..], kind, at);
                for (total, count) in totals.iter_mut().zip(counts) {
                    *total += columns.select(count * layer.weight, zero);
                }
            }
        }
        totals
    }
}
