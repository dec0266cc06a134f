//! Pictures of cellular automata: terminal, PNG, SVG and GIF.
//!
//! Everything is drawn through [`Universe::draw`](ca_stepper::Universe::draw), so the cost follows
//! the size of the picture and not that of the pattern.
//!
//! ```
//! use ca_pattern::Cells;
//! use ca_render::{Style, TextArea, TextPicture, snapshot};
//! use ca_rule::Rule;
//! use ca_stepper::{Options, Stepper};
//!
//! let glider: Cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect();
//! let picture = TextPicture::of_cells(&glider, &Rule::life(), TextArea::new(80, 24));
//! assert_eq!(picture.to_string(), " ▀▄\n▀▀▀\n");
//!
//! let stepper = Stepper::new(&Rule::life(), Options::default());
//! let universe = stepper.universe(&glider.into(), 0_u32.into())?;
//! let picture = snapshot(&universe, stepper.rule(), &Style::default())?;
//! assert!(picture.png().starts_with(b"\x89PNG") && picture.svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
mod board;
mod colour;
mod digits;
mod error;
mod framing;
mod limits;
mod metered;
mod period_map;
mod picture;
mod plot;
mod region;
mod sheet;
mod shot;
mod style;
mod text;
mod theme;
mod tiling;

pub use animation::{Animation, Gif, animate};
pub use colour::{Colour, ColourError};
pub use digits::group_digits;
pub use error::RenderError;
pub use framing::{snapshot, snapshot_within};
pub use limits::{MAX_CARDS, MAX_FRAMES, MAX_PIXELS, MAX_SIDE};
pub use period_map::period_map;
pub use picture::Picture;
pub use plot::population_plot;
pub use sheet::{Card, contact_sheet};
pub use style::Style;
pub use text::{Glyph, TextArea, TextCamera, TextPicture};
pub use theme::Theme;
