//! The algebra of patterns, their objects, and collisions.

use ca_pattern::{Bounds, Cells, Needle, Pattern, SetOperation, Transform};
use ca_workbench::building::{self, CollideRequest, SynthesisReport};
use ca_workbench::classify::Settings;
use ca_workbench::{Error, Result, parse_count};
use num_bigint::BigInt;
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::limits::{Limits, quoting};
use crate::pattern::Input;
use crate::to_json;

/// Python's objects for a report take about this many times the bytes of its JSON.
const OBJECT_OVERHEAD: usize = 8;

fn signed(text: &str) -> Result<BigInt> {
    let size: BigInt = quoting(parse_count)(text.strip_prefix('-').unwrap_or(text))?;
    Ok(if text.starts_with('-') { -size } else { size })
}

/// The same input with other cells.
fn derive(
    py: Python,
    input: &Input,
    make: impl FnOnce(&Pattern) -> Result<Pattern> + Send,
) -> PyResult<Input> {
    py.detach(|| make(&input.0.pattern)).map(|cells| Input(input.0.with_pattern(cells))).or_raise()
}

/// One of the methods of an expression that need no rule.
#[pyfunction]
pub fn place(py: Python, input: &Input, method: &str, numbers: Vec<String>) -> PyResult<Input> {
    derive(py, input, |pattern| {
        let number = |index: usize| signed(&numbers[index]);
        Ok(match (method, numbers.len()) {
            ("move", 2) => pattern.r#move(number(0)?, number(1)?),
            ("at", 2) => pattern.at(number(0)?, number(1)?),
            ("rotate", 1) => {
                (i64::try_from(number(0)? % 360).ok().and_then(|it| pattern.rotate(it)))
                    .ok_or_else(|| Error::input("a pattern turns by a multiple of 90 degrees"))?
            }
            ("flip_x", 0) => pattern.flip_x(),
            ("flip_y", 0) => pattern.flip_y(),
            ("crop", 4) => {
                let side = |index: usize| quoting(parse_count)(&numbers[index]);
                pattern.crop(&Bounds {
                    x: number(0)?,
                    y: number(1)?,
                    width: side(2)?,
                    height: side(3)?,
                })
            }
            ("tile", 4) => {
                let copies = |index: usize| quoting(parse_count)(&numbers[index]);
                pattern.tile(copies(0)?, copies(1)?, number(2)?, number(3)?)?
            }
            _ => return Err(Error::input(format!("there is no method {method}"))),
        })
    })
}

#[pyfunction]
pub fn combine(py: Python, left: &Input, operator: char, right: &Input) -> PyResult<Input> {
    let operation = match operator {
        '+' => SetOperation::Union,
        '-' => SetOperation::Difference,
        '&' => SetOperation::Intersection,
        _ => SetOperation::ExclusiveOr,
    };
    py.detach(|| left.0.combine(operation, &right.0)).map(Input).or_raise()
}

/// Whether they have the same cells, and evolve alike.
#[pyfunction]
pub fn are_equal(py: Python, left: &Input, right: &Input) -> PyResult<bool> {
    let (left, right) = (&left.0, &right.0);
    let in_step = !left.rule.alternates() || left.generation.bit(0) == right.generation.bit(0);
    let same_cells = || left.pattern.same_cells(&right.pattern).map_err(Error::from);
    Ok(left.rule == right.rule && in_step && py.detach(same_cells).or_raise()?)
}

#[pyfunction]
pub fn step(py: Python, input: &Input, generations: &str, limits: &Limits) -> PyResult<Input> {
    limits.run(py, |budget| input.0.step(&signed(generations)?, limits.options, budget).map(Input))
}

/// The orientations of the rule's lattice, or only the one given.
fn orientations(input: &Input, any: bool) -> Vec<Transform> {
    let own: Vec<_> = input.0.rule.symmetries().into_iter().map(Transform::from_matrix).collect();
    match any {
        false => vec![Transform::IDENTITY],
        true if own.iter().all(|it| Transform::SQUARE.contains(it)) => Transform::SQUARE.into(),
        true => own,
    }
}

fn needle<'a>(cells: &'a Cells, margin: u8, transforms: &'a [Transform]) -> Needle<'a> {
    let mut needle = Needle::new(cells);
    (needle.margin, needle.transforms) = (margin, transforms);
    needle
}

/// Each match, where it lies.
#[pyfunction]
pub fn find(
    py: Python,
    input: &Input,
    part: &Input,
    margin: u8,
    any: bool,
) -> PyResult<Vec<Input>> {
    let matches = py.detach(|| -> Result<_> {
        let cells = part.0.cells()?;
        let matches = input.0.pattern.find(needle(&cells, margin, &orientations(input, any)))?;
        let placed = matches.into_iter().map(|found| {
            Pattern::from(cells.transformed(found.transform)).translated(&found.offset)
        });
        Ok(placed.map(|pattern| Input(input.0.with_pattern(pattern))).collect())
    });
    matches.or_raise()
}

#[pyfunction]
pub fn replace(
    py: Python,
    input: &Input,
    old: &Input,
    new: &Input,
    margin: u8,
    any: bool,
) -> PyResult<Input> {
    derive(py, input, |pattern| {
        let (old, new) = (old.0.cells()?, new.0.cells()?);
        Ok(pattern.replace(needle(&old, margin, &orientations(input, any)), &new)?)
    })
}

/// Each object's line, and its cells.
#[pyfunction]
pub fn objects(py: Python, input: &Input, limits: &Limits) -> PyResult<Vec<(String, Input)>> {
    limits.run(py, |budget| {
        let objects = building::objects(&input.0, limits.options, budget)?.into_iter();
        Ok(objects.map(|it| (to_json(&it), Input(input.0.with_pattern(it.pattern)))).collect())
    })
}

/// Each collision's line, and its start.
#[pyfunction]
pub fn collide(
    py: Python,
    objects: Vec<PyRef<Input>>,
    target: Option<&Input>,
    counts: [Option<String>; 3],
    limits: &Limits,
) -> PyResult<Vec<(String, Input)>> {
    let mut request = CollideRequest::new(objects.iter().map(|object| object.0.clone()).collect());
    request.target = target.map(|target| target.0.clone());
    limits.run(py, |budget| {
        let [limit, max_delay, max_generations] = counts.each_ref().map(Option::as_deref);
        request.limit = limit.map(quoting(parse_count)).transpose()?;
        request.max_delay = max_delay.map_or(Ok(request.max_delay), quoting(parse_count))?;
        request.max_generations = max_generations.map(quoting(parse_count)).transpose()?;
        let (mut found, mut held) = (Vec::new(), budget.reserve(0)?);
        let mut bytes = 0;
        request.run(limits.options, budget, |collision| {
            let line = to_json(&collision);
            bytes += OBJECT_OVERHEAD * line.len();
            held.resize(bytes)?;
            let (cells, rule) = (collision.cells.into(), collision.fate.rule);
            found.push((line, Input(ca_workbench::Input::new(collision.rle, cells, rule))));
            Ok::<(), Error>(())
        })?;
        Ok(found)
    })
}

#[pyfunction]
pub fn check_synthesis(py: Python, input: &Input, limits: &Limits) -> PyResult<String> {
    limits.run(py, |budget| {
        Ok(to_json(&SynthesisReport::new(&input.0, &Settings::default(), limits.options, budget)?))
    })
}

#[pyfunction]
pub fn stages(py: Python, input: &Input, limits: &Limits) -> PyResult<Vec<Input>> {
    limits.run(py, |budget| {
        Ok(building::stages(&input.0, limits.options, budget)?.into_iter().map(Input).collect())
    })
}
