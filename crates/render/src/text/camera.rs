//! Where a terminal's picture looks, and how closely.

use ca_pattern::Point;
use ca_rule::Rule;
use ca_stepper::{Universe, Viewport};
use num_bigint::BigInt;

use super::TextArea;
use crate::region::{Lattice, Region};

/// A movable view for [`TextPicture::through`](crate::TextPicture::through).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextCamera {
    centre: Point,
    zoom: i32,
}

impl TextCamera {
    const MAX_ZOOM: i32 = 3;

    /// The closest view of the whole pattern, with a little room around it.
    pub fn fitting(universe: &Universe, rule: &Rule, area: TextArea) -> Self {
        let live = Region::of_live(universe, Lattice::of(rule));
        live.map_or_else(Self::default, |live| Self::around(&live, area, 1))
    }

    /// If part of the pattern is out of sight, centres it and zooms out as far as that takes.
    pub fn keep_in_sight(&mut self, universe: &Universe, rule: &Rule, area: TextArea) {
        let lattice = Lattice::of(rule);
        let Some(live) = Region::of_live(universe, lattice) else { return };
        let seen = Region::of_view(&self.viewport(lattice, area), lattice);
        if seen.clone().union(live.clone()) != seen {
            *self = Self::around(&live, area, self.zoom.max(1));
        }
    }

    fn around(region: &Region, area: TextArea, max_zoom: i32) -> Self {
        let inner = |side: u32| side - side / 16 - u32::from(side > 2);
        let area = TextArea { columns: inner(area.columns), rows: inner(area.rows), ..area };
        let (zoom, viewport) = closest(region, area, max_zoom);
        let half = half_across(&viewport, region.lattice());
        let centre = Point { x: viewport.corner.x + half.x, y: viewport.corner.y + half.y };
        Self { centre, zoom }
    }

    /// The cell in the middle.
    pub fn centre(&self) -> &Point {
        &self.centre
    }

    /// A cell is 2^`zoom` characters wide. From 0 up it is drawn in half blocks.
    pub fn zoom(&self) -> i32 {
        self.zoom
    }

    /// Doubles the size of a cell this many times, up to eight characters. Negative steps halve it.
    pub fn zoom_by(&mut self, steps: i32) {
        self.zoom = self.zoom.saturating_add(steps).clamp(-i32::MAX, Self::MAX_ZOOM);
    }

    /// Moves right and down by about this many characters, and by at least a cell.
    pub fn pan(&mut self, columns: i32, rows: i32, rule: &Rule) {
        let cells = |half_blocks: i64| match u32::try_from(self.zoom) {
            Ok(zoom) => BigInt::from(half_blocks.signum() * (half_blocks.abs() >> zoom).max(1)),
            Err(_) => BigInt::from(half_blocks) << self.zoom.unsigned_abs(),
        };
        let (across, down) = (cells(columns.into()), cells(2 * i64::from(rows)));
        self.centre.x += across + &down * Lattice::of(rule).shear() / 2;
        self.centre.y += down;
    }

    pub(super) fn viewport(&self, lattice: Lattice, area: TextArea) -> Viewport {
        let (width, height) = match u32::try_from(self.zoom) {
            Ok(zoom) => (area.columns.div_ceil(1 << zoom), (2 * area.rows).div_ceil(1 << zoom)),
            Err(_) => (2 * area.columns, 4 * area.rows),
        };
        let shrink = (-1 - self.zoom).max(0).unsigned_abs();
        let mut viewport = Viewport { corner: Point::default(), width, height, shrink };
        let half = half_across(&viewport, lattice);
        viewport.corner = Point { x: &self.centre.x - half.x, y: &self.centre.y - half.y };
        viewport
    }
}

/// From a view's corner to its middle. Whole pairs of hexagonal rows keep the stagger as it is.
fn half_across(viewport: &Viewport, lattice: Lattice) -> Point {
    let down = (viewport.height / 2) & !lattice.shear();
    let across = viewport.width / 2 + down / 2 * lattice.shear();
    Point::new(BigInt::from(across) << viewport.shrink, BigInt::from(down) << viewport.shrink)
}

/// The greatest zoom, up to a limit, at which the area holds the region, and the view of it.
pub(super) fn closest(region: &Region, area: TextArea, max_zoom: i32) -> (i32, Viewport) {
    let viewport = region.fitted(2 * area.columns, 4 * area.rows);
    let fits = |zoom: &i32| {
        let stagger = (region.lattice().shear() << zoom) / 2;
        viewport.shrink == 0
            && (viewport.width << zoom) + stagger <= area.columns
            && viewport.height << zoom <= 2 * area.rows
    };
    ((0..=max_zoom).rev().find(fits).unwrap_or(-1 - viewport.shrink as i32), viewport)
}
