//! One pattern in full: a picture, a sentence and the details.

use ca_classify::{Engine, Kind, Object, ObjectCounts, Statistics};
use ca_render::{TextArea, TextPicture};
use ca_workbench::classify::Report;

use crate::ui;

/// The rest are summed up. `--json` has them all.
const MAX_LISTED: usize = 12;
const MAX_PICTURE: (u16, u16) = (64, 14);
const MAX_DRAWN_POPULATION: u32 = 1 << 22;
const MAX_APGCODE_LENGTH: usize = 400;

type Fields = Vec<(&'static str, String)>;

pub fn describe(report: &Report) -> String {
    let standing = match report.kind {
        _ if report.proven => ui::good(" (proven)"),
        Kind::Unknown => String::new(),
        Kind::Growing => ui::dim(" (measured, not proven)"),
        _ => ui::dim(" (not proven to be the least period)"),
    };
    let subject = ui::shorten(&ui::safe(&report.input), 60);
    let headline = ui::strong(format_args!("{subject} {}", report.verdict()));
    format!("{}{headline}{standing}\n{}", picture(report), ui::fields(fields(report)))
}

fn picture(report: &Report) -> String {
    let is_drawable = report.final_population <= MAX_DRAWN_POPULATION.into();
    let size = ui::terminal_size().filter(|_| is_drawable);
    let Some(((columns, rows), (_, cells))) =
        size.and_then(|size| Some((size, report.pattern.flatten().ok()?)))
    else {
        return String::new();
    };
    let area = TextArea::new(columns.min(MAX_PICTURE.0), (rows / 3).min(MAX_PICTURE.1));
    TextPicture::of_cells(&cells, &report.rule, area.with_colour(ui::has_colour())).to_string()
}

fn fields(report: &Report) -> Fields {
    let mut fields = vec![("rule", ui::accent(&report.rule))];
    fields.extend(report.label.as_ref().map(|label| ("label", ui::shorten(&ui::safe(label), 60))));
    fields.extend(report.name.map(|name| ("name", name.to_owned())));
    if let Some(apgcode) = report.apgcode.as_ref().filter(|_| report.kind != Kind::Extinct) {
        fields.push(match apgcode.len() {
            length @ MAX_APGCODE_LENGTH.. => {
                ("apgcode", format!("{length} characters: see --json"))
            }
            _ => ("apgcode", ui::accent(apgcode)),
        });
    }
    if let (Some(_), Some(dx), Some(dy)) = (&report.speed, &report.dx, &report.dy) {
        fields.push(("moves", format!("({dx}, {dy}) in each period")));
    }
    fields.extend(report.pseudo_period().map(|period| ("output", format!("has period {period}"))));
    if let Some(engines) = report.engines.as_ref().filter(|engines| engines.len() > 1) {
        add_engines(&mut fields, engines);
    }
    if let Some(power) =
        report.growth_exponent.filter(|_| report.proven && report.engines.is_none())
    {
        fields.push(("so far", format!("like t^{power:.1}")));
    }
    if let Some(period) = report.grid_period.as_ref().filter(|_| report.kind == Kind::Spaceship) {
        fields.push(("grid recurs", format!("after {}", ui::plural(period, "generation"))));
    }
    match &report.statistics {
        Some(statistics) => add_statistics(&mut fields, statistics, report.kind),
        None if report.kind == Kind::Extinct || report.period_holds == Some(false) => {}
        None => fields.push(("population", ui::count(&report.final_population))),
    }
    let ranges = [
        ("same in", &report.min_rule, &report.max_rule),
        ("  isotropic", &report.isotropic_min_rule, &report.isotropic_max_rule),
    ];
    for (label, min, max) in ranges {
        let range = min.as_ref().zip(max.as_ref());
        fields.extend(
            range.map(|(min, max)| (label, format!("{} to {}", ui::accent(min), ui::accent(max)))),
        );
    }
    let is_all_of_it = |objects: &&ObjectCounts| report.kind.recurs() && objects.total() == 1;
    match (&report.emits, &report.objects) {
        (Some(emits), _) => add_objects(&mut fields, "each period", emits),
        (None, Some(objects)) if !is_all_of_it(&objects) => {
            add_objects(&mut fields, "objects", objects);
        }
        _ => {}
    }
    if report.kind == Kind::Unknown && report.period_holds.is_none() && report.stopped.is_none() {
        fields.push(("to go on", "give a higher --max-gens".into()));
    }
    fields
}

fn add_statistics(fields: &mut Fields, statistics: &Statistics, kind: Kind) {
    let Statistics { min_population: least, max_population: most, width, height, .. } = statistics;
    let range = if least == most { String::new() } else { format!(" to {}", ui::count(most)) };
    fields.push(("population", ui::count(least) + &range));
    fields.push(("box", format!("{width} x {height}")));
    fields.extend(statistics.symmetry.clone().map(|symmetry| ("symmetry", symmetry)));
    if kind == Kind::StillLife {
        return;
    }
    fields.extend(statistics.modulus.map(|modulus| ("mod", ui::count(modulus))));
    let heat = format!("{:.2}", statistics.heat);
    let Some(rotor) = &statistics.rotor else { return fields.push(("heat", heat)) };
    fields.extend([
        ("heat", format!("{heat}, temperature {:.2}", rotor.temperature)),
        ("volatility", format!("{:.2}, strict {:.2}", rotor.volatility, rotor.strict_volatility)),
        (
            "rotor",
            format!("{}, stator {}", ui::plural(rotor.rotor, "cell"), ui::count(rotor.stator)),
        ),
    ]);
}

fn add_engines(fields: &mut Fields, engines: &[Engine]) {
    let line = |engine: &Engine| {
        let (dx, dy) = engine.displacement;
        let moves = engine.speed().map(|speed| format!(", {speed} by ({dx}, {dy})"));
        let emits = engine.emits.as_ref().map(|emits| format!(": {}", ui::commonest(emits, 2)));
        let (moves, emits) = (moves.unwrap_or_default(), emits.unwrap_or_default());
        format!("{} of period {}{moves}{emits}", engine.kind, engine.period)
    };
    add_list(
        fields,
        "engines",
        engines.iter().map(line),
        engines.len().saturating_sub(MAX_LISTED) as u64,
    );
}

fn add_objects(fields: &mut Fields, label: &'static str, objects: &ObjectCounts) {
    let digits = objects.iter().map(|(_, count)| ui::count(count).len()).max().unwrap_or(0);
    let line = |(object, count): (&Object, u64)| {
        let apgcode = ui::accent(ui::shorten(object.apgcode(), 60));
        let named = object.name().map_or(apgcode.clone(), |name| format!("{name} {apgcode}"));
        let speed = object.speed().map(|speed| ui::dim(format!(" ({speed})"))).unwrap_or_default();
        format!("{:>digits$} {named}{speed}", ui::count(count))
    };
    let rest: u64 = objects.iter().skip(MAX_LISTED).map(|(_, count)| count).sum();
    add_list(fields, label, objects.iter().map(line), rest);
}

/// The first lines, and how many things the others stand for.
fn add_list(
    fields: &mut Fields,
    label: &'static str,
    lines: impl Iterator<Item = String>,
    rest: u64,
) {
    let more = (rest > 0).then(|| ui::dim(format!("and {} more: see --json", ui::count(rest))));
    let lines = lines.take(MAX_LISTED).chain(more);
    fields.extend(std::iter::once(label).chain(std::iter::repeat("")).zip(lines));
}
