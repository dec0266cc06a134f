//! The question "what becomes this pattern?".

use ca_pattern::Cells;

use super::area::Area;
use super::formula::{Formula, Literal};
use super::layer::Layer;

/// A generation that some of the formula's tables, in turn, make into `child` and nothing else.
///
/// It keeps one cell from the sides of the area for each generation between it and the child, so
/// that those can grow freely.
pub(super) fn parent(formula: &mut Formula, area: Area, child: &Cells, tables: &[usize]) -> Layer {
    let mut generations = vec![Layer::dead(area); tables.len()];
    for (x, y) in area.positions(0) {
        let inset = x.min(y).min(area.width - 1 - x).min(area.height - 1 - y);
        let reaching = generations.iter_mut().rev().take(inset as usize + 1);
        reaching.for_each(|layer| layer.free(formula, (x, y)));
    }
    generations.push(Layer::from_fn(area, |(x, y)| Literal::constant(child.get(x, y) != 0)));
    for position in area.positions(1) {
        for (pair, &table) in generations.windows(2).zip(tables) {
            pair[0].require_next(formula, position, table, pair[1].get(position));
        }
    }
    generations.swap_remove(0)
}
