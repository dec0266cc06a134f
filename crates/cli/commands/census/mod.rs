//! `ca census` and `ca census merge`.

mod output;
mod soups_from;
mod summary;
mod ticker;

use std::path::{Path, PathBuf};

use ca_census::{Recipe, SoupSymmetry, Tally};
use ca_stepper::Budget;
use ca_workbench::census::{self, Ending, Job, Request, StreamJob};
use ca_workbench::{Error, parse_count};

use crate::context::Context;
use crate::exit::Exit;
use crate::ui;
use output::Output;
use soups_from::Soups;
use ticker::Ticker;

const EXAMPLES: &str = "\
Examples:
  ca census --soups 1e5
  ca census --rule highlife --symmetry D2_+1 --soups 1e9 -o run.json    (repeat to continue)
  ca census --soups 1e6 --seed abc --shard 0/2 -o a.json
  my-generator | ca census --soups-from - -o hunt.json
  ca census merge a.json b.json --sheet finds.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(subcommand_negates_reqs = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// How many soups to run, all shards together
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count::<u64>)]
    #[arg(required_unless_present = "soups_from")]
    soups: Option<u64>,
    /// Take the soups from the patterns of this file, or of standard input if it is `-`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "symmetry"])]
    soups_from: Option<PathBuf>,
    /// Soup K is made from this text followed by K [default: the checkpoint's, or a new one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = parse_count::<u64>)]
    start: u64,
    /// The soups' symmetry, as on Catagolue: C1, C2_4, D4_+1, D8_1, 8x32, D12 and so on
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: SoupSymmetry,
    /// Run only part I of N, counting from 0
    #[arg(long, value_name = "I/N", value_parser = super::parse_shard, requires = "soups")]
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

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    match &args.action {
        Some(Action::Merge { files, output }) => merge(files, output, context),
        None => {
            args.output.check(context)?;
            match &args.soups_from {
                Some(path) => search_stream(path, &args, context),
                None => search(&args, context),
            }
        }
    }
}

fn search(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let mut job = Job::open(request(args, context)?)?;
    if job.tally().soups() == 0 && args.seed.is_none() {
        ui::note(format!("the seed is {}", job.tally().recipe().seed));
    }
    let mut ticker = Ticker::new(job.tally());
    let ending = watch(&mut ticker, context, |budget, show| job.run(context.options, budget, show));
    conclude(job.tally(), ticker.rate(job.tally()), ending, args, context)
}

fn search_stream(path: &Path, args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let mut request = request(args, context)?;
    let (soups, first) = Soups::open(path, &context.resolver, &context.budget())?;
    context.check_outputs()?;
    request.rule = first.rule;
    let mut job = StreamJob::open(request, context.options)?;
    let mut ticker = Ticker::new(job.tally());
    let ending = watch(&mut ticker, context, |budget, show| soups.feed(&mut job, budget, show));
    if let Err(error) = &ending
        && !job.is_confirmed()
    {
        return Err(error.clone().into());
    }
    conclude(job.tally(), ticker.rate(job.tally()), ending, args, context)
}

/// Runs a job under a progress bar.
fn watch<T>(
    ticker: &mut Ticker,
    context: &Context,
    run: impl FnOnce(&Budget, &mut (dyn FnMut(&Tally) + Send)) -> T,
) -> T {
    if ticker.soups_before > 0 {
        ui::note(format!("continuing after {}", ui::plural(ticker.soups_before, "soup")));
    }
    let progress = context.progress("census");
    run(progress.budget(), &mut |tally| {
        ticker.update(tally).into_iter().for_each(|line| progress.set_message(line));
    })
}

fn conclude(
    tally: &Tally,
    rate: f64,
    ending: Result<Ending, Error>,
    args: &Args,
    context: &Context,
) -> anyhow::Result<Exit> {
    // A checkpoint that cannot be written must not also cost the result.
    args.output.deliver(tally, Some(rate).filter(|&rate| rate > 0.0), None, context)?;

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
    let end = (args.start.checked_add(args.soups.unwrap_or(u64::MAX - args.start)))
        .ok_or_else(|| Error::input("--start plus --soups must be less than 2^64"))?;
    let mut request = Request::new(context.rule(), args.start..end);
    request.seed.clone_from(&args.seed);
    request.symmetry = args.symmetry;
    request.max_work = args.max_work;
    request.keep_going = args.keep_going;
    request.checkpoint = args.output.tally_file().map(PathBuf::from);
    if let Some(shard) = args.shard {
        request.shard = shard;
        if shard.1 > 1 && args.seed.is_none() && args.soups_from.is_none() {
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
    output.deliver(
        &total,
        None,
        files.first().filter(|_| files.len() == 1).map(|file| &**file),
        context,
    )?;
    let gaps = total.gaps();
    if !gaps.is_empty() {
        ui::warning(format!("there are gaps: {} missing ({gaps})", ui::plural(gaps.len(), "soup")));
    }
    Ok(Exit::Done)
}
