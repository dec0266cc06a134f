//! What the page can do to a bench, apart from running it.

use ca_pattern::Pattern;
use ca_rule::{Rule, Table};
use ca_workbench::{Error, Resolver, Result, parse_count};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::edit::{Edit, Held};
use super::history::Way;
use super::{Bench, MAX_PANES, Pane};
use crate::web::Settings;
use crate::web::transfer::Source;
use crate::web::wire::{Area, Position};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// `rule` overrides the pattern's own, and `rules` replaces those of all the panes.
    Open {
        source: Source,
        rule: Option<String>,
        rules: Option<Vec<String>>,
    },
    Insert {
        source: Source,
        centre: Position,
    },
    /// One that `continues` a gesture is undone together with the last.
    Edit {
        edit: Edit,
        continues: bool,
    },
    SetRule(String),
    /// Flips one count of an outer-totalistic rule.
    Toggle {
        survival: bool,
        count: u8,
    },
    AddPane(String),
    RemovePane,
    Reset,
    /// Reads a generation, or `+N` or `-N`, and restarts the panes that are past it.
    Seek(String),
    Undo,
    Redo,
}

#[derive(Default, Serialize)]
pub struct Outcome {
    /// What the user should be told.
    notes: Vec<String>,
    /// Where the selection now is.
    selection: Option<Area>,
    /// The generation to run to.
    target: Option<String>,
}

impl Command {
    pub fn apply(
        self,
        bench: &mut Bench,
        pane: usize,
        bytes: &[u8],
        settings: &Settings,
    ) -> Result<Outcome> {
        let current = bench.pane(pane)?.rule().clone();
        let mut outcome = Outcome::default();
        match self {
            Self::Open { source, rule, rules } => {
                let chosen = rule.as_deref().map(read_rule).transpose()?;
                let mut input = source.read(bytes, chosen.as_ref(), &current, settings)?;
                let mut kept = bench.rules();
                if !kept.contains(&input.rule) {
                    kept[pane] = input.rule.clone();
                }
                let rules = rules.map(|rules| rules.iter().map(|it| read_rule(it)).collect());
                let rules = rules.unwrap_or(Ok(kept))?;
                outcome.notes = std::mem::take(&mut input.notes);
                bench.restart(input, &rules, true)?;
            }
            Self::Insert { source, centre } => {
                let mut piece =
                    source.read(bytes, Some(&current.unbounded()), &current, settings)?;
                let under = bench.panes[pane].universe.pattern();
                outcome.notes = std::mem::take(&mut piece.notes);
                let held = Held::inserting(&under, piece, centre.point())?;
                outcome.selection = bench.redraw(pane, held.pattern(), Some(held), true)?;
            }
            Self::Edit { edit, continues } => {
                let held = bench.held.take();
                let (pattern, held) =
                    edit.apply(&bench.panes[pane].universe.pattern(), &current, held)?;
                outcome.selection = bench.redraw(pane, pattern, held, !continues)?;
            }
            Self::SetRule(text) => {
                outcome.notes = bench.put_rule(pane, pane, &read_rule(&text)?)?
            }
            Self::Toggle { survival, count } => {
                outcome.notes = bench.put_rule(pane, pane, &toggled(&current, survival, count)?)?;
            }
            Self::AddPane(_) if bench.panes.len() == MAX_PANES => {
                return Err(Error::input(format!("at most {MAX_PANES} rules run side by side")));
            }
            Self::AddPane(text) => {
                outcome.notes = bench.put_rule(pane, bench.panes.len(), &read_rule(&text)?)?;
            }
            Self::RemovePane if bench.panes.len() == 1 => {}
            Self::RemovePane => {
                bench.remember();
                bench.panes.remove(pane);
                bench.changed();
            }
            Self::Reset => bench.rewind(|_| true)?,
            Self::Seek(text) => outcome.target = Some(bench.seek(text.trim())?.to_string()),
            Self::Undo => bench.travel(Way::Back)?,
            Self::Redo => bench.travel(Way::Forward)?,
        }
        Ok(outcome)
    }
}

fn read_rule(text: &str) -> Result<Rule> {
    Ok(Resolver::new().rule(text)?.rule)
}

fn toggled(rule: &Rule, survival: bool, count: u8) -> Result<Rule> {
    let table = rule.table().map(|table| (table, table.neighbourhood()));
    let found = table.and_then(|(table, shape)| Some((table.counts(shape)?, shape)));
    let Some((mut counts, shape)) = found.filter(|(_, shape)| u32::from(count) <= shape.size())
    else {
        return Err(Error::input(format!("{rule} has no such count of neighbours")));
    };
    *(if survival { &mut counts.survival } else { &mut counts.birth }) ^= 1 << count;
    if counts.birth & 1 == 1 && rule.states() > 2 {
        return Err(Error::input("a rule with more than two states cannot have B0"));
    }
    Ok(rule.with_table(Table::from_counts(counts, shape)))
}

impl Bench {
    /// Makes these cells the start, at the pane's generation. Returns where the selection is.
    fn redraw(
        &mut self,
        pane: usize,
        pattern: Pattern,
        held: Option<Held>,
        is_new_step: bool,
    ) -> Result<Option<Area>> {
        let mut input = self.panes[pane].input(&self.start);
        input.pattern = pattern;
        self.restart(input, &self.rules(), is_new_step)?;
        self.held = held;
        Ok(self.held.as_ref().map(Held::area))
    }

    /// Carries on with the cells of one pane in the same or a new one, under another rule.
    fn put_rule(&mut self, from: usize, to: usize, rule: &Rule) -> Result<Vec<String>> {
        if self.panes.get(to).is_some_and(|pane| pane.rule() == rule) {
            return Ok(Vec::new());
        }
        let stepper = self.stepper(rule);
        let input = self.panes[from].input(&self.start).adapted_to(&stepper);
        let pane = Pane::new(&input, stepper)?;
        // A reset must stay possible.
        Pane::new(&self.start, pane.stepper.clone()).map_err(|it| it.about("at its start"))?;
        self.remember();
        self.panes.splice(to..self.panes.len().min(to + 1), [pane]);
        self.changed();
        Ok(input.notes)
    }

    fn rewind(&mut self, is_wanted: impl Fn(&Pane) -> bool) -> Result<()> {
        self.held = None;
        for pane in self.panes.iter_mut().filter(|pane| is_wanted(pane)) {
            *pane = Pane::new(&self.start, pane.stepper.clone())?;
        }
        Ok(())
    }

    fn seek(&mut self, text: &str) -> Result<BigUint> {
        let now =
            self.panes.iter().map(|pane| pane.universe.generation()).min().unwrap_or_default();
        let target = match text.split_at_checked(1) {
            Some(("+", count)) => now + parse_count::<BigUint>(count.trim())?,
            Some(("-", count)) => &now - parse_count::<BigUint>(count.trim())?.min(now.clone()),
            _ => parse_count(text)?,
        };
        if target < self.start.generation {
            let start = &self.start.generation;
            return Err(Error::input(format!("this pattern starts at generation {start}"))
                .with_help("undo goes back to before an edit"));
        }
        self.rewind(|pane| pane.universe.generation() > target)?;
        Ok(target)
    }

    fn travel(&mut self, way: Way) -> Result<()> {
        let Some(next) = self.history.next(way).cloned() else { return Ok(()) };
        let left = self.snapshot();
        self.restore(&next)?;
        self.history.went(way, left);
        Ok(())
    }
}
