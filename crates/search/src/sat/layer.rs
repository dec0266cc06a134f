//! One generation's cells as literals.

use ca_pattern::{Cells, Rect};

use super::area::{Area, Position};
use super::formula::{Formula, Literal, Transition};
use super::solve::Solver;
use super::sums::{Sum, Sums};

/// One generation. All cells outside the box are dead.
#[derive(Clone)]
pub(super) struct Layer {
    area: Area,
    cells: Vec<Literal>,
}

impl Layer {
    pub fn dead(area: Area) -> Self {
        Self { area, cells: vec![Literal::FALSE; (area.width * area.height) as usize] }
    }

    pub fn from_fn(area: Area, mut cell: impl FnMut(Position) -> Literal) -> Self {
        let mut layer = Self::dead(area);
        area.positions(0).for_each(|position| layer.set(position, cell(position)));
        layer
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn get(&self, (x, y): Position) -> Literal {
        let inside = self.area.rect().contains(x, y);
        if inside { self.cells[(y * self.area.width + x) as usize] } else { Literal::FALSE }
    }

    pub fn set(&mut self, (x, y): Position, literal: Literal) {
        self.cells[(y * self.area.width + x) as usize] = literal;
    }

    /// Leaves a cell to the solver.
    pub fn free(&mut self, formula: &mut Formula, position: Position) {
        let representative = self.area.representative(position);
        if self.get(representative) == Literal::FALSE {
            self.set(representative, formula.variable());
        }
        self.set(position, self.get(representative));
    }

    /// Requires a cell's next state to be `next`, by one of the formula's tables.
    pub fn require_next(
        &self,
        formula: &mut Formula,
        (x, y): Position,
        table: usize,
        next: Literal,
    ) {
        let cell = |bit: usize| self.get((x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3));
        let square = std::array::from_fn(cell);
        formula.require(Transition { square, next, table, odd_row: y & 1 == 1 });
    }

    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        self.cells.iter().copied()
    }

    /// The number of live cells. Its partial sums cover compact parts of the box, about which
    /// the solver can learn bounds.
    pub fn population(&self, sums: &mut Sums) -> Sum {
        self.population_in(sums, self.area.rect())
    }

    fn population_in(&self, sums: &mut Sums, rect: Rect) -> Sum {
        let Rect { x, y, width, height } = rect;
        if width * height == 1 {
            return sums.of(&[self.get((x, y))]);
        }
        let halves = if width >= height {
            let left = width / 2;
            [Rect { width: left, ..rect }, Rect { x: x + left, width: width - left, ..rect }]
        } else {
            let top = height / 2;
            [Rect { height: top, ..rect }, Rect { y: y + top, height: height - top, ..rect }]
        };
        let [first, second] = halves.map(|half| self.population_in(sums, half));
        sums.add(first, second)
    }

    /// The live cells in the solution just found.
    pub fn read(&self, solver: &mut Solver) -> Cells {
        self.area.positions(0).filter(|&position| solver.value(self.get(position))).collect()
    }

    /// Requires this generation to be anything but these cells, which lie in the box.
    pub fn exclude(&self, formula: &mut Formula, cells: &Cells) {
        let differs = |(x, y)| self.get((x, y)).is(cells.get(x, y) == 0);
        formula.require_any(self.area.positions(0).map(differs));
    }
}
