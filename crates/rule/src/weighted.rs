//! Larger than Life and HROT in general: any weights on cells and on states, and B0.

use std::ops::RangeInclusive;

use crate::CellShape;
use crate::neighbourhood::{HEXAGONAL_SYMMETRIES, Matrix, SQUARE_SYMMETRIES};

/// Birth and survival by a sum, over the neighbourhood, of each cell's weight times its state's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Weighted {
    pub(crate) stencil: Stencil,
    pub(crate) birth: Vec<RangeInclusive<u32>>,
    pub(crate) survival: Vec<RangeInclusive<u32>>,
}

/// A neighbourhood with its weights.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stencil {
    /// The range and what follows N, as a rule string has them.
    pub written: (u32, String),
    pub range: u32,
    /// The square of that range, in reading order.
    pub weights: Vec<i16>,
    /// Those of the states from 0; any further weigh nothing.
    pub state_weights: Vec<u8>,
    pub shape: CellShape,
}

/// The sums at which a stored cell is next in state 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thresholds {
    /// Those for a dead cell.
    pub birth: Vec<RangeInclusive<i32>>,
    /// Those for a cell in state 1.
    pub survival: Vec<RangeInclusive<i32>>,
    /// Whether it is at every other sum instead.
    pub negated: bool,
}

impl Stencil {
    pub fn from_fn(range: u32, shape: CellShape, weight: impl Fn(i64, i64) -> i16) -> Self {
        let weights = square(range).map(|(dx, dy)| weight(dx, dy)).collect();
        Self { written: (range, String::new()), range, weights, state_weights: vec![0, 1], shape }
    }

    pub fn weight(&self, dx: i64, dy: i64) -> i32 {
        let range = i64::from(self.range);
        if dx.abs().max(dy.abs()) > range {
            return 0;
        }
        self.weights[((dy + range) * (2 * range + 1) + dx + range) as usize].into()
    }

    /// The greatest sum.
    pub fn most(&self) -> u32 {
        let positive: u32 = self.weights.iter().map(|&weight| weight.max(0) as u32).sum();
        positive * u32::from(self.state_weights.iter().copied().max().unwrap_or(0))
    }

    fn sum_of_all(&self, state: usize) -> i32 {
        let total: i32 = self.weights.iter().copied().map(i32::from).sum();
        total * i32::from(self.state_weights[state])
    }
}

fn square(range: u32) -> impl Iterator<Item = (i64, i64)> {
    let span = -i64::from(range)..=i64::from(range);
    span.clone().flat_map(move |dy| span.clone().map(move |dx| (dx, dy)))
}

impl Weighted {
    /// How far the neighbourhood reaches along an axis.
    pub fn range(&self) -> u32 {
        self.stencil.range
    }

    /// The weight at this offset from a cell, which is 0 beyond the range.
    pub fn weight(&self, dx: i64, dy: i64) -> i32 {
        self.stencil.weight(dx, dy)
    }

    /// What the weight of a cell in this state is multiplied by.
    pub fn state_weight(&self, state: u8) -> i32 {
        self.stencil.state_weights.get(usize::from(state)).map_or(0, |&weight| weight.into())
    }

    /// Whether the weights are upside down for every other cell: see
    /// [`Rule::points_up`](crate::Rule::points_up).
    pub fn is_triangular(&self) -> bool {
        self.stencil.shape == CellShape::Triangle
    }

    /// The condition on a stored pattern, in a generation of this parity.
    pub fn thresholds(&self, odd: bool) -> Thresholds {
        let signed = |counts: &RangeInclusive<u32>| *counts.start() as i32..=*counts.end() as i32;
        let [birth, survival]: [Vec<_>; 2] =
            [&self.birth, &self.survival].map(|side| side.iter().map(signed).collect());
        let (has_b0, flashes) = (self.has_b0(), self.flashes());
        if !has_b0 || flashes && !odd {
            return Thresholds { birth, survival, negated: has_b0 };
        }
        let total = self.stencil.sum_of_all(0) + self.stencil.sum_of_all(1);
        let [birth, survival] = [survival, birth].map(|side| {
            side.iter().map(|sums| total - sums.end()..=total - sums.start()).collect()
        });
        Thresholds { birth, survival, negated: !flashes }
    }

    pub(crate) fn has_b0(&self) -> bool {
        lists(&self.birth, self.stencil.sum_of_all(0))
    }

    pub(crate) fn flashes(&self) -> bool {
        self.has_b0() && !lists(&self.survival, self.stencil.sum_of_all(1))
    }

    /// Whether a stored cell is born or survives. Under B0 this works on the true cells.
    pub(crate) fn holds(
        &self,
        points_up: bool,
        odd: bool,
        around: impl Fn(i64, i64) -> u8,
    ) -> bool {
        let (has_b0, flashes) = (self.has_b0(), self.flashes());
        let is_inverted = |odd: bool| has_b0 && (odd || !flashes);
        let state = |dx, dy| around(dx, dy) ^ u8::from(is_inverted(odd));
        let flip = if points_up { -1 } else { 1 };
        let weighed = square(self.range()).zip(&self.stencil.weights).filter(|cell| *cell.1 != 0);
        let term = |((dx, dy), &weight): ((i64, i64), &i16)| {
            i32::from(weight) * self.state_weight(state(dx, flip * dy))
        };
        let side = if state(0, 0) == 1 { &self.survival } else { &self.birth };
        lists(side, weighed.map(term).sum()) != is_inverted(!odd)
    }

    pub(crate) fn offsets(&self) -> Vec<(i64, i64)> {
        let is_read = |&(dx, dy): &(i64, i64)| {
            self.weight(dx, dy) != 0 || self.is_triangular() && self.weight(dx, -dy) != 0
        };
        square(self.range()).filter(|&offset| offset != (0, 0)).filter(is_read).collect()
    }

    pub(crate) fn symmetries(&self) -> Vec<Matrix> {
        let candidates: &[Matrix] = match self.stencil.shape {
            CellShape::Hexagon => &HEXAGONAL_SYMMETRIES,
            _ => &SQUARE_SYMMETRIES,
        };
        let holds = |matrix: &Matrix| {
            let [a, b, c, d] = matrix.map(i64::from);
            // Turning a triangle over also exchanges the two kinds, which undoes the flip.
            let d = if self.is_triangular() { d.abs() } else { d };
            (b == 0 || !self.is_triangular())
                && square(self.range())
                    .all(|(x, y)| self.weight(x, y) == self.weight(a * x + b * y, c * x + d * y))
        };
        candidates.iter().copied().filter(holds).collect()
    }
}

pub(crate) fn lists(side: &[RangeInclusive<u32>], sum: i32) -> bool {
    u32::try_from(sum).is_ok_and(|sum| side.iter().any(|sums| sums.contains(&sum)))
}
