//! The plain stepper that every other engine is tested against.

use ca_pattern::{Bounds, Cell, Cells, Pattern, Point};
use ca_rule::Rule;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::Engine;
use crate::viewport::Canvas;
use crate::{Budget, EngineKind, Frame, LoadError, Stepper, Stop, Viewport, load};

/// The next generation, one cell at a time.
///
/// `odd` is the parity of the generation that `cells` show; only [`Rule::alternates`] cares.
pub fn reference_step(rule: &Rule, cells: &Cells, odd: bool) -> Cells {
    step(rule, cells, odd, &Budget::default()).expect("the default budget never stops")
}

fn step(rule: &Rule, cells: &Cells, odd: bool, budget: &Budget) -> Result<Cells, Stop> {
    let states: FxHashMap<_, _> = cells.iter().map(|cell| ((cell.x, cell.y), cell.state)).collect();
    let (grid, range) = (rule.grid(), i64::from(rule.range()));
    let square = || (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| (dx, dy)));
    // Some 65,000 neighbours are read between two looks at the budget.
    let interval = ((1 << 16) / square().count()).max(1);
    let check = |done: usize| if done.is_multiple_of(interval) { budget.check() } else { Ok(()) };

    // Nothing comes of empty space, and a cell is a neighbour of its neighbours on every grid.
    let mut candidates = FxHashSet::default();
    for (done, cell) in cells.iter().enumerate() {
        check(done)?;
        candidates.extend(square().filter_map(|(dx, dy)| grid.resolve(cell.x + dx, cell.y + dy)));
    }
    let next = |(done, (x, y)): (usize, (i64, i64))| {
        let around = |dx, dy| {
            grid.resolve(x + dx, y + dy).and_then(|at| states.get(&at).copied()).unwrap_or(0)
        };
        check(done).map(|()| Cell { x, y, state: rule.next_cell((x, y), odd, around) })
    };
    candidates.into_iter().enumerate().map(next).collect()
}

pub(crate) struct Reference {
    rule: Rule,
    origin: Point,
    cells: Cells,
    generation: BigUint,
    max_memory: usize,
}

impl Reference {
    /// Roughly what a step's two hash tables take for each live cell.
    const BYTES_PER_CELL: u64 = 256;

    pub fn new(
        stepper: &Stepper,
        pattern: &Pattern,
        generation: BigUint,
    ) -> Result<Self, LoadError> {
        let (rule, max_memory) = (stepper.rule().clone(), stepper.options().max_memory);
        let (origin, cells) = load::flatten(&rule, pattern)?;
        Ok(Self { rule, origin, cells: cells.into_owned(), generation, max_memory })
    }
}

impl Engine for Reference {
    fn advance_to(&mut self, target: &BigUint, budget: &Budget) -> Result<(), Stop> {
        let progress = crate::budget::Progress::new(&self.generation, target);
        while self.generation < *target {
            budget.check()?;
            if self.cells.population() * Self::BYTES_PER_CELL > self.max_memory as u64 {
                return Err(Stop::Memory);
            }
            self.cells = step(&self.rule, &self.cells, self.generation.bit(0), budget)?;
            self.generation += 1_u32;
            budget.report(progress.share(&self.generation));
        }
        Ok(())
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Reference
    }

    fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    fn population(&self) -> BigUint {
        self.cells.population().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        Some(self.cells.bounds()?.at(&self.origin))
    }

    fn pattern(&self) -> Pattern {
        Pattern::from(self.cells.clone()).translated(&self.origin)
    }

    fn draw(&self, viewport: &Viewport) -> Frame {
        let mut canvas = Canvas::new(viewport, &self.origin);
        canvas.paint_cells(&self.cells);
        canvas.finish()
    }
}
