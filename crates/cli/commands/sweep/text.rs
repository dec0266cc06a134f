//! A sweep in words and tables.

use ca_classify::Kind;
use ca_workbench::sweep::{GroupReport, ObjectReport, Overview, RangeReport};

use crate::ui::{Table, accent, count, dim, plural, safe, strong};

/// The widest apgcode that a column is padded for. Longer ones push their own line out.
const CODE_WIDTH: usize = 28;

/// `131,072 rules`, or `2^101 rules`.
pub fn rules(number: u128) -> String {
    format!("{} rule{}", large(number), if number == 1 { "" } else { "s" })
}

fn large(number: u128) -> String {
    match number {
        ..1_000_000_000 => count(number),
        _ if number.is_power_of_two() => format!("2^{}", number.ilog2()),
        _ => format!("{:.2e}", number as f64),
    }
}

/// A percentage that shows as 0 or 100 only when it is.
fn share(part: u128, whole: u128) -> String {
    match 100.0 * part as f64 / whole as f64 {
        ..0.05 if part > 0 => "<0.1%".into(),
        99.95.. if part < whole => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

/// How much of its range a sweep got through.
pub fn coverage(overview: &Overview) -> String {
    let covered = overview.kinds.iter().map(|(_, rules)| rules).sum();
    format!("{} of the {}", share(covered, overview.range.rules), rules(overview.range.rules))
}

fn range(range: &RangeReport) -> String {
    match range.rules {
        1 => accent(&range.min_rule),
        _ => format!("{} to {}", accent(&range.min_rule), accent(&range.max_rule)),
    }
}

fn words(kind: Kind) -> String {
    kind.as_str().replace('_', " ")
}

/// `c/4 diagonal, p4`, `p2` or `still life`.
fn motion(group: &GroupReport) -> String {
    match (group.kind, group.cycle.period, &group.cycle.speed) {
        (Kind::Spaceship, Some(period), Some(speed)) => format!("p{period} {speed}"),
        (Kind::Oscillator, Some(period), _) => format!("p{period}"),
        _ if group.kind == Kind::Unknown && group.never_recurs => "never recurs".into(),
        _ => words(group.kind),
    }
}

fn or_blank(number: Option<impl std::fmt::Display>) -> String {
    number.map(count).unwrap_or_default()
}

/// One find of a hunt. Its line cannot wait for the others, so the columns are fixed.
pub fn find(group: &GroupReport) -> String {
    let cells = group.cycle.min_population.map(|cells| plural(cells, "cell")).unwrap_or_default();
    let code = group.cycle.apgcode.as_deref().unwrap_or_default();
    let motion = strong(format!("{:<24}", motion(group)));
    format!("{motion} {cells:>9}  {code:<CODE_WIDTH$}  {}", range(&group.range))
}

/// The rules by kind, then a table of at most `limit` objects for each kind that has any.
pub fn overview(label: &str, overview: &Overview, limit: usize) -> String {
    let mut kinds = Table::new(&["becomes", ">rules", ">share", ""]);
    for &(kind, number) in &overview.kinds {
        let aside = match kind {
            Kind::Unknown if overview.never_recurring > 0 => {
                format!(
                    "no recurrence seen; in {} none ever comes",
                    large(overview.never_recurring)
                )
            }
            Kind::Unknown if number > 0 => "no recurrence seen".into(),
            Kind::Growing if number > 0 => "every edge advances for ever".into(),
            _ => String::new(),
        };
        kinds.row([words(kind), large(number), share(number, overview.range.rules), dim(aside)]);
    }
    let mut text = format!(
        "{} in {}, {}, for {}\n\n{kinds}",
        strong(safe(label)),
        rules(overview.range.rules),
        range(&overview.range),
        plural(overview.generations, "generation"),
    );
    let listed = &overview.objects[..limit.min(overview.objects.len())];
    for same_kind in listed.chunk_by(|a, b| a.group.kind == b.group.kind) {
        let kind = same_kind[0].group.kind;
        let total = overview.objects.iter().filter(|object| object.group.kind == kind).count();
        text += &format!(
            "\n\n{}\n{}",
            strong(heading(kind, same_kind.len(), total)),
            objects(same_kind)
        );
    }
    text
}

fn heading(kind: Kind, listed: usize, total: usize) -> String {
    let part = if listed < total { format!("{} of ", count(listed)) } else { String::new() };
    part + &match kind {
        Kind::Spaceship => format!("{}, rarest speed first", plural(total, "spaceship")),
        Kind::Oscillator => format!("{}, rarest period first", plural(total, "oscillator")),
        Kind::StillLife => plural(total, "still life"),
        Kind::Extinct => "extinct".into(),
        _ => plural(total, &format!("{} group", words(kind))),
    }
}

fn objects(objects: &[ObjectReport]) -> Table {
    let mut table = Table::new(&["", ">cells", ">from", ">rules", "largest range", "apgcode"]);
    for ObjectReport { group, total_rules, .. } in objects {
        table.row([
            motion(group),
            or_blank(group.cycle.min_population),
            or_blank(group.cycle.preperiod),
            large(*total_rules),
            range(&group.range),
            group.cycle.apgcode.clone().unwrap_or_default(),
        ]);
    }
    table
}
