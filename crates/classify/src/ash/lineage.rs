//! Groups cells by their shared past, which joins an object's sparks and distant parts to it.

use ca_pattern::{Cells, CellsBuilder};

use crate::cells::{Clusters, Dynamics, Pile, UnionFind};
use crate::effort::{Effort, Halt};

/// Generations that are laid over each other. A longer stretch would join ships to things that
/// they passed long before, and a shorter one costs more.
const STRETCH: u64 = 8;

/// The pattern this many generations on, cut into parts that were not in contact meanwhile.
pub(super) fn families(
    dynamics: &Dynamics,
    start: &Cells,
    odd: bool,
    generations: u64,
    effort: &mut Effort,
) -> Result<Vec<Cells>, Halt> {
    let mut families = UnionFind::default();
    let mut cells = start.clone();
    let mut labels: Vec<usize> = Vec::new();
    for first in (0..generations).step_by(STRETCH as usize) {
        let before = cells.clone();
        let mut pile = Pile::default();
        pile.add(&cells);
        for generation in first..generations.min(first + STRETCH) {
            effort.spend(2 * Effort::of(&cells))?;
            cells = dynamics.step(&cells, dynamics.parity(odd, generation));
            pile.add(&cells);
        }
        let envelope = pile.finish();
        let clusters = Clusters::new(&envelope, dynamics.contact(), dynamics.free_axes());

        // Carrying only the living families forward keeps memory independent of time.
        let base = families.grow(clusters.len());
        for (cell, &label) in before.iter().zip(&labels) {
            families.join(label, base + clusters.label_at(cell.x, cell.y));
        }
        let (merged, mut renamed) = (families.labels(), vec![None; families.sets()]);
        families = UnionFind::default();
        labels = (cells.iter())
            .map(|cell| merged[base + clusters.label_at(cell.x, cell.y)])
            .map(|family| *renamed[family].get_or_insert_with(|| families.grow(1)))
            .collect();
    }
    let mut parts = vec![CellsBuilder::default(); families.sets()];
    for (cell, &label) in cells.iter().zip(&labels) {
        parts[label].add(cell.x, cell.y, cell.state);
    }
    Ok(parts.into_iter().map(CellsBuilder::finish).collect())
}
