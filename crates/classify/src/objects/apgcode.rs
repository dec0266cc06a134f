//! Chooses the canonical apgcode among an object's phases and orientations.

use std::borrow::Borrow;

use ca_pattern::{Cells, Transform, Wechsler};

/// The canonical apgcode of something that recurs: the shortest code, then the lowest in ASCII.
///
/// Give every phase of one least period, or only the even ones if the background flashes.
/// `symmetries` and `states` are those of the rule.
///
/// ```
/// use ca_pattern::{Cells, Transform};
///
/// let block: Cells = [(5, 5), (6, 5), (5, 6), (6, 6)].into_iter().collect();
/// assert_eq!(ca_classify::canonical_apgcode([block], 1, false, &Transform::SQUARE, 2), "xs4_33");
/// ```
pub fn canonical_apgcode(
    phases: impl IntoIterator<Item = impl Borrow<Cells>>,
    period: u64,
    moves: bool,
    symmetries: &[Transform],
    states: u16,
) -> String {
    let (mut best, mut population): (Option<String>, u64) = (None, 0);
    let mut encoder = Wechsler::new(states);
    for phase in phases {
        population = phase.borrow().population();
        encoder.load(phase.borrow());
        for &symmetry in symmetries {
            let longest = best.as_ref().map_or(usize::MAX, String::len);
            let Some(shape) = encoder.encode(symmetry, longest) else { continue };
            if best.as_deref().is_none_or(|best| (shape.len(), shape) < (best.len(), best)) {
                best = Some(shape.to_owned());
            }
        }
    }
    format!("x{}_{}", prefix(population, period, moves), best.as_deref().unwrap_or("0"))
}

/// What follows `x` or `ov_`, such as `s4`, `p2` or `q4`.
pub(super) fn prefix(population: u64, period: u64, moves: bool) -> String {
    match (moves, period) {
        (true, _) => format!("q{period}"),
        (false, 1) => format!("s{population}"),
        (false, _) => format!("p{period}"),
    }
}
