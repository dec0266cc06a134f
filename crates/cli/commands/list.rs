//! `ca list`.

use ca_rule::Rule;
use ca_workbench::{BuiltinPattern, Preset, Resolver, Summary};
use serde_json::json;

use crate::context::Context;
use crate::exit::Exit;
use crate::ui::{self, Table};

const EXAMPLES: &str = "\
Examples:
  ca list rules
  ca list patterns --rule maze     only the patterns of that rule";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to list
    what: Catalogue,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Catalogue {
    #[value(aliases = ["rule", "presets"])]
    Rules,
    #[value(alias = "pattern")]
    Patterns,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Exit> {
    let only = context.resolver.chosen_rule().map(|chosen| chosen.rule.unbounded());
    let wanted = |rule: &Rule| only.as_ref().is_none_or(|only| only == rule);
    match args.what {
        Catalogue::Rules => rules(context, wanted)?,
        Catalogue::Patterns => patterns(context, wanted)?,
    }
    Ok(Exit::Done)
}

fn rules(context: &Context, wanted: impl Fn(&Rule) -> bool) -> anyhow::Result<()> {
    let mut table = Table::new(&["name", "rule", "description"]);
    for preset in Preset::all().iter().filter(|preset| wanted(&preset.rule)) {
        let Preset { id, name, aliases, description, .. } = preset;
        let rule = preset.rule.to_string();
        if context.json {
            ui::print_json(&json!({
                "id": id, "name": name, "rule": rule, "aliases": aliases, "description": description,
            }))?;
        }
        table.row([ui::accent(id), rule, description.clone()]);
    }
    show(context, &table)
}

fn patterns(context: &Context, wanted: impl Fn(&Rule) -> bool) -> anyhow::Result<()> {
    let mut table = Table::new(&["name", "rule", ">cells", "description"]);
    for BuiltinPattern { id, .. } in BuiltinPattern::all() {
        let input = Resolver::new().pattern(id)?;
        if !wanted(&input.rule) {
            continue;
        }
        let summary = Summary::of_input(&input);
        let description = input.metadata.comments.lines().collect::<Vec<_>>().join(" ");
        if context.json {
            let mut line = json!({
                "id": id, "name": input.metadata.name, "author": input.metadata.author,
                "description": description,
            });
            let figures = serde_json::to_value(&summary)?;
            for field in ["rule", "population", "bounds"] {
                line[field] = figures[field].clone();
            }
            ui::print_json(&line)?;
        }
        let rule = Preset::of(&input.rule).map_or(input.rule.to_string(), |it| it.id.clone());
        table.row([ui::accent(id), rule, ui::count(&summary.population), description]);
    }
    show(context, &table)
}

/// On a terminal each row is cut to one line.
fn show(context: &Context, table: &Table) -> anyhow::Result<()> {
    if !context.json {
        let columns = ui::terminal_size().map_or(usize::MAX, |(columns, _)| columns.into());
        for line in table.to_string().lines() {
            ui::print(console::truncate_str(line, columns, "…"))?;
        }
    }
    Ok(())
}
