//! Cellular-automaton patterns and their file formats.
//!
//! [`Cells`] is a flat set of cells with 64-bit coordinates, for code that looks at each cell.
//! [`Pattern`] is what files and engines exchange: it can lie anywhere and be of any size.
//!
//! ```
//! use ca_pattern::{Cells, Pattern};
//!
//! let blinker: Cells = [(0, 0), (1, 0), (2, 0)].into_iter().collect();
//! assert_eq!(Pattern::from(blinker).population(), 3_u32.into());
//! ```

mod bounds;
mod builder;
mod cells;
pub mod limits;
mod pattern;
mod planes;
mod transform;
mod tree;

pub use bounds::{Bounds, Point, Rect};
pub use builder::CellsBuilder;
pub use cells::{Cell, Cells, Segment, Word};
pub use pattern::{Pattern, TooLarge};
pub use transform::Transform;
pub use tree::{Node, Tree, TreeBuilder};
