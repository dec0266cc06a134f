//! `ca run`.

mod display;

use ca_stepper::{Budget, EngineKind, Stepper, Stop, Universe};
use ca_workbench::{Error, Input, Summary, engines, parse_count, parse_engine};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::parse_positive;
use crate::context::Context;
use crate::exit::Exit;
use crate::export::{Export, ExportArgs, Line};
use crate::ui;

const EXAMPLES: &str = "\
Examples:
  ca run --rule B3/S12345 soup.rle           grow a maze
  ca run acorn -g 5206 -o settled.rle        save the result
  ca run gosper-gun -g 2^100 --json          any number of generations
  ca run r-pentomino --every 10 --csv        the population over time
  ca run soup -g 50 | ca run - -r maze       chain two rules";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in's name, an apgcode, RLE ending in `!`, or `-` for standard input
    pattern: String,
    /// How many generations to advance: 1000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", default_value = "100", allow_negative_numbers = true)]
    #[arg(value_parser = parse_count::<BigUint>)]
    gens: BigUint,
    /// Report each K-th generation too
    #[arg(long, value_name = "K", value_parser = parse_positive::<BigUint>)]
    every: Option<BigUint>,
    /// The algorithm, which never changes the result
    #[arg(short, long, default_value = "auto", ignore_case = true, value_parser = engine_parser())]
    engine: EngineKind,
    #[command(flatten)]
    export: ExportArgs,
    /// If the run is stopped early, still write the generation that it reached
    #[arg(long)]
    pub partial: bool,
    /// Print the generation and the population as CSV, from the start on; best with --every
    #[arg(long)]
    csv: bool,
}

fn engine_parser() -> impl TypedValueParser<Value = EngineKind> {
    let values = engines().map(|(name, purpose)| PossibleValue::new(name).help(purpose));
    PossibleValuesParser::new(values).try_map(|name| parse_engine(&name))
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let export = args.export.check(context)?;
    if args.csv && (export.is_printed() || context.json) {
        let error = Error::input("--csv prints nothing but the table of populations");
        return Err(error.with_help("write the pattern to a file with -o").into());
    }
    let mut input = context.input(&args.pattern)?;
    export.warn_of_states(&input.rule);
    let mut options = context.options;
    options.engine = args.engine;
    let universe = input.universe(&Stepper::new(&input.rule, options))?;
    // The universe has the cells now, and the memory limit is its own.
    drop(std::mem::take(&mut input.pattern));
    let target = &input.generation + &args.gens;
    let mut run = Run { context, export, input, universe, csv: args.csv };
    if run.csv {
        ui::print(ui::csv_row(["generation", "population"]))?;
        if !args.gens.is_zero() {
            run.report(None)?;
        }
    }

    let stop = run.advance(args.gens, args.every)?.err();
    if stop.is_none() || args.partial {
        run.save(stop)?;
        run.report(stop)?;
    } else if context.json || run.draws() {
        run.describe(None, stop)?;
    }
    let Some(stop) = stop else { return Ok(Exit::Done) };
    let (reached, target) = (ui::count(run.universe.generation()), ui::count(target));
    let message = format!("{stop} at generation {reached} of {target}");
    let error = Error::new(Error::from(stop).kind(), message);
    let help = match run.export.file() {
        _ if args.partial => None,
        Some(file) => Some(format!("{} is untouched", file.display())),
        None => {
            (!context.json && !run.csv && !run.draws()).then(|| "nothing is written".to_owned())
        }
    };
    let help = help.map(|help| format!("{help}; --partial writes the generation reached"));
    Err(help.into_iter().fold(error, Error::with_help).into())
}

struct Run<'a> {
    context: &'a Context,
    export: Export,
    /// The rule and the metadata.
    input: Input,
    universe: Universe,
    csv: bool,
}

impl Run<'_> {
    /// Advances, reporting each interval but the last.
    fn advance(
        &mut self,
        generations: BigUint,
        interval: Option<BigUint>,
    ) -> anyhow::Result<Result<(), Stop>> {
        let progress = self.context.progress("running");
        let share = |part: &BigUint| part.to_f64().zip(generations.to_f64()).map(|(a, b)| a / b);
        progress.set_total(generations.to_f64().unwrap_or(f64::MAX), "generations");
        let mut left = generations.clone();
        loop {
            let step = interval.as_ref().map_or(&left, |interval| interval.min(&left)).clone();
            let done = 1.0 - share(&left).filter(|left| left.is_finite()).unwrap_or(1.0);
            let weight = share(&step).filter(|weight| weight.is_finite()).unwrap_or(1.0);
            let whole = progress.budget().clone();
            let budget =
                whole.quiet().with_progress(move |part| whole.report(done + part * weight));
            let outcome = self.universe.advance(&step, &budget);
            left -= step;
            if outcome.is_err() || left.is_zero() {
                return Ok(outcome);
            }
            // An engine that skips ahead neither reports nor looks at the budget.
            budget.report(1.0);
            if let Err(stop) = budget.check() {
                return Ok(Err(stop));
            }
            self.report(None)?;
        }
    }

    fn draws(&self) -> bool {
        !self.csv
            && !self.context.json
            && !self.export.is_printed()
            && ui::terminal_size().is_some()
    }

    /// What bounds writing. A stop has spent the context's budget.
    fn budget_after(&self, stop: Option<Stop>) -> Budget {
        stop.map_or_else(|| self.context.budget(), |_| Budget::default())
    }

    fn save(&self, stop: Option<Stop>) -> anyhow::Result<()> {
        if self.export.file().is_some() {
            let now = self.input.advanced_to(&self.universe);
            self.export.save(&now, &self.budget_after(stop))?;
        }
        Ok(())
    }

    /// Puts the present generation on standard output.
    fn report(&self, stop: Option<Stop>) -> anyhow::Result<()> {
        let Self { context, export, .. } = self;
        let now = || self.input.advanced_to(&self.universe);
        if self.csv {
            let Summary { generation, population, .. } =
                Summary::of_universe(&self.universe, &self.input.rule);
            Ok(ui::print(ui::csv_row([generation, population]))?)
        } else if context.json && export.is_printed() {
            self.describe(Some(export.text(&now(), &self.budget_after(stop))?), stop)
        } else if context.json || self.draws() || export.file().is_some() {
            self.describe(None, stop)
        } else {
            export.print(&now(), &self.budget_after(stop))
        }
    }

    /// A line of JSON; or the headline, on a terminal below a picture.
    fn describe(&self, pattern: Option<String>, stop: Option<Stop>) -> anyhow::Result<()> {
        let mut summary = Summary::of_universe(&self.universe, &self.input.rule);
        summary.stopped = stop;
        if self.context.json {
            return Ok(ui::print_json(&Line { summary, pattern })?);
        }
        Ok(ui::print(display::text(&self.universe, &summary))?)
    }
}
