//! The tile engine: the plane cut into squares, of which only those near a change are visited.
//!
//! A family of rules supplies a [`Tiling`]. Storage, sleeping, threads and grids are shared.

mod block;
mod buffer;
mod cycle;
mod engine;
mod escape;
mod field;
mod geometry;
mod islands;
mod lattice;
mod narrow;
mod rim;
mod scratch;
mod set;
mod ships;
mod small_patterns;
mod store;
mod tiling;
mod transfer;
mod visit;
mod wide;
mod worker;

use crate::Stepper;
pub(crate) use engine::Tiles;
pub use field::Field;
use tiling::Tiling;

impl Stepper {
    /// An empty field.
    pub fn field(&self) -> Field {
        let wide = wide::Wide::new(self.rule()).map(Tiling::Wide);
        Field::new(self, wide.unwrap_or_else(|| Tiling::Narrow(narrow::Narrow::new(self))))
    }
}
