//! One line for each pattern: in a table, or in CSV.

use std::fmt::Display;

use ca_classify::Kind;
use ca_workbench::classify::{Classified, Report};
use serde_json::Value;

use crate::ui;

pub const TABLE_HEADINGS: [&str; 7] =
    ["input", "rule", "kind", ">from", ">period", "speed", "what"];

/// Each is a field of the JSON line.
pub const CSV_COLUMNS: [&str; 40] = [
    "input",
    "rule",
    "kind",
    "proven",
    "preperiod",
    "period",
    "dx",
    "dy",
    "speed",
    "apgcode",
    "name",
    "min_rule",
    "max_rule",
    "isotropic_min_rule",
    "isotropic_max_rule",
    "objects",
    "emits",
    "growth_exponent",
    "grid_period",
    "stability",
    "min_population",
    "max_population",
    "width",
    "height",
    "mod",
    "heat",
    "symmetry",
    "rotor",
    "stator",
    "temperature",
    "volatility",
    "strict_volatility",
    "final_population",
    "generations",
    "period_holds",
    "error",
    "label",
    "engines",
    "output_period",
    "stopped",
];

pub fn csv_row(classified: &Classified) -> serde_json::Result<String> {
    let line = serde_json::to_value(classified)?;
    Ok(ui::csv_row(CSV_COLUMNS.map(|column| match &line[column] {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Object(counts) => {
            let counts = counts.iter().map(|(apgcode, count)| format!("{apgcode}:{count}"));
            counts.collect::<Vec<_>>().join(" ")
        }
        Value::Array(engines) => {
            let brief = |engine: &Value| {
                let kind = engine["kind"].as_str().unwrap_or_default();
                format!("{kind}:p{}:({},{})", engine["period"], engine["dx"], engine["dy"])
            };
            engines.iter().map(brief).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    })))
}

pub fn table_row(classified: &Classified) -> Vec<String> {
    fn number(value: Option<impl Display>) -> String {
        value.map(ui::count).unwrap_or_default()
    }
    let input = ui::shorten(&ui::safe(&classified.input), 48);
    let Ok(report) = &classified.report else {
        return vec![input, String::new(), ui::bad("error")];
    };
    vec![
        input,
        ui::shorten(&report.rule.to_string(), 32),
        report.kind.as_str().replace('_', " "),
        number(report.preperiod),
        number(report.period.as_ref()),
        report.speed.clone().unwrap_or_default(),
        what(report),
    ]
}

fn what(report: &Report) -> String {
    let total = report.objects.as_ref().map_or(0, |objects| objects.total());
    match (report.name, &report.apgcode, &report.emits) {
        _ if report.kind == Kind::Extinct => String::new(),
        _ if report.preperiod.is_none() => {
            let caveat =
                if report.kind == Kind::Growing && !report.proven { ", not proven" } else { "" };
            ui::dim(format!("{}{caveat}", report.verdict()))
        }
        _ if report.engines.as_ref().is_some_and(|engines| engines.len() > 1) => {
            ui::plural(report.engines.iter().flatten().count(), "engine")
        }
        (Some(name), ..) => name.to_owned(),
        (_, _, Some(emits)) => format!("emits {}", ui::commonest(emits, 2)),
        _ if total > 1 && report.growth_exponent.is_none() => ui::plural(total, "object"),
        (_, Some(apgcode), _) => ui::accent(ui::shorten(apgcode, 40)),
        _ => String::new(),
    }
}
