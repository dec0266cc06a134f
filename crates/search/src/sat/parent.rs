//! The question "what becomes this pattern?".

use ca_pattern::Cells;

use super::area::Area;
use super::formula::{Formula, Literal};
use super::layer::Layer;

/// A generation in the box that one of the formula's tables turns into `child` and nothing else.
pub(super) fn parent(formula: &mut Formula, area: Area, child: &Cells, table: usize) -> Layer {
    let mut parent = Layer::dead(area);
    area.positions(0).for_each(|position| parent.free(formula, position));
    for (x, y) in area.positions(1) {
        parent.require_next(formula, (x, y), table, Literal::constant(child.get(x, y) != 0));
    }
    parent
}
