//! The shapes that apgsearch gives to 256 random bits.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use ca_pattern::{PointGroup, Rect, Transform};

/// Twice the coordinate of an axis through the block's first cell, or just before it.
const ODD: i64 = 0;
const EVEN: i64 = -1;
/// A third of a turn on the hexagonal grid.
const ROTATE_120: Transform = Transform::from_matrix([0, -1, 1, -1]);

/// Where the cells of the 16×16 block go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
    /// No symmetry: the bits fill rows of this width.
    Rows(i64),
    /// The images under a group, about this vertical and this horizontal axis.
    Square(PointGroup, [i64; 2]),
    /// A mirror image beyond an empty row, and this many columns to the right.
    Gutter(i64),
    /// The block with this symmetry, transformed, moved, and then turned into this many copies.
    Hexagonal(PointGroup, Transform, [i64; 2], u8),
}

const LAYOUTS: [(&str, Layout); 31] = {
    use Layout::{Gutter, Hexagonal, Rows, Square};
    use PointGroup as G;
    [
        ("C1", Rows(16)),
        ("C2_1", Square(G::HALF_TURN, [ODD, ODD])),
        ("C2_2", Square(G::HALF_TURN, [ODD, EVEN])),
        ("C2_4", Square(G::HALF_TURN, [EVEN, EVEN])),
        ("C4_1", Square(G::QUARTER_TURN, [ODD, ODD])),
        ("C4_4", Square(G::QUARTER_TURN, [EVEN, EVEN])),
        ("D2_+1", Square(G::FLIP_Y, [ODD, ODD])),
        ("D2_+2", Square(G::FLIP_Y, [EVEN, EVEN])),
        ("D2_x", Square(G::DIAGONAL, [ODD, ODD])),
        ("D4_+1", Square(G::BOTH_FLIPS, [ODD, ODD])),
        ("D4_+2", Square(G::BOTH_FLIPS, [EVEN, ODD])),
        ("D4_+4", Square(G::BOTH_FLIPS, [EVEN, EVEN])),
        ("D4_x1", Square(G::BOTH_DIAGONALS, [ODD, ODD])),
        ("D4_x4", Square(G::BOTH_DIAGONALS, [EVEN, EVEN])),
        ("D8_1", Square(G::FULL, [ODD, ODD])),
        ("D8_4", Square(G::FULL, [EVEN, EVEN])),
        ("8x32", Rows(32)),
        ("4x64", Rows(64)),
        ("2x128", Rows(128)),
        ("1x256", Rows(256)),
        ("D2_+1_gO1s0", Gutter(0)),
        ("D2_+1_gO1s1", Gutter(1)),
        ("D2_+1_gO1s2", Gutter(2)),
        ("D2_xo", Hexagonal(G::DIAGONAL, Transform::ROTATE_180, [0, 0], 1)),
        ("C3_1", Hexagonal(G::NONE, Transform::FLIP_X, [8, 8], 3)),
        ("C6", Hexagonal(G::NONE, Transform::FLIP_X, [0, 0], 6)),
        ("D6_1o", Hexagonal(G::DIAGONAL, Transform::ROTATE_180, [0, 0], 3)),
        // lifelib 2.5.6 sets the block of these two off its axis, so that they lack their mirrors.
        ("D6_1", Hexagonal(G::DIAGONAL, Transform::FLIP_X, [8, 8], 3)),
        ("D12", Hexagonal(G::DIAGONAL, Transform::FLIP_X, [8, 8], 6)),
        ("D6_1_centred", Hexagonal(G::DIAGONAL, Transform::FLIP_X, [0, 0], 3)),
        ("D12_centred", Hexagonal(G::DIAGONAL, Transform::FLIP_X, [0, 0], 6)),
    ]
};

/// The box of each layout.
static BOXES: LazyLock<[Rect; LAYOUTS.len()]> = LazyLock::new(|| {
    LAYOUTS.map(|(_, layout)| {
        let mut all: Option<Rect> = None;
        for bit in 0..256 {
            layout.place(bit, false, &mut |(x, y)| {
                let cell = Rect { x, y, width: 1, height: 1 };
                all = Some(all.map_or(cell, |all| all.union(cell)));
            });
        }
        all.expect("a layout places some cell")
    })
});

impl Layout {
    /// Gives each cell that this bit turns on.
    fn place(self, bit: i64, is_marked: bool, put: &mut dyn FnMut((i64, i64))) {
        let (x, y) = (bit % 16, bit / 16);
        match self {
            Self::Rows(width) => put((bit % width, bit / width)),
            Self::Square(group, [across, down]) => {
                let mut put_images = |(x, y): (i64, i64)| {
                    put((x, y));
                    for transform in group.transforms() {
                        let (x, y) = transform.apply(2 * x - across, 2 * y - down);
                        put(((x + across) / 2, (y + down) / 2));
                    }
                };
                match group {
                    // apgsearch transposes the block of C2_2 for the seeds that it marks with `l_`.
                    PointGroup::HALF_TURN if across != down && is_marked => put_images((y, x)),
                    PointGroup::DIAGONAL | PointGroup::FULL if x < y => {}
                    PointGroup::BOTH_DIAGONALS => {
                        let halves = [(x >= y, (x, y)), (x <= y, (y, down - x))];
                        halves.iter().filter(|half| half.0).for_each(|half| put_images(half.1));
                    }
                    _ => put_images((x, y)),
                }
            }
            Self::Gutter(skew) => [(-x, y), (skew - x, -2 - y)].into_iter().for_each(put),
            Self::Hexagonal(group, transform, [dx, dy], copies) => {
                Self::Square(group, [ODD, ODD]).place(bit, false, &mut |(x, y)| {
                    let (x, y) = transform.apply(x, y);
                    let (mut x, mut y) = (x + dx, y + dy);
                    for copy in 0..copies {
                        put(if copy < 3 { (x, y) } else { (-x, -y) });
                        (x, y) = ROTATE_120.apply(x, y);
                    }
                });
            }
        }
    }

    /// Whether it gives the mirror image of lifelib's soup.
    fn is_mirrored(self) -> bool {
        matches!(self, Self::Rows(_) | Self::Square(..))
    }
}

const MAX_INFLATIONS: usize = 4;

/// A name that is not a [`SoupSymmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a soup symmetry: choose from {names}, after up to {MAX_INFLATIONS} letters i \
     that each double the cells",
    names = LAYOUTS.map(|(name, _)| name).join(", ")
)]
pub struct UnknownSymmetry(String);

/// The symmetry and shape of a soup, named as on Catagolue: `C1`, `D4_+2`, `8x32`, `iC1`, `D12`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SoupSymmetry {
    /// An index into `LAYOUTS`.
    layout: usize,
    inflations: usize,
    /// Whether it is the mirror image of Catagolue's soup even in a hexagonal rule.
    stays_mirrored: bool,
}

impl SoupSymmetry {
    /// Every symmetry whose name has no prefix.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LAYOUTS.len()).map(|layout| Self { layout, ..Self::default() })
    }

    /// The width and height of the box that holds every soup.
    pub fn size(self) -> (i64, i64) {
        let Rect { width, height, .. } = BOXES[self.layout];
        (width << self.inflations, height << self.inflations)
    }

    /// The shape that gives a hexagonal rule the mirror images of this one's soups, as version 1
    /// of the census file did. Its name has the prefix `m`.
    pub fn mirrored(self) -> Self {
        Self { stays_mirrored: self.layout().is_mirrored(), ..self }
    }

    fn layout(self) -> Layout {
        LAYOUTS[self.layout].1
    }

    /// Whether the soup is the plain 16×16 block.
    pub(crate) fn is_plain(self) -> bool {
        (self.layout, self.inflations) == (0, 0)
    }

    /// Whether a hexagonal rule, which tells left from right, must flip what `place` gives.
    pub(crate) fn needs_flip(self) -> bool {
        self.layout().is_mirrored() && !self.stays_mirrored
    }

    /// Gives each cell that this bit turns on, counting from the top left of [`Self::size`].
    pub(crate) fn place(self, bit: i64, seed: &str, mut cell: impl FnMut(i64, i64)) {
        let (corner, scale) = (BOXES[self.layout], 1 << self.inflations);
        self.layout().place(bit, seed.starts_with("l_"), &mut |(x, y)| {
            let (left, top) = ((x - corner.x) * scale, (y - corner.y) * scale);
            (top..top + scale).for_each(|y| (left..left + scale).for_each(|x| cell(x, y)));
        });
    }
}

impl FromStr for SoupSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let text = text.trim();
        let name = text.trim_start_matches('i');
        let (inflations, stays_mirrored) = (text.len() - name.len(), name.starts_with('m'));
        let layout = LAYOUTS.iter().position(|(known, layout)| {
            known.eq_ignore_ascii_case(&name[usize::from(stays_mirrored)..])
                && (layout.is_mirrored() || !stays_mirrored)
        });
        match layout.filter(|_| inflations <= MAX_INFLATIONS) {
            Some(layout) => Ok(Self { layout, inflations, stays_mirrored }),
            None => Err(UnknownSymmetry(text.chars().take(40).collect())),
        }
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mirror = if self.stays_mirrored { "m" } else { "" };
        write!(f, "{}{mirror}{}", "i".repeat(self.inflations), LAYOUTS[self.layout].0)
    }
}
