//! The question "what fits this template?".

use super::area::Area;
use super::formula::{Formula, Literal};
use super::layer::Layer;
use super::template::{Template, Value};

/// Generations that fill in a template and are not all empty. The first has the area's symmetry.
pub(super) fn completion(formula: &mut Formula, area: Area, template: &Template) -> Vec<Layer> {
    let mut generations = vec![Layer::dead(area); template.generations()];
    // A transition takes no negations, so each sign of a name has its own variable.
    let mut signs = vec![[None; 2]; template.variables];
    for position in area.positions(0) {
        for (generation, layer) in generations.iter_mut().enumerate() {
            let literal = match template.cell(generation, position).value {
                Value::Known(lives) => Literal::constant(lives),
                Value::Any => formula.variable(),
                Value::Variable(number, is_negated) => *signs[number][usize::from(is_negated)]
                    .get_or_insert_with(|| formula.variable()),
            };
            layer.set(position, literal);
        }
    }
    for (plain, negated) in signs.into_iter().filter_map(|[plain, negated]| plain.zip(negated)) {
        formula.require_equal(plain, !negated);
    }

    let first = &generations[0];
    for position in area.positions(1) {
        for (generation, pair) in generations.windows(2).enumerate() {
            if template.cell(generation + 1, position).obeys_rule {
                pair[0].require_next(formula, position, generation % 2, pair[1].get(position));
            }
        }
    }
    for position @ (x, y) in area.positions(0) {
        formula.require_equal(first.get(position), first.get(area.representative(position)));
        if let Some((period, (dx, dy))) = template.recurrence {
            formula.require_equal(first.get(position), generations[period].get((x + dx, y + dy)));
            formula.require_equal(first.get((x - dx, y - dy)), generations[period].get(position));
        }
    }
    formula.require_any(generations.iter().flat_map(Layer::literals));
    generations
}
