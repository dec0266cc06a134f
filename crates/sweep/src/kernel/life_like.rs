//! The Life-like kernel: bit-sliced counts, with the rule as run-time masks.
//!
//! The engines' generated kernels take a millisecond to make, and a sweep spends a few
//! microseconds in each rule.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::Successors;
use crate::frame::{Frame, LANES};
use crate::range::View;
use crate::space::members;

pub(super) fn compute(frame: &Frame, view: View, successors: &mut Successors) {
    dispatch!(Level::new(), simd => compute_with(simd, frame, view, successors));
}

#[inline(always)]
fn compute_with<S: Simd>(simd: S, frame: &Frame, view: View, successors: &mut Successors) {
    select(simd, frame, view.live as u32, &mut successors.image);
    if view.open != 0 && uses_any(simd, frame, view.open as u32) {
        for transition in members(view.open) {
            if uses_any(simd, frame, 1 << transition) {
                select(simd, frame, 1 << transition, successors.mask_mut(transition));
            }
        }
    }
}

/// Marks the cells whose transition is in the set.
#[inline(always)]
fn select<S: Simd>(simd: S, frame: &Frame, set: u32, cells: &mut [u64]) {
    let test = Test::new(simd, set);
    for (number, chunk) in cells.chunks_exact_mut(LANES).enumerate() {
        test.apply(simd, frame, number * LANES).store_slice(chunk);
    }
}

/// Whether the transition of some cell is in the set.
#[inline(always)]
fn uses_any<S: Simd>(simd: S, frame: &Frame, set: u32) -> bool {
    let test = Test::new(simd, set);
    for place in (0..frame.layout.len()).step_by(LANES) {
        if test.apply(simd, frame, place).simd_ne(u64x4::splat(simd, 0)).any_true() {
            return true;
        }
    }
    false
}

/// Membership of a set of transitions, in algebraic normal form over a cell and its count.
struct Test<S: Simd> {
    /// For each product of the count's bits, its coefficient alone and times the centre.
    terms: [[u64x4<S>; 2]; 9],
}

impl<S: Simd> Test<S> {
    #[inline(always)]
    fn new(simd: S, set: u32) -> Self {
        let normal_form = |mut truth: u32| {
            truth ^= (truth & 0x55) << 1;
            truth ^= (truth & 0x33) << 2;
            truth ^= (truth & 0x0f) << 4;
            truth ^ (truth & 1) << 8
        };
        let (birth, survival) = (set & 0x1ff, set >> 9);
        let forms = [normal_form(birth), normal_form(birth ^ survival)];
        let mut terms = [[u64x4::splat(simd, 0); 2]; 9];
        for (product, term) in terms.iter_mut().enumerate() {
            for (coefficient, form) in term.iter_mut().zip(forms) {
                *coefficient = u64x4::splat(simd, u64::from(form >> product & 1).wrapping_neg());
            }
        }
        Self { terms }
    }

    /// Tests the cells of [`LANES`] words from this place in the strips.
    #[inline(always)]
    fn apply(&self, simd: S, frame: &Frame, place: usize) -> u64x4<S> {
        let stride = frame.layout.stride();
        let window = |strip: usize| &frame.words[place + strip * stride..][..LANES + 2];
        let windows = [window(0), window(1), window(2)];
        let ([nw, n, ne], [w, centre, e], [sw, s, se]) =
            (row(simd, windows, 0), row(simd, windows, 1), row(simd, windows, 2));
        let (above, below) = (add(nw, n, ne), add(sw, s, se));
        let (ones, carry) = add(above.0, below.0, w ^ e);
        let (pairs, quads) = add(above.1, below.1, w & e);
        let (twos, carry) = (pairs ^ carry, pairs & carry);
        let (fours, eights) = (quads ^ carry, quads & carry);

        let low = self.quad(0, centre, ones, twos);
        low ^ (fours & self.quad(4, centre, ones, twos)) ^ (eights & self.term(8, centre))
    }

    #[inline(always)]
    fn quad(&self, first: usize, centre: u64x4<S>, ones: u64x4<S>, twos: u64x4<S>) -> u64x4<S> {
        let low = self.term(first, centre) ^ (ones & self.term(first + 1, centre));
        low ^ (twos & (self.term(first + 2, centre) ^ (ones & self.term(first + 3, centre))))
    }

    #[inline(always)]
    fn term(&self, product: usize, centre: u64x4<S>) -> u64x4<S> {
        self.terms[product][0] ^ (centre & self.terms[product][1])
    }
}

/// Each cell's western neighbour, itself and its eastern neighbour, from three adjacent strips.
#[inline(always)]
fn row<S: Simd>(simd: S, [west, middle, east]: [&[u64]; 3], offset: usize) -> [u64x4<S>; 3] {
    let west = u64x4::from_slice(simd, &west[offset..][..LANES]);
    let middle = u64x4::from_slice(simd, &middle[offset..][..LANES]);
    let east = u64x4::from_slice(simd, &east[offset..][..LANES]);
    [middle << 1 | west >> 63, middle, middle >> 1 | east << 63]
}

/// The sum and the carry.
#[inline(always)]
fn add<S: Simd>(a: u64x4<S>, b: u64x4<S>, c: u64x4<S>) -> (u64x4<S>, u64x4<S>) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}
