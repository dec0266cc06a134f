//! A census as text.

use std::path::Path;

use ca_census::{SoupSymmetry, Tally};
use ca_workbench::census::{Class, Report, Row};

use crate::ui::{self, Table};

const RAREST: usize = 8;
const LONGEST: usize = 5;
const SAMPLES: usize = 3;
const UNSETTLED: usize = 10;
/// A longer apgcode is cut, so that one large object does not spoil a table.
const CODE_WIDTH: usize = 48;

/// The paragraphs of the report. `rate` is in soups a second, and `file` holds the tally.
pub fn sections(
    report: &Report,
    top: usize,
    rate: Option<f64>,
    file: Option<&Path>,
) -> Vec<String> {
    let tally = report.tally;
    let mut sections = vec![headline(report, rate)];
    let rarest = report.rarest();
    let rarest_object = rarest.iter().find(|row| row.is_object());
    let (common, others) = report.objects.split_at(top.min(report.objects.len()));
    if !common.is_empty() {
        sections.push(objects(common.iter(), report.total));
    }
    if !others.is_empty() {
        let hidden = rarest
            .iter()
            .copied()
            .filter(|row| common.iter().all(|shown| shown.apgcode != row.apgcode));
        let aside = format!(
            "of {} more; --top N, --json and --format csv show all",
            ui::count(others.len())
        );
        let table = objects(hidden.take(RAREST), report.total);
        sections.push(format!("{} {}\n{table}", ui::strong("Rarest finds"), ui::dim(aside)));
    } else if let Some(row) = rarest_object {
        let name = ui::accent(
            row.name.map_or_else(|| ui::shorten(row.apgcode, CODE_WIDTH), str::to_owned),
        );
        sections.push(format!("{} {name}, in soup {}", ui::strong("Rarest find:"), row.samples[0]));
    }
    sections.extend(
        [motions(report), labels(report), longest(tally), unsettled(tally)].into_iter().flatten(),
    );
    if let Some(row) = rarest_object.or(rarest.first()) {
        let command = soup_command(tally, row.samples[0], file);
        sections.push(format!("{} {}", ui::dim("To see a soup:"), ui::accent(command)));
    }
    sections
}

fn headline(report: &Report, rate: Option<f64>) -> String {
    let (tally, recipe) = (report.tally, report.tally.recipe());
    let found = format!(
        "{}, {} of {}",
        ui::plural(tally.soups(), "soup"),
        ui::plural(report.total, "object"),
        ui::plural(report.objects.len(), "kind")
    );
    let mut fields = vec![("rule", ui::accent(ui::safe(&recipe.rule)))];
    if !recipe.is_streamed {
        fields.push(("symmetry", ui::accent(recipe.symmetry)));
        fields.push(("seed", ui::accent(ui::safe(&recipe.seed))));
    }
    fields.extend((tally.soups() > 0).then(|| ("soups", tally.done().to_string())));
    // A pipe gets the same text on every run.
    let rate = rate.filter(|_| ui::terminal_size().is_some());
    fields.extend(rate.map(|rate| ("speed", format!("{} soups/s", ui::count(rate.round())))));
    format!("{}\n{}", ui::strong(found), ui::fields(fields))
}

fn list(soups: &[u64], limit: usize) -> String {
    soups.iter().take(limit).map(u64::to_string).collect::<Vec<_>>().join(" ")
}

fn objects<'a>(rows: impl Iterator<Item = &'a Row<'a>>, total: u64) -> String {
    let mut table = Table::new(&[">count", ">frequency", "name", "apgcode", "sample soups"]);
    for row in rows {
        let frequency = match row.frequency >= 0.001 {
            true => format!("{:.2}%", row.frequency * 100.0),
            false => format!("1 in {}", ui::count(total / row.count)),
        };
        let name = row.name.unwrap_or_default().to_owned();
        let samples = list(row.samples, SAMPLES);
        table.row([
            ui::count(row.count),
            frequency,
            name,
            ui::accent(ui::shorten(row.apgcode, CODE_WIDTH)),
            samples,
        ]);
    }
    table.to_string()
}

/// Every period and every speed, however rare.
fn motions(report: &Report) -> Option<String> {
    let classes = report.motions();
    let mut table = Table::new(&["", ">count", ">kinds", "commonest", "sample soups"]);
    for class @ Class { title, rows, .. } in &classes {
        let name =
            rows[0].name.map_or_else(|| ui::shorten(rows[0].apgcode, CODE_WIDTH), str::to_owned);
        let [count, kinds] = [class.count(), rows.len() as u64].map(ui::count);
        table.row([title.clone(), count, kinds, ui::accent(name), list(rows[0].samples, SAMPLES)]);
    }
    (!classes.is_empty()).then(|| format!("{}\n{table}", ui::strong("Periods and speeds")))
}

fn labels(report: &Report) -> Option<String> {
    let classes = report.labels();
    let mut table = Table::new(&["", ">count", ">first in", "meaning"]);
    for class @ Class { title, meaning, rows, .. } in &classes {
        let first = rows.iter().map(|row| row.samples[0]).min().unwrap_or_default();
        table.row([
            ui::accent(title),
            ui::count(class.count()),
            first.to_string(),
            (*meaning).into(),
        ]);
    }
    (!classes.is_empty()).then(|| format!("{}\n{table}", ui::strong("Labels")))
}

fn longest(tally: &Tally) -> Option<String> {
    let mut table = Table::new(&[">generations", ">soup"]);
    for long in tally.longest().iter().take(LONGEST) {
        table.row([ui::count(long.lifespan), long.soup.to_string()]);
    }
    (!tally.longest().is_empty()).then(|| format!("{}\n{table}", ui::strong("Longest-lived soups")))
}

fn unsettled(tally: &Tally) -> Option<String> {
    let heading = format!("{} grew or did not settle:", ui::plural(tally.unsettled(), "soup"));
    let more =
        if tally.unsettled() > UNSETTLED as u64 { " and more, which --json lists" } else { "" };
    let soups = list(tally.unsettled_soups(), UNSETTLED);
    (tally.unsettled() > 0).then(|| format!("{} {soups}{}", ui::strong(heading), ui::dim(more)))
}

fn soup_command(tally: &Tally, index: u64, file: Option<&Path>) -> String {
    let recipe = tally.recipe();
    let mut command = format!("ca soup --seed{} --index {index}", argument(&recipe.seed));
    let needs_file = recipe.is_streamed || recipe.rule.is_from_file();
    if let Some(file) = file.filter(|file| needs_file && file.is_file()) {
        return format!("ca soup --from{} --index {index}", argument(&file.to_string_lossy()));
    } else if recipe.is_streamed {
        command =
            format!("ca classify{}", argument(&tally.soup(index).unwrap_or_default().to_rle()));
    } else if recipe.symmetry != SoupSymmetry::default() {
        command += &format!(" --symmetry {}", recipe.symmetry);
    }
    if recipe.rule != ca_rule::Rule::life() {
        command += &format!(" --rule{}", argument(&recipe.rule.to_string()));
    }
    command
}

/// A flag's value with its separator, quoted for a shell if need be.
fn argument(text: &str) -> String {
    let separator = if text.starts_with('-') { '=' } else { ' ' };
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-+/:,.".contains(c);
    match !text.is_empty() && text.chars().all(plain) {
        true => format!("{separator}{text}"),
        false => format!("{separator}'{}'", ui::safe(text).replace('\'', r"'\''")),
    }
}
