//! Cellular-automaton patterns and their file formats.
//!
//! [`Cells`] is a flat set of cells with 64-bit coordinates, for code that looks at each cell.
//! [`Pattern`] is what files and engines exchange: it can lie anywhere and be of any size.
//! [`read`] takes a file in any format, and [`Writer`] makes one.
//!
//! ```
//! use ca_pattern::{Format, Metadata, Writer};
//!
//! let glider = ca_pattern::read(b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!").remove(0)?;
//! assert_eq!(glider.pattern.population(), 5_u32.into());
//!
//! let mut file = Vec::new();
//! Writer::new(Format::Cells, &glider.pattern, &Metadata::default())?.write_to(&mut file)?;
//! assert_eq!(file, b".O.\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algebra;
mod apgcode;
mod bounds;
mod cells;
mod format;
pub mod limits;
mod notes;
mod operation;
mod pattern;
mod planes;
mod point_group;
mod read;
mod text;
mod transform;
mod tree;
mod write;

pub use algebra::{Match, Needle};
pub use apgcode::{ApgcodeError, Wechsler, is_apgcode};
pub use bounds::{Bounds, Point, Rect};
pub use cells::{Cell, Cells, CellsBuilder, Segment, Word};
pub use format::{Format, UnknownFormat};
pub use notes::Notes;
pub use operation::SetOperation;
pub use pattern::{Pattern, TooLarge};
pub use point_group::PointGroup;
pub use read::{
    Document, Location, ReadError, ReadErrorKind, RuleSection, RuleText, decode_text, read,
    read_from, read_within,
};
pub use text::printable;
pub use transform::Transform;
pub use tree::{Node, Tree, TreeBuilder};
pub use write::{Loss, Metadata, WriteError, Writer};
