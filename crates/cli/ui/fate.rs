//! A classification in brief, without styles.

use ca_classify::{Object, ObjectCounts};

use super::{count, shorten};

/// The commonest few objects on one line.
pub fn commonest(objects: &ObjectCounts, most: usize) -> String {
    let name = |object: &Object| shorten(object.name().unwrap_or(object.apgcode()), 24);
    let mut parts: Vec<String> = objects
        .iter()
        .take(most)
        .map(|(object, copies)| format!("{} {}", count(copies), name(object)))
        .collect();
    parts.extend(objects.iter().nth(most).map(|_| "…".into()));
    parts.join(", ")
}

/// The labelled figures that the viewer and the page show below the verdict.
#[cfg(any(feature = "serve", feature = "view"))]
pub fn facts(report: &ca_workbench::classify::Report) -> Vec<(&'static str, String)> {
    let statistics = report.statistics.as_ref();
    let moves = report.dx.as_ref().zip(report.dy.as_ref()).filter(|_| report.speed.is_some());
    let population = statistics.map(|it| match (it.min_population, it.max_population) {
        (least, most) if least == most => count(least),
        (least, most) => format!("{} to {}", count(least), count(most)),
    });
    let settles = report.preperiod.is_some_and(|preperiod| preperiod > 0) && statistics.is_none();
    let facts = [
        ("Name", report.name.map(Into::into)),
        ("Apgcode", report.apgcode.clone()),
        ("Period", report.period.as_ref().map(count)),
        ("Speed", report.speed.clone()),
        ("Moves by", moves.map(|(dx, dy)| format!("({dx}, {dy})"))),
        ("Population", population),
        ("Cells by then", settles.then(|| count(&report.final_population))),
        ("Box", statistics.map(|it| format!("{} × {}", it.width, it.height))),
        ("Heat", statistics.filter(|it| it.heat > 0.0).map(|it| format!("{:.1}", it.heat))),
        ("Symmetry", statistics.and_then(|it| it.symmetry.clone())),
        ("Minimum rule", report.min_rule.clone()),
        ("Maximum rule", report.max_rule.clone()),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
