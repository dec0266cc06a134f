//! The cells of the 3×3 square that a range-1 rule looks at.

/// The number of pictures of the square, and the centre's bit in the index of one.
pub(crate) const PICTURES: usize = 512;
pub(crate) const CENTRE: usize = bit(0, 0);

/// The bit in a picture's index of the cell at this offset from the centre.
pub(crate) const fn bit(dx: i8, dy: i8) -> usize {
    1 << (4 - 3 * dy - dx)
}

/// The tiling that a rule's neighbourhood belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CellShape {
    /// Squares.
    Square,
    /// Hexagons: each row lies half a cell to the left of the one above.
    Hexagon,
    /// Triangles, which point down but where [`Rule::points_up`](crate::Rule::points_up).
    Triangle,
}

/// Which of a cell's eight neighbours count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but north-east and south-west: a hexagonal grid, sheared.
    Hexagonal,
    /// The four orthogonal ones.
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours' bits in a [`Table`](crate::Table) index.
    pub const fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The number of neighbours.
    pub const fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// The live neighbours in a [`Table`](crate::Table) index.
    pub const fn count(self, index: usize) -> u32 {
        (index & self.mask()).count_ones()
    }

    pub(crate) const fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

/// `[a, b, c, d]` sends (x, y) to (ax + by, cx + dy).
pub(crate) type Matrix = [i8; 4];

/// The symmetries of the square, as [`Rule::symmetries`](crate::Rule::symmetries) gives them: no turn,
/// then one, two and three quarter turns clockwise, then the mirrors `|`, `-`, `\` and `/`.
pub const SQUARE_SYMMETRIES: [Matrix; 8] = [
    [1, 0, 0, 1],
    [0, -1, 1, 0],
    [-1, 0, 0, -1],
    [0, 1, -1, 0],
    [-1, 0, 0, 1],
    [1, 0, 0, -1],
    [0, 1, 1, 0],
    [0, -1, -1, 0],
];

pub(crate) const HEXAGONAL_SYMMETRIES: [Matrix; 12] = [
    [1, 0, 0, 1],
    [1, -1, 1, 0],
    [0, -1, 1, -1],
    [-1, 0, 0, -1],
    [-1, 1, -1, 0],
    [0, 1, -1, 1],
    [0, 1, 1, 0],
    [1, 0, 1, -1],
    [1, -1, 0, -1],
    [0, -1, -1, 0],
    [-1, 0, -1, 1],
    [-1, 1, 0, 1],
];

/// The table index with every cell moved by the matrix. Cells that leave the square are lost.
pub(crate) fn transform_index(index: usize, [a, b, c, d]: Matrix) -> usize {
    let mut image = 0;
    for y in -1..=1 {
        for x in -1..=1 {
            let (to_x, to_y) = (a * x + b * y, c * x + d * y);
            if index & bit(x, y) != 0 && to_x.abs() <= 1 && to_y.abs() <= 1 {
                image |= bit(to_x, to_y);
            }
        }
    }
    image
}
