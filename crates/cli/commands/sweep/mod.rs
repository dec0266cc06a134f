//! `ca sweep`.

mod stream;
mod text;

use std::time::{Duration, Instant};

use ca_classify::Kind;
use ca_rule::Rule;
use ca_sweep::Summary;
use ca_workbench::sweep::{Overview, Request, is_hunt};
use ca_workbench::{Error, parse_count};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::parse_positive;
use crate::context::Context;
use crate::exit::Exit;
use crate::output::json_conflict;
use crate::ui;

/// How long a hunt runs when nothing else bounds it.
const DEFAULT_HUNT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ca sweep r-pentomino
  ca sweep glider --min-rule B3/S23 --max-rule B3678/S0235678 --json
  ca sweep '3o$bo!' --isotropic --kind spaceship --max-population 12 --timeout 10s
  ca sweep '3o$bo!' --format sss > ships.sss")]
pub struct Args {
    /// A file, a built-in's name, an apgcode, RLE ending in `!`, or `-` for standard input
    pattern: String,
    /// How many generations to wait for a recurrence
    #[arg(short, long, value_name = "N", default_value = "100", value_parser = parse_count::<u32>)]
    gens: u32,
    /// Only rules that have all of this rule's transitions [default: B/S]
    #[arg(long, value_name = "RULE")]
    min_rule: Option<String>,
    /// Only rules that have none beyond this rule's [default: everything but B0]
    #[arg(long, value_name = "RULE")]
    max_rule: Option<String>,
    /// Include rules with B0
    #[arg(long, conflicts_with = "max_rule")]
    b0: bool,
    /// Sweep isotropic rules; with no range, --limit or --timeout, for 30 seconds
    #[arg(long)]
    isotropic: bool,
    /// List only these kinds [default: spaceship,oscillator, or with --json all]
    #[arg(long, value_delimiter = ',', value_parser = kind_parser())]
    kind: Vec<Kind>,
    /// List only these periods
    #[arg(long, value_name = "P", value_delimiter = ',')]
    #[arg(value_parser = parse_positive::<u32>)]
    period: Vec<u32>,
    /// Give up on an evolution when it has more cells than this
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    max_population: Option<u64>,
    /// Give up on an evolution when it is wider or taller than this
    #[arg(long, value_name = "N", value_parser = parse_count::<u32>)]
    max_size: Option<u32>,
    /// List at most this many finds
    #[arg(long, value_name = "N", value_parser = parse_positive::<usize>)]
    limit: Option<usize>,
    /// In a hunt, list every find, not only the smallest yet of each speed or period
    #[arg(long)]
    all: bool,
    /// Write each ship as a line of the Smallest Spaceships project, at its smallest phase
    #[arg(short, long, ignore_case = true)]
    format: Option<Format>,
    /// Run each rule alone, with no branching and no argument, as a cross-check
    #[arg(long)]
    rule_by_rule: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// population, rule, dx, dy, period, rle
    Sss,
}

fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Summary::KINDS.iter().map(|kind| kind.as_str()))
        .try_map(|name| name.parse::<Kind>())
}

impl Args {
    fn request(&self, context: &Context) -> Result<Request, Error> {
        let end = |text: &Option<String>| -> Result<Option<Rule>, Error> {
            Ok(match text {
                Some(text) => Some(context.resolver.rule(text)?.rule),
                None => context.resolver.chosen_rule().map(|chosen| chosen.rule.clone()),
            })
        };
        let mut request = Request::default();
        (request.min_rule, request.max_rule) = (end(&self.min_rule)?, end(&self.max_rule)?);
        (request.isotropic, request.b0) = (self.isotropic, self.b0);
        let options = &mut request.options;
        options.generations = self.gens;
        options.kinds = self.kind.clone();
        if self.kind.is_empty() && self.format.is_some() {
            options.kinds = vec![Kind::Spaceship];
        } else if self.kind.is_empty() && self.period.is_empty() && !context.json {
            options.kinds = vec![Kind::Spaceship, Kind::Oscillator];
        }
        options.periods = self.period.clone();
        (options.max_population, options.max_size) = (self.max_population, self.max_size);
        options.rule_by_rule = self.rule_by_rule;
        Ok(request)
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    if context.json && args.format.is_some() {
        return Err(json_conflict().into());
    }
    let request = args.request(context)?;
    let input = context.input(&args.pattern)?;
    let sweep = request.prepare(&input, context.options)?;
    let hunting = is_hunt(&sweep.range());
    let limit = args.limit.unwrap_or(usize::MAX);

    let progress = context.progress("sweeping");
    let mut budget = progress.budget().clone();
    let has_range = request.min_rule.is_some() || request.max_rule.is_some();
    if hunting && !has_range && args.limit.is_none() && context.timeout.is_none() {
        ui::note(format!("hunting for {DEFAULT_HUNT:?}; --timeout sets another time"));
        budget = budget.with_deadline(Instant::now() + DEFAULT_HUNT);
    }
    let overview = if context.json {
        stream::json(&sweep, &budget, limit)?
    } else if args.format == Some(Format::Sss) {
        stream::sss(&sweep, &budget, limit, args.all)?
    } else if hunting {
        stream::finds(&sweep, &budget, limit, args.all)?
    } else {
        Overview::new(&sweep, &budget)
    };
    drop(progress);

    if !context.json && args.format.is_none() {
        ui::print(text::overview(&input.label, &overview, limit))?;
    }
    if overview.finished {
        if hunting {
            ui::note(format!("finished: all {} are covered", text::rules(overview.range.rules)));
        }
        return Ok(Exit::Done);
    }
    let error = overview.stopped.map_or_else(|| Error::limit("--limit was reached"), Error::from);
    ui::warning(format!("not finished: {error} with {} covered", text::coverage(&overview)));
    Ok(Exit::from(&error))
}
