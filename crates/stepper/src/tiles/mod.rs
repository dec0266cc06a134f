//! The tile engine: the plane cut into squares, of which only those near a change are visited.
//!
//! A family of rules supplies a [`Tiling`]. Storage, sleeping, threads and grids are shared.

mod cycle;
mod field;
mod lattice;
mod narrow;
mod rim;
mod set;
mod sheet;
mod speck;
mod store;
mod tiling;
mod transfer;
mod wide;
mod worker;

use ca_pattern::{Bounds, Pattern, Point};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::engine::Engine;
use crate::viewport::Canvas;
use crate::{Budget, EngineKind, Frame, LoadError, Stepper, Stop, Viewport, load};
pub use field::Field;
use tiling::Tiling;

pub(crate) fn field(stepper: &Stepper) -> Field {
    let rule = stepper.rule();
    let tiling = match rule.ranged() {
        Some(ranged) => Tiling::Wide(wide::Wide::new(rule, ranged)),
        None => Tiling::Narrow(narrow::Narrow::new(stepper)),
    };
    Field::new(stepper, tiling)
}

/// A [`Field`] placed anywhere, at any generation.
pub(crate) struct Tiles {
    pub field: Field,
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
        let mut field = stepper.field();
        field.load(&cells, generation.bit(0).into()).map_err(|_| LoadError::Memory)?;
        Ok(Self { field, origin, generation })
    }
}

impl Engine for Tiles {
    fn advance_to(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop> {
        while self.generation < *target {
            if let Some(period) = self.field.period() {
                // Twice the period keeps the parity that the field knows.
                self.generation = target - (target - &self.generation) % (2 * period);
            }
            let start = self.field.generation();
            let result = self
                .field
                .advance((target - &self.generation).to_u64().unwrap_or(u64::MAX), budget);
            self.generation += self.field.generation().wrapping_sub(start);
            result?;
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
        self.field.population().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        Some(self.field.bounds()?.at(&self.origin))
    }

    fn pattern(&self) -> Pattern {
        Pattern::from(self.field.cells()).translated(&self.origin)
    }

    fn draw(&self, viewport: &Viewport) -> Frame {
        let mut canvas = Canvas::new(viewport, &self.origin);
        self.field.store.draw(&mut canvas);
        canvas.finish()
    }
}
