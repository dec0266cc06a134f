//! `ca check`.

mod picture;

use std::path::Path;

use ca_stepper::Budget;
use ca_workbench::check::{Difference, Status, Suite, Verdict};
use ca_workbench::{Error, ErrorKind, Preset, check_writable};
use serde_json::{Value, json};

use crate::context::Context;
use crate::exit::Exit;
use crate::ui::{self, bad, dim, good, plural, safe, strong};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ca check rules/*.toml
  ca check maze
  ca check mine.toml --update")]
pub struct Args {
    /// Rule TOML files, or the names of presets
    #[arg(required = true, value_name = "RULE.toml")]
    files: Vec<String>,
    /// Record the current results in the files, keeping their comments
    #[arg(long)]
    update: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    if context.resolver.chosen_rule().is_some() {
        anyhow::bail!("--rule does not apply: each file's claims are about its own rule");
    }
    let progress = context.progress("checking");
    let mut exit = Exit::Done;
    for (number, file) in args.files.iter().enumerate() {
        progress.budget().report(number as f64 / args.files.len() as f64);
        progress.set_message(safe(file));
        match check(file, args.update, context, &progress.budget().quiet()) {
            Ok(verdicts) => exit = weightier(exit, report(file, &verdicts, args.update, context)?),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error.into()),
            Err(error) => {
                ui::error(&error);
                if context.json {
                    ui::print_json(&json!({"file": file, "error": error.to_string()}))?;
                }
                exit = weightier(exit, Exit::from(&error));
            }
        }
    }
    Ok(exit)
}

fn check(
    file: &str,
    update: bool,
    context: &Context,
    budget: &Budget,
) -> Result<Vec<Verdict>, Error> {
    let path = Path::new(file);
    let suite = match Preset::named(file).filter(|_| !path.is_file() && path.extension().is_none())
    {
        Some(_) if update => {
            return Err(Error::input(format!(
                "`{file}` is a built-in preset, not a file to update"
            )));
        }
        Some(preset) => Suite::parse(&preset.toml, &preset.id)?,
        None => Suite::load(path)?,
    };
    suite.notes().for_each(ui::note);
    if update {
        check_writable(path)?;
    }
    let verdicts = suite.verdicts(context.options, budget).collect::<Result<Vec<_>, _>>();
    let verdicts = verdicts.map_err(|error| error.about(file))?;
    if update {
        suite.save(&verdicts)?;
    }
    Ok(verdicts)
}

fn report(
    file: &str,
    verdicts: &[Verdict],
    updated: bool,
    context: &Context,
) -> anyhow::Result<Exit> {
    if verdicts.is_empty() {
        ui::warning(format!("{file} has no [[claim]] tables"));
    } else if context.json {
        verdicts.iter().try_for_each(ui::print_json)?;
    } else {
        for verdict in verdicts.iter().filter(|verdict| verdict.status != Status::Holds) {
            ui::print(details(verdict, updated))?;
        }
        ui::print(format!("{}: {}", safe(file), tally(verdicts, updated)))?;
    }
    let exit = |verdict: &Verdict| match verdict.status {
        Status::Undecided => Exit::Limit,
        _ if verdict.needs_update() && !updated => Exit::No,
        _ => Exit::Done,
    };
    Ok(verdicts.iter().map(exit).fold(Exit::Done, weightier))
}

/// A false claim or a bad file is weightier news than a limit, though its code is the lower.
fn weightier(one: Exit, other: Exit) -> Exit {
    std::cmp::max_by_key(one, other, |&exit| (matches!(exit, Exit::No | Exit::BadInput), exit))
}

fn label(status: Status, updated: bool) -> &'static str {
    match status {
        Status::Holds => "ok",
        Status::Undecided => "undecided",
        _ if updated => "updated",
        Status::Unrecorded => "unrecorded",
        _ => "failed",
    }
}

/// `5 claims: 4 ok, 1 failed`.
fn tally(verdicts: &[Verdict], updated: bool) -> String {
    let counted = |name: &str| {
        let number = verdicts.iter().filter(|it| label(it.status, updated) == name).count();
        let style = if matches!(name, "ok" | "updated") { good } else { bad };
        (number > 0).then(|| style(format!("{number} {name}")))
    };
    let names = ["ok", "updated", "failed", "unrecorded", "undecided"];
    let parts: Vec<_> = names.into_iter().filter_map(counted).collect();
    let likely = verdicts.iter().filter(|it| it.status == Status::Holds && !it.proven).count();
    let aside = if likely > 0 { dim(format!(" ({likely} without proof)")) } else { String::new() };
    format!("{}, {}{aside}", plural(verdicts.len(), "claim"), parts.join(", "))
}

fn details(verdict: &Verdict, updated: bool) -> String {
    let label = label(verdict.status, updated);
    let label = if label == "updated" { good(label) } else { bad(label) };
    let place = dim(format!("({}:{})", safe(&verdict.file), verdict.line));
    let mut lines = vec![format!("{label}: {} {place}", strong(safe(&verdict.name)))];
    let shown = |value: &Value| match value {
        Value::Null => "none".into(),
        Value::String(text) => safe(text),
        _ => value.to_string(),
    };
    for Difference { field, expected, actual, .. } in &verdict.differences {
        lines.push(match (*field, &verdict.expected_cells, &verdict.actual_cells) {
            ("cells", Some(expected), Some(actual)) => picture::difference(expected, actual),
            ("cells", ..) => continue,
            _ if expected.is_null() => format!("  {field}: {}", shown(actual)),
            _ => format!("  {field}: expected {}, found {}", shown(expected), shown(actual)),
        });
    }
    match verdict.status {
        Status::Undecided => {
            lines.push("  its fate was not found; `max_gens` looks further".into())
        }
        Status::Unrecorded if !updated => lines.push(dim("  --update records these")),
        _ => {}
    }
    lines.join("\n")
}
