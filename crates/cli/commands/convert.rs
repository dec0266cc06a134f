//! `ca convert`.

use crate::context::Context;
use crate::exit::Exit;
use crate::export::ExportArgs;
use crate::ui;

const EXAMPLES: &str = "\
Examples:
  ca convert gosper-gun -o gun.mc.gz
  ca convert xq4_153 --format cells
  ca convert 'b3o$3o!' --format apgcode
  ca convert drawing.cells --rule highlife -o drawing.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in's name, an apgcode, RLE ending in `!`, or `-` for standard input
    pattern: String,
    #[command(flatten)]
    export: ExportArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let export = args.export.check(context)?;
    let input = context.input(&args.pattern)?;
    context.stepper(&input.rule).check(&input.pattern)?;
    if let Some(line) = export.deliver(&input, context)? {
        ui::print_json(&line)?;
    }
    Ok(Exit::Done)
}
