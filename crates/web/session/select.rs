//! Picking up a box or an object.

use std::sync::Arc;

use ca_pattern::{Bounds, Point};
use ca_stepper::Budget;
use ca_workbench::Result;
use ca_workbench::building::objects;

use super::Session;
use super::piece::{Piece, Selection};
use crate::web::markings::unmarked;
use crate::web::wire::Area;

/// How far around a click objects are sought: the first of these with few enough cells.
const SURROUNDINGS: [u32; 3] = [1024, 128, 32];
const MAX_SURVEYED: u32 = 20_000;

impl Session {
    /// Picks up an area, unless that is the selection already.
    pub(super) fn selected(&self, pane: usize, area: &Area) -> Result<Arc<Selection>> {
        let area = area.bounds();
        match &self.selection {
            Some(held) if held.pane == pane && held.piece.area == area => Ok(held.clone()),
            _ => {
                let pattern = self.pane(pane)?.universe.pattern();
                let piece = Piece::new(pattern.crop(&area), area);
                Ok(Selection { pane, under: (&pattern - &piece.cells)?.into(), piece }.into())
            }
        }
    }

    pub(super) fn select_object(
        &mut self,
        pane: usize,
        cell: &Point,
        budget: &Budget,
    ) -> Result<()> {
        let now = self.panes[pane].input(&self.start);
        let pattern = &now.pattern;
        let around = |reach: u32| {
            let (width, height) = ((2 * reach + 1).into(), (2 * reach + 1).into());
            Bounds { x: &cell.x - reach, y: &cell.y - reach, width, height }
        };
        self.selection = None;
        if pattern.crop(&around(1)).is_empty() {
            return Ok(());
        }
        let mut nearby = SURROUNDINGS.iter().map(|&reach| pattern.crop(&around(reach)));
        let nearby = nearby.find(|cells| cells.population() <= MAX_SURVEYED.into());
        let nearby = now.with_pattern(nearby.unwrap_or_default());
        let found = objects(&unmarked(&nearby).unwrap_or(nearby), self.options, budget)?;
        // A click in an object's hollow, or just beside it, means that object.
        let holder = |reach| found.iter().find(|it| !it.pattern.crop(&around(reach)).is_empty());
        let Some(object) = holder(0).or_else(|| holder(1)) else { return Ok(()) };
        if let Some(piece) = Piece::around((pattern & &object.pattern)?) {
            let under = (pattern - &piece.cells)?.into();
            self.selection = Some(Selection { pane, under, piece }.into());
        }
        Ok(())
    }
}
