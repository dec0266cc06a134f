//! A large busy field, advanced whole.
//!
//! Tiles pay for margins, shifts and comparisons so that quiet parts can sleep. Where little is quiet
//! the tile engine uses a slab instead. Each bit of a vector belongs to a different part of the box,
//! so a cell's neighbours are the same bit of other vectors, and nearly all work is the rule's gates.

mod layout;
mod pass;
#[cfg(test)]
mod tests;
mod transfer;

use std::sync::Arc;

use ca_pattern::{Cells, Rect};
use rayon::prelude::*;

use crate::kernel::{ColumnKernel, Wiring};
use crate::pages::Pages;
use crate::{Budget, SimdLevel, Stepper, Stop};
use layout::Layout;
pub use layout::PASS;
use pass::{SAMPLE, advance_band, changed_share, copy_ghosts};

/// Fewer busy cells than this do not repay making a slab.
const LEAST_BUSY: f64 = 400_000.0;
/// Keeps a pass, and a change to tiles, well within the second that a stop may take.
const MAX_BYTES: usize = 128 << 20;
/// How much faster than tiles a slab must promise to be.
const MARGIN: f64 = 1.2;
/// The passes of one call to [`Slab::advance`].
const ROUND: u64 = 32;
/// The generations that a slab should last, if its pattern spreads as fast as before.
const LIFETIME: u64 = 512;

pub struct Slab {
    stepper: Stepper,
    layout: Layout,
    kernel: ColumnKernel,
    words: Pages<u64>,
    /// The generations for which no cell can leave the area.
    room: usize,
    first_room: usize,
    /// The generations that it has run.
    age: usize,
    /// About how many cells tiles would have awake, and the number at which they are as fast.
    busy: f64,
    break_even: f64,
    sample: Vec<u64>,
}

/// What is expected of a field.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// About how many cells tiles would have awake.
    pub busy: f64,
    /// How far it will spread while a slab holds it, or 0 if that is not known.
    pub growth: i64,
}

/// A slab that would pay, not yet made.
pub struct Plan<'a> {
    stepper: &'a Stepper,
    wiring: Arc<Wiring>,
    layout: Layout,
    room: usize,
    busy: f64,
}

impl<'a> Plan<'a> {
    /// For a field whose bounds and highest state `measure` gives.
    pub fn new(
        stepper: &'a Stepper,
        Outlook { busy, growth }: Outlook,
        measure: impl FnOnce() -> (Option<Rect>, u8),
    ) -> Option<Self> {
        let (rule, options) = (stepper.rule(), stepper.options());
        let can_run = stepper.simd() != SimdLevel::Portable && !rule.grid().is_bounded();
        let kernels = (can_run && busy >= LEAST_BUSY).then(|| stepper.kernels())??;
        let (bounds, max_state) = measure();
        let (bounds, wiring) = (bounds?, kernels.wiring(rule, max_state)?);
        let layout = Layout::around(bounds, growth, wiring.planes(), stepper)?;
        let room = layout.room_around(bounds) as usize;
        let plan = Self { stepper, wiring, layout, room, busy };
        let fits = layout.words() * size_of::<u64>() <= MAX_BYTES
            && layout.bytes_as_tiles(rule) <= options.max_memory / 2;
        (fits && busy >= MARGIN * plan.break_even()).then_some(plan)
    }

    /// Counts vector operations. A tile spends a third more on gates, for its margin, and a fixed
    /// number on moving each plane.
    fn break_even(&self) -> f64 {
        let Wiring { layers, next, .. } = &*self.wiring;
        let gates = (12 * layers.outputs.len() + 3 * layers.gates.len() + next.gates.len()) as f64;
        let gates = if self.stepper.simd() == SimdLevel::Avx512 { 0.55 * gates } else { gates };
        let planes = self.layout.planes as f64;
        self.layout.cells() * (gates + 2.0 * planes) / (1.3 * gates + 28.0 * planes)
    }

    /// `None` if the system refuses the memory or the code.
    pub fn make(self, cells: &Cells) -> Option<Slab> {
        let Self { stepper, ref wiring, layout, room, busy } = self;
        let kernel = ColumnKernel::new(wiring, layout.rows, stepper.simd())?;
        let mut words = Pages::new(layout.words(), true).ok()?;
        layout.fill(&mut words, cells, stepper.simd().dispatch());
        let (stepper, break_even, sample) = (stepper.clone(), self.break_even(), Vec::new());
        Some(Slab {
            stepper,
            layout,
            kernel,
            words,
            room,
            first_room: room,
            age: 0,
            busy,
            break_even,
            sample,
        })
    }
}

impl Slab {
    /// Whether it has filled its area, or become so quiet that tiles are faster.
    pub fn is_spent(&self) -> bool {
        self.room < PASS || self.busy < self.break_even
    }

    /// Advances a short while, by at most so many generations, and counts them into `done`.
    pub fn advance(&mut self, most: u64, done: &mut u64, budget: &Budget) -> Result<(), Stop> {
        let stepper = self.stepper.clone();
        let pool = (self.layout.bands > 1).then(|| stepper.pool()).flatten();
        let mut round = || {
            while *done < most.min(ROUND * PASS as u64) && !self.is_spent() {
                budget.check()?;
                let generations = (most - *done).min(PASS as u64) as usize;
                self.pass(
                    generations,
                    self.is_time_to_sample() && generations == PASS,
                    pool.is_some(),
                );
                *done += generations as u64;
            }
            Ok(())
        };
        // Handing work to the pool is slow, so the loop stays inside it.
        match pool {
            Some(pool) => pool.install(round),
            None => round(),
        }
    }

    /// A soup that freezes mostly does so early.
    fn is_time_to_sample(&self) -> bool {
        let passes = self.age / PASS;
        passes < 8 && passes.is_multiple_of(2) || passes.is_multiple_of(8)
    }

    fn pass(&mut self, generations: usize, is_sampled: bool, is_threaded: bool) {
        let (layout, kernel) = (self.layout, &self.kernel);
        let sampled = layout.own_words().start..;
        if is_sampled {
            let length = SAMPLE.min(layout.columns) * layout.column_words();
            self.words[sampled.clone()][..length].clone_into(&mut self.sample);
        }
        copy_ghosts(&layout, &mut self.words, generations);
        let advance = |band: &mut [u64]| advance_band(&layout, kernel, band, generations);
        match is_threaded {
            true => self.words.par_chunks_mut(layout.band_words()).for_each(advance),
            false => self.words.chunks_mut(layout.band_words()).for_each(advance),
        }
        if is_sampled {
            self.busy = layout.cells() * changed_share(&layout, &self.sample, &self.words[sampled]);
        }
        (self.room, self.age) = (self.room - generations, self.age + generations);
        if self.room < PASS {
            self.room = self.bounds().map_or(usize::MAX, |it| layout.room_around(it) as usize);
        }
    }

    /// For once it is spent, with so many generations left to run.
    pub fn outlook(&self, left: u64) -> Outlook {
        let growth = (self.first_room * left.min(LIFETIME) as usize).checked_div(self.age);
        Outlook { busy: self.busy, growth: growth.filter(|_| self.room < PASS).unwrap_or(0) as i64 }
    }

    /// The bytes in use, with those that a change to tiles takes.
    pub fn memory(&self) -> usize {
        self.layout.bytes_as_tiles(self.stepper.rule())
    }

    pub fn population(&self) -> u64 {
        self.layout.population(&self.words, self.stepper.simd().dispatch())
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.layout.bounds(&self.words, self.stepper.simd().dispatch())
    }

    pub fn cells(&self) -> Cells {
        self.layout.read(&self.words, self.stepper.simd().dispatch())
    }
}
