//! `ca collide --check`.

use ca_pattern::Bounds;
use ca_workbench::Error;
use ca_workbench::building::{SynthesisReport, stages};
use ca_workbench::classify::Settings;

use super::{Args, product};
use crate::context::Context;
use crate::exit::Exit;
use crate::ui;

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let [pattern] = &args.patterns[..] else {
        return Err(Error::input("--check takes one pattern")
            .with_help("join the parts in an expression, such as 'glider + block.at(9,9)'")
            .into());
    };
    let input = context.input(pattern)?;
    let settings = match args.max_gens {
        Some(generations) => Settings::default().with_max_generations(&generations.into()),
        None => Settings::default(),
    };
    let progress = context.progress("checking");
    let budget = progress.budget();
    let inputs = if args.each { stages(&input, context.options, budget)? } else { vec![input] };
    if inputs.is_empty() {
        ui::note("no ship in it meets anything");
        return Ok(Exit::No);
    }
    let mut exit = Exit::Done;
    for input in &inputs {
        let report = SynthesisReport::new(input, &settings, context.options, budget)?;
        match context.json {
            true => ui::print_json(&report)?,
            false => ui::print(describe(&report, args.each))?,
        }
        report.fate.stopped.map_or(Ok(()), Err)?;
        exit = exit.max(if report.from_infinity { Exit::Done } else { Exit::No });
    }
    if exit == Exit::No && !args.each && !context.json {
        ui::note("if it shows several syntheses, or stages, --each judges them one by one");
    }
    Ok(exit)
}

fn describe(report: &SynthesisReport, is_stage: bool) -> String {
    let SynthesisReport { fate, ships, obstacle, bounds, .. } = report;
    let from_infinity = match obstacle {
        None => ui::good("yes"),
        Some(obstacle) => format!("{}: {obstacle}", ui::bad("no")),
    };
    let fields =
        [("Ships", ui::count(ships)), ("From infinity", from_infinity), ("Leaves", product(fate))];
    let crop =
        |at: &Bounds| ("Where", format!(".crop({},{},{},{})", at.x, at.y, at.width, at.height));
    let fields = fields.into_iter().chain(bounds.as_ref().filter(|_| is_stage).map(crop));
    let name = ui::strong(ui::shorten(&ui::safe(&fate.input), 60));
    format!("{name} {}\n{}", fate.verdict(), ui::fields(fields))
}
