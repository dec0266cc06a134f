//! Printing a sweep's groups as they are found.

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow;

use ca_stepper::Budget;
use ca_sweep::{Group, Sweep};
use ca_workbench::sweep::{GroupReport, Motion, Overview, is_hunt};

use super::text;
use crate::ui;

/// The lines written at once by a sweep that is sure to end. A hunt writes each as it comes.
const BATCH: usize = 256;

/// Prints a line of JSON for each group.
pub fn json(sweep: &Sweep, budget: &Budget, limit: usize) -> io::Result<Overview> {
    lines(sweep, budget, limit, |group| Ok(Some(serde_json::to_string(&GroupReport::from(group))?)))
}

/// Prints a line for each group, or only for those that set a record for their speed or period.
pub fn finds(sweep: &Sweep, budget: &Budget, limit: usize, all: bool) -> io::Result<Overview> {
    let mut smallest = HashMap::new();
    let overview = lines(sweep, budget, limit, |group| {
        if let Some(cycle) = group.cycle.as_ref().filter(|_| !all) {
            let record = smallest.entry(Motion::of(cycle)).or_insert(u64::MAX);
            if cycle.population >= *record {
                return Ok(None);
            }
            *record = cycle.population;
        }
        Ok(Some(text::find(&group.into())))
    })?;
    ui::print("")?;
    Ok(overview)
}

fn lines(
    sweep: &Sweep,
    budget: &Budget,
    limit: usize,
    mut line: impl FnMut(Group) -> io::Result<Option<String>>,
) -> io::Result<Overview> {
    let batch = if is_hunt(&sweep.range()) { 1 } else { BATCH };
    let (mut waiting, mut count, mut failure) = (Vec::new(), 0, None);
    let mut take = |group| -> io::Result<bool> {
        if let Some(line) = line(group)? {
            waiting.push(line);
            count += 1;
        }
        if waiting.len() == batch {
            ui::print(std::mem::take(&mut waiting).join("\n"))?;
        }
        Ok(count < limit)
    };
    let summary = sweep.run(budget, |group| match take(group) {
        Ok(true) => ControlFlow::Continue(()),
        ending => {
            failure = ending.err();
            ControlFlow::Break(())
        }
    });
    failure.map_or(Ok(()), Err)?;
    if !waiting.is_empty() {
        ui::print(waiting.join("\n"))?;
    }
    Ok(Overview::of_summary(sweep, &summary))
}
