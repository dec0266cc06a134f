//! Many patterns: read from one source, laid out on a sheet, or written as lines.

use ca_render::{Style, Theme};
use ca_workbench::sheet::Sheet;
use ca_workbench::{Error, Result, sweep};
use pyo3::prelude::*;

use crate::error::OrRaise;
use crate::limits::Limits;
use crate::pattern::{Input, read_rule, resolver};

/// Every pattern of a file, a folder or a text.
#[pyfunction]
pub fn patterns(py: Python, argument: &str, rule: Option<&str>) -> PyResult<Vec<Input>> {
    let read = || -> Result<_> {
        resolver(rule, Default::default())?
            .patterns(argument)
            .map(|entry| entry.input.map(Input))
            .collect()
    };
    py.detach(read).or_raise()
}

pub fn unwrapped(inputs: &[PyRef<Input>]) -> Vec<ca_workbench::Input> {
    inputs.iter().map(|input| input.0.clone()).collect()
}

/// One pattern in which they all stay apart, and a warning if some may not.
#[pyfunction]
pub fn stamp_collection(
    py: Python,
    inputs: Vec<PyRef<Input>>,
    title: &str,
    limits: &Limits,
) -> PyResult<(Input, Option<String>)> {
    let inputs = unwrapped(&inputs).into_iter().map(Ok);
    limits.run(py, |budget| {
        let mut sheet = Sheet::of_patterns(title, inputs, limits.options, budget)?;
        let warning = sheet.make_room(limits.options, budget)?;
        Ok((Input(sheet.pattern()), warning))
    })
}

#[pyfunction]
pub fn contact_sheet(
    py: Python,
    inputs: Vec<PyRef<Input>>,
    title: &str,
    format: &str,
    dark: bool,
    limits: &Limits,
) -> PyResult<Vec<u8>> {
    let inputs = unwrapped(&inputs).into_iter().map(Ok);
    limits.run(py, |budget| {
        let mut style = Style::default();
        style.theme = if dark { Theme::dark() } else { Theme::light() };
        let picture = Sheet::of_patterns(title, inputs, limits.options, budget)?.picture(&style)?;
        match format {
            "png" => Ok(picture.png()),
            "svg" => Ok(picture.svg().into()),
            _ => Err(Error::input(format!("a contact sheet is png or svg, not {format:?}"))),
        }
    })
}

#[pyfunction]
pub fn sss_line(rule: &str, apgcode: &str, period: u32) -> PyResult<Option<String>> {
    Ok(sweep::sss_line(&read_rule(rule).or_raise()?, apgcode, period))
}
