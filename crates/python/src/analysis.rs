//! Classification, rule sweeps and still-life enumeration.

use std::ops::ControlFlow;

use ca_classify::Classifier;
use ca_stepper::Stepper;
use ca_workbench::classify::{Detail, Report, Settings};
use ca_workbench::search::EnumerateRequest;
use ca_workbench::sweep::{GroupReport, Overview, Request};
use ca_workbench::{Error, parse_count};
use pyo3::prelude::*;

use crate::limits::{Limits, quoting};
use crate::pattern::{Input, read_rule};
use crate::to_json;

/// Python's objects for a report take about this many times the bytes of its JSON.
const OBJECT_OVERHEAD: usize = 8;

/// A limit that cuts the work short is in the report's `stopped`.
#[pyfunction]
pub fn classify(
    py: Python,
    input: &Input,
    max_generations: Option<&str>,
    period: Option<&str>,
    statistics: Option<bool>,
    limits: &Limits,
) -> PyResult<String> {
    limits.run(py, |budget| {
        let detail =
            statistics.map_or(Detail::Quick, |all| if all { Detail::Full } else { Detail::None });
        let mut settings = Settings::default().with_detail(detail);
        if let Some(generations) = max_generations {
            settings = settings.with_max_generations(&quoting(parse_count)(generations)?);
        }
        if let Some(period) = period {
            settings = settings.with_period(quoting(parse_count)(period)?)?;
        }
        let mut classifier = Classifier::new(&Stepper::new(&input.0.rule, limits.options));
        Ok(to_json(&Report::new(&mut classifier, &input.0, &settings, budget)?))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SweepArguments {
    gens: String,
    min_rule: Option<String>,
    max_rule: Option<String>,
    isotropic: bool,
    b0: bool,
    kinds: Vec<String>,
    periods: Vec<u32>,
}

/// The summary, and each group.
#[pyfunction]
pub fn sweep(
    py: Python,
    input: &Input,
    arguments: SweepArguments,
    limits: &Limits,
) -> PyResult<(String, Vec<String>)> {
    limits.run_pooled(py, |budget| {
        let SweepArguments { gens, min_rule, max_rule, isotropic, b0, kinds, periods } = arguments;
        let mut request = Request::default();
        request.min_rule = min_rule.as_deref().map(read_rule).transpose()?;
        request.max_rule = max_rule.as_deref().map(read_rule).transpose()?;
        (request.isotropic, request.b0, request.options.periods) = (isotropic, b0, periods);
        request.options.generations = quoting(parse_count)(&gens)?;
        request.options.kinds = kinds
            .iter()
            .map(|kind| kind.parse().map_err(Error::input))
            .collect::<Result<_, _>>()?;
        let sweep = request.prepare(&input.0, limits.options)?;

        let (mut groups, mut bytes) = (Vec::new(), 0);
        let summary = sweep.run(budget, |group| {
            let line = to_json(&GroupReport::from(group));
            bytes += OBJECT_OVERHEAD * line.len();
            groups.push(line);
            if bytes > limits.options.max_memory {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Ok((to_json(&Overview::of_summary(&sweep, &summary)), groups))
    })
}

/// A line for each size.
#[pyfunction]
pub fn enumerate(
    py: Python,
    cells: &str,
    rule: &str,
    pseudo: bool,
    list: bool,
    limits: &Limits,
) -> PyResult<Vec<String>> {
    limits.run_pooled(py, |budget| {
        let mut request = EnumerateRequest::new(read_rule(rule)?, quoting(parse_count)(cells)?);
        (request.pseudo, request.list) = (pseudo, list);
        let mut sizes = Vec::new();
        request.run(limits.options, budget, |size| {
            sizes.push(to_json(&size));
            Ok::<(), Error>(())
        })?;
        Ok(sizes)
    })
}
