//! What a wide rule sums, and at which sums a cell lives.

use std::ops::RangeInclusive;

use ca_rule::{Ranged, Rule, Weighted};
use fearless_simd::{Simd, SimdBase, SimdMask, u32x8};

use super::outline::Outline;

/// States of one weight, which are summed together.
pub struct Layer {
    pub states: Vec<u8>,
    /// How much more each weighs than a dead cell. Sums wrap, so this may stand for a negative.
    pub weight: u32,
}

pub struct Condition {
    pub outline: Outline,
    pub layers: Vec<Layer>,
    /// From an even generation, and from an odd one.
    pub limits: [Limits; 2],
}

#[derive(Clone)]
pub struct Limits {
    /// The least sum and how many follow it, for birth and for survival.
    sides: [Vec<(u32, u32)>; 2],
    negated: bool,
}

impl Condition {
    pub fn of_ranged(ranged: &Ranged) -> Self {
        let range = ranged.range() as usize;
        let half_widths: Vec<_> = (0..=ranged.range()).map(|dy| ranged.half_width(dy)).collect();
        let mut outline = Outline::default();
        outline.add(range, |dx, dy| {
            (dx.unsigned_abs() as u32 <= half_widths[dy.unsigned_abs()]).into()
        });
        // The outline takes in the cell itself, which makes it straighter.
        let side = |counts: &[RangeInclusive<u32>], own: u32| {
            counts.iter().map(|it| (it.start() + own, it.end() - it.start())).collect()
        };
        let sides = [side(ranged.birth(), 0), side(ranged.survival(), 1)];
        let (layers, limits) =
            (vec![Layer { states: vec![1], weight: 1 }], Limits { sides, negated: false });
        Self { outline, layers, limits: [limits.clone(), limits] }
    }

    pub fn of_weighted(rule: &Rule, weighted: &Weighted) -> Self {
        let (range, mut outline) = (i64::from(weighted.range()), Outline::default());
        for flip in [1, -1].into_iter().take(1 + usize::from(weighted.is_triangular())) {
            outline.add(range as usize, |dx, dy| weighted.weight(dx as i64, flip * dy as i64));
        }
        let dead = weighted.state_weight(0);
        let mut layers: Vec<Layer> = Vec::new();
        for state in (1..rule.states()).map(|state| state as u8) {
            let weight = (weighted.state_weight(state) - dead) as u32;
            match layers.iter_mut().find(|layer| layer.weight == weight) {
                Some(layer) => layer.states.push(state),
                None if weight != 0 || state == 1 => {
                    layers.push(Layer { states: vec![state], weight })
                }
                None => {}
            }
        }
        let row = |dy| (-range..=range).map(|dx| weighted.weight(dx, dy)).sum::<i32>();
        let in_empty_space = dead * (-range..=range).map(row).sum::<i32>();
        let limits = [false, true].map(|odd| {
            let thresholds = weighted.thresholds(odd);
            let limit = |sums: &RangeInclusive<i32>| {
                (
                    sums.start().wrapping_sub(in_empty_space) as u32,
                    sums.end().abs_diff(*sums.start()),
                )
            };
            let sides =
                [&thresholds.birth, &thresholds.survival].map(|it| it.iter().map(limit).collect());
            Limits { sides, negated: thresholds.negated }
        });
        Self { outline, layers, limits }
    }
}

impl Limits {
    /// For 64 cells with these sums, whether their birth or survival condition holds.
    #[inline(always)]
    pub fn hold<S: Simd>(&self, simd: S, sums: &[u32x8<S>; 8], alive: u64) -> u64 {
        let survives = if alive == 0 { 0 } else { within(simd, sums, &self.sides[1]) };
        (alive & survives | !alive & within(simd, sums, &self.sides[0]))
            ^ u64::from(self.negated).wrapping_neg()
    }
}

#[inline(always)]
fn within<S: Simd>(simd: S, sums: &[u32x8<S>; 8], intervals: &[(u32, u32)]) -> u64 {
    let mut bits = 0;
    for &(start, length) in intervals {
        let length = u32x8::splat(simd, length);
        for (byte, &sums) in sums.iter().enumerate() {
            bits |= (sums - start).simd_le(length).to_bitmask() << (8 * byte);
        }
    }
    bits
}
