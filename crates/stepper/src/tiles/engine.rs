//! The tile engine as a universe: a field and the ships that have left it, or for a while a slab.

use ca_pattern::{Bounds, Cells, Pattern, Point, Rect};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::field::Field;
use super::ships::Ships;
use crate::budget::Progress;
use crate::engine::Engine;
use crate::slab::{Outlook, PASS, Plan, Slab};
use crate::viewport::Canvas;
use crate::{Budget, EngineKind, Frame, LoadError, Stepper, Stop, Viewport, load};

/// The generations that must be left to repay a change from tiles to a slab.
const WORTH_A_SLAB: u64 = 256;

/// A [`Field`] placed anywhere, at any generation.
pub(crate) struct Tiles {
    stepper: Stepper,
    /// While there is a slab, the field is empty and no ship is away.
    slab: Option<Slab>,
    field: Field,
    ships: Ships,
    /// The generations of the field between two looks at whether a slab would pay, and the next.
    patience: u64,
    next_look: u64,
    took_small_step: bool,
    origin: Point,
    generation: BigUint,
}

impl Tiles {
    pub fn new(
        stepper: &Stepper,
        pattern: &Pattern,
        generation: BigUint,
    ) -> Result<Self, LoadError> {
        let (origin, cells) = load::flatten(stepper.rule(), pattern)?;
        // Until it has run, all that is not blank counts as busy.
        let busy = 64.0 * cells.segments().count() as f64;
        let (slab, field) = hold(stepper, &cells, Outlook { busy, growth: 0 }, &generation)
            .map_err(|_| LoadError::Memory)?;
        Ok(Self {
            stepper: stepper.clone(),
            slab,
            field,
            ships: Ships::new(stepper),
            patience: WORTH_A_SLAB,
            next_look: 0,
            took_small_step: false,
            origin,
            generation,
        })
    }

    /// Moves a slab's cells to a larger one or to tiles. Failure changes nothing.
    fn replace_slab(&mut self, cells: &Cells, outlook: Outlook) -> Result<(), Stop> {
        (self.slab, self.field) = hold(&self.stepper, cells, outlook, &self.generation)?;
        if self.slab.is_none() {
            // A pattern that keeps changing between the two soon stops doing so.
            self.patience = self.patience.saturating_mul(2);
            (self.next_look, self.ships) = (self.patience, Ships::new(&self.stepper));
        }
        Ok(())
    }

    fn consider_slab(&mut self) {
        self.next_look = self.field.generation().saturating_add(self.patience);
        let outlook = Outlook { busy: self.field.busy(), growth: 0 };
        let plan = Plan::new(&self.stepper, outlook, || (self.field.bounds(), u8::MAX));
        if let Some(slab) = plan.and_then(|plan| plan.make(&self.field.cells())) {
            (self.slab, self.field) = (Some(slab), self.stepper.field());
        }
    }

    /// Goes some of the way to the target.
    fn advance_field(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop> {
        let safe = self.ships.exchange(&mut self.field)?;
        if let Some(period) = self.field.period().filter(|_| self.ships.is_empty()) {
            // Twice the period keeps the parity that the field knows.
            self.generation = target - (target - &self.generation) % (2 * period);
        }
        let (start, left) = (self.field.generation(), self.left(target));
        let budget = if safe == u64::MAX { budget } else { &budget.quiet() };
        let result = self.field.advance(left.min(safe), budget);
        self.generation += self.field.generation().wrapping_sub(start);
        result?;
        let is_due = self.field.generation() >= self.next_look && self.ships.is_empty();
        if is_due && self.left(target) >= WORTH_A_SLAB {
            self.consider_slab();
        }
        Ok(())
    }

    fn left(&self, target: &BigUint) -> u64 {
        (target - &self.generation).to_u64().unwrap_or(u64::MAX)
    }

    #[cfg(test)]
    pub fn has_slab(&self) -> bool {
        self.slab.is_some()
    }

    /// The bytes in use, or somewhat more.
    pub fn memory(&self) -> usize {
        self.slab.as_ref().map_or_else(|| self.field.memory(), Slab::memory)
    }

    /// The cells that are not in the field.
    fn others(&self) -> Cells {
        self.slab.as_ref().map_or_else(|| self.ships.cells(self.field.generation()), Slab::cells)
    }
}

/// The cells in a slab if that pays, and otherwise in the field.
fn hold(
    stepper: &Stepper,
    cells: &Cells,
    outlook: Outlook,
    generation: &BigUint,
) -> Result<(Option<Slab>, Field), Stop> {
    let slab = Plan::new(stepper, outlook, || (cells.bounds(), cells.max_state()))
        .and_then(|plan| plan.make(cells));
    let mut field = stepper.field();
    if slab.is_none() {
        field.load(cells, generation.bit(0).into())?;
    }
    Ok((slab, field))
}

impl Engine for Tiles {
    fn advance_to(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop> {
        let progress = Progress::new(&self.generation, target);
        // Whoever takes small steps looks at each, and tiles are quicker to look at.
        let is_small_step = self.left(target) < PASS as u64;
        let is_watched =
            std::mem::replace(&mut self.took_small_step, is_small_step) && is_small_step;
        while self.generation < *target {
            let left = self.left(target);
            match &mut self.slab {
                Some(slab) if slab.is_spent() || is_watched => {
                    budget.check()?;
                    let outlook = if is_watched { Outlook::default() } else { slab.outlook(left) };
                    let cells = slab.cells();
                    self.replace_slab(&cells, outlook)?;
                }
                Some(slab) => {
                    let mut done = 0;
                    let result = slab.advance(left, &mut done, budget);
                    self.generation += done;
                    result?;
                }
                None => self.advance_field(target, budget)?,
            }
            budget.report(progress.share(&self.generation));
        }
        Ok(())
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn population(&self) -> BigUint {
        let in_field = || self.field.population() + self.others().population();
        self.slab.as_ref().map_or_else(in_field, Slab::population).into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let others = self.slab.as_ref().map_or_else(|| self.others().bounds(), Slab::bounds);
        let both = self.field.bounds().into_iter().chain(others);
        Some(both.reduce(Rect::union)?.at(&self.origin))
    }

    fn pattern(&self) -> Pattern {
        let cells = match (self.field.cells(), self.others()) {
            (only, none) | (none, only) if none.is_empty() => only,
            (field, others) => &field + &others,
        };
        Pattern::from(cells).translated(&self.origin)
    }

    fn draw(&self, viewport: &Viewport) -> Frame {
        let mut canvas = Canvas::new(viewport, &self.origin);
        self.field.store.draw(&mut canvas);
        canvas.paint_cells(&self.others());
        canvas.finish()
    }
}
