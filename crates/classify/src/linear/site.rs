//! The hub or an end of a proof: a place where an engine may be.

use ca_pattern::{Cell, Cells};

use super::ends::moved;
use super::proof::Proof;
use crate::analysis::Analysis;
use crate::cells::{Dynamics, Offset, difference};
use crate::effort::Halt;
use crate::velocity::Velocity;

/// A part of the pattern that repeats for ever with its own displacement.
pub(super) struct Site<'a> {
    proof: &'a Proof,
    /// `None` at the hub.
    end: Option<usize>,
    pub shift: Offset,
    /// The streams that lead from it, by their ends, and 1 or -1 if outward is along the heading or
    /// against it.
    pub streams: Vec<(usize, i64)>,
}

impl<'a> Site<'a> {
    pub fn all(proof: &'a Proof) -> impl Iterator<Item = Self> {
        let ends = 0..proof.ends.len();
        let firsts = ends.clone().filter(|&end| proof.inner(end).is_none()).map(|end| (end, 1));
        let hub = Self { proof, end: None, shift: proof.shift, streams: firsts.collect() };
        std::iter::once(hub).chain(ends.map(move |end| Self {
            proof,
            end: Some(end),
            shift: proof.ends[end].shift,
            streams:
                proof.outer(end).map(|outer| (outer, 1)).into_iter().chain([(end, -1)]).collect(),
        }))
    }

    pub fn time(&self) -> u64 {
        self.proof.time
    }

    pub fn velocity(&self) -> Velocity {
        Velocity::new(self.shift, self.proof.period)
    }

    /// How far it moves in this many generations, if anything can repeat so.
    pub fn shift_after(&self, dynamics: &Dynamics, period: u64) -> Option<Offset> {
        self.velocity().after(period).filter(|&shift| dynamics.can_move(shift, period))
    }

    /// The places that it holds at which `later`, after this delay, is not `cells` again.
    pub fn changes(&self, cells: &Cells, later: &Cells, delay: u64) -> Cells {
        let changes = difference(cells, later, moved(self.shift, delay, self.proof.period));
        changes.iter().filter(|&cell| self.holds(cell)).collect()
    }

    /// Whether these cells, run alone, repeat after this period at the places that it holds and that
    /// count. The slabs repeat along the streams, so what holds as far as them holds for ever.
    pub fn repeats(
        &self,
        analysis: &mut Analysis,
        cells: &Cells,
        period: u64,
        counts: impl Fn(Cell) -> bool,
    ) -> Result<bool, Halt> {
        if self.shift_after(analysis.dynamics(), period).is_none() {
            return Ok(false);
        }
        let later = analysis.advance(cells, self.time(), period)?;
        Ok(!self.changes(cells, &later, period).iter().any(counts))
    }

    /// Whether a cell, at the time of the proof, is at the site or in its streams as far as their
    /// slabs. All those follow its displacement.
    pub fn holds(&self, Cell { x, y, .. }: Cell) -> bool {
        let proof = self.proof;
        match self.end {
            None => !(0..proof.ends.len())
                .any(|end| proof.is_in_lane(end, &(proof.threshold(end)..i128::MAX), [x, y])),
            Some(end) => {
                let front = proof.outer(end).map_or(i128::MAX, |outer| proof.threshold(outer));
                proof.is_in_lane(end, &(proof.slab(end).start..front), [x, y])
            }
        }
    }

    /// Whether a cell is in the slab of one of its streams.
    pub fn is_in_slab(&self, Cell { x, y, .. }: Cell) -> bool {
        self.streams
            .iter()
            .any(|&(end, _)| self.proof.is_in_lane(end, &self.proof.slab(end), [x, y]))
    }
}
