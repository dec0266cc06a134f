//! The shapes that apgsearch gives to 256 random bits.

use std::fmt;
use std::str::FromStr;

/// The soup's 16×16 block is mirrored about row or column 0 (odd), or just outside it (even).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Axis {
    Odd,
    Even,
}

impl Axis {
    fn reflect(self, position: i64) -> i64 {
        match self {
            Self::Odd => -position,
            Self::Even => -1 - position,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// No symmetry: the bits fill rows of this width.
    Rows(i64),
    HalfTurn(Axis, Axis),
    QuarterTurns(Axis),
    FlipY(Axis),
    FlipBoth(Axis, Axis),
    Diagonal,
    BothDiagonals(Axis),
    Square(Axis),
}

const LAYOUTS: [(&str, Layout); 20] = {
    use Axis::{Even, Odd};
    [
        ("C1", Layout::Rows(16)),
        ("C2_1", Layout::HalfTurn(Odd, Odd)),
        ("C2_2", Layout::HalfTurn(Odd, Even)),
        ("C2_4", Layout::HalfTurn(Even, Even)),
        ("C4_1", Layout::QuarterTurns(Odd)),
        ("C4_4", Layout::QuarterTurns(Even)),
        ("D2_+1", Layout::FlipY(Odd)),
        ("D2_+2", Layout::FlipY(Even)),
        ("D2_x", Layout::Diagonal),
        ("D4_+1", Layout::FlipBoth(Odd, Odd)),
        ("D4_+2", Layout::FlipBoth(Even, Odd)),
        ("D4_+4", Layout::FlipBoth(Even, Even)),
        ("D4_x1", Layout::BothDiagonals(Odd)),
        ("D4_x4", Layout::BothDiagonals(Even)),
        ("D8_1", Layout::Square(Odd)),
        ("D8_4", Layout::Square(Even)),
        ("8x32", Layout::Rows(32)),
        ("4x64", Layout::Rows(64)),
        ("2x128", Layout::Rows(128)),
        ("1x256", Layout::Rows(256)),
    ]
};

const MAX_INFLATIONS: usize = 4;

/// A name that is not a [`Symmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a soup symmetry: choose from {names}, after up to {MAX_INFLATIONS} letters i \
     that each double the cells",
    names = LAYOUTS.map(|(name, _)| name).join(", ")
)]
pub struct UnknownSymmetry(String);

/// The symmetry and shape of a soup, named as on Catagolue: `C1`, `D4_+2`, `8x32`, `iC1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// An index into `LAYOUTS`.
    layout: usize,
    inflations: usize,
}

impl Symmetry {
    /// Every symmetry whose name has no leading `i`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LAYOUTS.len()).map(|layout| Self { layout, inflations: 0 })
    }

    /// The width and height of the box that holds every soup.
    pub fn size(self) -> (i64, i64) {
        let side = |axis: Axis| 16 - axis.reflect(15);
        let (width, height) = match self.layout() {
            Layout::Rows(width) => (width, 256 / width),
            Layout::Diagonal => (16, 16),
            Layout::FlipY(y) => (16, side(y)),
            Layout::HalfTurn(x, y) | Layout::FlipBoth(x, y) => (side(x), side(y)),
            Layout::QuarterTurns(axis) | Layout::BothDiagonals(axis) | Layout::Square(axis) => {
                (side(axis), side(axis))
            }
        };
        (width << self.inflations, height << self.inflations)
    }

    fn layout(self) -> Layout {
        LAYOUTS[self.layout].1
    }

    /// Whether the soup is the plain 16×16 block.
    pub(crate) fn is_plain(self) -> bool {
        self == Self::default()
    }

    /// Gives each cell that this bit turns on, counting from the top left of [`Self::size`].
    pub(crate) fn place(self, bit: i64, seed: &str, mut cell: impl FnMut(i64, i64)) {
        let (width, height) = self.size();
        let (width, height) = (width >> self.inflations, height >> self.inflations);
        let (x, y) = (bit % 16, bit / 16);
        let (left, top) = match self.layout() {
            Layout::Rows(_) => (0, 0),
            _ => (16 - width, 16 - height),
        };
        let scale = 1 << self.inflations;
        let mut put = |(x, y): (i64, i64)| {
            for part in 0..scale * scale {
                cell((x - left) * scale + part % scale, (y - top) * scale + part / scale);
            }
        };
        let turns = |axis: Axis, x, y| {
            let (far_x, far_y) = (axis.reflect(x), axis.reflect(y));
            [(x, y), (y, far_x), (far_x, far_y), (far_y, x)]
        };
        let diagonals = |axis: Axis, x, y| {
            let (far_x, far_y) = (axis.reflect(x), axis.reflect(y));
            [(x, y), (y, x), (far_x, far_y), (far_y, far_x)]
        };
        match self.layout() {
            Layout::Rows(width) => put((bit % width, bit / width)),
            Layout::HalfTurn(across, down) => {
                // apgsearch transposes the block of C2_2 for the seeds that it marks with `l_`.
                let (x, y) = if across != down && seed.starts_with("l_") { (y, x) } else { (x, y) };
                [(x, y), (across.reflect(x), down.reflect(y))].into_iter().for_each(put);
            }
            Layout::QuarterTurns(axis) => turns(axis, x, y).into_iter().for_each(put),
            Layout::FlipY(down) => [(x, y), (x, down.reflect(y))].into_iter().for_each(put),
            Layout::FlipBoth(across, down) => {
                let (far_x, far_y) = (across.reflect(x), down.reflect(y));
                [(x, y), (far_x, y), (x, far_y), (far_x, far_y)].into_iter().for_each(put);
            }
            Layout::Diagonal | Layout::Square(_) if x < y => {}
            Layout::Diagonal => [(x, y), (y, x)].into_iter().for_each(put),
            Layout::Square(axis) => {
                turns(axis, x, y).into_iter().chain(turns(axis, y, x)).for_each(put);
            }
            Layout::BothDiagonals(axis) => {
                if x >= y {
                    diagonals(axis, x, y).into_iter().for_each(&mut put);
                }
                if x <= y {
                    diagonals(axis, y, axis.reflect(x)).into_iter().for_each(put);
                }
            }
        }
    }
}

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let text = text.trim();
        let name = text.trim_start_matches('i');
        let inflations = text.len() - name.len();
        let layout = LAYOUTS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        match layout {
            Some(layout) if inflations <= MAX_INFLATIONS => Ok(Self { layout, inflations }),
            _ => Err(UnknownSymmetry(text.chars().take(40).collect())),
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "i".repeat(self.inflations), LAYOUTS[self.layout].0)
    }
}
