//! The plain stepper that every other engine is tested against.

use ca_pattern::{Bounds, Cell, Cells, Pattern, Point};
use ca_rule::{Rule, Table};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::Engine;
use crate::viewport::Canvas;
use crate::{Budget, EngineKind, Frame, LoadError, Stepper, Stop, Viewport, load};

/// The next generation, one cell at a time.
///
/// `odd` is the parity of the generation that `cells` show; only [`Rule::alternates`] cares.
pub fn reference_step(rule: &Rule, cells: &Cells, odd: bool) -> Cells {
    let states: FxHashMap<_, _> = cells.iter().map(|cell| ((cell.x, cell.y), cell.state)).collect();
    let state = |position| states.get(&position).copied().unwrap_or(0);
    let range = i64::from(rule.range());
    let square = || (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| (dx, dy)));
    let table = rule.stored_tables().map(|tables| tables[usize::from(odd)]);

    // Nothing comes of empty space, and a cell is a neighbour of its neighbours on every grid.
    let candidates: FxHashSet<_> = (cells.iter())
        .flat_map(|cell| {
            square().filter_map(move |(dx, dy)| rule.grid().resolve(cell.x + dx, cell.y + dy))
        })
        .collect();

    let next = |(x, y): (i64, i64)| {
        let live = square().filter(|(dx, dy)| {
            rule.grid().resolve(x + dx, y + dy).is_some_and(|at| state(at) == 1)
        });
        let holds = match (rule.ranged(), table) {
            (Some(ranged), _) => {
                let is_neighbour = |&(dx, dy): &(i64, i64)| {
                    (dx, dy) != (0, 0)
                        && dx.abs() <= ranged.half_width(dy.unsigned_abs() as u32).into()
                };
                ranged.holds(state((x, y)) == 1, live.filter(is_neighbour).count() as u32)
            }
            (None, table) => table.is_some_and(|table| {
                table.get(live.map(|(dx, dy)| Table::bit(dx as i8, dy as i8)).sum())
            }),
        };
        Cell { x, y, state: rule.next_state(state((x, y)), holds) }
    };
    candidates.into_iter().map(next).collect()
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
            self.cells = reference_step(&self.rule, &self.cells, self.generation.bit(0));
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
        for cell in self.cells.iter() {
            let planes = if canvas.is_shrunk() { 1 } else { cell.state };
            (0..8).for_each(|plane| {
                canvas.paint(cell.x, cell.y, plane, u64::from(planes >> plane & 1))
            });
        }
        canvas.finish()
    }
}
