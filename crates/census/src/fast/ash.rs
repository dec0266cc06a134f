//! Names the objects of a settled arena from a cache of small islands.
//!
//! Ash of period 1 or 2 is cut into islands of cells that touch in either phase. If each island on
//! its own goes through just those two phases, the ash is the sum of its islands, and the
//! classifier's verdict on each, asked once, holds for ever. Other ash goes to the classifier whole.

use ca_pattern::{Cells, Rect};
use ca_stepper::Stepper;
use rustc_hash::FxHashMap;

use super::arena::Arena;
use super::bitmap::{Bitmap, CENTRE, HALO, STRIP_WIDTH, STRIPS, members};
use super::cluster::Cluster;
use super::picture::{Picture, SIDE, make_room};
use crate::judge::{Code, Judge};

/// An island at an even and at an odd generation, both within the box around the two.
type Phases = [Picture; 2];

pub struct Sieve {
    phases: [Box<Bitmap>; 2],
    /// The cells of either phase that are not yet in an island.
    unclaimed: Box<Bitmap>,
    known: FxHashMap<Phases, Option<Vec<Code>>>,
    trial: Arena,
}

impl Sieve {
    pub fn new(stepper: &Stepper) -> Self {
        Self {
            phases: [Bitmap::empty(), Bitmap::empty()],
            unclaimed: Bitmap::empty(),
            known: FxHashMap::default(),
            trial: Arena::new(stepper),
        }
    }

    /// Fills `found` with the apgcodes of ash that recurs after `period`, or else returns its cells.
    ///
    /// This spoils the arena.
    pub fn sift(
        &mut self,
        arena: &mut Arena,
        period: u64,
        judge: &mut Judge,
        found: &mut Vec<Code>,
    ) -> Result<(), Cells> {
        arena.cells.trim();
        self.phases[0].copy_from(&arena.cells);
        if self.try_sift(arena, judge, found).is_none() {
            found.clear();
            let cells = self.phases[0].cells();
            *found = judge.objects_of(&cells, period).ok_or(cells)?;
        }
        Ok(())
    }

    fn try_sift(
        &mut self,
        arena: &mut Arena,
        judge: &mut Judge,
        found: &mut Vec<Code>,
    ) -> Option<()> {
        arena.step_once(false).ok()?;
        self.phases[1].copy_from(&arena.cells);
        arena.step_once(true).ok()?;
        arena.cells.same_as(&self.phases[0]).then_some(())?;
        self.unclaimed.copy_from(&self.phases[0]);
        self.unclaimed.unite(&self.phases[1]);
        self.unclaimed.trim();
        for strip in 0..STRIPS {
            for quad in members(self.unclaimed.used[strip]) {
                while let Some((x, y)) = first_cell(&self.unclaimed, strip, quad) {
                    let cluster = Cluster::around::<1>(&self.unclaimed, x, y)?;
                    cluster.remove_from(&mut self.unclaimed);
                    let island = self.phases.each_ref().map(|phase| cluster.picture(phase));
                    if let Some(known) = self.known.get(&island) {
                        found.extend_from_slice(known.as_deref()?);
                    } else {
                        let objects = self.identify(island, judge);
                        make_room(&mut self.known);
                        found.extend_from_slice(
                            self.known.entry(island).or_insert(objects).as_deref()?,
                        );
                    }
                }
            }
        }
        Some(())
    }

    /// The island's objects, if on its own it alternates between its two phases.
    fn identify(&mut self, [even, odd]: Phases, judge: &mut Judge) -> Option<Vec<Code>> {
        let cells = even.cells();
        self.trial.clear();
        self.trial.add(&cells, CENTRE.0, CENTRE.1).ok()?;
        let frame = Rect { x: CENTRE.0, y: CENTRE.1, width: SIDE, height: SIDE };
        for (from_odd, expected) in [(false, odd), (true, even)] {
            self.trial.step_once(from_odd).ok()?;
            let inside = frame.union(self.trial.cells.trim()?) == frame;
            (inside && Picture::of(&self.trial.cells, frame)? == expected).then_some(())?;
        }
        judge.objects_of(&cells, 2)
    }
}

fn first_cell(bitmap: &Bitmap, strip: usize, quad: usize) -> Option<(i64, i64)> {
    let rows = &bitmap.strips[strip][quad];
    let row = rows.iter().position(|&row| row != 0)?;
    let x = strip * STRIP_WIDTH + rows[row].trailing_zeros() as usize - HALO;
    Some((x as i64, (quad * HALO + row) as i64))
}
