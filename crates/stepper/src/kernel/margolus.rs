//! Margolus rules on a block whose top-left cell is at even coordinates.
//!
//! Each cell chooses its next state by its own and its three partners'. The sixteen outcomes are
//! masks, which differ between the left and right columns of the 2×2 blocks.

use ca_rule::Margolus;
use fearless_simd::{Simd, SimdBase, dispatch, u64x4};

use super::shape::{Lanes, Shape, Vector, rotate};
use crate::SimdLevel;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// One generation.
pub struct Blocks {
    odd: bool,
    left_columns: u64,
    /// For top and bottom rows, by the cell, its partner beside it, and the two in the other row.
    outcomes: [[u64; 16]; 2],
    level: SimdLevel,
}

impl Blocks {
    pub fn new(rule: &Margolus, odd: bool, level: SimdLevel) -> Self {
        let left_columns = EVEN_COLUMNS << u32::from(odd);
        let lives = |place: usize, seen: usize| {
            let block = (0..4).map(|partner| (seen >> partner & 1) << (place ^ partner));
            rule.next_block(odd, block.sum::<usize>() as u8) >> place & 1 == 1
        };
        let outcomes = [0, 2].map(|row| {
            std::array::from_fn(|seen| {
                (left_columns * u64::from(lives(row, seen)))
                    | (!left_columns * u64::from(lives(row + 1, seen)))
            })
        });
        Self { odd, left_columns, outcomes, level }
    }

    pub fn run(&self, shape: Shape, block: &mut [Vector]) {
        assert!(shape.rows.is_multiple_of(2), "a Margolus rule needs an even number of vectors");
        dispatch!(self.level.dispatch(), simd => {
            let inner = if self.odd { &mut block[1..shape.rows - 1] } else { &mut *block };
            for pair in inner.as_chunks_mut().0 {
                self.replace(simd, shape.lanes, pair);
            }
            if self.odd {
                let mut pair = [rotate(block[shape.rows - 1], shape.lanes, true), block[0]];
                self.replace(simd, shape.lanes, &mut pair);
                (block[shape.rows - 1], block[0]) = (rotate(pair[0], shape.lanes, false), pair[1]);
            }
        });
    }

    #[inline(always)]
    fn replace<S: Simd>(&self, simd: S, lanes: Lanes, pair: &mut [Vector; 2]) {
        let (top, bottom) = (pair[0].load(simd), pair[1].load(simd));
        let left = u64x4::splat(simd, self.left_columns);
        let within = u64x4::splat(simd, lanes.inner_columns());
        let beside_top = select(left, (top & within) >> 1, (top << 1) & within);
        let beside_bottom = select(left, (bottom & within) >> 1, (bottom << 1) & within);
        let views =
            [[top, beside_top, bottom, beside_bottom], [bottom, beside_bottom, top, beside_top]];
        for ((row, seen), outcomes) in pair.iter_mut().zip(views).zip(&self.outcomes) {
            let mut choices = [left; 16];
            for (choice, &outcome) in choices.iter_mut().zip(outcomes) {
                *choice = u64x4::splat(simd, outcome);
            }
            for (done, cells) in seen.into_iter().enumerate() {
                for at in 0..8 >> done {
                    choices[at] = select(cells, choices[2 * at + 1], choices[2 * at]);
                }
            }
            row.store(choices[0]);
        }
    }
}

#[inline(always)]
fn select<S: Simd>(choice: u64x4<S>, then: u64x4<S>, otherwise: u64x4<S>) -> u64x4<S> {
    otherwise ^ (choice & (then ^ otherwise))
}
