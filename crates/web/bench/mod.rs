//! One tab's work: a pattern, the panes that run it under their rules, and what can be undone.
//!
//! Opening or editing a pattern makes it the start of every pane. A change of rule takes effect
//! from the generation on show. Each change happens whole or not at all.

mod command;
mod edit;
mod frame;
mod history;
mod pane;
mod sheet;

use std::sync::Arc;

use ca_rule::Rule;
use ca_stepper::{Options, Stepper};
use ca_workbench::{Error, Input, Result};

use super::wire::Area;
pub use command::Command;
use edit::Held;
pub use frame::FrameRequest;
use history::{History, Snapshot};
use pane::Pane;
use sheet::Sheet;

pub const MAX_PANES: usize = 4;

pub struct Bench {
    options: Options,
    /// What a reset returns to. It fits its own rule, which no pane need have any longer.
    start: Arc<Input>,
    panes: Vec<Pane>,
    history: History,
    /// The selection that the last change moved, if it did.
    held: Option<Held>,
    /// Counts the changes other than running.
    revision: u64,
}

impl Bench {
    pub fn new(options: Options) -> Result<Self> {
        let start = Input::new("Untitled", Default::default(), Rule::life());
        let panes = vec![Pane::new(&start, Stepper::new(&start.rule, options))?];
        let history = History::new(options.max_memory);
        Ok(Self { options, start: start.into(), panes, history, held: None, revision: 0 })
    }

    pub fn start(&self) -> &Input {
        &self.start
    }

    /// A pane's cells as they are now: all of them, or those in an area.
    pub fn subject(&self, pane: usize, area: Option<&Area>) -> Result<Input> {
        let mut input = self.pane(pane)?.input(&self.start);
        input.label = "the pattern".into();
        if let Some(area) = area {
            let sheet = Sheet::new(&input.pattern, area.corner())?;
            let inside = sheet.split(sheet.rect(area)?).0;
            (input.pattern, input.metadata) = (sheet.pattern(inside), Default::default());
            input.label = "the selection".into();
        }
        Ok(input)
    }

    fn pane(&self, index: usize) -> Result<&Pane> {
        self.panes.get(index).ok_or_else(|| Error::input("there is no such pane"))
    }

    fn rules(&self) -> Vec<Rule> {
        self.panes.iter().map(|pane| pane.rule().clone()).collect()
    }

    /// Shares a pane's kernels and threads if one has this rule.
    fn stepper(&self, rule: &Rule) -> Stepper {
        let known = self.panes.iter().find(|pane| pane.rule() == rule);
        known.map_or_else(|| Stepper::new(rule, self.options), |pane| pane.stepper.clone())
    }

    fn snapshot(&self) -> Snapshot {
        let panes = self.panes.iter().map(|pane| pane.input(&self.start)).collect();
        Snapshot { start: self.start.clone(), panes }
    }

    /// To be called just before a change that can be undone.
    fn remember(&mut self) {
        // A new bench has nothing worth returning to.
        if self.revision > 0 {
            self.history.record(self.snapshot());
        }
    }

    fn changed(&mut self) {
        (self.held, self.revision) = (None, self.revision + 1);
    }

    /// Starts this pattern under each of these rules.
    fn restart(&mut self, start: Input, rules: &[Rule], is_new_step: bool) -> Result<()> {
        if !(1..=MAX_PANES).contains(&rules.len()) {
            return Err(Error::input(format!("1 to {MAX_PANES} rules can run side by side")));
        }
        self.stepper(&start.rule).check(&start.pattern)?;
        let panes = rules.iter().map(|rule| Pane::new(&start, self.stepper(rule)));
        let panes = panes.collect::<Result<_>>()?;
        if is_new_step {
            self.remember();
        }
        (self.start, self.panes) = (start.into(), panes);
        self.changed();
        Ok(())
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let panes = snapshot.panes.iter().map(|input| Pane::new(input, self.stepper(&input.rule)));
        self.panes = panes.collect::<Result<_>>()?;
        self.start = snapshot.start.clone();
        self.changed();
        Ok(())
    }
}
