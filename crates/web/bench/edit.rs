//! Changes to the cells: strokes, and what is done to a selection.

use ca_pattern::{Cell, Cells, Pattern, Point, Rect, Transform};
use ca_rule::Rule;
use ca_workbench::census::choose_seed;
use ca_workbench::{Error, Input, Result};
use serde::Deserialize;

use super::sheet::{Sheet, narrow, replaced};
use crate::web::wire::{Area, Position};

const MAX_FILL_CELLS: i64 = 1 << 26;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Paint { cells: Vec<Position>, state: u8 },
    Clear(Area),
    Randomise(Area),
    Move { area: Area, by: Position },
    Turn { area: Area, turn: Turn },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    FlipX,
    FlipY,
}

/// A selection kept apart from what lies under it, so that it passes over cells and harms none.
pub struct Held {
    under: Sheet,
    piece: Cells,
    rect: Rect,
}

impl Held {
    /// Holds `piece` over `pattern`, centred on a point.
    pub fn inserting(pattern: &Pattern, piece: Input, centre: Point) -> Result<Self> {
        let piece = piece.centred_on(&centre).pattern;
        let area = piece.bounds().ok_or_else(|| Error::input("that pattern is empty"))?.into();
        let under = Sheet::new(pattern, centre.clone())?;
        let rect = under.rect(&area)?;
        let piece = Sheet::new(&piece, centre)?.cells.at_origin().translated(rect.x, rect.y);
        Ok(Self { under, piece, rect })
    }

    /// Picks up an area, unless `held` is that area already.
    fn lifting(pattern: &Pattern, area: &Area, held: Option<Self>) -> Result<Self> {
        if let Some(held) = held.filter(|held| held.area() == *area) {
            return Ok(held);
        }
        let mut under = Sheet::new(pattern, area.corner())?;
        let rect = under.rect(area)?;
        let piece;
        (piece, under.cells) = under.split(rect);
        Ok(Self { under, piece, rect })
    }

    pub fn area(&self) -> Area {
        self.under.area(self.rect)
    }

    pub fn pattern(&self) -> Pattern {
        self.under.pattern(replaced(&self.under.cells, &self.piece, &self.piece))
    }

    fn shift(&mut self, by: &Point) -> Result<()> {
        let (x, y) = (narrow(&(&by.x + self.rect.x))?, narrow(&(&by.y + self.rect.y))?);
        self.piece = self.piece.translated(x - self.rect.x, y - self.rect.y);
        (self.rect.x, self.rect.y) = (x, y);
        Ok(())
    }

    fn turn(&mut self, turn: Turn) {
        let Rect { x, y, width, height } = self.rect;
        // Rounding toward zero brings four quarter turns back to where they began.
        let lean = (width - height) / 2;
        let upended = Rect { x: x + lean, y: y - lean, width: height, height: width };
        let (transform, rect) = match turn {
            Turn::Clockwise => (Transform::ROTATE_90, upended),
            Turn::Anticlockwise => (Transform::ROTATE_270, upended),
            Turn::FlipX => (Transform::FLIP_X, self.rect),
            Turn::FlipY => (Transform::FLIP_Y, self.rect),
        };
        let (first, last) = (transform.apply(x, y), transform.apply(x + width - 1, y + height - 1));
        let (dx, dy) = (rect.x - first.0.min(last.0), rect.y - first.1.min(last.1));
        (self.piece, self.rect) = (self.piece.transformed(transform).translated(dx, dy), rect);
    }

    fn randomise(&mut self) -> Result<()> {
        let Rect { x, y, width, height } = self.rect;
        if width.max(64).saturating_mul(height.max(1)) > MAX_FILL_CELLS {
            return Err(Error::limit("a random fill covers at most 2^26 cells"));
        }
        let field = ca_census::random_field(&choose_seed(), 0, width as u32, height as u32, 0.5);
        self.piece = field.translated(x, y);
        Ok(())
    }
}

impl Edit {
    /// The pattern after the edit, and the selection if it is still held.
    pub fn apply(
        &self,
        pattern: &Pattern,
        rule: &Rule,
        held: Option<Held>,
    ) -> Result<(Pattern, Option<Held>)> {
        let mut held = match self {
            Self::Paint { cells, state } => {
                return Ok((paint(pattern, cells, *state, rule)?, None));
            }
            Self::Clear(area)
            | Self::Randomise(area)
            | Self::Move { area, .. }
            | Self::Turn { area, .. } => Held::lifting(pattern, area, held)?,
        };
        match self {
            Self::Paint { .. } | Self::Clear(_) => {
                return Ok((held.under.pattern(held.under.cells.clone()), None));
            }
            Self::Randomise(_) => held.randomise()?,
            Self::Move { by, .. } => held.shift(&by.point())?,
            Self::Turn { turn, .. } => held.turn(*turn),
        }
        Ok((held.pattern(), Some(held)))
    }
}

/// A stroke may stray off a bounded grid, and leaves no mark there.
fn paint(pattern: &Pattern, positions: &[Position], state: u8, rule: &Rule) -> Result<Pattern> {
    let near = |coordinate| i64::try_from(coordinate).unwrap_or(i64::MAX);
    let points: Vec<_> = (positions.iter().map(Position::point))
        .filter(|point| rule.grid().contains(near(point.x.clone()), near(point.y.clone())))
        .collect();
    let sheet = Sheet::new(pattern, points.first().cloned().unwrap_or_default())?;
    let stencil: Cells = points.iter().map(|it| sheet.position(it)).collect::<Result<_>>()?;
    let new = stencil.iter().map(|cell| Cell { state, ..cell }).collect();
    Ok(sheet.pattern(replaced(&sheet.cells, &stencil, &new)))
}
