//! `ca search`.

#[cfg(feature = "sat")]
mod run;

use ca_workbench::{parse_count, parse_dimensions};
use clap::ArgGroup;

#[cfg(feature = "sat")]
pub use self::run::run;
use crate::sheet::SheetArgs;

const EXAMPLES: &str = "\
Examples:
  ca search --size 4x4 --period 4 --dx 1 --dy 1
  ca search --size 16x6 --period 3 --dy -1 -o ship.rle
  ca search --size 6x6 --period 2 --all --strict -o oscillators.png
  ca search --size 8x8 --densest
  ca search --parent glider --smallest

The exit code is 1 if the box is proven to hold none, and 3 if a limit ended the search.";

/// Search for still lifes, oscillators, spaceships and predecessors
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("goal").required(true))]
pub struct Args {
    /// The box that holds every generation from 0 to the period
    #[arg(short, long, value_name = "WxH", value_parser = parse_dimensions, group = "goal")]
    size: Option<(u32, u32)>,
    /// The least period
    #[arg(short, long, value_name = "P", value_parser = parse_count::<u32>)]
    #[arg(default_value = "1", conflicts_with = "parent")]
    period: u32,
    /// How far it moves to the right in one period
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    #[arg(default_value = "0", conflicts_with = "parent")]
    dx: i32,
    /// How far it moves down in one period
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    #[arg(default_value = "0", conflicts_with = "parent")]
    dy: i32,
    /// Instead, look for a pattern that becomes this one in a generation
    #[arg(long, value_name = "PATTERN", group = "goal")]
    parent: Option<String>,
    /// How far a parent may reach beyond the pattern's box
    #[arg(long, value_name = "CELLS", value_parser = parse_count::<u32>)]
    #[arg(default_value = "2", conflicts_with = "size")]
    margin: u32,
    /// A symmetry about the centre of the box: C2, C4, flip-x (D2|), flip-y (D2-),
    /// diagonal (D2\), antidiagonal (D2/), D4+, D4x or D8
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
    /// Pass over patterns that divide into independent objects, such as a blinker beside a block
    #[arg(long, conflicts_with = "parent")]
    strict: bool,
    #[command(flatten)]
    sheet: SheetArgs,
}

#[cfg(not(feature = "sat"))]
pub fn run(_: Args, _: &crate::context::Context) -> anyhow::Result<crate::exit::Exit> {
    let error = ca_workbench::Error::input("this `ca` was built without the SAT solver");
    Err(error.with_help("build it with the feature `sat`, which needs a C++ compiler").into())
}
