//! The names that rules go by on the forums and in LifeViewer, which people paste in headers.

use crate::names;

/// A name and a rule string on each line. Some are of families that cannot be run.
const TABLE: &str = include_str!("rule_names.tsv");

pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().filter_map(|line| line.split_once('\t'))
}

/// The rule with this very name, or else with this name in another case: `BoatLife` and `boatLife`
/// are two rules.
pub(super) fn exactly(name: &str) -> Option<&'static str> {
    let name = name.replace("&amp;", "&");
    let same = all().find(|(known, _)| *known == name).map(|(_, rule)| rule);
    same.or_else(|| only(|known| known.eq_ignore_ascii_case(&name)))
}

/// The same, or else the rule with this name whatever its spacing.
pub(super) fn find(name: &str) -> Option<&'static str> {
    let key = names::key(name);
    exactly(name).or_else(|| only(|known| names::key(known) == key))
}

/// The rule of the names that match, unless they disagree.
fn only(matches: impl Fn(&str) -> bool) -> Option<&'static str> {
    let mut rules = all().filter(|(name, _)| matches(name)).map(|(_, rule)| rule);
    rules.next().filter(|&first| rules.all(|rule| rule == first))
}
