//! Steps a set of cells one generation at a time, for work that looks at every phase.

use std::cell::RefCell;

use ca_pattern::{Cells, CellsBuilder, Pattern, Rect};
use ca_rule::{Rule, Table, Transition};
use ca_stepper::{Budget, Field, Stepper, Stop, reference_step};

use super::{Offset, Window, for_each_window};
use crate::effort::{Effort, Halt};

/// A rule, with whatever steps one generation of it fastest.
pub(crate) struct Dynamics {
    rule: Rule,
    /// From an even and from an odd generation, if the rule is a table of births and survivals.
    tables: Option<[Table; 2]>,
    stepper: Option<Stepper>,
    field: RefCell<Option<Field>>,
}

impl Dynamics {
    /// Past this population, loading the tile engine is quicker than looking up each cell.
    const TILE_POPULATION: u64 = 1500;

    pub fn new(rule: &Rule, stepper: Option<&Stepper>) -> Self {
        Self {
            rule: rule.clone(),
            tables: if let Transition::Tables(tables) = rule.transition() {
                Some(tables)
            } else {
                None
            },
            stepper: stepper.cloned(),
            field: RefCell::default(),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn stepper(&self) -> Option<&Stepper> {
        self.stepper.as_ref()
    }

    /// Cells further apart than this, along either axis, have no neighbour in common.
    pub fn contact(&self) -> i64 {
        2 * i64::from(self.rule.range())
    }

    /// Whether the grid is unlimited along x and along y.
    pub fn free_axes(&self) -> [bool; 2] {
        let grid = self.rule.grid();
        [grid.columns().is_none(), grid.rows().is_none()]
    }

    /// The furthest that cells in this box may be moved back without passing (0, 0).
    pub fn corner(&self, bounds: Rect) -> Offset {
        let (free, step) = (self.free_axes(), i64::from(self.rule.spatial_period()));
        let corner = [bounds.x, bounds.y].map(|along| along & -step);
        [0, 1].map(|axis| if free[axis] { corner[axis] } else { 0 })
    }

    /// The cells one by one, perhaps moved in a way that changes nothing.
    pub fn flatten(&self, pattern: &Pattern) -> Option<Cells> {
        if self.rule.grid().is_bounded() {
            return pattern.to_cells().ok();
        }
        let (origin, cells) = pattern.flatten().ok()?;
        let [dx, dy] = [origin.x.bit(0), origin.y.bit(0)].map(i64::from);
        Some(if self.allows_shift([dx, dy]) {
            cells.into_owned()
        } else {
            cells.translated(dx, dy)
        })
    }

    /// Whether a pattern that is moved this far evolves as it did.
    pub fn allows_shift(&self, shift: Offset) -> bool {
        let free = self.free_axes();
        (0..2).all(|axis| free[axis] || shift[axis] == 0)
            && self.rule.allows_shift(shift[0], shift[1])
    }

    /// How far `later` is from `earlier`, if it is a copy that evolves as that did.
    pub fn displacement(&self, earlier: &Cells, later: &Cells) -> Option<Offset> {
        copy_offset(earlier, later).filter(|&shift| self.allows_shift(shift))
    }

    /// Whether a cycle of this length may show the same cells twice, once in each parity. Where the
    /// background flashes those are different patterns.
    pub fn may_repeat_halfway(&self, period: u64) -> bool {
        self.rule.alternates() && !self.rule.has_b0() && period % 4 == 2
    }

    /// How far the cells have moved after half of their period, if they repeat then in every phase.
    pub fn repeats_halfway(
        &self,
        start: &Cells,
        odd: bool,
        period: u64,
        effort: &mut Effort,
    ) -> Result<Option<Offset>, Halt> {
        if !self.may_repeat_halfway(period) {
            return Ok(None);
        }
        let mut ahead = self.advance(start, odd, period / 2, effort.budget())?;
        let (mut behind, shift) = (start.clone(), copy_offset(start, &ahead));
        for generation in 0..if shift.is_some() { period / 2 } else { 0 } {
            let odd = self.parity(odd, generation);
            behind = self.step_within(&behind, odd, effort)?;
            ahead = self.step_within(&ahead, !odd, effort)?;
            if copy_offset(&behind, &ahead) != shift {
                return Ok(None);
            }
        }
        Ok(shift)
    }

    /// The parity of a generation this far from one of parity `odd`, where that is part of the state.
    pub fn parity(&self, odd: bool, later: u64) -> bool {
        self.rule.alternates() && odd != (later % 2 == 1)
    }

    /// Whether generations this far apart can be equal: their parities must agree.
    pub fn allows_period(&self, period: u64) -> bool {
        !self.parity(false, period)
    }

    /// Whether anything can come back this far away after this many generations.
    pub fn can_move(&self, shift: Offset, period: u64) -> bool {
        let light = u64::from(self.rule.range()).saturating_mul(period);
        self.allows_period(period)
            && self.allows_shift(shift)
            && shift.iter().all(|along| along.unsigned_abs() <= light)
    }

    /// The next generation, of something small or already seen to recur.
    pub fn step(&self, cells: &Cells, odd: bool) -> Cells {
        let next = self.next(cells, odd, &Budget::default());
        next.unwrap_or_else(|_| reference_step(&self.rule, cells, odd))
    }

    /// The next generation, at its cost.
    pub fn step_within(
        &self,
        cells: &Cells,
        odd: bool,
        effort: &mut Effort,
    ) -> Result<Cells, Halt> {
        effort.spend(Effort::of(cells))?;
        Ok(self.next(cells, odd, effort.budget())?)
    }

    /// A later generation.
    pub fn advance(
        &self,
        cells: &Cells,
        odd: bool,
        generations: u64,
        budget: &Budget,
    ) -> Result<Cells, Stop> {
        let Some(stepper) = &self.stepper else {
            let step = |cells: Cells, generation| {
                budget.check()?;
                self.next(&cells, self.parity(odd, generation), budget)
            };
            return (0..generations).try_fold(cells.clone(), step);
        };
        let mut field = self.field.borrow_mut();
        let field = field.get_or_insert_with(|| stepper.field());
        field.load(cells, u64::from(odd))?;
        field.advance(generations, &budget.quiet())?;
        Ok(field.cells())
    }

    fn next(&self, cells: &Cells, odd: bool, budget: &Budget) -> Result<Cells, Stop> {
        let tables = self.tables.as_ref().filter(|_| !self.rule.grid().is_bounded());
        let is_large = || cells.words().len() > 24 && cells.population() > Self::TILE_POPULATION;
        match tables {
            _ if self.stepper.is_some() && (tables.is_none() || is_large()) => {
                self.advance(cells, odd, 1, budget)
            }
            Some(tables) => {
                Ok(self
                    .step_by(cells, |window| window.look_up(&tables[usize::from(odd)], |_, _| {})))
            }
            None => Ok(reference_step(&self.rule, cells, odd)),
        }
    }

    /// The next generation on the plane, given the cells of each window whose condition holds.
    pub fn step_by(&self, cells: &Cells, mut holding: impl FnMut(&Window) -> u64) -> Cells {
        let mut next = CellsBuilder::with_capacity(cells.words().len() + 4);
        for_each_window(cells, |window| next.add_bits(window.x, window.y, 0, holding(window)));
        let holding = next.finish();
        if self.rule.states() == 2 {
            return holding;
        }
        let mut next = CellsBuilder::default();
        for cell in holding.iter().filter(|cell| cells.get(cell.x, cell.y) == 0) {
            next.add(cell.x, cell.y, 1);
        }
        for cell in cells.iter() {
            let holds = cell.state == 1 && holding.get(cell.x, cell.y) == 1;
            next.add(cell.x, cell.y, self.rule.next_state(cell.state, holds));
        }
        next.finish()
    }
}

/// How far `later` is from `earlier`, if it is a copy. Every recurrence of flat cells is decided here.
fn copy_offset(earlier: &Cells, later: &Cells) -> Option<Offset> {
    let (Some(from), Some(to)) = (earlier.iter().next(), later.iter().next()) else {
        return (earlier == later).then_some([0, 0]);
    };
    let [dx, dy] = [to.x - from.x, to.y - from.y];
    let is_copy = match [dx, dy] {
        [0, 0] => earlier == later,
        _ => earlier.population() == later.population() && earlier.translated(dx, dy) == *later,
    };
    is_copy.then_some([dx, dy])
}
