//! Steps a set of cells one generation at a time, for work that looks at every phase.

use std::cell::RefCell;

use ca_pattern::{Cells, CellsBuilder};
use ca_rule::{Neighbourhood, Rule, Table};
use ca_stepper::{Budget, Field, Stepper, reference_step};

use super::{Offset, Window, for_each_window};

/// A rule, with whatever steps one generation of it fastest.
pub(crate) struct Dynamics {
    rule: Rule,
    /// From an even and from an odd generation.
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
            tables: rule.stored_tables(),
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

    /// The corner of the box around the cells, on the axes along which they may be moved.
    pub fn corner(&self, cells: &Cells) -> Offset {
        let corner = cells.bounds().map_or([0, 0], |bounds| [bounds.x, bounds.y]);
        let free = self.free_axes();
        [0, 1].map(|axis| if free[axis] { corner[axis] } else { 0 })
    }

    /// Whether a generation this far from one of parity `odd` shows an inverted background.
    pub fn parity(&self, odd: bool, later: u64) -> bool {
        self.rule.alternates() && odd != (later % 2 == 1)
    }

    /// Whether generations this far apart can be equal: a flashing background must agree.
    pub fn allows_period(&self, period: u64) -> bool {
        !self.parity(false, period)
    }

    /// The next generation.
    pub fn step(&self, cells: &Cells, odd: bool) -> Cells {
        let table = self.tables.as_ref().filter(|_| !self.rule.grid().is_bounded());
        let is_large = || cells.words().len() > 24 && cells.population() > Self::TILE_POPULATION;
        if (table.is_none() || is_large())
            && let Some(next) = self.on_tiles(cells, odd, 1)
        {
            return next;
        }
        match table {
            Some(tables) => {
                self.step_by(cells, |window| window.look_up(&tables[usize::from(odd)], |_, _| {}))
            }
            None => reference_step(&self.rule, cells, odd),
        }
    }

    /// A later generation.
    pub fn advance(&self, cells: &Cells, odd: bool, generations: u64) -> Cells {
        self.on_tiles(cells, odd, generations).unwrap_or_else(|| {
            let step = |cells: Cells, generation| self.step(&cells, self.parity(odd, generation));
            (0..generations).fold(cells.clone(), step)
        })
    }

    fn on_tiles(&self, cells: &Cells, odd: bool, generations: u64) -> Option<Cells> {
        let (stepper, mut field) = (self.stepper.as_ref()?, self.field.borrow_mut());
        let field = field.get_or_insert_with(|| stepper.field());
        field.load(cells, u64::from(odd)).ok()?;
        field.advance(generations, &Budget::default()).ok()?;
        Some(field.cells())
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

    /// Each neighbour's offset, and what it adds to the sum that [`Self::gives_birth`] takes.
    ///
    /// Cells that meet at a corner touch under a von Neumann rule too, as under the same rule
    /// spelled with Hensel's letters. They add nothing.
    pub fn neighbours(&self) -> Vec<(Offset, u32)> {
        let range = i64::from(self.rule.range());
        let square = (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| [dx, dy]));
        let neighbourhood = self.rule.table().map_or(Neighbourhood::Moore, Table::neighbourhood);
        let mask = neighbourhood.mask();
        let weight = |[dx, dy]: Offset| match self.rule.ranged() {
            Some(ranged) => {
                let half_width = ranged.half_width(dy.unsigned_abs() as u32);
                u32::from([dx, dy] != [0, 0] && dx.abs() <= half_width.into())
            }
            None => (Table::bit(dx as i8, dy as i8) & mask) as u32,
        };
        let touches = |&(offset, weight): &(Offset, u32)| {
            weight != 0 || (neighbourhood == Neighbourhood::VonNeumann && offset != [0, 0])
        };
        square.map(|offset| (offset, weight(offset))).filter(touches).collect()
    }

    /// Whether a dead cell is born, given the sum over its live neighbours.
    pub fn gives_birth(&self, sum: u32, odd: bool) -> bool {
        match (&self.tables, self.rule.ranged()) {
            (Some(tables), _) => tables[usize::from(odd)].get(sum as usize),
            (None, ranged) => ranged.is_some_and(|ranged| ranged.holds(false, sum)),
        }
    }

    /// Whether some of these live neighbours alone would give birth.
    pub fn is_overpopulated(&self, sum: u32, odd: bool) -> bool {
        let is_part = |part: u32| self.tables.is_none() || part & !sum == 0;
        (1..sum).any(|part| is_part(part) && self.gives_birth(part, odd))
    }
}
