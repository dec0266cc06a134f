//! `ca soup`.

use std::path::PathBuf;

use ca_census::{Recipe, SoupSymmetry};
use ca_rule::Grid;
use ca_workbench::{census, parse_count, parse_dimensions};
use serde::Serialize;

use crate::context::Context;
use crate::exit::Exit;
use crate::export::{ExportArgs, Line};
use crate::ui;

const EXAMPLES: &str = "\
Examples:
  ca soup --seed abc --index 7 | ca classify -
  ca soup --seed abc --symmetry D8_1 --format cells
  ca soup --from census.json --index 273
  ca soup --size 2048x2048 --density 0.5 --seed abc -o field.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The soup is made from this text followed by the index [default: a new one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The soup's number
    #[arg(long, value_name = "K", default_value = "0", value_parser = parse_count::<u64>)]
    index: u64,
    /// The soup's symmetry, as on Catagolue: C1, C2_4, D4_+1, D8_1, 8x32 and so on [default: C1]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["size", "density"])]
    symmetry: Option<SoupSymmetry>,
    /// Take the soup from this census file, which gives the rule, the seed and the symmetry
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "symmetry", "size", "density"])]
    from: Option<PathBuf>,
    /// Make a random field of this size [default with --density: the grid's, or 16x16]
    #[arg(long, value_name = "WxH", value_parser = parse_dimensions)]
    size: Option<(u32, u32)>,
    /// The share of a random field's cells that live, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    density: Option<f64>,
    #[command(flatten)]
    export: ExportArgs,
}

#[derive(Serialize)]
struct SoupLine<'a> {
    seed: &'a str,
    index: u64,
    #[serde(flatten)]
    line: Line,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let Args { seed, index, symmetry, from, size, density, export } = args;
    let export = export.check(context)?;
    let is_chosen = seed.is_none() && from.is_none();
    let mut recipe = Recipe::new(context.rule(), seed.unwrap_or_else(census::choose_seed));
    recipe.symmetry = symmetry.unwrap_or_default();
    let input = if let Some(path) = from {
        if context.resolver.chosen_rule().is_some() {
            anyhow::bail!("--rule does not apply: the census file names its own rule");
        }
        let tally = census::read_tally(&path)?;
        recipe = tally.recipe().clone();
        census::counted_soup_input(&tally, index)?
    } else if size.is_some() || density.is_some() {
        let size = size.unwrap_or_else(|| size_of(recipe.rule.grid()));
        let max_memory = context.options.max_memory;
        census::field_input(&recipe, index, size, density.unwrap_or(0.5), max_memory)?
    } else {
        census::soup_input(&recipe, index)?
    };
    if is_chosen {
        ui::note(format!("the seed is {}", recipe.seed));
    }
    if let Some(line) = export.deliver(&input, context)? {
        ui::print_json(&SoupLine { seed: &recipe.seed, index, line })?;
    }
    Ok(Exit::Done)
}

fn size_of(grid: &Grid) -> (u32, u32) {
    let [width, height] = [grid.columns(), grid.rows()]
        .map(|span| span.map_or(16, |span| (span.end - span.start) as u32));
    (width, height)
}
