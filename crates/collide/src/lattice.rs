//! The motions of space and time that leave a rule as it is.

use ca_pattern::{Cells, CellsBuilder, Transform};
use ca_rule::Rule;

/// A displacement: x, then y.
pub(crate) type Offset = [i64; 2];

pub(crate) struct Lattice {
    rule: Rule,
    symmetries: Vec<(Transform, (i64, i64))>,
    /// Generations that are a multiple of this apart follow the same transition.
    pub time_step: i64,
    /// Whether an odd generation is like an even one a cell away diagonally, as Margolus blocks are.
    pub is_staggered: bool,
    pub range: i64,
}

impl Lattice {
    pub fn of(rule: &Rule) -> Self {
        let placed = |matrix| (Transform::from_matrix(matrix), rule.symmetry_offset(matrix));
        Self {
            rule: rule.clone(),
            symmetries: rule.symmetries().into_iter().map(placed).collect(),
            time_step: if rule.alternates() { 2 } else { 1 },
            is_staggered: !rule.allows_shift(1, 1) && !rule.has_b0(),
            range: rule.range().into(),
        }
    }

    /// Cells further apart than this, along either axis, have no neighbour in common.
    pub fn contact(&self) -> i64 {
        2 * self.range
    }

    /// The cells moved as near to (0, 0) as the rule allows.
    pub fn normalised(&self, cells: &Cells) -> Cells {
        let Some(at) = cells.bounds() else { return Cells::default() };
        let mut shifts = [(0, 0), (1, 0), (0, 1)].into_iter().map(|(x, y)| (x - at.x, y - at.y));
        let allowed = shifts.find(|&(dx, dy)| self.rule.allows_shift(dx, dy));
        let (dx, dy) = allowed.unwrap_or((1 - at.x, 1 - at.y));
        cells.translated(dx, dy)
    }

    /// The cells under each symmetry, normalised.
    pub fn images(&self, cells: &Cells) -> impl Iterator<Item = Cells> {
        self.symmetries.iter().map(|&(transform, (dx, dy))| {
            self.normalised(&cells.transformed(transform).translated(dx, dy))
        })
    }

    /// The same for all cells that are alike but for position and orientation.
    pub fn canonical(&self, cells: &Cells) -> Cells {
        self.images(cells).min().unwrap_or_default()
    }

    /// A cell at each offset, among those that the rule allows, that moves `cells` onto `zone`.
    pub fn offsets_onto(&self, zone: &Cells, cells: &Cells) -> Cells {
        let mut offsets = CellsBuilder::default();
        cells.iter().for_each(|cell| offsets.add_cells(zone, -cell.x, -cell.y));
        match self.rule.spatial_period() {
            1 => offsets.finish(),
            _ => offsets.finish().iter().filter(|at| self.rule.allows_shift(at.x, at.y)).collect(),
        }
    }
}

/// Every cell within this distance of one of these, in state 1.
pub(crate) fn surroundings(cells: &Cells, distance: i64) -> Cells {
    let spread = |cells: &Cells, [x, y]: Offset| {
        let mut wider = CellsBuilder::default();
        (-distance..=distance).for_each(|far| wider.add_cells(cells, x * far, y * far));
        wider.finish()
    };
    spread(&spread(&cells.map_states(|_| 1), [1, 0]), [0, 1])
}
