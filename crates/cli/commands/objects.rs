//! `ca objects`.

use ca_classify::Kind;
use ca_workbench::building::{ObjectReport, objects};
use ca_workbench::parse_count;
use num_bigint::BigUint;

use crate::context::Context;
use crate::exit::Exit;
use crate::ui::{self, Table};

const EXAMPLES: &str = "\
Examples:
  ca objects r-pentomino --gens 1103          what it leaves, and where
  ca objects 'glider + block.at(9,9)' --json  each part with its cells";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in's name, an apgcode, RLE, an expression, or `-` for standard input
    pattern: String,
    /// First advance this many generations
    #[arg(short, long, value_name = "N", default_value = "0")]
    #[arg(value_parser = parse_count::<BigUint>, allow_negative_numbers = true)]
    gens: BigUint,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let input = context.input(&args.pattern)?;
    let progress = context.progress("separating");
    let input = input.step(&args.gens.into(), context.options, progress.budget())?;
    let objects = objects(&input, context.options, progress.budget())?;
    drop(progress);
    if context.json {
        objects.iter().try_for_each(ui::print_json)?;
    } else if objects.is_empty() {
        ui::note("the pattern is empty");
    } else {
        let mut table =
            Table::new(&["object", "kind", ">x", ">y", ">cells", ">period", ">phase", "moves by"]);
        objects.iter().for_each(|object| table.row(row(object)));
        ui::print(table)?;
    }
    Ok(Exit::Done)
}

fn row(object: &ObjectReport) -> [String; 8] {
    let name = object.name.or(object.apgcode.as_deref()).unwrap_or(&object.rle);
    let (x, y) = object.bounds.as_ref().map(|at| (at.x.to_string(), at.y.to_string())).unzip();
    let moves = object.dx.zip(object.dy).filter(|_| object.speed.is_some());
    [
        ui::shorten(name, 40),
        object.kind.as_str().replace('_', " "),
        x.unwrap_or_default(),
        y.unwrap_or_default(),
        ui::count(object.population),
        object.period.map(ui::count).unwrap_or_default(),
        object.phase.filter(|_| object.kind != Kind::StillLife).map(ui::count).unwrap_or_default(),
        moves.map(|(dx, dy)| format!("({dx}, {dy})")).unwrap_or_default(),
    ]
}
