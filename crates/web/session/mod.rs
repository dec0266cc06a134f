//! One tab's work: a pattern, the panes that run it under their rules, and what can be undone.
//!
//! Opening or editing a pattern makes it the start of every pane. A change of rule takes effect
//! from the generation on show. Each change happens whole or not at all.

mod clock;
mod command;
mod curve;
mod edit;
mod frame;
mod history;
mod pane;
mod piece;
mod select;
mod turn;

use std::sync::Arc;

use ca_rule::Rule;
use ca_stepper::{Options, Stepper};
use ca_workbench::words::count;
use ca_workbench::{Error, Input, Result};

use super::wire::Area;
pub use command::Command;
pub use frame::FrameRequest;
use history::{History, Snapshot, Way};
use pane::Pane;
use piece::{Piece, Selection};

pub const MAX_PANES: usize = 4;
const MAX_TABLES: usize = 32;

pub struct Session {
    options: Options,
    /// What a reset returns to. It fits its own rule, which no pane need have any longer.
    start: Arc<Input>,
    panes: Vec<Pane>,
    history: History,
    /// The selection, once it has been picked up.
    selection: Option<Arc<Selection>>,
    /// What follows the pointer, and is no part of the pattern yet.
    insert: Option<Piece>,
    /// The rule tables that it has met, the latest first.
    tables: Vec<Rule>,
    /// Counts the changes other than running.
    revision: u64,
}

impl Session {
    pub fn new(options: Options) -> Result<Self> {
        let start = Arc::new(Input::new("Untitled", Default::default(), Rule::life()));
        let panes = vec![Pane::new(&start, Stepper::new(&start.rule, options))?];
        let history = History::new(options.max_memory);
        let (selection, insert, tables, revision) = Default::default();
        Ok(Self { options, start, panes, history, selection, insert, tables, revision })
    }

    /// The same cells and history, with nothing selected.
    pub fn duplicate(&self) -> Result<Self> {
        Ok(Self {
            start: self.start.clone(),
            panes: self.panes_of(&self.snapshot())?,
            history: self.history.clone(),
            selection: None,
            insert: None,
            tables: self.tables.clone(),
            ..*self
        })
    }

    pub fn start(&self) -> &Input {
        &self.start
    }

    pub fn tables(&self) -> &[Rule] {
        &self.tables
    }

    pub fn name(&self) -> &str {
        self.start.metadata.name.as_ref().unwrap_or(&self.start.label)
    }

    /// A pane's cells as they are now: all of them, or those selected. Its label says which.
    pub fn subject(&self, pane: usize, area: Option<&Area>) -> Result<Input> {
        let mut input = self.pane(pane)?.input(&self.start);
        input.label = self.name().into();
        if let Some(area) = area {
            input.pattern = self.selected(pane, area)?.piece.cells.clone();
            input.metadata = Default::default();
            let (width, height) = (count(&area.width.0), count(&area.height.0));
            input.label = format!("{width} × {height} selection from {}", input.label);
        }
        Ok(input)
    }

    /// Shares a pane's kernels and threads if one has this rule.
    pub fn stepper(&self, rule: &Rule) -> Stepper {
        let known = self.panes.iter().find(|pane| pane.rule() == rule);
        known.map_or_else(|| Stepper::new(rule, self.options), |pane| pane.stepper.clone())
    }

    fn pane(&self, index: usize) -> Result<&Pane> {
        self.panes.get(index).ok_or_else(|| Error::input("there is no such pane"))
    }

    pub fn rules(&self) -> Vec<Rule> {
        self.panes.iter().map(|pane| pane.rule().clone()).collect()
    }

    fn snapshot(&self) -> Snapshot {
        let panes = self.panes.iter().map(|pane| pane.save(&self.start)).collect();
        Snapshot { start: self.start.clone(), panes, selection: self.selection.clone() }
    }

    fn panes_of(&self, snapshot: &Snapshot) -> Result<Vec<Pane>> {
        snapshot.panes.iter().map(|it| Pane::restore(it, self.stepper(&it.now.rule))).collect()
    }

    /// To be called just before a change that can be undone.
    fn remember(&mut self) {
        // A new session has nothing worth returning to.
        if self.revision > 0 {
            self.history.record(self.snapshot());
        }
    }

    fn changed(&mut self) {
        (self.selection, self.revision) = (None, self.revision + 1);
        for table in self
            .rules()
            .iter()
            .filter(|rule| ca_workbench::Preset::lacks_table(rule))
            .map(Rule::unbounded)
        {
            self.tables.retain(|known| known.to_string() != table.to_string());
            self.tables.insert(0, table);
        }
        self.tables.truncate(MAX_TABLES);
    }

    /// Panes that start this pattern under each of these rules.
    fn launch(&self, start: &Arc<Input>, rules: &[Rule]) -> Result<Vec<Pane>> {
        if !(1..=MAX_PANES).contains(&rules.len()) {
            return Err(Error::input(format!("1 to {MAX_PANES} rules can run side by side")));
        }
        self.stepper(&start.rule).check(&start.pattern)?;
        rules.iter().map(|rule| Pane::new(start, self.stepper(rule))).collect()
    }

    fn open(&mut self, start: Input, rules: &[Rule]) -> Result<()> {
        let start = start.into();
        let panes = self.launch(&start, rules)?;
        self.remember();
        (self.start, self.panes) = (start, panes);
        self.changed();
        Ok(())
    }

    /// Carries on with the cells of one pane in the same or a new one, under another rule.
    fn put_rule(&mut self, from: usize, to: usize, rule: &Rule) -> Result<Vec<String>> {
        if to == MAX_PANES {
            return Err(Error::input(format!("at most {MAX_PANES} rules run side by side")));
        } else if self.panes.get(to).is_some_and(|pane| pane.rule() == rule) {
            return Ok(Vec::new());
        }
        let stepper = self.stepper(rule);
        let now = Arc::new(self.panes[from].input(&self.start).adapted_to(&stepper));
        let mut pane = Pane::new(&now, stepper)?;
        // A reset must stay possible.
        Pane::new(&self.start, pane.stepper.clone()).map_err(|it| it.about("at its start"))?;
        if let Some(former) = self.panes.get(to) {
            pane.continue_curve(former);
            pane.timeline = former.timeline.clone();
            pane.timeline.change(now.clone());
        }
        self.remember();
        self.panes.splice(to..self.panes.len().min(to + 1), [pane]);
        self.changed();
        Ok(now.notes.clone())
    }

    fn remove_pane(&mut self, pane: usize) {
        if self.panes.len() > 1 {
            self.remember();
            self.panes.remove(pane);
            self.changed();
        }
    }

    fn travel(&mut self, way: Way) -> Result<()> {
        let Some(next) = self.history.next(way).cloned() else { return Ok(()) };
        let (left, panes) = (self.snapshot(), self.panes_of(&next)?);
        self.history.went(way, left);
        (self.start, self.panes) = (next.start, panes);
        self.changed();
        self.selection = next.selection;
        Ok(())
    }
}
