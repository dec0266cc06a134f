//! The question "what recurs in this box?".

use ca_pattern::{Cells, Rect, Transform};
use ca_rule::Rule;
use ca_stepper::prime_factors;

use super::anchor::{Freedom, anchor};
use super::area::{Area, Position, Side};
use super::formula::{Formula, Literal};
use super::layer::Layer;
use super::solve::Solver;
use crate::scope;

/// Generations 0 to the period, of which the last is the first displaced.
pub(super) struct Cycle {
    generations: Vec<Layer>,
    /// The box that was asked for. That of the generations may be longer.
    bounds: Area,
    displacement: Position,
    /// Generations this far apart can both be generation 0: two if the background flashes.
    phase_step: usize,
    /// The rule's symmetries that keep the displacement.
    transforms: Vec<Transform>,
}

impl Cycle {
    /// Requires a pattern with this least period. `any_start` says that the caller treats all
    /// phases alike.
    pub fn new(
        formula: &mut Formula,
        rule: &Rule,
        bounds: Area,
        period: usize,
        (dx, dy): Position,
        any_start: bool,
    ) -> Self {
        let phase_step = 1 + usize::from(rule.alternates());
        // A ship that travels the length of the box would be met in each of its phases in turn.
        // With room for one more period, it can be taken in just the phase that makes it reach the
        // front at the very end. `starts` then tells whether it fits the true box.
        let longer = bounds.lengthened_for((dx, dy)).filter(|_| any_start);
        let area = longer.unwrap_or(bounds);
        let first_at_front = longer.map_or(0, |_| (period + 1).saturating_sub(phase_step));

        let mut generations = vec![Layer::dead(area); period];
        for depth in 0..area.depth() {
            let mut slice: Vec<Position> = area.slice(area.front, depth, 0).collect();
            // Across the box too, the leading edge goes first.
            slice.sort_by_key(|&(x, y)| -(x * dx + y * dy));
            for (x, y) in slice {
                for (generation, layer) in generations.iter_mut().enumerate() {
                    let would_leave = generation == 0 && !area.rect().contains(x + dx, y + dy);
                    if !would_leave && (depth > 0 || generation >= first_at_front) {
                        layer.free(formula, (x, y));
                    }
                }
            }
        }
        generations.push(Layer::from_fn(area, |(x, y)| generations[0].get((x - dx, y - dy))));

        for position in area.positions(1).filter(|&cell| area.representative(cell) == cell) {
            for (generation, pair) in generations.windows(2).enumerate() {
                pair[0].require_next(
                    formula,
                    position,
                    generation % phase_step,
                    pair[1].get(position),
                );
            }
        }

        let mut transforms = scope::symmetries(rule);
        transforms.retain(|transform| transform.apply(dx, dy) == (dx, dy));
        // Only what stays in place fits the same box from every phase.
        let any_start = any_start && (dx, dy) == (0, 0);
        let freedom =
            Freedom { transforms: &transforms, phase_step: any_start.then_some(phase_step) };
        anchor(formula, &generations, &freedom);

        let cycle = Self { generations, bounds, displacement: (dx, dy), phase_step, transforms };
        cycle.require_least_period(formula);
        cycle
    }

    fn period(&self) -> usize {
        self.generations.len() - 1
    }

    /// A shorter period would divide the period over one of its prime factors.
    fn require_least_period(&self, formula: &mut Formula) {
        let (period, (dx, dy)) = (self.period(), self.displacement);
        if !period.is_multiple_of(self.phase_step) {
            formula.require_any([]);
        }
        for repeats in prime_factors(period as u64).into_iter().map(|prime| prime as usize) {
            let (shorter, repeats) = (period / repeats, repeats as i64);
            if dx % repeats != 0 || dy % repeats != 0 || !shorter.is_multiple_of(self.phase_step) {
                continue;
            }
            let (start, later) = (&self.generations[0], &self.generations[shorter]);
            let differs = |(x, y)| {
                formula.differ(later.get((x, y)), start.get((x - dx / repeats, y - dy / repeats)))
            };
            let differences: Vec<_> = start.area().positions(0).map(differs).collect();
            formula.require_any(differences);
        }
    }

    /// Rules out two empty lines with live cells on both sides, which never affect each other.
    pub fn require_no_rift(&self, formula: &mut Formula) {
        let (area, (dx, dy)) = (self.generations[0].area(), self.displacement);
        for (side, lines, drift) in [(Side::Left, area.width, dx), (Side::Top, area.height, dy)] {
            // Whether each of the last two lines is ever occupied, and whether one so far is.
            let (mut recent, mut begun) = ([Literal::FALSE; 2], Literal::FALSE);
            for line in (0..lines).filter(|_| drift == 0) {
                let ever = |position| self.generations.iter().map(move |layer| layer.get(position));
                let occupied = formula.any(area.slice(side, line, 0).flat_map(ever));
                formula.require_any([!begun, recent[0], recent[1], !occupied]);
                (recent, begun) = ([recent[1], occupied], formula.any([begun, occupied]));
            }
        }
    }

    /// The generations in which the pattern could start, generation 0 first.
    pub fn phases(&self) -> Vec<Layer> {
        self.generations[..self.period()].iter().step_by(self.phase_step).cloned().collect()
    }

    /// Each phase and orientation of the solution just found that fits, its own orientation first.
    pub fn forms(&self, solver: &mut Solver) -> Vec<Cells> {
        let read = |layer: &Layer| layer.read(solver);
        let phases: Vec<Cells> = self.generations[..self.period()].iter().map(read).collect();
        let turned = |&transform| {
            self.starts(
                &phases.iter().map(|phase| phase.transformed(transform)).collect::<Vec<_>>(),
            )
        };
        self.transforms.iter().flat_map(turned).collect()
    }

    /// The phases from which a whole period fits in the box, each where the anchor would put it.
    fn starts(&self, phases: &[Cells]) -> Vec<Cells> {
        let (dx, dy) = self.displacement;
        let boxes: Vec<Rect> = phases.iter().filter_map(Cells::bounds).collect();
        let moved = |rect: &Rect| Rect { x: rect.x + dx, y: rect.y + dy, ..*rect };
        let placed = |(start, phase): (usize, &Cells)| {
            let again = boxes.iter().take(start + 1).map(moved);
            let swept = boxes.iter().skip(start).copied().chain(again).reduce(Rect::union)?;
            self.bounds.shift_to_corner(swept).map(|(x, y)| phase.translated(x, y))
        };
        phases.iter().enumerate().step_by(self.phase_step).filter_map(placed).collect()
    }
}
