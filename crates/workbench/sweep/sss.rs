//! Finds as lines of the Smallest Spaceships project.

use ca_pattern::{Cells, Transform};
use ca_rule::Rule;
use ca_stepper::reference_step;

/// `population, rule, dx, dy, period, rle` for an object that recurs in an isotropic rule.
///
/// The cells are those of its smallest phase, turned so that dx ≥ dy ≥ 0. `None` if the code holds
/// no cells, or they do not recur after `period` generations.
///
/// ```
/// let line = ca_workbench::sweep::sss_line(&ca_rule::Rule::life(), "xq4_6frc", 4).unwrap();
/// assert!(line.starts_with("9, B3/S23, 2, 0, 4, "));
/// ```
pub fn sss_line(rule: &Rule, apgcode: &str, period: u32) -> Option<String> {
    let start = Cells::from_apgcode(apgcode, rule.states()).ok()?;
    let size = |cells: &Cells| (cells.population(), cells.bounds().map(|it| it.width * it.height));
    let (mut smallest, mut phase) = (start.clone(), start.clone());
    for generation in 0..period {
        // A line cannot say that the background is inverted.
        let odd = rule.alternates() && generation % 2 == 1;
        if !odd && size(&phase) < size(&smallest) {
            smallest = phase.clone();
        }
        phase = reference_step(rule, &phase, odd);
    }
    let (from, to) = (start.bounds()?, phase.bounds()?);
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    (start.translated(dx, dy) == phase).then_some(())?;
    let is_forward = |&(_, (dx, dy)): &(Transform, (i64, i64))| dx >= dy && dy >= 0;
    let turns = Transform::SQUARE.into_iter().map(|turn| (turn, turn.apply(dx, dy)));
    let (turn, (dx, dy)) = turns.into_iter().find(is_forward)?;
    let (population, rle) = (smallest.population(), smallest.transformed(turn).to_rle());
    Some(format!("{population}, {rule}, {dx}, {dy}, {period}, {rle}"))
}
