//! `ca census` and `ca census merge`.

mod output;
mod summary;
mod ticker;

use std::path::PathBuf;
use std::time::Instant;

use ca_census::{Recipe, Symmetry};
use ca_workbench::census::{self, Ending, Job, Request};
use ca_workbench::{Error, parse_count};

use crate::context::Context;
use crate::exit::Exit;
use crate::ui;
use output::Output;
use ticker::Ticker;

const EXAMPLES: &str = "\
Examples:
  ca census --soups 1e5
  ca census --rule highlife --symmetry D2_+1 --soups 1e9 -o run.json    (repeat to continue)
  ca census --soups 1e6 --seed abc --shard 0/2 -o a.json
  ca census merge a.json b.json --sheet finds.png";

/// Run many random soups and count the objects that they leave
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(subcommand_negates_reqs = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// How many soups to run, all shards together
    #[arg(short = 'n', long, required = true, value_name = "N", value_parser = parse_count::<u64>)]
    soups: Option<u64>,
    /// Soup K is made from this text followed by K [default: the checkpoint's, or a new one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = parse_count::<u64>)]
    start: u64,
    /// The soups' symmetry, as on Catagolue: C1, C2_4, D4_+1, D8_1, 8x32 and so on
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: Symmetry,
    /// Run only part I of N, counting from 0
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    /// The work, in tile visits, after which a soup counts as unsettled
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT_MAX_WORK)]
    #[arg(value_parser = parse_count::<u64>)]
    max_work: u64,
    /// Go on even if most soups explode
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add up census files, or show one again
    #[command(after_help = "Examples:\n  ca census merge a.json b.json -o total.json")]
    Merge {
        /// Files that `ca census -o` wrote
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
}

fn parse_shard(text: &str) -> Result<(u64, u64), Error> {
    let (index, count) =
        text.split_once('/').ok_or_else(|| Error::input("expected I/N, such as 0/4"))?;
    Ok((parse_count(index)?, parse_count(count)?))
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    match &args.action {
        Some(Action::Merge { files, output }) => merge(files, output, context),
        None => search(&args, context),
    }
}

fn search(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    args.output.check(context)?;
    let mut job = Job::open(request(args, context)?)?;
    let before = job.tally().soups();
    if before > 0 {
        ui::note(format!("continuing after {}", ui::plural(before, "soup")));
    } else if args.seed.is_none() {
        ui::note(format!("the seed is {}", job.tally().recipe().seed));
    }

    let (started, progress) = (Instant::now(), context.progress("census"));
    let mut ticker = Ticker::new(job.tally());
    let ending = job.run(context.options, progress.budget(), |tally| {
        ticker.update(tally).into_iter().for_each(|line| progress.set_message(line));
    });
    drop(progress);
    let tally = job.tally();
    let rate = (tally.soups() - before) as f64 / started.elapsed().as_secs_f64();
    // A checkpoint that cannot be written must not also cost the result.
    args.output.deliver(tally, Some(rate).filter(|&rate| rate > 0.0), context)?;

    if let Some(advice) = census::explosion_advice(tally) {
        ui::warning(advice);
        if tally.recipe().rule.grid().is_finite() {
            ui::note("--max-work gives each soup longer to settle");
        }
    }
    let again = match args.output.tally_file() {
        Some(_) => "the same command continues from there",
        None => "with -o FILE a census can be continued",
    };
    let error = match ending? {
        Ending::Explosive => Error::limit(format!("stopped after {} soups", tally.soups()))
            .with_help("--keep-going runs the rest all the same"),
        Ending::Stopped(stop) => {
            let counted = ui::plural(tally.soups(), "soup");
            Error::from(stop).with_help(format!("the result covers {counted}; {again}"))
        }
        _ => return Ok(Exit::Done),
    };
    Err(error.into())
}

fn request(args: &Args, context: &Context) -> Result<Request, Error> {
    let end = (args.start.checked_add(args.soups.unwrap_or_default()))
        .ok_or_else(|| Error::input("--start plus --soups must be less than 2^64"))?;
    let mut request = Request::new(context.rule(), args.start..end);
    request.seed.clone_from(&args.seed);
    request.symmetry = args.symmetry;
    request.max_work = args.max_work;
    request.keep_going = args.keep_going;
    request.checkpoint = args.output.tally_file().map(PathBuf::from);
    if let Some(shard) = args.shard {
        request.shard = shard;
        if shard.1 > 1 && args.seed.is_none() {
            ui::warning("shards can be merged only if they are given the same --seed");
        }
    }
    Ok(request)
}

fn merge(files: &[PathBuf], output: &Output, context: &Context) -> anyhow::Result<Exit> {
    if context.resolver.chosen_rule().is_some() {
        anyhow::bail!("--rule does not apply: each census file names its own rule");
    }
    output.check(context)?;
    let total = census::merge_files(files)?;
    if let Some(path) = output.tally_file() {
        census::write_merged(path, &total)?;
    }
    output.deliver(&total, None, context)?;
    let gaps = total.gaps();
    if !gaps.is_empty() {
        ui::warning(format!("there are gaps: {} missing ({gaps})", ui::plural(gaps.len(), "soup")));
    }
    Ok(Exit::Done)
}
