//! A rule's report, laid out for a terminal.

use ca_workbench::rule::{
    Character, ComparisonReport, ConsequenceReport, Density, Diagram, RuleReport, SharedObject,
};
use ca_workbench::{Preset, Resolver};
use console::measure_text_width;

use crate::ui::{Table, accent, count, dim, fields, plural, safe, strong, terminal_size};

const WIDEST_PROSE: usize = 100;
const DIAGRAMS_IN_ROW: usize = 12;

pub fn description(report: &RuleReport) -> String {
    let reversal = match &report.reversal {
        Some(reversal) if *reversal == report.rule.to_string() => "itself".into(),
        Some(reversal) => named(reversal),
        None if report.rule.table().is_none() && report.rule.ranged().is_none() => {
            "not worked out for this family".into()
        }
        None if report.rule.states() > 2 => "none: dying cells have no opposite".into(),
        None => "not worked out at this range".into(),
    };
    let identity = fields([
        ("family", report.family.clone()),
        ("Catagolue", report.catagolue.as_ref().map_or("no spelling".into(), accent)),
        ("reversal", reversal),
    ]);
    let about = report.description.as_ref().map(|text| format!("{}\n", prose(&safe(text))));
    let mut sections = vec![
        format!("{}\n{}{identity}", title(report), about.unwrap_or_default()),
        section("Transitions", report.transitions.iter().map(|text| prose(&safe(text)))),
    ];
    sections.extend(report.diagrams.chunks(DIAGRAMS_IN_ROW).map(diagrams));
    sections.push(section("What follows from them", proven(report)));
    if let Some(character) = &report.character {
        sections.push(section(&soups(character), [fields(measures(character)).to_string()]));
        sections.extend(objects(character));
    }
    sections.join("\n\n")
}

pub fn comparison(comparison: &ComparisonReport) -> String {
    let [first, second] = &comparison.rules;
    let mut carried: Vec<_> =
        comparison.consequences.iter().map(|text| prose(&safe(text))).collect();
    if carried.is_empty() {
        carried.push(prose("Nothing, as far as the transitions alone show."));
    }
    let mut sections = vec![
        format!("{} and {}", title(first), title(second)),
        section("Differences", comparison.differences.iter().map(|text| prose(&safe(text)))),
        section("What carries over", carried),
    ];
    if first.rule == second.rule {
        return sections.join("\n\n");
    }
    for ((from, to), objects) in
        [(first, second), (second, first)].into_iter().zip(&comparison.common_objects)
    {
        let list = |carries: bool, label: &str| {
            let chosen = objects.iter().filter(|object| object.carries == carries);
            let name = |it: &SharedObject| it.name.clone().unwrap_or_else(|| it.apgcode.clone());
            let names: Vec<_> = chosen.map(name).collect();
            (!names.is_empty()).then(|| prose(&format!("{label}: {}.", names.join(", "))))
        };
        let lines: Vec<_> = list(true, "The same").into_iter().chain(list(false, "Not")).collect();
        let heading = format!("The commonest objects of {}, in {}", short(from), short(to));
        sections.extend((!lines.is_empty()).then(|| section(&heading, lines)));
    }
    sections.extend([first, second].map(|it| section(&format!("In {}", short(it)), proven(it))));
    if let (Some(one), Some(other)) = (&first.character, &second.character) {
        let mut table = Table::new(&["", &short(first), &short(second)]);
        for ((label, one), (_, other)) in measures(one).into_iter().zip(measures(other)) {
            table.row([format!("  {}", dim(label)), one, other]);
        }
        sections.push(section("Measured in soups", [table.to_string()]));
    }
    sections.join("\n\n")
}

fn title(report: &RuleReport) -> String {
    match &report.name {
        Some(name) => format!("{} ({})", strong(safe(name)), accent(&report.rule)),
        None => strong(&report.rule),
    }
}

fn short(report: &RuleReport) -> String {
    let name = report.name.as_ref().filter(|_| !report.rule.grid().is_bounded());
    name.map_or_else(|| report.rule.to_string(), safe)
}

/// A rule's spelling, with its preset's name if it has one.
fn named(spelling: &str) -> String {
    let preset = Resolver::new().rule(spelling).ok().and_then(|named| Preset::of(&named.rule));
    accent(spelling) + &preset.map(|preset| format!(" ({})", preset.name)).unwrap_or_default()
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().fold(strong(heading), |text, line| format!("{text}\n{line}"))
}

/// An indented paragraph that fits the window, with its later lines hanging.
fn prose(text: &str) -> String {
    let width =
        terminal_size().map_or(WIDEST_PROSE, |(columns, _)| WIDEST_PROSE.min(columns.into()));
    let (mut lines, mut used) = (String::from(" "), 1);
    for word in text.split_whitespace() {
        if used > 3 && used + 1 + measure_text_width(word) > width {
            (lines, used) = (lines + "\n   ", 3);
        }
        (lines, used) = (format!("{lines} {word}"), used + 1 + measure_text_width(word));
    }
    lines
}

fn diagrams(diagrams: &[Diagram]) -> String {
    let line = |part: &dyn Fn(&Diagram) -> String| {
        let parts: Vec<_> = diagrams.iter().map(part).collect();
        format!("  {}", parts.join("   ").trim_end())
    };
    let rows = (0..3).map(|row| line(&|diagram| diagram.rows[row].clone()));
    [dim(line(&|diagram| format!("{:3}", diagram.name)))]
        .into_iter()
        .chain(rows)
        .collect::<Vec<_>>()
        .join("\n")
}

fn proven(report: &RuleReport) -> Vec<String> {
    let line = |it: &ConsequenceReport| {
        let because = dim(format!("({})", it.because));
        prose(&format!("{} {because}.", it.statement.trim_end_matches('.')))
    };
    match report.consequences.is_empty() {
        true => vec![prose("No argument here limits what patterns can do.")],
        false => report.consequences.iter().map(line).collect(),
    }
}

fn soups(character: &Character) -> String {
    format!(
        "Measured in {} of {}x{}",
        plural(character.soups, "soup"),
        character.width,
        character.height
    )
}

fn measures(character: &Character) -> Vec<(&'static str, String)> {
    let share =
        |soups: u32| format!("{:.1}%", 100.0 * f64::from(soups) / f64::from(character.soups));
    let Density { live, generations, grid, .. } = &character.density;
    let lifespan =
        character.lifespan.map(|median| format!("{} (median)", plural(median, "generation")));
    vec![
        ("die", share(character.died)),
        ("settle", share(character.settled)),
        ("explode", share(character.exploded)),
        ("undecided", share(character.undecided)),
        ("lifespan", lifespan.unwrap_or("none came to an end".into())),
        ("density", format!("{:.1}% on {grid} at generation {}", 100.0 * live, count(generations))),
    ]
}

fn objects(character: &Character) -> Option<String> {
    let mut table = Table::new(&[">  per soup", "apgcode", ""]);
    for object in &character.common_objects {
        let rate = format!("{:.2}", object.count as f64 / f64::from(character.soups));
        table.row([rate, accent(&object.apgcode), object.name.clone().unwrap_or_default()]);
    }
    (!character.common_objects.is_empty())
        .then(|| section("Commonest objects", [table.to_string()]))
}
