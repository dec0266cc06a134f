//! How a picture looks.

use ca_pattern::Bounds;

use crate::Theme;

/// How a picture looks. Start from the default and set fields: what is left `None` is chosen to suit
/// the pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The colours.
    pub theme: Theme,
    /// The side of a cell in pixels. By default it is the largest that fits `size`, and a pattern
    /// too large for a pixel to a cell is shrunk.
    pub cell_size: Option<u32>,
    /// The most pixels across and down that the cells take, unless `cell_size` is set. The default
    /// is 800 each way. For a plot this is its exact size.
    pub size: Option<(u32, u32)>,
    /// Whether to draw lines between cells. By default, cells of 8 pixels or more have them. Cells
    /// under 3 pixels never do.
    pub grid: Option<bool>,
    /// The empty cells on each side of the pattern. A `region` has none.
    pub margin: Option<u32>,
    /// The cells to show. The default is a finite grid if it fits, and otherwise the pattern.
    pub region: Option<Bounds>,
}

impl Style {
    /// The greatest `cell_size`.
    pub const MAX_CELL_SIZE: u32 = 256;
}
