//! Groups cells by their shared past, which joins an object's sparks and distant parts to it.

use ca_pattern::{Cells, CellsBuilder};

use crate::cells::{Clusters, Dynamics, Pile, UnionFind};
use crate::effort::{Effort, Halt};

/// How near cells must come to be of one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kinship {
    /// Within contact, so that families cannot have affected each other.
    Contact,
    /// As neighbours, which keeps the ships of a dense stream apart.
    Neighbours,
}

/// The pattern this many generations on, cut into parts that did not come near meanwhile.
pub(super) fn families(
    dynamics: &Dynamics,
    start: &Cells,
    odd: bool,
    generations: u64,
    kinship: Kinship,
    effort: &mut Effort,
) -> Result<Vec<Cells>, Halt> {
    // Laying generations over each other saves work, but joins a ship to what it has just passed.
    let (stretch, gap) = match kinship {
        Kinship::Contact => (8, dynamics.contact()),
        Kinship::Neighbours => (1, dynamics.contact() / 2),
    };
    let mut families = UnionFind::default();
    let mut cells = start.clone();
    let mut labels: Vec<usize> = Vec::new();
    for first in (0..generations).step_by(stretch as usize) {
        let before = cells.clone();
        let mut pile = Pile::default();
        pile.add(&cells);
        for generation in first..generations.min(first + stretch) {
            effort.spend(2 * Effort::of(&cells))?;
            cells = dynamics.step(&cells, dynamics.parity(odd, generation));
            pile.add(&cells);
        }
        let envelope = pile.finish();
        let clusters = Clusters::new(&envelope, gap, dynamics.free_axes());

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
