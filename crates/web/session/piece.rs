//! Cells that are handled apart from the rest: a selection, or an insert.

use std::sync::Arc;

use ca_pattern::{Bounds, Pattern, Point};
use ca_rule::{CellShape, Rule};
use ca_workbench::census::choose_seed;
use ca_workbench::{Error, Result};
use num_bigint::{BigInt, BigUint};

use super::turn::Turn;
use crate::web::markings::overlaid;
use crate::web::rules::is_inverted;

const MAX_FILL_CELLS: u32 = 1 << 26;

#[derive(Clone)]
pub struct Piece {
    pub cells: Pattern,
    /// It holds all the cells.
    pub area: Bounds,
    /// What hexagons and triangles turn about. It stays, so that six turns lead back.
    pivot: Point,
}

/// A piece kept apart from what lies under it, so that it passes over cells and harms none.
#[derive(Clone)]
pub struct Selection {
    pub pane: usize,
    pub under: Arc<Pattern>,
    pub piece: Piece,
}

impl Selection {
    pub fn pattern(&self, rule: &Rule) -> Result<Pattern> {
        overlaid(&self.under, &self.piece.cells, rule)
    }
}

impl Piece {
    pub fn new(cells: Pattern, area: Bounds) -> Self {
        let middle = |from: &BigInt, side: &BigUint| from + BigInt::from(side >> 1);
        let pivot = Point::new(middle(&area.x, &area.width), middle(&area.y, &area.height));
        Self { cells, area, pivot }
    }

    /// In its own box, unless it has no cells.
    pub fn around(cells: Pattern) -> Option<Self> {
        cells.bounds().map(|area| Self::new(cells, area))
    }

    pub fn moved(&self, by: &Point) -> Self {
        let area = Bounds { x: &self.area.x + &by.x, y: &self.area.y + &by.y, ..self.area.clone() };
        let pivot = Point::new(&self.pivot.x + &by.x, &self.pivot.y + &by.y);
        Self { cells: self.cells.clone().translated(by), area, pivot }
    }

    pub fn turned(&self, turn: Turn, rule: &Rule) -> Result<Self> {
        let cells = match rule.cell_shape() {
            CellShape::Hexagon => turn.hexagons(&self.cells, &self.pivot)?,
            CellShape::Triangle => turn.triangles(&self.cells, &self.pivot, is_inverted(rule))?,
            _ if rule.spatial_period() > 1 => return self.turned_in_blocks(turn),
            _ => {
                let (cells, area) = turn.squares(&self.cells, &self.area)?;
                return Ok(Self::new(cells, area));
            }
        };
        let area = cells.bounds().unwrap_or_else(|| self.area.clone());
        Ok(Self { cells, area, pivot: self.pivot.clone() })
    }

    /// Margolus blocks must land on blocks, so the box grows to whole ones.
    fn turned_in_blocks(&self, turn: Turn) -> Result<Self> {
        let whole = |from: &BigInt, side: &BigUint| {
            (from >> 1_u8 << 1_u8, (side + u8::from(from.bit(0)) + 1_u8) >> 1_u8 << 1_u8)
        };
        let (x, width) = whole(&self.area.x, &self.area.width);
        let (y, height) = whole(&self.area.y, &self.area.height);
        let (cells, area) = turn.squares(&self.cells, &Bounds { x, y, width, height })?;
        let by = Point::new(u8::from(area.x.bit(0)), -i8::from(area.y.bit(0)));
        Ok(Self::new(cells, area).moved(&by))
    }

    pub fn randomised(&self) -> Result<Self> {
        let Bounds { x, y, width, height } = &self.area;
        let (Ok(width), Ok(height)) = (u32::try_from(width), u32::try_from(height)) else {
            return Err(too_much_to_fill());
        };
        if width.max(64).saturating_mul(height.max(1)) > MAX_FILL_CELLS {
            return Err(too_much_to_fill());
        }
        let field = ca_census::random_field(&choose_seed(), 0, width, height, 0.5);
        let cells = Pattern::from(field).translated(&Point::new(x.clone(), y.clone()));
        Ok(Self::new(cells, self.area.clone()))
    }
}

fn too_much_to_fill() -> Error {
    Error::limit("a random fill covers at most 2^26 cells")
}
