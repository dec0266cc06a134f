//! The rules under which a pattern evolves exactly as it does.

use ca_pattern::{Cells, Pattern};
use ca_rule::{Counts, IsotropicClass, Rule, Table};
use ca_stepper::{Budget, Stop};
use rustc_hash::FxHashSet;

use crate::Classification;
use crate::cells::{Dynamics, RecentWindows};
use crate::effort::{Effort, Halt};

/// All the rules with every condition of `min`, and none that `max` lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleBounds {
    /// The rule with the fewest conditions.
    pub min: Rule,
    /// The rule with the most conditions.
    pub max: Rule,
}

/// A range is absent if the pattern depends on a distinction that its family cannot make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleRanges {
    /// Among the outer-totalistic rules of the same neighbourhood.
    pub totalistic: Option<RuleBounds>,
    /// Among the isotropic rules.
    pub isotropic: Option<RuleBounds>,
}

/// What [`visit_on_grid`] holds for each live cell, at most.
const VISIT_BYTES: usize = 160;

/// Whether each index of the table was consulted.
type Used = [bool; Table::LEN];

impl RuleRanges {
    pub(crate) fn of(
        dynamics: &Dynamics,
        pattern: &Pattern,
        odd: bool,
        fate: &Classification,
        work: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let rule = dynamics.rule();
        let (Some(table), Some(generations)) = (rule.table(), fate.complete_by) else {
            return Ok(None);
        };
        let population = pattern.population().max(fate.pattern.population());
        let cells =
            (population * generations / 8_u8 <= work.into()).then(|| dynamics.flatten(pattern));
        let Some(cells) = cells.flatten() else { return Ok(None) };
        let used = transitions(dynamics, cells, odd, generations, &mut Effort::new(work, budget));
        let Some(used) = Halt::into_option(used)? else { return Ok(None) };

        let neighbourhood = table.neighbourhood();
        let count_of = |index| {
            neighbourhood.count(index) as usize + if index & Table::CENTRE == 0 { 0 } else { 16 }
        };
        let from_counts = |set: u128| {
            let counts = Counts { birth: set as u16, survival: (set >> 16) as u16 };
            Table::from_counts(counts, neighbourhood)
        };
        let class_of = |index| IsotropicClass::of(index).number();
        Ok(Some(Self {
            totalistic: range(rule, table, &used, count_of, from_counts),
            isotropic: range(rule, table, &used, class_of, Table::from_classes),
        }))
    }
}

/// The range in a family whose rules treat all indices of one class alike.
fn range(
    rule: &Rule,
    table: &Table,
    used: &Used,
    class_of: impl Fn(usize) -> usize,
    table_of: impl Fn(u128) -> Table,
) -> Option<RuleBounds> {
    let (mut needed, mut forbidden) = (0_u128, 0_u128);
    for index in (0..Table::LEN).filter(|&index| used[index]) {
        *(if table.get(index) { &mut needed } else { &mut forbidden }) |= 1 << class_of(index);
    }
    let with = |classes| rule.with_table(table_of(classes));
    (needed & forbidden == 0).then(|| RuleBounds { min: with(needed), max: with(!forbidden) })
}

fn transitions(
    dynamics: &Dynamics,
    mut cells: Cells,
    odd: bool,
    generations: u64,
    effort: &mut Effort,
) -> Result<Used, Halt> {
    let rule = dynamics.rule();
    let decays = rule.states() > 2;
    let tables = rule.stored_tables().expect("the rule has a table");
    let mut recent =
        [generations, generations * u64::from(rule.alternates())].map(RecentWindows::new);
    let mut used = [false; Table::LEN];
    // B0 decides what the stored cells mean, even where no cell consults it.
    used[0] = true;
    for generation in 0..generations {
        effort.spend(2 * Effort::of(&cells))?;
        let odd = dynamics.parity(odd, generation);
        let is_inverted = rule.has_b0() && (odd || !rule.alternates());
        let background = if is_inverted { Table::LEN - 1 } else { 0 };
        used[background] = true;
        // A dying cell consults nothing.
        let note = |used: &mut Used, x: i64, y: i64, index: usize| {
            if !decays || cells.get(x, y) <= 1 {
                used[index ^ background] = true;
            }
        };
        cells = if rule.grid().is_bounded() {
            effort.spend(4 * cells.population())?;
            let _memory = effort.budget().reserve(VISIT_BYTES * cells.population() as usize)?;
            visit_on_grid(rule, &cells, |x, y, index| note(&mut used, x, y, index));
            dynamics.step(&cells, odd)
        } else {
            let (table, recent) = (&tables[usize::from(odd)], &mut recent[usize::from(odd)]);
            dynamics.step_by(&cells, |window| match decays {
                // A window does not show which of its cells are dying.
                true => window.look_up(table, |offset, index| {
                    note(&mut used, window.x + i64::from(offset), window.y, index)
                }),
                false => recent.value(window, || {
                    window.look_up(table, |_, index| used[index ^ background] = true)
                }),
            })
        };
    }
    Ok(used)
}

fn visit_on_grid(rule: &Rule, cells: &Cells, mut visit: impl FnMut(i64, i64, usize)) {
    let around = |x: i64, y: i64| {
        let square = (-1..=1_i8).flat_map(|dy| (-1..=1_i8).map(move |dx| (dx, dy)));
        square.filter_map(move |(dx, dy)| {
            Some((rule.grid().resolve(x + i64::from(dx), y + i64::from(dy))?, Table::bit(dx, dy)))
        })
    };
    let near: FxHashSet<_> =
        cells.iter().flat_map(|cell| around(cell.x, cell.y).map(|(at, _)| at)).collect();
    for (x, y) in near {
        let live = around(x, y).filter(|&((x, y), _)| cells.get(x, y) == 1);
        visit(x, y, live.map(|(_, bit)| bit).sum());
    }
}
