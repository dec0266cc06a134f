//! One group of rules, as `ca sweep --json` prints it.

use ca_classify::Kind;
use ca_sweep::{Cycle, Group, RuleRange};
use serde::Serialize;

/// A range of rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RangeReport {
    /// The rule with the transitions that all share.
    pub min_rule: String,
    /// The rule with the transitions that any has.
    pub max_rule: String,
    /// The number of rules.
    pub rules: u128,
}

impl From<&RuleRange> for RangeReport {
    fn from(range: &RuleRange) -> Self {
        let [min_rule, max_rule] = range.spellings();
        Self { min_rule, max_rule, rules: range.rules() }
    }
}

/// What a pattern becomes, if it recurs. Otherwise every field is null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CycleReport {
    /// The first generation that comes again.
    pub preperiod: Option<u32>,
    /// The least period.
    pub period: Option<u32>,
    /// The rightward displacement in one period.
    pub dx: Option<i64>,
    /// The downward displacement in one period.
    pub dy: Option<i64>,
    /// A spaceship's speed, such as `c/4 diagonal`.
    pub speed: Option<String>,
    /// The canonical apgcode of the whole.
    pub apgcode: Option<String>,
    /// The least population of any phase.
    pub min_population: Option<u64>,
}

impl From<Cycle> for CycleReport {
    fn from(cycle: Cycle) -> Self {
        Self {
            speed: super::Motion::of(&cycle).speed(),
            preperiod: Some(cycle.preperiod),
            period: Some(cycle.period),
            dx: Some(cycle.dx),
            dy: Some(cycle.dy),
            apgcode: Some(cycle.apgcode),
            min_population: Some(cycle.population),
        }
    }
}

/// Rules under which a pattern evolves identically, or which one argument settles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GroupReport {
    /// The rules.
    #[serde(flatten)]
    pub range: RangeReport,
    /// What the pattern becomes.
    pub kind: Kind,
    /// How it recurs.
    #[serde(flatten)]
    pub cycle: CycleReport,
    /// Whether the kind rests on an exact argument: true unless it is unknown.
    pub proven: bool,
    /// Whether it is proven that the pattern's box grows for ever.
    pub never_recurs: bool,
    /// The generation up to which the rules agree, and nothing recurred earlier.
    pub generations: u32,
}

impl From<Group> for GroupReport {
    fn from(group: Group) -> Self {
        Self {
            range: (&group.range).into(),
            kind: group.kind,
            cycle: group.cycle.map(Into::into).unwrap_or_default(),
            proven: group.kind != Kind::Unknown,
            never_recurs: group.never_recurs,
            generations: group.generations,
        }
    }
}
