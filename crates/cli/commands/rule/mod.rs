//! `ca rule`.

mod text;

use std::path::{Path, PathBuf};

use ca_workbench::rule::{Character, ComparisonReport, RuleReport, Sampling};
use ca_workbench::{NamedRule, parse_count};

use crate::context::Context;
use crate::exit::Exit;
use crate::{output, ui};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ca rule maze
  ca rule B2-a/S12 --soups 1000
  ca rule life maze
  ca rule B2/S345/4 -o StarWars.rule")]
pub struct Args {
    /// A rule string, a preset or a rule TOML file [default: --rule, or else Life]
    #[arg(value_name = "RULE")]
    first: Option<String>,
    /// A second rule to compare it with
    #[arg(value_name = "OTHER")]
    second: Option<String>,
    /// How many soups to run; 0 runs nothing [default: 200, or fewer if they are slow]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count::<u32>)]
    soups: Option<u32>,
    /// The text that the soups are made from
    #[arg(long, value_name = "TEXT", default_value = Sampling::DEFAULT_SEED)]
    seed: String,
    /// Write the rule as a Golly .rule file instead; - is standard output
    #[arg(short, long, value_name = "FILE", conflicts_with = "second")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let mut rules: Vec<NamedRule> = context.resolver.chosen_rule().cloned().into_iter().collect();
    for text in args.first.iter().chain(&args.second) {
        rules.push(context.resolver.rule(text)?);
    }
    anyhow::ensure!(rules.len() <= 2, "at most two rules can be compared, and --rule is one");
    if rules.is_empty() {
        rules.push(context.resolver.rule("life")?);
    }

    if let Some(path) = &args.output {
        anyhow::ensure!(rules.len() == 1, "only one rule can be written to a file");
        return export(&rules[0], path);
    }

    let progress = context.progress("running soups");
    let mut sampling = Sampling::default();
    (sampling.soups, sampling.seed) = (args.soups, args.seed);
    // What is proven is worth printing even if the soups are cut short.
    let mut failure = None;
    let mut reports: Vec<_> = rules.iter().map(RuleReport::new).collect();
    for report in &mut reports {
        match Character::measure(&report.rule, &sampling, context.options, progress.budget()) {
            Ok(character) => report.character = character,
            Err(error) => failure = Some(error),
        }
    }
    drop(progress);

    match <[RuleReport; 2]>::try_from(reports) {
        Ok(both) => {
            let comparison = ComparisonReport::new(both, context.options, &context.budget())?;
            match context.json {
                true => ui::print_json(&comparison)?,
                false => ui::print(text::comparison(&comparison))?,
            }
        }
        Err(one) if context.json => ui::print_json(&one[0])?,
        Err(one) => {
            ui::print(text::description(&one[0]))?;
            if one[0].character.is_none() && args.soups.is_none() && failure.is_none() {
                ui::note("soups are slow at this range, so none was run; --soups N runs them");
            }
        }
    }
    failure.map_or(Ok(Exit::Done), |error| Err(error.into()))
}

fn export(named: &NamedRule, path: &Path) -> anyhow::Result<Exit> {
    let file = output::file_of(Some(path));
    let is_rule_file = |file: &Path| file.extension().is_some_and(|it| it == "rule");
    anyhow::ensure!(file.is_none_or(is_rule_file), "a Golly rule file's name must end in .rule");
    // Golly finds a rule by its file's name.
    let name = file.and_then(Path::file_stem).map_or("Exported".into(), |it| it.to_string_lossy());
    let rule = named.markings.and_then(|it| named.rule.with_markings(it));
    let text = ca_workbench::rule::export(rule.as_ref().unwrap_or(&named.rule), &name)?;
    match file {
        Some(file) => ca_workbench::write_file(file, |out| out.write_all(text.as_bytes()))?,
        None => ui::print(text.trim_end())?,
    }
    if named.rule.grid().is_bounded() {
        ui::note(format!("a rule file has no grid; in Golly, type {name}{}", named.rule.grid()));
    }
    Ok(Exit::Done)
}
