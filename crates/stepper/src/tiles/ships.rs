//! Escaping ships, which leave the tiles and are moved by arithmetic.
//!
//! A group of cells with a blank tile all round it is a ship if it is the same, moved, four
//! generations later. It may leave once it lies outside the box of the rest, is not heading back,
//! and is parted for good from every ship that has left. Nothing in the field outruns light, so
//! the gap to that box is a number of generations that are safe. Then the gap is measured again,
//! and a ship that has been caught up with returns to the tiles. So the result is exact.

use ca_pattern::{Cells, CellsBuilder, Rect};

use super::field::Field;
use crate::{Budget, Stepper, Stop};

const PERIOD: u64 = 4;
/// A ship leaves with a gap of at least this, and returns with less than half of it.
const GAP: i64 = 64;
/// Covers the cells that two patterns must keep between them, and a ship's jitter about its course.
const CLEARANCE: i64 = 12;
/// The most tiles of a ship, and the most ships.
const MAX_TILES: usize = 6;
const MAX_SHIPS: usize = 256;
/// The generations between two looks at the field, and the most when it is asleep.
const STRETCH: [u64; 2] = [512, 1 << 16];

struct Ship {
    phases: Vec<Cells>,
    /// Around the first phase.
    bounds: Rect,
    /// In each period.
    velocity: (i64, i64),
    /// The field's generation at the first phase.
    since: u64,
}

impl Ship {
    /// The cells as a ship, if that is what they are when run alone in `probe`.
    fn new(probe: &mut Field, cells: Cells, since: u64) -> Option<Self> {
        probe.load(&cells, 0).ok()?;
        let mut phases = vec![cells];
        for _ in 0..PERIOD {
            probe.advance(1, &Budget::default()).ok()?;
            phases.push(probe.cells());
        }
        let last = phases.pop()?;
        let (bounds, end) = (phases[0].bounds()?, last.bounds()?);
        let velocity = (end.x - bounds.x, end.y - bounds.y);
        (velocity != (0, 0) && phases[0].translated(velocity.0, velocity.1) == last)
            .then_some(Self { phases, bounds, velocity, since })
    }

    fn travel(&self, generation: u64) -> (i64, i64) {
        let laps = (generation.wrapping_sub(self.since) / PERIOD) as i64;
        (laps * self.velocity.0, laps * self.velocity.1)
    }

    fn cells(&self, generation: u64) -> Cells {
        let (dx, dy) = self.travel(generation);
        self.phases[(generation.wrapping_sub(self.since) % PERIOD) as usize].translated(dx, dy)
    }

    fn bounds(&self, generation: u64) -> Rect {
        let (dx, dy) = self.travel(generation);
        Rect { x: self.bounds.x + dx, y: self.bounds.y + dy, ..self.bounds }
    }

    /// The widest gap, along an axis on which it never narrows, to a box with this velocity.
    fn lasting_gap(&self, generation: u64, other: Rect, (vx, vy): (i64, i64)) -> i64 {
        let (own, (dx, dy)) =
            (self.bounds(generation), (self.velocity.0 - vx, self.velocity.1 - vy));
        let sides = [
            (own.x - other.right(), dx),
            (other.x - own.right(), -dx),
            (own.y - other.bottom(), dy),
            (other.y - own.bottom(), -dy),
        ];
        sides.into_iter().filter(|side| side.1 >= 0).map(|side| side.0).max().unwrap_or(0)
    }

    fn is_parted_from(&self, other: &Self, generation: u64) -> bool {
        self.lasting_gap(generation, other.bounds(generation), other.velocity) > CLEARANCE
    }
}

/// The ships that have left a field.
pub struct Ships {
    stepper: Stepper,
    away: Vec<Ship>,
    /// The field's work at which to look for more.
    next_search: u64,
    searches: u64,
}

impl Ships {
    pub fn new(stepper: &Stepper) -> Self {
        Self { stepper: stepper.clone(), away: Vec::new(), next_search: 1000, searches: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.away.is_empty()
    }

    /// Their cells at this generation of the field.
    pub fn cells(&self, generation: u64) -> Cells {
        let mut builder = CellsBuilder::default();
        self.away.iter().for_each(|ship| builder.add_cells(&ship.cells(generation), 0, 0));
        builder.finish()
    }

    /// Lets ships leave and return, and says for how many generations the field may then run.
    pub fn exchange(&mut self, field: &mut Field) -> Result<u64, Stop> {
        let rule = self.stepper.rule();
        if rule.grid().is_bounded() || rule.table().is_none() || rule.alternates() {
            return Ok(u64::MAX);
        }
        if field.work() >= self.next_search {
            // Searches that find nothing grow rarer.
            self.searches = if self.search(field) { 0 } else { self.searches + 1 };
            let cost = 200 + field.store.numbers.len() as u64;
            self.next_search = field.work() + (16 + 4 * self.searches.pow(2)) * cost;
        }
        loop {
            let (now, stretch) = (field.generation(), STRETCH[usize::from(field.is_asleep())]);
            let bounds = self.away.first().and_then(|_| field.bounds());
            let gap = |ship: &Ship| bounds.map_or(i64::MAX, |it| ship.lasting_gap(now, it, (0, 0)));
            match self.away.iter().map(gap).zip(0..).min() {
                None if field.is_asleep() => return Ok(u64::MAX),
                None => return Ok(stretch),
                Some((gap, _)) if gap >= GAP / 2 => {
                    return Ok(stretch.min((gap - CLEARANCE) as u64 / PERIOD * PERIOD));
                }
                Some((_, nearest)) => {
                    field.add(&self.away[nearest].cells(now))?;
                    self.away.swap_remove(nearest);
                }
            }
        }
    }

    /// Says whether any ship left.
    fn search(&mut self, field: &mut Field) -> bool {
        let now = field.generation();
        let (small, large): (Vec<_>, Vec<_>) = (field.store.islands().into_iter())
            .partition(|island| island.tiles.len() <= MAX_TILES && field.is_awake(&island.tiles));
        let mut rest = large.iter().map(|island| island.bounds).reduce(Rect::union);
        let mut stay = |bounds: Rect| rest = Some(rest.map_or(bounds, |rest| rest.union(bounds)));
        if small.len() + self.away.len() > MAX_SHIPS {
            return false;
        }
        let mut leaving: Vec<(Ship, Vec<usize>)> = Vec::new();
        let mut probe = self.stepper.field();
        for island in small {
            let others = || self.away.iter().chain(leaving.iter().map(|(ship, _)| ship));
            match Ship::new(&mut probe, field.store.cells_of(&island.tiles), now) {
                Some(ship) if others().all(|other| ship.is_parted_from(other, now)) => {
                    leaving.push((ship, island.tiles));
                }
                _ => stay(island.bounds),
            }
        }
        // One that must stay enlarges the box, which may hold back another.
        while let Some(bounds) = rest
            && let Some(near) =
                leaving.iter().position(|it| it.0.lasting_gap(now, bounds, (0, 0)) < GAP)
        {
            rest = Some(bounds.union(leaving.swap_remove(near).0.bounds));
        }
        let has_left = !leaving.is_empty();
        for (ship, tiles) in leaving {
            field.erase(&tiles);
            self.away.push(ship);
        }
        has_left
    }
}
