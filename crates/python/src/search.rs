//! Searches by width, by template and for parents.

use std::path::PathBuf;

use ca_search::{Ending, Objective, ShipQuestion, ShipSymmetry};
use ca_stepper::Budget;
use ca_workbench::search::{
    FindReport, Goal, SearchRequest, ShipJob, ShipRequest, parse_template, read_template,
};
use ca_workbench::{Error, ErrorKind, Result};
use pyo3::prelude::*;

use crate::limits::Limits;
use crate::pattern::{Input, read_rule};
use crate::to_json;

type Finds = Vec<(String, Input)>;

/// The finds, whether nothing was left out, the limit that ended the search, and a partial result.
type Outcome = (Finds, bool, Option<String>, Option<Input>);

fn keep(finds: &mut Finds) -> impl FnMut(FindReport) -> Result<()> {
    |find| {
        finds.push((to_json(&find), Input(find.input)));
        Ok(())
    }
}

/// A limit that ends a search is no exception, since the finds so far would be lost.
fn stopped<T>(outcome: Result<T>) -> Result<(Option<T>, Option<String>)> {
    match outcome {
        Err(stop) if stop.kind() == ErrorKind::Limit => Ok((None, Some(stop.to_string()))),
        other => Ok((Some(other?), None)),
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ShipArguments {
    rule: String,
    width: u32,
    period: u32,
    displacement: (i32, i32),
    symmetry: String,
    limit: Option<u64>,
    shard: (u64, u64),
    checkpoint: Option<PathBuf>,
}

#[pyfunction]
pub fn search_ships(py: Python, arguments: ShipArguments, limits: &Limits) -> PyResult<Outcome> {
    limits.run_pooled(py, |budget| {
        let ShipArguments { width, period, displacement, shard, .. } = arguments;
        let mut question =
            ShipQuestion::new(&read_rule(&arguments.rule)?, width, period, displacement);
        question.symmetry =
            ShipSymmetry::parse(&arguments.symmetry, displacement).map_err(Error::from)?;
        question.shard = shard;
        let mut request = ShipRequest::new(question);
        (request.limit, request.checkpoint) = (arguments.limit, arguments.checkpoint);
        let (mut job, mut finds) = (ShipJob::open(request, limits.options, budget)?, Vec::new());
        let (ending, stop) = stopped(job.run(budget, drop, keep(&mut finds)))?;
        Ok((finds, ending.flatten() == Some(Ending::Complete), stop, job.partial().map(Input)))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SolverArguments {
    symmetry: String,
    limit: Option<u64>,
    smallest: bool,
    max_population: Option<u64>,
}

#[pyfunction]
pub fn search_template(
    py: Python,
    source: (String, bool),
    rule: &str,
    recurrence: Option<(u32, (i32, i32))>,
    arguments: SolverArguments,
    limits: &Limits,
) -> PyResult<Outcome> {
    let (template, is_path) = source;
    limits.run_pooled(py, |budget| {
        let mut template = match is_path {
            true => read_template(template.as_ref())?,
            false => parse_template(&template, "the template")?,
        };
        if let Some((period, displacement)) = recurrence {
            template = template.recurring(period, displacement);
        }
        let goal = Goal::Template { rule: read_rule(rule)?, template };
        solve(SearchRequest::new(goal), &arguments, limits, budget)
    })
}

#[pyfunction]
pub fn search_parents(
    py: Python,
    child: &Input,
    generations: u32,
    margin: u32,
    arguments: SolverArguments,
    limits: &Limits,
) -> PyResult<Outcome> {
    limits.run_pooled(py, |budget| {
        let mut request =
            SearchRequest::new(Goal::Parent { child: child.0.clone().into(), margin });
        request.generations = generations;
        solve(request, &arguments, limits, budget)
    })
}

fn solve(
    mut request: SearchRequest,
    arguments: &SolverArguments,
    limits: &Limits,
    budget: &Budget,
) -> Result<Outcome> {
    request.symmetry = arguments.symmetry.parse()?;
    request.objective = if arguments.smallest { Objective::Smallest } else { Objective::Any };
    (request.all, request.limit, request.max_population) =
        (true, arguments.limit, arguments.max_population);
    let mut finds = Vec::new();
    let (count, stop) = stopped(request.run(limits.options, budget, keep(&mut finds)))?;
    Ok((finds, count.is_some() && count != arguments.limit, stop, None))
}
