//! Fitting cells to a picture.

use std::sync::Arc;

use ca_pattern::{Bounds, Point, Rect};
use ca_rule::Rule;
use ca_stepper::{Budget, Universe, Viewport};
use num_bigint::BigUint;

use crate::board::{Board, Palette};
use crate::picture::{Picture, check_size};
use crate::region::{Lattice, Region};
use crate::shot::Shot;
use crate::tiling::Tiling;
use crate::{RenderError, Style};

const DEFAULT_SIZE: (u32, u32) = (800, 800);
/// The largest cell chosen unasked, so that a glider does not fill the screen.
const USUAL_CELL: u32 = 24;
/// The least margin chosen unasked, in pixels.
const USUAL_MARGIN: u32 = 12;

/// A picture of a universe as it is now.
pub fn snapshot(universe: &Universe, rule: &Rule, style: &Style) -> Result<Picture, RenderError> {
    snapshot_within(universe, rule, style, &Budget::default())
}

/// The same, unless the cells in view would pass the budget's memory.
pub fn snapshot_within(
    universe: &Universe,
    rule: &Rule,
    style: &Style,
    budget: &Budget,
) -> Result<Picture, RenderError> {
    let framing = Framing::new(Region::of_live(universe, Lattice::of(rule)), rule, style)?;
    let _held = budget.reserve(framing.shot_bytes())?;
    let shot = Shot::take(universe, rule, &framing.viewport);
    let palette = Palette::of_cells(&style.theme, rule, shot.shrunk);
    let mut picture = Picture::new(framing.width, framing.height, style.theme.surround)?;
    picture.board(0, 0, framing.board(shot, Arc::new(palette)));
    Ok(picture)
}

/// Which cells a picture shows, and at what size.
pub(crate) struct Framing {
    pub viewport: Viewport,
    pub tiling: Tiling,
    pub width: u32,
    pub height: u32,
}

impl Framing {
    /// Frames the style's region, or else a finite grid that fits, or else the live cells.
    pub fn new(live: Option<Region>, rule: &Rule, style: &Style) -> Result<Self, RenderError> {
        let lattice = Lattice::of(rule);
        if let Some(bounds) = &style.region {
            if bounds.width == BigUint::ZERO || bounds.height == BigUint::ZERO {
                return Err(RenderError::Empty);
            }
            return Self::around(&Region::of_box(bounds, lattice), style, Some(0));
        }
        let whole = whole_grid(rule)
            .and_then(|grid| {
                Self::around(&Region::of_box(&grid, lattice), style, style.margin).ok()
            })
            .filter(|whole| whole.viewport.shrink == 0);
        if let Some(whole) = whole {
            return Ok(whole);
        }
        let nothing = Rect { x: -2, y: -2, width: 4, height: 4 }.at(&Point::default());
        Self::around(
            &live.unwrap_or_else(|| Region::of_box(&nothing, lattice)),
            style,
            style.margin,
        )
    }

    /// Frames the region, with a margin of this many cells.
    pub fn around(
        region: &Region,
        style: &Style,
        margin: Option<u32>,
    ) -> Result<Self, RenderError> {
        let tiling = |cell| Tiling::new(region.lattice(), cell, style.grid);
        // The margin gives way where it would leave the cells no room within the size.
        let limit = style.size.filter(|_| style.cell_size.is_none());
        let side = limit.map_or(u32::MAX, |(width, height)| width.min(height));
        let (_, overhang) = tiling(1).extent(0, 0);
        let side = side.saturating_sub(overhang as u32);
        let usual = USUAL_MARGIN.min(side / 4);
        let margin = margin.map(|margin| margin.min(side.saturating_sub(1) / 2));
        let margin_for = |cell: u32| margin.unwrap_or(usual.div_ceil(cell).max(usual.min(2)));
        let size = |viewport: &Viewport, cell: u32| {
            let padded = |cells: u32| cells.saturating_add(margin_for(cell).saturating_mul(2));
            tiling(cell).extent(padded(viewport.width), padded(viewport.height))
        };
        let whole = region.fitted(u32::MAX, u32::MAX);
        let (viewport, cell) = match (style.cell_size, style.size.unwrap_or(DEFAULT_SIZE)) {
            (Some(cell), _) if !(1..=Style::MAX_CELL_SIZE).contains(&cell) => {
                return Err(RenderError::CellSize);
            }
            (Some(cell), _) => (whole, cell),
            (None, (0, _) | (_, 0)) => return Err(RenderError::Empty),
            (None, (width, height)) => {
                let fits = |&cell: &u32| {
                    let needed = size(&whole, cell);
                    whole.shrink == 0 && needed.0 <= width.into() && needed.1 <= height.into()
                };
                let largest = if style.size.is_some() { Style::MAX_CELL_SIZE } else { USUAL_CELL };
                let inside = |side: u32| side.saturating_sub(margin_for(1).saturating_mul(2));
                let rows = inside(height).saturating_sub(overhang as u32);
                match (1..=largest).rev().find(fits) {
                    Some(cell) => (whole, cell),
                    None => (region.fitted(inside(width), rows), 1),
                }
            }
        };
        let (width, height) = size(&viewport, cell);
        // With a cell size, only a region of billions of cells a side comes back shrunk.
        if style.cell_size.is_some() && viewport.shrink > 0 {
            let pixels = |side: u64| BigUint::from(side) << viewport.shrink;
            return Err(RenderError::TooLarge { width: pixels(width), height: pixels(height) });
        }
        let (width, height) = check_size(width, height)?;
        Ok(Self { viewport, tiling: tiling(cell), width, height })
    }

    /// The cells in view, or the squares of them in a shrunk picture.
    pub fn cells(&self) -> usize {
        self.viewport.width as usize * self.viewport.height as usize
    }

    /// What taking a shot needs. A shrunk one first counts the cells under each pixel.
    pub fn shot_bytes(&self) -> usize {
        self.cells() * if self.viewport.shrink > 0 { 5 } else { 1 }
    }

    /// The shot in the middle of the frame.
    pub fn board(&self, shot: Shot, palette: Arc<Palette>) -> Board {
        let Self { tiling, width, height, .. } = *self;
        let used = tiling.extent(shot.columns, shot.rows);
        let spare = |side: u32, used: u64| (i64::from(side) - used as i64) / 2;
        let origin =
            (spare(width, used.0), spare(height, used.1) + i64::from(tiling.overhang_rows()));
        Board { shot, tiling, palette, width, height, origin }
    }
}

fn whole_grid(rule: &Rule) -> Option<Bounds> {
    let (columns, rows) = (rule.grid().columns()?, rule.grid().rows()?);
    let (width, height) = (columns.end - columns.start, rows.end - rows.start);
    Some(Rect { x: columns.start, y: rows.start, width, height }.at(&Point::default()))
}
