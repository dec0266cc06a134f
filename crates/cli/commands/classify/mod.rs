//! `ca classify`.

mod rows;
mod single;

use std::path::PathBuf;
use std::time::Duration;

use ca_stepper::Stop;
use ca_workbench::classify::{Classified, Detail, Settings, classify_all};
use ca_workbench::{Error, parse_count, parse_duration, write_file};
use clap::ValueEnum;
use num_bigint::BigUint;

use crate::context::Context;
use crate::exit::Exit;
use crate::output::{check_report_name, file_of, json_conflict};
use crate::ui::{self, Table};

const EXAMPLES: &str = "\
Examples:
  ca classify acorn                           what it leaves, and when
  ca classify xq4_153 --rule highlife         an object under another rule
  ca classify glider -r life:T8,8 --json      on a torus
  ca classify patterns/ -o patterns.csv       a whole folder
  ca classify demonoid.mc --period 2^21       check a period in one jump";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders, built-ins' names, apgcodes, RLE ending in `!`, or `-` for standard input
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<String>,
    /// Follow each pattern for up to N generations [default: a few seconds' worth of work]
    #[arg(long, value_name = "N", value_parser = parse_count::<BigUint>)]
    #[arg(allow_negative_numbers = true)]
    max_gens: Option<BigUint>,
    /// Check that the pattern recurs after N generations, and reduce N to its least period
    #[arg(long, value_name = "N", value_parser = parse_count::<BigUint>, conflicts_with = "max_gens")]
    #[arg(allow_negative_numbers = true)]
    period: Option<BigUint>,
    /// Stop work on each pattern after this long, such as 5s, and go on to the next
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout_each: Option<Duration>,
    /// Find statistics and the minimum and maximum rules however long that takes
    #[arg(long, conflicts_with = "no_stats")]
    stats: bool,
    /// Leave out statistics and the minimum and maximum rules
    #[arg(long)]
    no_stats: bool,
    /// How to report [default: text for one pattern, and a table for several]
    #[arg(short, long, ignore_case = true)]
    format: Option<Format>,
    /// Write the results to a .csv, .json or .jsonl file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A sentence and the details for each pattern
    Text,
    /// A line for each pattern
    Table,
    /// For a spreadsheet
    Csv,
    /// An object on each line
    #[value(alias = "jsonl")]
    Json,
}

impl Args {
    fn settings(&self) -> Result<Settings, Error> {
        let settings = Settings::default().with_detail(match (self.stats, self.no_stats) {
            (true, _) => Detail::Full,
            (_, true) => Detail::None,
            _ => Detail::Quick,
        });
        let settings = self.max_gens.iter().fold(settings, Settings::with_max_generations);
        let settings = self.timeout_each.into_iter().fold(settings, Settings::with_time_each);
        self.period.clone().into_iter().try_fold(settings, Settings::with_period)
    }

    /// The format of standard output, if it was chosen, and that of the file.
    fn formats(&self, json: bool) -> Result<(Option<Format>, Option<Format>), Error> {
        let Some(path) = file_of(self.output.as_deref()) else {
            return match self.format {
                Some(format) if json && format != Format::Json => Err(json_conflict()),
                _ => Ok((self.format.or(json.then_some(Format::Json)), None)),
            };
        };
        check_report_name(path, "`ca render` makes pictures")?;
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match self.format.or(Format::from_str(&extension, true).ok()) {
            Some(format @ (Format::Csv | Format::Json)) => {
                Ok((json.then_some(Format::Json), Some(format)))
            }
            _ => Err(Error::input(format!("{} must be CSV or JSON", path.display()))
                .with_help("name it .csv, .json or .jsonl, or give --format csv or --format json")),
        }
    }
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let settings = args.settings()?;
    let (shown, saved) = args.formats(context.json)?;
    let mut entries = args.patterns.iter().flat_map(|pattern| context.resolver.patterns(pattern));
    let first_two: Vec<_> = entries.by_ref().take(2).collect();
    file_of(args.output.as_deref()).map(|path| context.claim_output(path)).transpose()?;
    let is_batch = first_two.len() > 1;
    let shown = shown.unwrap_or(if is_batch { Format::Table } else { Format::Text });

    let progress = context.progress("classifying");
    let budget = if is_batch { progress.budget().quiet() } else { progress.budget().clone() };
    let mut table = Table::new(&rows::TABLE_HEADINGS);
    let mut file = saved.map(|format| (format, header(format)));
    let (mut exit, mut stopped, mut done) = (Exit::Done, None, 0_u64);
    if shown == Format::Csv {
        ui::print(header(shown).trim_end())?;
    }
    let entries = first_two.into_iter().chain(entries);
    classify_all(entries, &settings, context.options, &budget, |classified| {
        classified.notes.iter().for_each(ui::note);
        match &classified.report {
            Ok(report) if report.period_holds == Some(false) => exit = exit.max(Exit::No),
            Ok(report) => stopped = report.stopped.or(stopped),
            Err(error) => {
                ui::error(error);
                exit = exit.max(error.into());
            }
        }
        match (shown, &classified.report) {
            (Format::Text, Ok(report)) => {
                let gap = if done > 0 { "\n" } else { "" };
                ui::print(format_args!("{gap}{}", single::describe(report)))?;
            }
            (Format::Text, Err(_)) => {}
            (Format::Table, _) => table.row(rows::table_row(&classified)),
            _ => ui::print(line(shown, &classified)?)?,
        }
        if let Some((format, text)) = &mut file {
            text.extend([&line(*format, &classified)?, "\n"]);
        }
        done += 1;
        progress.set_message(format!("{done} done"));
        anyhow::Ok(())
    })?;
    drop(progress);

    if shown == Format::Table {
        ui::print(table)?;
    }
    // An interrupted batch is incomplete, and must not replace a whole one.
    if budget.check() == Err(Stop::Interrupted) {
        return Err(Stop::Interrupted.into());
    }
    if let Some((path, (_, text))) = args.output.as_ref().zip(file) {
        context.check_outputs()?;
        write_file(path, |out| out.write_all(text.as_bytes()))?;
    }
    stopped.map_or(Ok(exit), |stop| Err(stop.into()))
}

fn header(format: Format) -> String {
    if format == Format::Csv { ui::csv_row(rows::CSV_COLUMNS) + "\n" } else { String::new() }
}

fn line(format: Format, classified: &Classified) -> serde_json::Result<String> {
    if format == Format::Csv {
        rows::csv_row(classified)
    } else {
        serde_json::to_string(classified)
    }
}
