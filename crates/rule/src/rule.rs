//! The rule itself: a condition, a number of states and a grid.

use crate::neighbourhood::SQUARE_SYMMETRIES;
use crate::{Counts, Grid, Neighbourhood, Ranged, Table};

/// What decides whether a cell is born or survives. Only state 1 counts as a live neighbour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    /// The picture of the 3×3 square: B/S, Hensel, MAP and Wolfram rules.
    Table(Table),
    /// The count within a wider range: Larger than Life and HROT.
    Ranged(Ranged),
}

/// A valid rule on a grid. It parses from every supported notation and displays canonically.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) condition: Condition,
    pub(crate) states: u16,
    pub(crate) grid: Grid,
}

impl Rule {
    /// Conway's Life, B3/S23, on the unbounded plane.
    pub fn life() -> Self {
        let counts = Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
        Table::from_counts(counts, Neighbourhood::Moore).into()
    }

    /// The same rule on the unbounded plane.
    pub fn unbounded(&self) -> Self {
        Self { grid: Grid::UNBOUNDED, ..self.clone() }
    }

    /// The rule with this table on the same grid. It keeps its states, unless the table has B0.
    pub fn with_table(&self, table: Table) -> Self {
        let states = if table.get(0) { 2 } else { self.states };
        Self { condition: Condition::Table(table), states, grid: self.grid }
    }

    /// The table of a range-1 rule, as written. See also [`Rule::stored_tables`].
    pub fn table(&self) -> Option<&Table> {
        match &self.condition {
            Condition::Table(table) => Some(table),
            Condition::Ranged(_) => None,
        }
    }

    /// The condition of a rule of greater range.
    pub fn ranged(&self) -> Option<&Ranged> {
        match &self.condition {
            Condition::Table(_) => None,
            Condition::Ranged(ranged) => Some(ranged),
        }
    }

    /// The number of states, dead included: 2 to 256.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The number of bits that a state needs.
    pub fn planes(&self) -> usize {
        (self.states - 1).ilog2() as usize + 1
    }

    /// The surface that it runs on.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many cells an influence can travel along an axis in one generation.
    pub fn range(&self) -> u32 {
        match &self.condition {
            Condition::Table(_) => 1,
            Condition::Ranged(ranged) => ranged.range(),
        }
    }

    /// Whether empty space comes alive. Patterns then hold the difference from the background.
    pub fn has_b0(&self) -> bool {
        self.table().is_some_and(|table| table.get(0))
    }

    /// Whether the background flashes (B0 without S8), so that a generation's parity is state.
    pub fn alternates(&self) -> bool {
        self.table().is_some_and(|table| table.get(0) && !table.get(Table::LEN - 1))
    }

    /// The tables that advance a stored pattern from an even and from an odd generation.
    ///
    /// Both keep empty space empty. Without B0 both are [`Rule::table`].
    pub fn stored_tables(&self) -> Option<[Table; 2]> {
        let table = self.table()?;
        Some(if self.alternates() {
            let to_odd = Table::from_fn(|index| !table.get(index));
            [to_odd, Table::from_fn(|index| table.get(index ^ (Table::LEN - 1)))]
        } else if self.has_b0() {
            [table.reversed(); 2]
        } else {
            [*table; 2]
        })
    }

    /// A cell's next state, given whether its birth or survival condition holds.
    ///
    /// A cell that fails to survive climbs through the remaining states and returns to 0.
    #[inline]
    pub fn next_state(&self, state: u8, condition_holds: bool) -> u8 {
        match state {
            0 | 1 if condition_holds => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    /// The rotations and reflections that the transition respects, the identity first.
    ///
    /// `[a, b, c, d]` sends (x, y) to (ax + by, cx + dy). Isotropic rules have eight and hexagonal
    /// ones twelve. The grid is not considered.
    pub fn symmetries(&self) -> Vec<[i8; 4]> {
        self.table().map_or_else(|| SQUARE_SYMMETRIES.to_vec(), Table::symmetries)
    }
}

/// The two-state rule with this table, on the unbounded plane.
impl From<Table> for Rule {
    fn from(table: Table) -> Self {
        Self { condition: Condition::Table(table), states: 2, grid: Grid::UNBOUNDED }
    }
}
