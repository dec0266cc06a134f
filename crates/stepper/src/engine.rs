//! The one interface that every engine implements.

use ca_pattern::{Bounds, Pattern};
use num_bigint::BigUint;

use crate::{Budget, EngineKind, Frame, Stop, Viewport};

/// See [`Universe`](crate::Universe) for what each method means.
pub(crate) trait Engine: Send {
    /// Advances to the target generation, or stops at a whole generation before it.
    fn advance_to(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop>;
    fn kind(&self) -> EngineKind;
    fn generation(&self) -> BigUint;
    fn work(&self) -> u64 {
        0
    }
    fn population(&self) -> BigUint;
    fn bounds(&self) -> Option<Bounds>;
    fn pattern(&self) -> Pattern;
    fn draw(&self, viewport: &Viewport) -> Frame;
}
