//! A pattern that is being run.

use ca_pattern::{Bounds, Pattern};
use num_bigint::BigUint;

use crate::auto::Auto;
use crate::engine::Engine;
use crate::hashlife::HashLife;
use crate::reference::Reference;
use crate::tiles::Tiles;
use crate::{Budget, EngineKind, Frame, LoadError, Stepper, Stop, Viewport};

/// A pattern under a rule at some generation. Made by [`Stepper::universe`](crate::Stepper::universe).
///
/// Under a B0 rule, cells are the difference from the background.
pub struct Universe(pub(crate) Box<dyn Engine>);

impl std::fmt::Debug for Universe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Universe").field("generation", &self.generation()).finish_non_exhaustive()
    }
}

impl Stepper {
    /// A universe that holds the pattern at this generation.
    ///
    /// Bounded grids and ranges above 1 run on tiles, also when HashLife was asked for.
    pub fn universe(&self, pattern: &Pattern, generation: BigUint) -> Result<Universe, LoadError> {
        self.check(pattern)?;
        let engine: Box<dyn Engine> = match self.options().engine {
            EngineKind::Reference => Box::new(Reference::new(self, pattern, generation)?),
            EngineKind::HashLife if HashLife::supports(self) => {
                Box::new(HashLife::new(self, pattern, generation)?)
            }
            EngineKind::Auto if HashLife::supports(self) => {
                Box::new(Auto::new(self, pattern, generation)?)
            }
            _ => Box::new(Tiles::new(self, pattern, generation)?),
        };
        Ok(Universe(engine))
    }
}

impl Universe {
    /// Advances this many generations.
    ///
    /// If it stops early the universe is still valid, at [`Universe::generation`].
    pub fn advance(&mut self, generations: &BigUint, budget: &Budget) -> Result<(), Stop> {
        self.0.advance_to(&(self.generation() + generations), budget)
    }

    /// The engine at work now: never [`EngineKind::Auto`].
    pub fn engine(&self) -> EngineKind {
        self.0.kind()
    }

    /// The generation reached.
    pub fn generation(&self) -> BigUint {
        self.0.generation()
    }

    /// The results that HashLife has computed, which is the same each time that a run is made with
    /// [`EngineKind::HashLife`] on one thread. It is 0 while another engine is at work.
    pub fn work(&self) -> u64 {
        self.0.work()
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> BigUint {
        self.0.population()
    }

    /// The smallest box around those cells.
    pub fn bounds(&self) -> Option<Bounds> {
        self.0.bounds()
    }

    /// A copy of those cells.
    pub fn pattern(&self) -> Pattern {
        self.0.pattern()
    }

    /// A picture of part of the plane.
    pub fn draw(&self, viewport: &Viewport) -> Frame {
        self.0.draw(viewport)
    }
}
