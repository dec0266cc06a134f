//! A whole sweep in one report: rules by kind, and the distinct objects.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use ca_classify::Kind;
use ca_stepper::{Budget, Stop};
use ca_sweep::{Group, Summary, Sweep};
use serde::Serialize;

use super::{GroupReport, Motion, RangeReport};

/// Something that the pattern becomes, in one group of rules or several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectReport {
    /// The largest of those groups.
    #[serde(flatten)]
    pub group: GroupReport,
    /// The number of those groups.
    pub groups: u64,
    /// The number of rules in all of them.
    pub total_rules: u128,
}

/// What a sweep found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// The rules that were asked for.
    #[serde(flatten)]
    pub range: RangeReport,
    /// The last generation looked at.
    pub generations: u32,
    /// Whether every rule was covered.
    pub finished: bool,
    /// The number of rules covered, by kind.
    #[serde(serialize_with = "as_map")]
    pub kinds: Vec<(Kind, u128)>,
    /// In how many of the unknown rules the pattern is proven never to recur.
    pub never_recurring: u128,
    /// Spaceships, then oscillators, then the rest: each by rarest speed or period first.
    pub objects: Vec<ObjectReport>,
    /// The limit that ended the sweep, if one did.
    #[serde(skip)]
    pub stopped: Option<Stop>,
}

fn as_map<S: serde::Serializer>(kinds: &[(Kind, u128)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(kinds.iter().copied())
}

struct Object {
    widest: Group,
    groups: u64,
    rules: u128,
}

impl Overview {
    /// The most objects that an overview holds. A sweep that finds more stops for memory.
    const MAX_OBJECTS: usize = 1 << 18;

    /// Runs the sweep. Each group that it reports joins an object, or is one if it has no cycle.
    ///
    /// It stops for memory at 2^18 objects, so set [`Options::kinds`](ca_sweep::Options::kinds) to
    /// the kinds that are worth listing.
    pub fn new(sweep: &Sweep, budget: &Budget) -> Self {
        let mut objects = Vec::<Object>::new();
        let mut places = BTreeMap::new();
        let summary = sweep.run(budget, |group| {
            let place = group.cycle.as_ref().map_or(objects.len(), |cycle| {
                *places.entry((Motion::of(cycle), cycle.apgcode.clone())).or_insert(objects.len())
            });
            let rules = group.range.rules();
            if let Some(object) = objects.get_mut(place) {
                (object.groups, object.rules) = (object.groups + 1, object.rules + rules);
                if rules > object.widest.range.rules() {
                    object.widest = group;
                }
            } else {
                objects.push(Object { widest: group, groups: 1, rules });
            }
            if objects.len() < Self::MAX_OBJECTS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let mut overview = Self::of_summary(sweep, &summary);
        overview.stopped = overview.stopped.or((!overview.finished).then_some(Stop::Memory));
        overview.objects = rarest_first(objects);
        overview
    }

    /// The overview of a sweep whose groups went elsewhere, so without objects.
    pub fn of_summary(sweep: &Sweep, summary: &Summary) -> Self {
        Self {
            range: (&sweep.range()).into(),
            generations: sweep.options().generations,
            finished: summary.rules() == sweep.range().rules(),
            kinds: summary.by_kind().collect(),
            never_recurring: summary.never_recurring(),
            objects: Vec::new(),
            stopped: summary.stop(),
        }
    }
}

fn rarest_first(mut objects: Vec<Object>) -> Vec<ObjectReport> {
    let motion = |object: &Object| object.widest.cycle.as_ref().map(Motion::of);
    let mut rules_by_motion = BTreeMap::<_, u128>::new();
    for object in &objects {
        *rules_by_motion.entry(motion(object)).or_default() += object.rules;
    }
    let order = [Kind::Spaceship, Kind::Oscillator, Kind::StillLife, Kind::Extinct, Kind::Growing];
    objects.sort_by_cached_key(|object| {
        let rank = order.iter().position(|&kind| kind == object.widest.kind).unwrap_or(order.len());
        let population = object.widest.cycle.as_ref().map(|cycle| cycle.population);
        // Of equally rare speeds, the long periods are the more remarkable.
        (rank, rules_by_motion[&motion(object)], std::cmp::Reverse(motion(object)), population)
    });
    let report = |Object { widest, groups, rules }| ObjectReport {
        group: widest.into(),
        groups,
        total_rules: rules,
    };
    objects.into_iter().map(report).collect()
}
