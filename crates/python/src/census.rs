//! A census: run here, or put together from tallies that workers send as JSON.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use ca_census::{Census, Recipe, Tally};
use ca_workbench::census::{
    self, Ending, Report, Request, explosion_advice, parse_tally, soup_input,
};
use ca_workbench::{Error, Result};
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::limits::Limits;
use crate::pattern::{Input, read_rule};
use crate::sheet::unwrapped;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Arguments {
    rule: String,
    start: u64,
    soups: u64,
    seed: Option<String>,
    symmetry: String,
    max_work: Option<u64>,
    shard: (u64, u64),
    checkpoint: Option<PathBuf>,
    keep_going: bool,
}

impl Arguments {
    fn request(self) -> Result<Request> {
        let end = self
            .start
            .checked_add(self.soups)
            .ok_or_else(|| Error::input("soups are numbered below 2^64"))?;
        let mut request = Request::new(read_rule(&self.rule)?, self.start..end);
        request.symmetry = self.symmetry.parse().map_err(Error::input)?;
        request.max_work = self.max_work.unwrap_or(request.max_work);
        (request.seed, request.shard) = (self.seed, self.shard);
        (request.checkpoint, request.keep_going) = (self.checkpoint, self.keep_going);
        Ok(request)
    }
}

#[pyclass]
pub struct Job(census::Job);

#[pymethods]
impl Job {
    #[new]
    fn open(arguments: Arguments) -> PyResult<Self> {
        arguments.request().and_then(census::Job::open).map(Self).or_raise()
    }

    /// Runs the missing soups here, telling `progress` how many are counted.
    fn run(&mut self, py: Python, limits: &Limits, progress: &Bound<PyAny>) -> PyResult<()> {
        let counted = AtomicU64::new(self.counted());
        let work = |budget: &_| {
            let observe = |tally: &Tally| counted.store(tally.soups(), Ordering::Relaxed);
            match self.0.run(limits.options, budget, observe)? {
                Ending::Stopped(stop) => Err(stop.into()),
                _ => Ok(()),
            }
        };
        limits
            .run_watched(py, work, || progress.call1((counted.load(Ordering::Relaxed),)).map(drop))
    }

    /// The soups to run first, before [`Job::explosion_advice`] is asked.
    fn trial(&self) -> (u64, u64) {
        let trial = self.0.trial();
        (trial.start, trial.end)
    }

    /// Why not to go on, if that is so.
    fn explosion_advice(&self) -> Option<String> {
        explosion_advice(self.0.tally()).filter(|_| self.0.is_hopeless())
    }

    /// The tally of no soups, which tells a [`Searcher`] what to search.
    fn recipe(&self) -> String {
        Tally::new(self.0.tally().recipe().clone()).to_json()
    }

    fn missing(&self) -> Vec<(u64, u64)> {
        self.0.missing().ranges().iter().map(|range| (range.start, range.end)).collect()
    }

    fn counted(&self) -> u64 {
        self.0.tally().soups()
    }

    fn lifespan_to_rank(&self) -> u64 {
        self.0.tally().lifespan_to_rank()
    }

    fn absorb(&mut self, py: Python, tally: &str) -> PyResult<()> {
        py.detach(|| self.0.absorb(&parse_tally(tally, "a worker's tally")?)).or_raise()
    }

    fn save(&mut self) -> PyResult<()> {
        self.0.save().or_raise()
    }

    fn close(&mut self) {
        self.0.close();
    }

    fn tally(&self) -> String {
        self.0.tally().to_json()
    }
}

/// A census of patterns that Python hands over in batches. Dropping it frees its checkpoint.
#[pyclass]
pub struct StreamJob(census::StreamJob);

#[pymethods]
impl StreamJob {
    /// The first pattern gives the rule.
    #[new]
    fn open(arguments: Arguments, first: &Input, limits: &Limits) -> PyResult<Self> {
        let mut request = arguments.request().or_raise()?;
        request.rule = first.0.rule.clone();
        census::StreamJob::open(request, limits.options).map(Self).or_raise()
    }

    fn feed(&mut self, py: Python, soups: Vec<PyRef<Input>>, limits: &Limits) -> PyResult<()> {
        let soups = unwrapped(&soups);
        limits.run(py, |budget| match self.0.feed(&soups, budget, |_| {})? {
            Ending::Stopped(stop) => Err(stop.into()),
            _ => Ok(()),
        })
    }

    fn save(&mut self) -> PyResult<()> {
        self.0.save().or_raise()
    }

    fn finish(&mut self) -> PyResult<String> {
        self.0.finish().map(|()| self.0.tally().to_json()).or_raise()
    }
}

/// A worker's kernels and caches for one census.
#[pyclass(frozen)]
pub struct Searcher(Census);

#[pymethods]
impl Searcher {
    #[new]
    fn new(recipe: &str, limits: &Limits) -> PyResult<Self> {
        let recipe = parse_tally(recipe, "the coordinator's census").or_raise()?.recipe().clone();
        Census::new(recipe, limits.options).map(Self).map_err(Error::input).or_raise()
    }

    fn tally(
        &self,
        py: Python,
        start: u64,
        end: u64,
        lifespan_to_rank: u64,
        limits: &Limits,
    ) -> PyResult<String> {
        limits.run(py, |budget| {
            Ok(self.0.tally_part(start..end, lifespan_to_rank, budget)?.to_json())
        })
    }
}

#[pyfunction]
pub fn counted_soup(tally: &str, index: u64) -> PyResult<Input> {
    let tally = parse_tally(tally, "the census").or_raise()?;
    census::counted_soup_input(&tally, index).map(Input).or_raise()
}

/// Each period and speed with its apgcodes.
#[pyfunction]
pub fn motions(tally: &str) -> PyResult<Vec<(String, Vec<String>)>> {
    let tally = parse_tally(tally, "the census").or_raise()?;
    let report = Report::new(&tally);
    let codes = |class: census::Class| {
        (class.title, class.rows.iter().map(|row| row.apgcode.to_owned()).collect())
    };
    Ok(report.motions().into_iter().map(codes).collect())
}

#[pyfunction]
pub fn soup(seed: &str, index: u64, rule: &str, symmetry: &str) -> PyResult<Input> {
    let mut recipe = Recipe::new(read_rule(rule).or_raise()?, seed);
    recipe.symmetry = symmetry.parse().map_err(Error::input).or_raise()?;
    soup_input(&recipe, index).map(Input).or_raise()
}
