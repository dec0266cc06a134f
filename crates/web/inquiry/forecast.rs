//! What the pattern would become, asked again and again while a piece is dragged over it.

use std::time::{Duration, Instant};

use ca_classify::{Classifier, Kind};
use ca_stepper::{Budget, Stepper};
use ca_workbench::classify::{Report, Settings};
use ca_workbench::{Input, Result};
use serde::Deserialize;
use serde_json::json;

use super::outline;
use crate::web::session::Session;
use crate::web::wire::{Position, Reply, View};

/// For the verdict, and as much again for the picture.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
pub struct Forecast {
    /// Counts the insert in, moved by this much.
    insert: Option<Position>,
    view: View,
}

impl Forecast {
    pub fn subject(&self, session: &Session, pane: usize) -> Result<(Input, Stepper)> {
        let mut input = session.subject(pane, None)?;
        if let Some(by) = &self.insert {
            input.pattern = session.placed(pane, &by.point())?.pattern(&input.rule)?;
        }
        let stepper = session.stepper(&input.rule);
        Ok((input, stepper))
    }

    /// The reply's bytes are the view once the pattern has settled, if it does.
    pub fn answer(&self, input: &Input, stepper: &Stepper, budget: &Budget) -> Result<Reply> {
        let viewport = self.view.viewport(1)?;
        let brief = || budget.quiet().with_deadline(Instant::now() + PATIENCE);
        let report =
            Report::new(&mut Classifier::new(stepper), input, &Settings::default(), &brief())?;
        let mut pixels = Vec::new();
        if let Some(preperiod) = report.preperiod.filter(|&preperiod| preperiod > 0) {
            let mut universe = input.universe(stepper)?;
            if universe.advance(&preperiod.into(), &brief()).is_ok() {
                pixels = universe.draw(&viewport).pixels;
            }
        }
        let caveat =
            if report.proven || report.kind == Kind::Unknown { "" } else { ", not proven" };
        let headline = format!("It {}{caveat}", report.verdict());
        Ok(Reply::with_bytes(json!({ "headline": headline, "objects": outline(&report) }), pixels))
    }
}
