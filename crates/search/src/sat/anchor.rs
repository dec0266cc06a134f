//! Symmetry breaking: of an object's places, phases and mirror images, the solver need see few.
//!
//! Every step below keeps a pattern in the box and keeps what the earlier steps achieved, so each
//! object that fits has a form that passes them all.
//!
//! 1. Slide it along the box until it touches the front.
//! 2. Mirror it so that, of the front cells that ever live, the first is no further from its end of
//!    the front than the last is from the other.
//! 3. Start it in a phase in which that first cell lives.
//! 4. Slide it along the front, towards that first cell's end, until it touches the side.

use ca_pattern::Transform;

use super::area::{Position, Side};
use super::formula::{Formula, Literal};
use super::layer::Layer;
use crate::Symmetry;

/// The changes that turn one answer into another.
pub(super) struct Freedom<'a> {
    /// The rotations and reflections that the rule and the displacement allow.
    pub transforms: &'a [Transform],
    /// By how many generations at a time the start can be put off, if at all.
    pub phase_step: Option<usize>,
}

/// Requires the generations to hold a pattern, and in a standard form.
pub(super) fn anchor(formula: &mut Formula, generations: &[Layer], freedom: &Freedom) {
    let area = generations[0].area();
    let slides_to = |side: &Side| {
        let straight = if side.is_row() { (0, 1) } else { (1, 0) };
        [straight, (1, 1), (1, -1)].iter().any(|&(dx, dy)| area.symmetry.allows_shift(dx, dy))
    };
    let (side, mirror) = match area.front.is_row() {
        true => (Side::Left, Transform::FLIP_X),
        false => (Side::Top, Transform::FLIP_Y),
    };
    // A required symmetry leaves one direction to slide in at most.
    let Some(front) = [area.front, side].into_iter().find(slides_to) else {
        return formula.require_any(generations[0].literals());
    };
    let front: Vec<Position> = area.slice(front, 0, 0).collect();

    let is_free = area.symmetry == Symmetry::None;
    let mirrors = is_free && freedom.transforms.contains(&mirror);
    let leading = &generations[..freedom.phase_step.unwrap_or(generations.len())];
    // Whether a cell of the front, up to the present one, lives in a leading generation.
    let mut begun = Literal::FALSE;
    for (&position, &opposite) in front.iter().zip(front.iter().rev()) {
        begun = formula.any(leading.iter().map(|layer| layer.get(position)).chain([begun]));
        for layer in generations {
            formula.require_any([!layer.get(position), begun]);
            if mirrors {
                formula.require_any([!layer.get(opposite), begun]);
            }
        }
    }
    formula.require_any([begun]);

    if is_free {
        let ever = |position| generations.iter().map(move |layer| layer.get(position));
        formula.require_any(area.slice(side, 0, 0).flat_map(ever));
    }
}
