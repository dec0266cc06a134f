//! Printing a sweep's groups as they are found.

use std::collections::{HashMap, HashSet};
use std::io;
use std::ops::ControlFlow;

use ca_stepper::Budget;
use ca_sweep::{Cycle, Group, Sweep};
use ca_workbench::sweep::{GroupReport, Motion, Overview, is_hunt, sss_line};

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
    let mut records = Records::default();
    let overview = lines(sweep, budget, limit, |group| {
        let is_listed = all || group.cycle.as_ref().is_none_or(|cycle| records.is_beaten(cycle));
        Ok(is_listed.then(|| text::find(&group.into())))
    })?;
    ui::print("")?;
    Ok(overview)
}

/// Prints a Smallest Spaceships line for each object, in a hunt for each record, or for each group.
pub fn sss(sweep: &Sweep, budget: &Budget, limit: usize, all: bool) -> io::Result<Overview> {
    let (mut records, mut seen) = (Records::default(), HashSet::new());
    let mut is_new = |cycle: &Cycle| match is_hunt(&sweep.range()) {
        true => records.is_beaten(cycle),
        false => seen.insert((Motion::of(cycle), cycle.apgcode.clone())),
    };
    lines(sweep, budget, limit, |Group { range, cycle, .. }| {
        let cycle = cycle.filter(|cycle| all || is_new(cycle));
        Ok(cycle.and_then(|cycle| sss_line(&range.min_rule(), &cycle.apgcode, cycle.period)))
    })
}

/// The least population so far of each speed or period.
#[derive(Default)]
struct Records(HashMap<Motion, u64>);

impl Records {
    fn is_beaten(&mut self, cycle: &Cycle) -> bool {
        let record = self.0.entry(Motion::of(cycle)).or_insert(u64::MAX);
        cycle.population < std::mem::replace(record, cycle.population.min(*record))
    }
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
