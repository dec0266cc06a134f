//! What every family answers: a cell's neighbours and next state, and the rule's periods in time
//! and space. Engines and analyses need nothing else.

use crate::neighbourhood::SQUARE_SYMMETRIES;
use crate::{Diagram, Family, Margolus, Markings, Neighbourhood, Ranged, Rule, Table, Weighted};

/// A rule's transition in a form that a kernel can be made from.
///
/// It advances stored patterns, and so keeps empty space empty.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Transition<'a> {
    /// Conditions on the neighbours in state 1, for even and odd generations, and then decay.
    Tables([Table; 2]),
    /// A condition on live neighbours, with markings.
    Marked(&'a Table, Markings),
    /// A function of 2×2 blocks.
    Margolus(&'a Margolus),
    /// Any function of the 3×3 square.
    Diagram(&'a Diagram),
    /// A count within a wide outline, and then decay.
    Ranged(&'a Ranged),
    /// A weighted count, and then decay.
    Weighted(&'a Weighted),
}

impl Rule {
    /// The transition, for making kernels.
    pub fn transition(&self) -> Transition<'_> {
        match &self.family {
            Family::Table(table) => Transition::Tables(table.stored()),
            Family::Alternating(tables) => Transition::Tables(*tables),
            Family::Marked(table, markings) => Transition::Marked(table, *markings),
            Family::Margolus(margolus) => Transition::Margolus(margolus),
            Family::File(file) => Transition::Diagram(&file.diagram),
            Family::Ranged(ranged) => Transition::Ranged(ranged),
            Family::Weighted(weighted) => Transition::Weighted(weighted),
        }
    }

    /// The next state of the stored cell at (x, y), from a generation of this parity.
    ///
    /// `around(dx, dy)` is the state at that offset, the cell's own being at (0, 0). This is the
    /// definition of the rule, and slow.
    pub fn next_cell(&self, (x, y): (i64, i64), odd: bool, around: impl Fn(i64, i64) -> u8) -> u8 {
        let own = around(0, 0);
        let picture = || Table::index(|dx, dy| around(dx, dy) == 1);
        let holds = match &self.family {
            Family::Table(table) => table.stored_get(odd, picture()),
            Family::Alternating(tables) => tables[usize::from(odd)].get(picture()),
            Family::Ranged(ranged) => {
                let live = ranged.offsets().filter(|&(dx, dy)| around(dx, dy) == 1);
                ranged.holds(own == 1, live.count() as u32)
            }
            Family::Weighted(weighted) => weighted.holds(self.points_up(x, y), odd, around),
            Family::Marked(table, markings) => return markings.next_cell(table, around),
            Family::Margolus(margolus) => return margolus.next_cell((x, y), odd, around),
            Family::File(file) => return file.diagram.next_cell(around),
        };
        self.next_state(own, holds)
    }

    /// Whether the cell is a triangle that points up, and so has its weights upside down. As in
    /// Golly, those are the cells where x + y is odd, counting from a bounded grid's corner.
    pub fn points_up(&self, x: i64, y: i64) -> bool {
        let [left, top] =
            [self.grid.columns(), self.grid.rows()].map(|span| span.map_or(0, |it| it.start));
        matches!(&self.family, Family::Weighted(it) if it.is_triangular())
            && (x ^ y ^ left ^ top) & 1 == 1
    }

    /// The offsets that [`Rule::next_cell`] can depend on anywhere, without (0, 0).
    pub fn neighbours(&self) -> Vec<(i64, i64)> {
        let within = |mask: usize| Table::offsets(mask & !Table::CENTRE).collect();
        match &self.family {
            Family::Table(table) | Family::Marked(table, _) => within(table.neighbourhood().mask()),
            Family::Alternating([even, odd]) => {
                within(even.neighbourhood().mask() | odd.neighbourhood().mask())
            }
            Family::Margolus(_) => within(Neighbourhood::Moore.mask()),
            Family::File(file) => within(file.diagram.mask()),
            Family::Ranged(ranged) => ranged.offsets().collect(),
            Family::Weighted(weighted) => weighted.offsets(),
        }
    }

    /// How many cells an influence can travel along an axis in one generation.
    pub fn range(&self) -> u32 {
        match &self.family {
            Family::Ranged(ranged) => ranged.range(),
            Family::Weighted(weighted) => weighted.range(),
            _ => 1,
        }
    }

    /// Whether the rule's period in time is 2, so that a generation's parity is state: a flashing
    /// background (B0 without S8), an alternating rule or a Margolus rule.
    pub fn alternates(&self) -> bool {
        match &self.family {
            Family::Table(table) => table.flashes(),
            Family::Weighted(weighted) => weighted.flashes(),
            Family::Alternating(_) | Family::Margolus(_) => true,
            _ => false,
        }
    }

    /// The least shift along each axis that changes nothing: 2 for blocks and triangles, else 1.
    pub fn spatial_period(&self) -> u32 {
        if self.allows_shift(1, 0) { 1 } else { 2 }
    }

    /// Whether a pattern moved by this much evolves as it did, at the same generation.
    pub fn allows_shift(&self, dx: i64, dy: i64) -> bool {
        match &self.family {
            Family::Margolus(_) => (dx | dy) & 1 == 0,
            Family::Weighted(weighted) if weighted.is_triangular() => (dx ^ dy) & 1 == 0,
            _ => true,
        }
    }

    /// Rotations and reflections that the transition respects, the identity first.
    ///
    /// `[a, b, c, d]` sends (x, y) to (ax + by, cx + dy). Isotropic rules have eight and hexagonal
    /// ones twelve. The grid is not considered. Where [`Rule::spatial_period`] is 2, an image must
    /// then be moved by [`Rule::symmetry_offset`].
    pub fn symmetries(&self) -> Vec<[i8; 4]> {
        match &self.family {
            Family::Table(table) | Family::Marked(table, _) => table.symmetries(),
            Family::Alternating([even, odd]) => {
                let of_odd = odd.symmetries();
                even.symmetries().into_iter().filter(|matrix| of_odd.contains(matrix)).collect()
            }
            Family::Ranged(_) => SQUARE_SYMMETRIES.to_vec(),
            Family::Weighted(weighted) => weighted.symmetries(),
            Family::Margolus(margolus) => margolus.symmetries(),
            Family::File(file) => file.symmetries(),
        }
    }

    /// The shift that puts an image under this symmetry back in step with the blocks or triangles.
    pub fn symmetry_offset(&self, [a, b, c, d]: [i8; 4]) -> (i64, i64) {
        match &self.family {
            Family::Margolus(_) => ((a + b < 0).into(), (c + d < 0).into()),
            Family::Weighted(weighted) if weighted.is_triangular() => (0, (d < 0).into()),
            _ => (0, 0),
        }
    }
}
