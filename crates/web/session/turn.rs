//! The turns and flips that suit each grid.

use ca_pattern::{Bounds, Cell, Cells, Pattern, Point, Transform};
use ca_workbench::Result;
use num_bigint::BigInt;
use serde::Deserialize;

/// A turn is a quarter on squares, and a sixth on hexagons and triangles.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    FlipX,
    FlipY,
}

impl Turn {
    /// Turns the cells with the box that they lie in, about its middle.
    pub fn squares(self, cells: &Pattern, area: &Bounds) -> Result<(Pattern, Bounds)> {
        let Bounds { x, y, width, height } = area.clone();
        let (right, bottom) = (BigInt::from(width.clone()) - 1, BigInt::from(height.clone()) - 1);
        // Rounding toward zero brings four quarter turns back to where they began.
        let lean = (&right - &bottom) / 2;
        let upended = Bounds { x: &x + &lean, y: &y - &lean, width: height, height: width };
        let (transform, back, turned) = match self {
            Self::Clockwise => (Transform::ROTATE_90, Point::new(bottom, 0), upended),
            Self::Anticlockwise => (Transform::ROTATE_270, Point::new(0, right), upended),
            Self::FlipX => (Transform::FLIP_X, Point::new(right, 0), area.clone()),
            Self::FlipY => (Transform::FLIP_Y, Point::new(0, bottom), area.clone()),
        };
        let cells = cells.r#move(-x, -y).transformed(transform)?;
        Ok((cells.r#move(back.x + &turned.x, back.y + &turned.y), turned))
    }

    /// About a cell. Each row lies half a cell to the left of the one above.
    pub fn hexagons(self, cells: &Pattern, pivot: &Point) -> Result<Pattern> {
        let transform = Transform::from_matrix(match self {
            Self::Clockwise => [1, -1, 1, 0],
            Self::Anticlockwise => [0, 1, -1, 1],
            Self::FlipX => [-1, 1, 0, 1],
            Self::FlipY => [1, -1, 0, -1],
        });
        Ok(cells.r#move(-&pivot.x, -&pivot.y).transformed(transform)?.translated(pivot))
    }

    /// About the tip of a cell that points up: the pivot, or else the one beside it.
    pub fn triangles(self, cells: &Pattern, pivot: &Point, is_inverted: bool) -> Result<Pattern> {
        let points_up = (&pivot.x + &pivot.y).bit(0) != is_inverted;
        let tip = Point::new(&pivot.x + u8::from(!points_up), pivot.y.clone());
        let turn = |cell: Cell| {
            // The centroid, in halves of a side across and thirds of a row down.
            let (x, y) = (i128::from(cell.x), i128::from(cell.y));
            let y = 3 * y + 2 - ((x + y) & 1);
            let (x, y) = match self {
                Self::Clockwise => ((x - y) / 2, (3 * x + y) / 2),
                Self::Anticlockwise => ((x + y) / 2, (y - 3 * x) / 2),
                Self::FlipX => (-x, y),
                Self::FlipY => (x, -y),
            };
            let near =
                |far: i128| i64::try_from(far).ok().filter(|it| it.abs() < Cells::COORDINATE_LIMIT);
            Some(Cell { x: near(x)?, y: near(y.div_euclid(3))?, ..cell })
        };
        let turned: Option<Cells> =
            cells.r#move(-&tip.x, -&tip.y).to_cells()?.iter().map(turn).collect();
        Ok(Pattern::from(turned.ok_or(ca_pattern::TooLarge::Coordinates)?).translated(&tip))
    }
}
