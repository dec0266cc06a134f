//! `ca sheet`.

use ca_workbench::sheet::Sheet;
use serde::Serialize;

use crate::context::Context;
use crate::exit::Exit;
use crate::sheet::SheetArgs;
use crate::ui;

const EXAMPLES: &str = "\
Examples:
  ca sheet glider lwss xp15_4r4z4r4 -o stamps.rle
  ca census --soups 1e5 --json | ca sheet - -o finds.png
  ca sweep '3o$bo!' --format sss | ca sheet - -o ships.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Patterns, files or folders of them, lists of apgcodes, another command's JSON, or `-`
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<String>,
    /// The heading of the picture, or the name of the pattern
    #[arg(long, value_name = "TEXT", default_value = "Patterns")]
    title: String,
    #[command(flatten)]
    sheet: SheetArgs,
}

#[derive(Serialize)]
struct Line {
    patterns: usize,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let destination = args.sheet.destination(context)?;
    let entries = args.patterns.iter().flat_map(|pattern| context.resolver.patterns(pattern));
    let inputs = entries.map(|entry| entry.input).collect::<Result<Vec<_>, _>>()?;
    context.check_outputs()?;
    inputs.iter().flat_map(|input| &input.notes).for_each(ui::note);

    let (options, budget) = (context.options, context.budget());
    let mut sheet = Sheet::of_patterns(args.title, inputs.into_iter().map(Ok), options, &budget)?;
    if destination.is_pattern() {
        sheet.make_room(options, &budget)?.into_iter().for_each(ui::warning);
    }
    destination.write(&sheet, context)?;
    if context.json {
        ui::print_json(&Line { patterns: sheet.len() })?;
    }
    Ok(Exit::Done)
}
