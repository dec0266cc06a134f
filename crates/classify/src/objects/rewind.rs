//! Runs still lifes, oscillators and spaceships backward.
//!
//! Each body goes back along its own orbit. That is a past of the whole pattern exactly if the
//! bodies leave each other alone on the way, which is checked wherever they come near.

use ca_pattern::{Cells, Pattern};
use ca_stepper::{Budget, Stop};
use num_traits::ToPrimitive;

use super::Catalogue;
use super::separation::separate;
use crate::ash::{Ash, Finder};
use crate::effort::{Effort, Halt};
use crate::{Classifier, Limits};

/// Why a pattern cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RewindError {
    /// A part, of which this is the first cell, is not known to recur.
    #[error("the part at ({0}, {1}) is no still life, oscillator or spaceship")]
    Unsettled(i64, i64),
    /// Objects would have affected each other this many generations ago.
    #[error("its objects would have met {0} generation{s} earlier", s = if *.0 == 1 { "" } else { "s" })]
    Meeting(u64),
    /// Objects with one velocity affect each other in every period.
    #[error("objects that keep their distance disturb each other")]
    Crowded,
    /// The objects would have met the edge of a bounded grid.
    #[error("its objects would have met the edge of the grid")]
    Edge,
    /// It is further than [`Classifier::MAX_REWIND`].
    #[error("the limit is 2^50 generations")]
    TooFar,
    /// The budget ended the work.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Classifier {
    /// The most generations that a pattern is taken back. Positions stay within 64 bits that long.
    pub const MAX_REWIND: u64 = 1 << 50;

    /// The cells this many generations earlier, such that they lead to these.
    pub fn rewind(
        &mut self,
        cells: &Cells,
        odd: bool,
        generations: u64,
        budget: &Budget,
    ) -> Result<Cells, RewindError> {
        if generations > Self::MAX_REWIND {
            return Err(RewindError::TooFar);
        }
        let odd = self.catalogue.dynamics().parity(odd, 0);
        let plane = self.catalogue.plane();
        let earlier = plane.undisturbed(cells, odd, generations, budget).and_then(|ash| {
            let earlier = ash.cells_at(self.catalogue.plane().dynamics(), -(generations as i64));
            let was_odd = self.catalogue.dynamics().parity(odd, generations);
            let holds = !self.stepper.rule().grid().is_bounded()
                || self.stepper.check(&earlier.clone().into()).is_ok()
                    && self.catalogue.dynamics().advance(&earlier, was_odd, generations, budget)?
                        == *cells;
            holds.then_some(earlier).ok_or(RewindError::Edge)
        });
        match earlier {
            Ok(_) | Err(RewindError::Stopped(_)) => earlier,
            Err(refusal) => self.rewind_whole(cells, odd, generations, budget)?.ok_or(refusal),
        }
    }

    /// Proves that the cells can be taken back for ever on the plane: that their ships can have come
    /// from infinity.
    pub fn check_past(
        &mut self,
        cells: &Cells,
        odd: bool,
        budget: &Budget,
    ) -> Result<(), RewindError> {
        let odd = self.catalogue.dynamics().parity(odd, 0);
        // Bodies that are near at an earlier time than this would start beyond any coordinates.
        let for_ever = (Cells::COORDINATE_LIMIT / self.catalogue.dynamics().contact()) as u64;
        self.catalogue.plane().undisturbed(cells, odd, for_ever, budget).map(drop)
    }

    /// Takes back a pattern that recurs as a whole, by going forward for the rest of a period.
    fn rewind_whole(
        &mut self,
        cells: &Cells,
        odd: bool,
        generations: u64,
        budget: &Budget,
    ) -> Result<Option<Cells>, Stop> {
        let limits = Limits::default().with_work(Limits::DEFAULT_WORK / 16);
        let fate = self.classify(&Pattern::from(cells.clone()), odd, limits, budget);
        let Ok(fate) = fate else { return Ok(None) };
        fate.stopped.map_or(Ok(()), Err)?;
        let cycle = match fate.grid_period {
            Some(period) => period.to_u64().zip(Some((0, 0))),
            None => (fate.period.and_then(|period| period.to_u64()))
                .zip(fate.displacement.and_then(|by| by.x.to_i64().zip(by.y.to_i64()))),
        };
        let recurs = fate.kind.recurs() && fate.preperiod == Some(0);
        let Some((period, (dx, dy))) = cycle.filter(|_| recurs) else { return Ok(None) };
        let laps = generations.div_ceil(period);
        let later =
            self.catalogue.dynamics().advance(cells, odd, laps * period - generations, budget)?;
        Ok(Some(later.translated(-dx * laps as i64, -dy * laps as i64)))
    }
}

impl Catalogue {
    /// The cells as bodies that have left each other alone for this many generations.
    fn undisturbed(
        &mut self,
        cells: &Cells,
        odd: bool,
        generations: u64,
        budget: &Budget,
    ) -> Result<Ash, RewindError> {
        let survey = separate(&mut self.finder, cells, odd, budget)?;
        if let Some(first) = survey.restless.iter().flat_map(Cells::iter).next() {
            return Err(RewindError::Unsettled(first.x, first.y));
        }
        let effort = &mut Effort::new(u64::MAX, budget);
        let joined = self.finder.join_neighbours(survey.bodies, odd, Finder::QUICK_HORIZON, effort);
        let ash = Halt::into_option(joined)?.flatten().ok_or(RewindError::Crowded)?;
        let clash = ash.last_clash(self.dynamics(), -(generations as i64), effort);
        match Halt::into_option(clash)?.flatten() {
            Some(generation) => Err(RewindError::Meeting(generation.unsigned_abs())),
            None => Ok(ash),
        }
    }
}
