//! Pictures of cellular automata: terminal, PNG, SVG and GIF.
//!
//! Everything is drawn through [`Universe::draw`](ca_stepper::Universe::draw), so the cost follows
//! the size of the picture and not that of the pattern.
//!
//! ```
//! use ca_pattern::Cells;
//! use ca_render::{TextArea, TextPicture};
//! use ca_rule::Rule;
//!
//! let glider: Cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect();
//! let picture = TextPicture::of_cells(&glider, &Rule::life(), TextArea::new(80, 24));
//! assert_eq!(picture.to_string(), " ▀▄\n▀▀▀\n");
//! ```

mod colour;
mod region;
mod shot;
mod text;
mod theme;

pub use colour::{Colour, ColourError};
pub use text::{Glyph, TextArea, TextCamera, TextPicture};
pub use theme::Theme;
