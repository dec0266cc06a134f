//! Lifts the objects of a bounded grid onto the plane, where they have names.

use std::sync::Arc;

use ca_pattern::{Cell, Cells, Rect};
use ca_rule::Grid;
use rustc_hash::FxHashSet;

use super::{Catalogue, Object};
use crate::ash::{Ash, Finder, Orbit};
use crate::cells::Pile;
use crate::effort::Effort;
use crate::velocity::Velocity;

/// How often in a period a ship is looked for where it is due.
const SIGHTINGS: u64 = 256;

impl Catalogue {
    /// The objects of cells that recur on this catalogue's grid after `period` generations.
    pub(crate) fn unwrap_objects(
        &mut self,
        cells: &Cells,
        odd: bool,
        period: u64,
    ) -> Vec<Arc<Object>> {
        // In a whole period a ship may go round the grid and seem to touch much, so try less first.
        let affordable = (Self::MAX_CELL_PHASES / cells.population().max(1)).max(1);
        let longest = period.min(affordable);
        let mut horizon = longest.min(Finder::QUICK_HORIZON);
        loop {
            let pieces = self.lift(cells, odd, horizon);
            let settled: Vec<_> =
                pieces.iter().map(|piece| self.on_plane(piece, odd, horizon)).collect();
            let is_last = horizon == longest;
            if is_last || settled.iter().all(Option::is_some) {
                let are_free = self.ships_fly_on(cells, odd, period, &settled);
                if are_free || horizon == period {
                    let objects = |(piece, settled): (&Cells, Option<(Ash, u64)>)| {
                        let named = settled.and_then(|(ash, _)| match ash.velocity() {
                            None if !are_free => Some(vec![self.identify(piece, odd, period)?]),
                            _ => Some(self.plane().objects_of(&ash.bodies)),
                        });
                        named.unwrap_or_else(|| vec![self.label(piece, odd, longest, period)])
                    };
                    return pieces.iter().zip(settled).flat_map(objects).collect();
                }
                if is_last {
                    return vec![self.label(cells, odd, longest, period)];
                }
            }
            horizon = longest.min(4 * horizon);
        }
    }

    /// The whole pattern as it would lie on the plane, if it has this period there too.
    pub(crate) fn unwrap_whole(&mut self, cells: &Cells, odd: bool, period: u64) -> Option<Cells> {
        let pieces = self.lift(cells, odd, period);
        let lifted = if let [only] = &pieces[..] { only } else { cells };
        let orbit = self
            .agrees(lifted, odd, period)
            .then(|| self.plane().body(lifted, odd, period))??
            .orbit;
        (orbit.period == period).then(|| lifted.clone())
    }

    /// The parts that are not in contact for this long, each laid out without a seam.
    fn lift(&self, cells: &Cells, odd: bool, generations: u64) -> Vec<Cells> {
        let dynamics = self.dynamics();
        let (grid, gap) = (dynamics.rule().grid(), dynamics.contact());
        let (mut pile, mut phase) = (Pile::default(), cells.clone());
        for generation in 0..generations {
            pile.add(&phase);
            phase = dynamics.step(&phase, dynamics.parity(odd, generation));
        }
        let mut unvisited: FxHashSet<_> = pile.finish().iter().map(|at| (at.x, at.y)).collect();
        if (unvisited.len() as u64).saturating_mul((2 * gap as u64 + 1).pow(2))
            > Self::MAX_NEIGHBOURS
        {
            return vec![cells.clone()];
        }
        let mut pieces = Vec::new();
        for seed in cells.iter() {
            let mut frontier = Vec::from_iter(unvisited.take(&(seed.x, seed.y)).map(|at| (at, at)));
            let mut piece = Vec::new();
            while let Some(((x, y), on_grid)) = frontier.pop() {
                piece.push(Cell { x, y, state: cells.get(on_grid.0, on_grid.1) });
                for near in (-gap..=gap).flat_map(|dy| (-gap..=gap).map(move |dx| (x + dx, y + dy)))
                {
                    let on_grid = grid.resolve(near.0, near.1).and_then(|at| unvisited.take(&at));
                    frontier.extend(on_grid.map(|on_grid| (near, on_grid)));
                }
            }
            pieces.extend((!piece.is_empty()).then(|| piece.into_iter().collect()));
        }
        pieces
    }

    /// The piece's bodies and the generation that they count from, if it has them on the plane too.
    fn on_plane(&mut self, piece: &Cells, odd: bool, horizon: u64) -> Option<(Ash, u64)> {
        // Checked first, since on the plane it might explode.
        self.agrees(piece, odd, horizon).then_some(())?;
        self.plane().finder.ash(piece, odd, horizon, &mut Effort::unlimited()).ok()?
    }

    /// Whether the ships keep their course through the period. One that is reflected is no object,
    /// but part of an oscillator.
    fn ships_fly_on(
        &mut self,
        cells: &Cells,
        odd: bool,
        period: u64,
        settled: &[Option<(Ash, u64)>],
    ) -> bool {
        let bodies = settled
            .iter()
            .flatten()
            .flat_map(|(ash, found)| ash.bodies.iter().map(|body| (body, *found as i64)));
        let ships: Vec<_> = bodies.filter(|(body, _)| body.velocity() != Velocity::REST).collect();
        if ships.is_empty() {
            return true;
        }
        let (grid, stride) = (*self.dynamics().rule().grid(), period.div_ceil(SIGHTINGS));
        let mut whole = cells.clone();
        (0..period).step_by(stride as usize).all(|before| {
            whole = self.dynamics().advance(&whole, self.dynamics().parity(odd, before), stride);
            let plane = self.plane().dynamics();
            let mut due = ships
                .iter()
                .map(|(ship, found)| ship.cells_at(plane, (before + stride) as i64 - found));
            let is_there = |cell: Cell| {
                grid.resolve(cell.x, cell.y).is_some_and(|(x, y)| whole.get(x, y) == cell.state)
            };
            due.all(|ship| ship.iter().all(is_there))
        })
    }

    /// Whether the piece evolves on the grid as on the plane.
    fn agrees(&mut self, piece: &Cells, odd: bool, generations: u64) -> bool {
        let grid = *self.dynamics().rule().grid();
        let light = (generations as i64 + 1) * i64::from(self.dynamics().rule().range());
        let is_far_inside = |all: Rect| {
            grid.contains(all.x - light, all.y - light)
                && grid.contains(all.right() + light, all.bottom() + light)
        };
        if piece.bounds().is_some_and(is_far_inside) {
            return true;
        }
        let (mut on_plane, mut on_grid) = (piece.clone(), project(piece, &grid));
        (0..generations).all(|generation| {
            let odd = self.dynamics().parity(odd, generation);
            on_grid = self.dynamics().step(&on_grid, odd);
            on_plane = self.plane().dynamics().step(&on_plane, odd);
            on_plane.population() == on_grid.population() && project(&on_plane, &grid) == on_grid
        })
    }

    /// An object that exists only on this grid, and so has no apgcode.
    fn label(&self, piece: &Cells, odd: bool, horizon: u64, whole_period: u64) -> Arc<Object> {
        let cells = project(piece, self.dynamics().rule().grid());
        let found = Orbit::find(self.dynamics(), cells, odd, horizon, &mut Effort::unlimited());
        let (period, shift) =
            found.ok().flatten().map_or((whole_period, [0, 0]), |own| (own.period, own.shift));
        Arc::new(Object::new(None, piece.population(), period, shift))
    }
}

fn project(cells: &Cells, grid: &Grid) -> Cells {
    let onto_grid = |cell: Cell| grid.resolve(cell.x, cell.y).map(|(x, y)| Cell { x, y, ..cell });
    cells.iter().filter_map(onto_grid).collect()
}
