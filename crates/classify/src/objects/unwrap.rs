//! Lifts the objects of a bounded grid onto the plane, where they have names.

use std::sync::Arc;

use ca_pattern::{Cell, Cells, Rect};
use ca_rule::{Grid, Topology};
use ca_stepper::{Budget, Stop};

use super::unvisited::Unvisited;
use super::{Catalogue, Object};
use crate::ash::{Ash, Finder, Orbit};
use crate::cells::Pile;
use crate::effort::{Effort, Halt};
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
        budget: &Budget,
    ) -> Result<Vec<Arc<Object>>, Stop> {
        // In a whole period a ship may go round the grid and seem to touch much, so try less first.
        let affordable = (Self::MAX_CELL_PHASES / cells.population().max(1)).max(1);
        let longest = period.min(affordable);
        let mut horizon = longest.min(Finder::QUICK_HORIZON);
        loop {
            let pieces = self.lift(cells, odd, horizon, budget)?;
            let settled = pieces.iter().map(|piece| self.on_plane(piece, odd, horizon, budget));
            let settled: Vec<_> = settled.collect::<Result<_, _>>()?;
            let is_last = horizon == longest;
            if is_last || settled.iter().all(Option::is_some) {
                let are_free = self.ships_fly_on(cells, odd, period, &settled, budget)?;
                if are_free || horizon == period {
                    let mut objects = Vec::new();
                    for (piece, settled) in pieces.iter().zip(settled) {
                        let named = match settled {
                            Some((ash, _)) if are_free || ash.velocity().is_some() => {
                                self.plane().objects_of(&ash.bodies, budget)?
                            }
                            Some(_) => {
                                Vec::from_iter(self.identify_within(piece, odd, period, budget)?)
                            }
                            None => Vec::new(),
                        };
                        if named.is_empty() {
                            objects.push(self.label(piece, odd, longest, period, budget)?);
                        }
                        objects.extend(named);
                    }
                    return Ok(objects);
                }
                if is_last {
                    return Ok(vec![self.label(cells, odd, longest, period, budget)?]);
                }
            }
            horizon = longest.min(4 * horizon);
        }
    }

    /// The whole pattern as it would lie on the plane, if it has this period there too.
    pub(crate) fn unwrap_whole(
        &mut self,
        cells: &Cells,
        odd: bool,
        period: u64,
        budget: &Budget,
    ) -> Result<Option<Cells>, Stop> {
        let pieces = self.lift(cells, odd, period, budget)?;
        let lifted = if let [only] = &pieces[..] { only } else { cells };
        if !self.agrees(lifted, odd, period, budget)? {
            return Ok(None);
        }
        let body = self.plane().body(lifted, odd, period, budget)?;
        Ok(body.filter(|body| body.orbit.period == period).map(|_| lifted.clone()))
    }

    /// The parts that are not in contact for this long, each laid out without a seam.
    pub(super) fn lift(
        &self,
        cells: &Cells,
        odd: bool,
        generations: u64,
        budget: &Budget,
    ) -> Result<Vec<Cells>, Stop> {
        let dynamics = self.dynamics();
        let (grid, gap) = (dynamics.rule().grid(), dynamics.contact());
        let (mut pile, mut phase) = (Pile::default(), cells.clone());
        for generation in 0..generations {
            pile.add(&phase);
            phase = dynamics.advance(&phase, dynamics.parity(odd, generation), 1, budget)?;
        }
        let envelope = pile.finish();
        if envelope.population().saturating_mul((2 * gap as u64 + 1).pow(2)) > Self::MAX_NEIGHBOURS
        {
            return Ok(vec![cells.clone()]);
        }
        let _memory = budget.reserve(4 * size_of::<Cell>() * envelope.population() as usize)?;
        let mut unvisited = Unvisited::of(&envelope);
        let [columns, rows] =
            [grid.columns(), grid.rows()].map(|it| it.unwrap_or(i64::MIN..i64::MAX));
        // Without a twist, a cell's neighbours can be found from its place on the grid, which is quick.
        let is_untwisted = matches!(grid.topology(), Topology::Plane | Topology::Torus);
        let mut pieces = Vec::new();
        for seed in cells.iter() {
            let (mut frontier, at) = (Vec::new(), (seed.x, seed.y));
            unvisited.take(at.0..at.0 + 1, at.1, |_| frontier.push((at, at)));
            let mut piece = Vec::new();
            while let Some(((x, y), on_grid)) = frontier.pop() {
                if piece.len() % 4096 == 0 {
                    budget.check()?;
                }
                piece.push(Cell { x, y, state: cells.get(on_grid.0, on_grid.1) });
                let (left, up) = if is_untwisted { (x - on_grid.0, y - on_grid.1) } else { (0, 0) };
                for y in y - gap..=y + gap {
                    let (near, row) = (x - left - gap..x - left + gap + 1, y - up);
                    if columns.start <= near.start && near.end <= columns.end && rows.contains(&row)
                    {
                        unvisited.take(near, row, |x| frontier.push(((x + left, y), (x, row))));
                        continue;
                    }
                    for (x, at) in near.filter_map(|x| Some((x + left, grid.resolve(x, row)?))) {
                        unvisited.take(at.0..at.0 + 1, at.1, |_| frontier.push(((x, y), at)));
                    }
                }
            }
            pieces.extend((!piece.is_empty()).then(|| piece.into_iter().collect()));
        }
        Ok(pieces)
    }

    /// The piece's bodies and the generation that they count from, if it has them on the plane too.
    fn on_plane(
        &mut self,
        piece: &Cells,
        odd: bool,
        horizon: u64,
        budget: &Budget,
    ) -> Result<Option<(Ash, u64)>, Stop> {
        // Checked first, since on the plane it might explode.
        if !self.agrees(piece, odd, horizon, budget)? {
            return Ok(None);
        }
        let found =
            self.plane().finder.ash(piece, odd, horizon, &mut Effort::new(u64::MAX, budget));
        Ok(Halt::into_option(found)?.flatten())
    }

    /// Whether the ships keep their course through the period. One that is reflected is no object,
    /// but part of an oscillator.
    fn ships_fly_on(
        &mut self,
        cells: &Cells,
        odd: bool,
        period: u64,
        settled: &[Option<(Ash, u64)>],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let bodies = settled
            .iter()
            .flatten()
            .flat_map(|(ash, found)| ash.bodies.iter().map(|body| (body, *found as i64)));
        let ships: Vec<_> = bodies.filter(|(body, _)| body.velocity() != Velocity::REST).collect();
        if ships.is_empty() {
            return Ok(true);
        }
        let (grid, stride) = (*self.dynamics().rule().grid(), period.div_ceil(SIGHTINGS));
        let mut whole = cells.clone();
        for before in (0..period).step_by(stride as usize) {
            whole = self.dynamics().advance(
                &whole,
                self.dynamics().parity(odd, before),
                stride,
                budget,
            )?;
            let plane = self.plane().dynamics();
            let mut due = ships
                .iter()
                .map(|(ship, found)| ship.cells_at(plane, (before + stride) as i64 - found));
            let is_there = |cell: Cell| {
                grid.resolve(cell.x, cell.y).is_some_and(|(x, y)| whole.get(x, y) == cell.state)
            };
            if !due.all(|ship| ship.iter().all(is_there)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the piece evolves on the grid as on the plane.
    fn agrees(
        &mut self,
        piece: &Cells,
        odd: bool,
        generations: u64,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let grid = *self.dynamics().rule().grid();
        let light = (generations as i64 + 1) * i64::from(self.dynamics().rule().range());
        let is_far_inside = |all: Rect| {
            grid.contains(all.x - light, all.y - light)
                && grid.contains(all.right() + light, all.bottom() + light)
        };
        if piece.bounds().is_some_and(is_far_inside) {
            return Ok(true);
        }
        let (mut on_plane, mut on_grid) = (piece.clone(), project(piece, &grid));
        for generation in 0..generations {
            budget.check()?;
            let odd = self.dynamics().parity(odd, generation);
            on_grid = self.dynamics().step(&on_grid, odd);
            on_plane = self.plane().dynamics().step(&on_plane, odd);
            if on_plane.population() != on_grid.population() || project(&on_plane, &grid) != on_grid
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// An object that exists only on this grid, and so has no apgcode.
    fn label(
        &self,
        piece: &Cells,
        odd: bool,
        horizon: u64,
        whole_period: u64,
        budget: &Budget,
    ) -> Result<Arc<Object>, Stop> {
        let cells = project(piece, self.dynamics().rule().grid());
        let found =
            Orbit::find(self.dynamics(), cells, odd, horizon, &mut Effort::new(u64::MAX, budget));
        let (period, shift) = Halt::into_option(found)?
            .flatten()
            .map_or((whole_period, [0, 0]), |own| (own.period, own.shift));
        Ok(Arc::new(Object::new(None, piece.population(), period, shift)))
    }
}

pub(super) fn project(cells: &Cells, grid: &Grid) -> Cells {
    let onto_grid = |cell: Cell| grid.resolve(cell.x, cell.y).map(|(x, y)| Cell { x, y, ..cell });
    cells.iter().filter_map(onto_grid).collect()
}
