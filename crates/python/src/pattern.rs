//! Reading, running, writing and drawing a pattern.

use std::path::PathBuf;

use ca_pattern::{CellsBuilder, Format, Pattern};
use ca_render::Theme;
use ca_rule::Rule;
use ca_stepper::Stepper;
use ca_workbench::render::{Request, render};
use ca_workbench::{
    Error, OutputFormat, Resolver, Result, Summary, default_max_memory, parse_count, parse_engine,
    rule_source,
};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::limits::{Limits, quoting};
use crate::to_json;

/// The most cells that an array is made for.
const MAX_ARRAY_CELLS: i128 = 1 << 32;

pub fn read_rule(text: &str) -> Result<Rule> {
    Ok(Resolver::with_files().rule(text)?.rule)
}

/// Whether markings stay, and the folders in which to seek rule files.
type Reading = (bool, Vec<PathBuf>);

pub fn resolver(rule: Option<&str>, (markings, folders): Reading) -> Result<Resolver> {
    let resolver = Resolver::with_files().with_max_memory(default_max_memory());
    let resolver = folders.into_iter().fold(resolver, Resolver::with_rule_dir);
    let resolver = if markings { resolver.with_markings() } else { resolver };
    rule.into_iter().try_fold(resolver, Resolver::with_rule_or_name)
}

/// A rule as Python holds it.
#[derive(IntoPyObject)]
pub struct RuleFacts {
    spelling: String,
    states: u16,
    range: u32,
    catagolue: Option<String>,
    markings: bool,
    fingerprint: String,
    /// Text from which it can be read again anywhere.
    source: String,
}

#[pyfunction]
pub fn rule(text: &str, reading: Reading) -> PyResult<RuleFacts> {
    let rule = resolver(None, reading).and_then(|it| it.rule(text)).or_raise()?.rule;
    Ok(RuleFacts {
        spelling: rule.to_string(),
        states: rule.states(),
        range: rule.range(),
        catagolue: rule.catagolue_name(),
        markings: rule.markings().is_some(),
        fingerprint: rule.fingerprint(),
        source: rule_source(&rule),
    })
}

#[pyclass(frozen)]
pub struct Input(pub ca_workbench::Input);

#[pymethods]
impl Input {
    #[staticmethod]
    fn resolve(py: Python, argument: &str, rule: Option<&str>, reading: Reading) -> PyResult<Self> {
        py.detach(|| resolver(rule, reading)?.pattern(argument)).map(Self).or_raise()
    }

    #[staticmethod]
    fn from_bytes(
        py: Python,
        bytes: &[u8],
        rule: Option<&str>,
        reading: Reading,
    ) -> PyResult<Self> {
        py.detach(|| resolver(rule, reading)?.pattern_from_bytes("the bytes", bytes))
            .map(Self)
            .or_raise()
    }

    /// The array is placed as a file without a position is.
    #[staticmethod]
    fn from_array(
        states: PyReadonlyArray2<u8>,
        rule: Option<&str>,
        reading: Reading,
    ) -> PyResult<Self> {
        let rule = resolver(None, reading)
            .and_then(|it| it.rule(rule.unwrap_or("B3/S23")))
            .or_raise()?
            .rule;
        let states = states.as_array();
        let start = |length: usize| if rule.grid().is_bounded() { -(length as i64 / 2) } else { 0 };
        let (left, top) = (start(states.ncols()), start(states.nrows()));
        let mut cells = CellsBuilder::default();
        for ((row, column), &state) in states.indexed_iter() {
            cells.add(left + column as i64, top + row as i64, state);
        }
        Self::checked(ca_workbench::Input::new("the array", cells.finish().into(), rule))
    }

    fn with_rule(&self, rule: &str, reading: Reading) -> PyResult<Self> {
        let mut input = self.0.clone();
        input.rule = resolver(None, reading).and_then(|it| it.rule(rule)).or_raise()?.rule;
        Self::checked(input)
    }

    fn summary(&self) -> String {
        to_json(&Summary::of_input(&self.0))
    }

    fn rule_source(&self) -> String {
        rule_source(&self.0.rule)
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    /// The format that keeps all of it in the least space.
    fn lossless_format(&self) -> String {
        if self.0.pattern.is_tree() { Format::Macrocell } else { Format::Rle }.to_string()
    }

    fn run(&self, py: Python, generations: &str, engine: &str, limits: &Limits) -> PyResult<Self> {
        let mut options = limits.options;
        options.engine = parse_engine(engine).or_raise()?;
        limits.run(py, |budget| {
            let generations = quoting(parse_count)(generations)?;
            let mut universe = self.0.universe(&Stepper::new(&self.0.rule, options))?;
            universe.advance(&generations, budget).map_err(|stop| {
                Error::new(
                    Error::from(stop).kind(),
                    format!("{stop} at generation {}", universe.generation()),
                )
            })?;
            Ok(Self(self.0.advanced_to(&universe)))
        })
    }

    fn to_text(&self, py: Python, format: &str, limits: &Limits) -> PyResult<String> {
        limits.run(py, |budget| {
            self.0.encode(format.parse()?, limits.options, budget, |encoded| encoded.to_text())
        })
    }

    /// Returns what the format had no place for.
    fn save(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<&str>,
        limits: &Limits,
    ) -> PyResult<Vec<String>> {
        limits.run(py, |budget| {
            let format = format.map_or_else(|| OutputFormat::of_path(&path), str::parse)?;
            self.0.encode(format, limits.options, budget, |encoded| {
                encoded.save(&path, budget)?;
                Ok(encoded.losses().iter().map(ToString::to_string).collect())
            })?
        })
    }

    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        Ok(py.detach(|| states(&self.0.pattern, &self.0.rule)).or_raise()?.into_pyarray(py))
    }

    fn picture(
        &self,
        py: Python,
        format: &str,
        generations: Option<&str>,
        cell_size: Option<u32>,
        dark: bool,
        limits: &Limits,
    ) -> PyResult<Vec<u8>> {
        limits.run(py, |budget| {
            let mut request = Request::new(format.parse()?);
            request.generations = generations.map(quoting(parse_count)).transpose()?;
            request.style.cell_size = cell_size;
            request.style.theme = if dark { Theme::dark() } else { Theme::light() };
            Ok(render(&self.0, &Stepper::new(&self.0.rule, limits.options), &request, budget)?
                .bytes)
        })
    }
}

impl Input {
    fn checked(input: ca_workbench::Input) -> PyResult<Self> {
        let stepper = Stepper::new(&input.rule, Default::default());
        stepper.check(&input.pattern).map_err(Error::from).or_raise()?;
        Ok(Self(input))
    }
}

/// The states in the pattern's box, widened to a bounded grid's edges.
fn states(pattern: &Pattern, rule: &Rule) -> Result<Array2<u8>> {
    let cells = match rule.grid().is_bounded() {
        true => pattern.to_cells()?,
        false => pattern.flatten()?.1.into_owned(),
    };
    let own = cells.bounds().map_or((0..0, 0..0), |own| (own.x..own.right(), own.y..own.bottom()));
    let (columns, rows) =
        (rule.grid().columns().unwrap_or(own.0), rule.grid().rows().unwrap_or(own.1));
    let (width, height) = (columns.end - columns.start, rows.end - rows.start);
    if i128::from(width) * i128::from(height) > MAX_ARRAY_CELLS {
        return Err(Error::limit(format!(
            "a {width}x{height} array is past the limit of 2^32 cells"
        )));
    }
    let mut states = Array2::zeros((height as usize, width as usize));
    for cell in cells.iter() {
        states[((cell.y - rows.start) as usize, (cell.x - columns.start) as usize)] = cell.state;
    }
    Ok(states)
}
