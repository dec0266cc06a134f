//! `ca collide`.

mod check;
mod list;

use ca_classify::Kind;
use ca_workbench::classify::Report;
use ca_workbench::parse_count;

use super::parse_positive;
use crate::context::Context;
use crate::exit::Exit;
use crate::sheet::SheetArgs;
use crate::ui;

const EXAMPLES: &str = "\
Examples:
  ca collide glider glider --sheet pairs.png          the 71 ways, as a picture
  ca collide glider block --rule highlife
  ca collide glider glider glider --target pulsar --limit 1
  ca collide --check synthesis.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Two or three still lifes, oscillators or spaceships; with --check, one synthesis
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<String>,
    /// Keep those that end as exactly this object, in any position, phase and orientation
    #[arg(long, value_name = "PATTERN")]
    target: Option<String>,
    /// Stop after N collisions
    #[arg(long, value_name = "N", value_parser = parse_positive::<u64>)]
    limit: Option<u64>,
    /// The last of three joins in at most N generations after the first two meet [default: 32]
    #[arg(long, value_name = "N", value_parser = parse_count::<u32>)]
    max_delay: Option<u32>,
    /// Follow each for up to N generations [default: a few seconds' worth of work; 512 for three
    /// objects with a target]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    max_gens: Option<u64>,
    /// Judge a synthesis: its ships, whether they can come from infinity, and what they make
    #[arg(long, conflicts_with_all = ["target", "limit", "max_delay", "output", "format"])]
    check: bool,
    /// With --check, judge each separate reaction of a file that shows several, or stages
    #[arg(long, requires = "check")]
    each: bool,
    #[command(flatten)]
    sheet: SheetArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    if args.check { check::run(&args, context) } else { list::run(args, context) }
}

/// What a collision leaves, in a few words.
fn product(fate: &Report) -> String {
    match (fate.name, &fate.objects) {
        _ if fate.kind == Kind::Extinct => "nothing".into(),
        _ if !fate.proven => format!("{}, not proven", fate.kind),
        _ if !fate.kind.recurs() && fate.kind != Kind::Escaping => fate.kind.to_string(),
        (Some(name), _) => name.into(),
        (_, Some(objects)) => ui::commonest(objects, 4),
        _ => fate.kind.as_str().replace('_', " "),
    }
}
