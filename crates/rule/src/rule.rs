//! The rule itself: a family's parameters, a number of states and a grid.

use std::sync::Arc;

use crate::file::RuleFile;
use crate::{Counts, Grid, Margolus, Markings, Neighbourhood, Ranged, Table, Weighted};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    /// B/S, Hensel, MAP and Wolfram rules, perhaps with decay.
    Table(Table),
    /// Larger than Life and HROT in a square, a diamond or a disc.
    Ranged(Ranged),
    /// The rest of Larger than Life and HROT.
    Weighted(Arc<Weighted>),
    /// Two different tables without B0, for even and for odd generations.
    Alternating([Table; 2]),
    Margolus(Margolus),
    /// A two-state table without B0, and the states that annotate it.
    Marked(Table, Markings),
    File(Arc<RuleFile>),
}

/// A valid rule on a grid. It parses from every supported notation and displays canonically.
///
/// A rule read by [`Rule::from_rule_file`] displays as its name, which does not parse.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) family: Family,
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

    /// The rule with this table on the same grid. A rule with decay keeps its states, unless the
    /// table has B0, and so does one with markings.
    pub fn with_table(&self, table: Table) -> Self {
        let (family, states) = match self.family {
            _ if table.get(0) => (Family::Table(table), 2),
            Family::Marked(_, markings) => (Family::Marked(table, markings), self.states),
            Family::File(_) => (Family::Table(table), 2),
            _ => (Family::Table(table), self.states),
        };
        Self { family, states, grid: self.grid }
    }

    /// The table of a range-1 rule of births and survivals, as written.
    ///
    /// See also [`Rule::stored_tables`]. Most families have neither this nor [`Rule::ranged`].
    pub fn table(&self) -> Option<&Table> {
        if let Family::Table(table) = &self.family { Some(table) } else { None }
    }

    /// The condition of a rule that counts in a square, a diamond or a disc of greater range.
    pub fn ranged(&self) -> Option<&Ranged> {
        if let Family::Ranged(ranged) = &self.family { Some(ranged) } else { None }
    }

    /// What kind of rule it is, for a message: "a Margolus rule".
    pub fn family_name(&self) -> &'static str {
        match &self.family {
            Family::Table(_) if self.states > 2 => "a Generations rule",
            Family::Table(_) => "a birth/survival rule",
            Family::Ranged(_) => "a Larger than Life rule",
            Family::Weighted(_) => "a Larger than Life rule with B0 or a special neighbourhood",
            Family::Alternating(_) => "an alternating rule",
            Family::Margolus(_) => "a Margolus rule",
            Family::Marked(_, Markings::History) => "a History rule",
            Family::Marked(_, Markings::Super) => "a Super rule",
            Family::Marked(_, Markings::Investigator) => "an Investigator rule",
            Family::File(_) => "a rule table",
        }
    }

    /// The extra states of a History, Super or Investigator rule.
    pub fn markings(&self) -> Option<Markings> {
        if let Family::Marked(_, markings) = self.family { Some(markings) } else { None }
    }

    /// Whether it is a History or Super rule, whose trails and labels are no part of an object.
    #[doc(hidden)]
    pub fn has_trails(&self) -> bool {
        matches!(self.markings(), Some(Markings::History | Markings::Super))
    }

    /// The two-state rule beneath the markings, or the rule itself if it has none.
    pub fn without_markings(&self) -> Self {
        match self.family {
            Family::Marked(table, _) => Self { grid: self.grid, ..table.into() },
            _ => self.clone(),
        }
    }

    /// The rule with these markings, if it has a two-state table without B0.
    pub fn with_markings(&self, markings: Markings) -> Option<Self> {
        let plain = self.without_markings();
        let table = *plain.table().filter(|table| plain.states == 2 && !table.get(0))?;
        let family = Family::Marked(table, markings);
        Some(Self { family, states: markings.states(), grid: self.grid })
    }

    /// The number of states, dead included: 2 to 256.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The number of bits that a state needs.
    pub fn planes(&self) -> usize {
        (self.states - 1).ilog2() as usize + 1
    }

    /// Whether a cell in this state counts towards the population.
    pub fn is_alive(&self, state: u8) -> bool {
        self.markings().map_or(state != 0, |markings| markings.is_alive(state))
    }

    /// The surface that it runs on.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether empty space comes alive. Patterns then hold the difference from the background.
    pub fn has_b0(&self) -> bool {
        match &self.family {
            Family::Table(table) => table.get(0),
            Family::Weighted(weighted) => weighted.has_b0(),
            Family::Margolus(margolus) => margolus.flashes(),
            _ => false,
        }
    }

    /// The tables that advance a stored pattern from an even and from an odd generation.
    ///
    /// Both keep empty space empty. Without B0 both are [`Rule::table`].
    pub fn stored_tables(&self) -> Option<[Table; 2]> {
        self.table().map(Table::stored)
    }

    /// A cell's next state, given whether its birth or survival condition holds.
    ///
    /// A cell that fails to survive climbs through the remaining states and returns to 0. For a
    /// rule of any family, see [`Rule::next_cell`].
    #[inline]
    pub fn next_state(&self, state: u8, condition_holds: bool) -> u8 {
        match state {
            0 | 1 if condition_holds => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }
}

/// The two-state rule with this table, on the unbounded plane.
impl From<Table> for Rule {
    fn from(table: Table) -> Self {
        Self { family: Family::Table(table), states: 2, grid: Grid::UNBOUNDED }
    }
}
