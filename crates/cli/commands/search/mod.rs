//! `ca search`.

#[cfg(feature = "sat")]
mod boxed;
mod finds;
mod ships;

use std::path::PathBuf;

use ca_workbench::{parse_count, parse_dimensions};
use clap::ArgGroup;

use super::{parse_positive, parse_shard};
use crate::context::Context;
use crate::exit::Exit;
use crate::sheet::SheetArgs;

const EXAMPLES: &str = "\
Examples:
  ca search --width 16 --period 4 --dy 1 --symmetry flip-x
  ca search --width 10 --period 10 --dy 1 --symmetry flip-x --checkpoint c10.json
  ca search --size 4x4 --period 4 --dx 1 --dy 1
  ca search --size 6x6 --period 2 --all --strict -o oscillators.png
  ca search --size 8x8 --densest
  ca search --parent glider --gens 3
  ca search --template eater.txt --smallest

The exit code is 1 if it is proven that there is none, and 3 if a limit ended the search.";

const NOT_BY_WIDTH: [&str; 3] = ["size", "parent", "template"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("goal").required(true))]
pub struct Args {
    /// The box that holds every generation from 0 to the period
    #[arg(short, long, value_name = "WxH", value_parser = parse_dimensions, group = "goal")]
    size: Option<(u32, u32)>,
    /// Instead, look for a spaceship of any length whose phases together take at most W columns
    #[arg(short, long, value_name = "W", value_parser = parse_positive::<u32>, group = "goal")]
    #[arg(conflicts_with_all = ["min_population", "max_population", "smallest", "densest", "strict"])]
    width: Option<u32>,
    /// Instead, fill in a grid for each generation, of 0, 1, * and names, as in Logic Life Search
    #[arg(long, value_name = "FILE", group = "goal", conflicts_with = "strict")]
    template: Option<PathBuf>,
    /// The least period [default: 1]. With --template, generation 0 must come back after it
    #[arg(short, long, value_name = "P", value_parser = parse_count::<u32>)]
    #[arg(conflicts_with = "parent")]
    period: Option<u32>,
    /// How far it moves to the right in one period
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    #[arg(default_value = "0", conflicts_with = "parent")]
    dx: i32,
    /// How far it moves down in one period
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    #[arg(default_value = "0", conflicts_with = "parent")]
    dy: i32,
    /// Instead, look for a pattern that becomes this one
    #[arg(long, value_name = "PATTERN", group = "goal")]
    parent: Option<String>,
    /// How many generations a parent is before the pattern
    #[arg(short, long, value_name = "N", value_parser = parse_positive::<u32>)]
    #[arg(default_value = "1", conflicts_with_all = ["size", "width", "template"])]
    gens: u32,
    /// How far a parent may reach beyond the pattern's box
    #[arg(long, value_name = "CELLS", value_parser = parse_count::<u32>)]
    #[arg(default_value = "2", conflicts_with_all = ["size", "width", "template"])]
    margin: u32,
    /// A symmetry about the centre of the box: C2, C4, flip-x (D2|), flip-y (D2-),
    /// diagonal (D2\), antidiagonal (D2/), D4+, D4x or D8. With --width: the mirror in the
    /// line of travel, gutter or glide
    #[arg(long, default_value = "C1")]
    symmetry: String,
    /// At least this many cells in every phase
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    min_population: Option<u64>,
    /// At most this many cells in some phase, which is the one shown
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    max_population: Option<u64>,
    /// Find the one with the fewest cells
    #[arg(long, conflicts_with = "densest")]
    smallest: bool,
    /// Find the one with the most cells
    #[arg(long)]
    densest: bool,
    /// Find every one, each once; with --smallest or --densest, all that tie
    #[arg(short, long)]
    all: bool,
    /// Find every one, but stop after this many
    #[arg(long, value_name = "N", value_parser = parse_positive::<u64>)]
    limit: Option<u64>,
    /// Pass over patterns that divide into independent objects, such as a blinker beside a block
    #[arg(long, conflicts_with = "parent")]
    strict: bool,
    /// With --width: save the search in this file as it goes, and continue from it
    #[arg(long, value_name = "FILE", conflicts_with_all = NOT_BY_WIDTH)]
    checkpoint: Option<PathBuf>,
    /// With --width: keep the longest partial result in this pattern file
    #[arg(long, value_name = "FILE", conflicts_with_all = NOT_BY_WIDTH)]
    partial: Option<PathBuf>,
    /// With --width: search only part I of N, counting from 0
    #[arg(long, value_name = "I/N", value_parser = parse_shard, conflicts_with_all = NOT_BY_WIDTH)]
    shard: Option<(u64, u64)>,
    #[command(flatten)]
    sheet: SheetArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    match args.width {
        Some(width) => ships::run(width, args, context),
        #[cfg(feature = "sat")]
        None => boxed::run(args, context),
        #[cfg(not(feature = "sat"))]
        None => {
            let error = ca_workbench::Error::input("this `ca` was built without the SAT solver");
            let help = "only --width works; the rest needs the feature `sat` and a C++ compiler";
            Err(error.with_help(help).into())
        }
    }
}
