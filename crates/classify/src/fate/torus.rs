//! Translations on a torus or a tube, where a pattern can move through the seam.

use ca_pattern::{Cell, Cells};
use ca_rule::{Grid, Topology};
use ca_stepper::{Budget, Stop, prime_factors};
use num_traits::ToPrimitive;

use crate::cells::Offset;
use crate::periods::least_period;

pub(super) struct Torus {
    grid: Grid,
    /// Each side's length, or 0 if it is unlimited.
    sides: Offset,
}

impl Torus {
    pub fn of(grid: &Grid) -> Option<Self> {
        let sides =
            [grid.columns(), grid.rows()].map(|span| span.map_or(0, |at| at.end - at.start));
        (grid.topology() == Topology::Torus).then_some(Self { grid: *grid, sides })
    }

    /// The shortest allowed translation that takes `earlier` to `later`.
    pub fn offset(
        &self,
        earlier: &Cells,
        later: &Cells,
        is_allowed: impl Fn(Offset) -> bool,
        budget: &Budget,
    ) -> Result<Option<Offset>, Stop> {
        if earlier == later {
            return Ok(Some([0, 0]));
        }
        let first = earlier.iter().next().filter(|_| earlier.population() == later.population());
        let Some(first) = first else { return Ok(None) };
        // A cell that refuted one translation is likely to refute the next, even in an agar.
        let mut witness = first;
        let mut best: Option<(_, Offset)> = None;
        for target in later.iter() {
            let shift = [target.x - first.x, target.y - first.y];
            let is_misplaced = |cell: &Cell| !self.is_found(cell, shift, later);
            if !is_allowed(shift)
                || is_misplaced(&witness)
                || best.is_some_and(|best| best <= self.shortest(shift))
            {
                continue;
            }
            budget.check()?;
            match earlier.iter().find(is_misplaced) {
                Some(cell) => witness = cell,
                None => best = Some(self.shortest(shift)),
            }
        }
        Ok(best.map(|(_, shift)| shift))
    }

    /// How many times a translation must be made to leave the cells as they were, if it ever does.
    pub fn laps_to_return(&self, cells: &Cells, shift: Offset) -> Option<u64> {
        if (0..2).any(|axis| self.sides[axis] == 0 && shift[axis] != 0) {
            return None;
        }
        let sides = self.sides.map(|side| side.max(1).unsigned_abs());
        let primes: Vec<_> =
            sides.iter().flat_map(|&side| prime_factors(side)).map(Into::into).collect();
        let returns = |laps: u64| {
            // Doubling and wrapping keeps the product from overflowing.
            let total = (0..u64::BITS).rev().fold([0, 0], |sum: Offset, bit| {
                self.wrap([0, 1].map(|axis| 2 * sum[axis] + shift[axis] * (laps >> bit & 1) as i64))
            });
            cells.iter().all(|cell| self.is_found(&cell, total, cells))
        };
        let area = (sides[0] * sides[1]).into();
        least_period(area, &primes, |laps| laps.to_u64().map(returns).ok_or(())).ok()?.to_u64()
    }

    fn is_found(&self, cell: &Cell, shift: Offset, among: &Cells) -> bool {
        let [x, y] = self.wrap([cell.x + shift[0], cell.y + shift[1]]);
        among.get(x, y) == cell.state
    }

    fn wrap(&self, [x, y]: Offset) -> Offset {
        self.grid.resolve(x, y).map_or([x, y], Offset::from)
    }

    /// The shortest way to write a translation, after its length.
    fn shortest(&self, shift: Offset) -> ((u64, u64), Offset) {
        // Going once round, which on a shifted torus is not straight along an axis.
        let [across, down] = [[self.sides[0], 0], [0, self.sides[1]]].map(|lap| {
            let back = self.wrap(lap);
            [lap[0] - back[0], lap[1] - back[1]]
        });
        let shift = self.wrap(shift);
        let ways = (-1..=1).flat_map(|i| (-1..=1).map(move |j| (i, j))).map(|(i, j)| {
            let way = [0, 1].map(|axis| shift[axis] + i * across[axis] + j * down[axis]);
            let [x, y] = way.map(i64::unsigned_abs);
            ((x.max(y), x + y), way)
        });
        ways.min().unwrap_or(((0, 0), shift))
    }
}
