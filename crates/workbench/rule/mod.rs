//! The description of a rule, and the comparison of two.
//!
//! ```
//! use ca_workbench::Resolver;
//! use ca_workbench::rule::RuleReport;
//!
//! let report = RuleReport::new(&Resolver::new().rule("12345/3")?);
//! assert_eq!(report.name.as_deref(), Some("Maze"));
//! assert_eq!(report.catagolue.as_deref(), Some("b3s12345"));
//! # Ok::<(), ca_workbench::Error>(())
//! ```

mod character;
mod comparison;
mod experiment;
mod words;

use ca_rule::Rule;
use ca_sweep::{Consequence, consequences};
use serde::Serialize;

use crate::json::as_string;
use crate::{Error, NamedRule, Preset, Result};
pub use character::{Character, CommonObject, Sampling};
pub use comparison::{ComparisonReport, SharedObject};
pub use experiment::Density;
pub use words::Diagram;
use words::Words;

/// A rule explained, as `ca rule --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleReport {
    /// The rule, whose spelling is the canonical one.
    #[serde(serialize_with = "as_string")]
    pub rule: Rule,
    /// The name under which Catagolue files it.
    pub catagolue: Option<String>,
    /// The name of its preset or rule file.
    pub name: Option<String>,
    /// What that file says about it.
    pub description: Option<String>,
    /// The kind of rule, such as `Life-like`.
    pub family: String,
    /// Its transitions and its grid, as sentences.
    pub transitions: Vec<String>,
    /// The Hensel letters that those sentences use.
    pub diagrams: Vec<Diagram>,
    /// The rule with live and dead exchanged, if it has two states and range 1.
    pub reversal: Option<String>,
    /// What follows from the transitions alone.
    pub consequences: Vec<ConsequenceReport>,
    /// What soups do in it. [`Character::measure`] provides this.
    pub character: Option<Character>,
}

/// Something that is proven of every pattern in a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ConsequenceReport {
    /// A stable name, such as `stays_in_box`.
    pub id: &'static str,
    /// What holds, as a sentence.
    pub statement: String,
    /// The transitions or the argument that it follows from.
    pub because: String,
    /// False if it is proven for the unbounded plane only, and the rule has another grid.
    pub holds_on_grid: bool,
}

impl RuleReport {
    /// Everything that needs no simulation.
    pub fn new(named: &NamedRule) -> Self {
        let rule = &named.rule;
        let preset = named.preset.as_ref().or_else(|| Preset::of(rule));
        let Words { family, sentences, diagrams } = Words::new(rule);
        let reversal = rule.table().filter(|_| rule.states() == 2).map(|table| table.reversed());
        let report = |Consequence { theorem, because, .. }| {
            let holds_on_grid = !(theorem.needs_plane() && rule.grid().is_bounded());
            let scope = if holds_on_grid { "" } else { "on the unbounded plane, " };
            let statement = sentence(&format!("{scope}{theorem}"));
            ConsequenceReport { id: theorem.id(), statement, because, holds_on_grid }
        };
        Self {
            rule: rule.clone(),
            catagolue: rule.catagolue_name(),
            name: preset.map(|preset| preset.name.clone()),
            description: preset.map(|it| it.description.clone()).filter(|text| !text.is_empty()),
            family,
            transitions: sentences,
            diagrams,
            reversal: reversal.map(|table| format!("{}{}", Rule::from(table), rule.grid())),
            consequences: consequences(rule).into_iter().map(report).collect(),
            character: None,
        }
    }
}

/// The text of a `.rule` file of this name, which Golly runs as `ca` runs the rule.
pub fn export(rule: &Rule, name: &str) -> Result<String> {
    rule.to_rule_file(name).ok_or_else(|| {
        let cause = match (rule.range(), rule.alternates()) {
            (2.., _) => "reads beyond the adjacent cells",
            (_, true) => "differs between even and odd generations",
            _ => "differs from cell to cell",
        };
        Error::input(format!("{rule} {cause}, which a Golly rule file cannot say"))
    })
}

/// A clause that starts with a word of ours, as a sentence.
fn sentence(clause: &str) -> String {
    format!("{}{}.", clause[..1].to_uppercase(), &clause[1..])
}
