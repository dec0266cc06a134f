//! A pattern laid flat for editing, and cutting and pasting 64 cells at a time.

use std::collections::HashMap;

use ca_pattern::{Cells, CellsBuilder, Pattern, Point, Rect};
use ca_workbench::{Error, Result};
use num_bigint::BigInt;

use super::Area;

/// The most cells of a tree that are laid flat.
const MAX_TREE_CELLS: u32 = 1 << 25;
/// Sums of a few such coordinates stay within [`Cells::COORDINATE_LIMIT`].
const REACH: i64 = Cells::COORDINATE_LIMIT / 8;

pub struct Sheet {
    /// What the cells' coordinates count from.
    origin: Point,
    pub cells: Cells,
}

impl Area {
    pub(super) fn corner(&self) -> Point {
        Point::new(self.x.0.clone(), self.y.0.clone())
    }
}

impl Sheet {
    /// `near` is where the work will be, which matters if there are no cells yet.
    pub fn new(pattern: &Pattern, near: Point) -> Result<Self> {
        if pattern.is_tree() && pattern.population() > MAX_TREE_CELLS.into() {
            let population = pattern.population();
            return Err(Error::limit(format!("{population} cells are too many to edit or select")));
        }
        let (origin, cells) = pattern.flatten()?;
        Ok(Self { origin: if cells.is_empty() { near } else { origin }, cells: cells.into_owned() })
    }

    pub fn pattern(&self, cells: Cells) -> Pattern {
        Pattern::from(cells).translated(&self.origin)
    }

    pub fn position(&self, point: &Point) -> Result<(i64, i64)> {
        Ok((narrow(&(&point.x - &self.origin.x))?, narrow(&(&point.y - &self.origin.y))?))
    }

    pub fn rect(&self, area: &Area) -> Result<Rect> {
        let (x, y) = self.position(&area.corner())?;
        let (width, height) = (narrow(&area.width.0)?.max(0), narrow(&area.height.0)?.max(0));
        Ok(Rect { x, y, width, height })
    }

    pub fn area(&self, rect: Rect) -> Area {
        rect.at(&self.origin).into()
    }

    /// The cells inside the box, and those outside.
    pub fn split(&self, rect: Rect) -> (Cells, Cells) {
        let from = |column: i64| u64::MAX.checked_shl(column.clamp(0, 64) as u32).unwrap_or(0);
        let inside = |x: i64, y: i64| match (rect.y..rect.bottom()).contains(&y) {
            true => from(rect.x - x) & !from(rect.right() - x),
            false => 0,
        };
        let outside = |x, y| !inside(x, y);
        (masked(&self.cells, inside).finish(), masked(&self.cells, outside).finish())
    }
}

pub fn narrow(distance: &BigInt) -> Result<i64> {
    let near = i64::try_from(distance).ok().filter(|it| (-REACH..=REACH).contains(it));
    near.ok_or_else(|| Error::limit("an edit reaches at most 2^57 cells across"))
}

/// `under` with `new` wherever `stencil` has a cell.
pub fn replaced(under: &Cells, stencil: &Cells, new: &Cells) -> Cells {
    let covered: HashMap<_, _> =
        stencil.segments().map(|it| ((it.x(), it.y()), it.occupied())).collect();
    let mut builder = masked(under, |x, y| !covered.get(&(x, y)).unwrap_or(&0));
    builder.add_cells(new, 0, 0);
    builder.finish()
}

/// `keep` says which of the 64 cells from a position stay.
fn masked(cells: &Cells, keep: impl Fn(i64, i64) -> u64) -> CellsBuilder {
    let mut builder = CellsBuilder::default();
    for word in cells.words() {
        builder.add_bits(word.x(), word.y(), word.plane(), word.bits() & keep(word.x(), word.y()));
    }
    builder
}
