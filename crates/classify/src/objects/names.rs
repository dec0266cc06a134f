//! Common names of well-known objects.

use std::sync::LazyLock;

use ca_pattern::Cells;
use ca_rule::Rule;
use rustc_hash::FxHashMap;

use crate::cells::Dynamics;

/// By apgcode: each rule that an object is known from, and its name there.
static NAMES: LazyLock<FxHashMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
    let mut names: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for line in include_str!("names.tsv").lines().filter(|line| !line.starts_with('#')) {
        if let [apgcode, rule, name] = line.split('\t').collect::<Vec<_>>()[..] {
            names.entry(apgcode).or_default().push((rule, name));
        }
    }
    names
});

/// The name of the object with this apgcode, if it goes through the same phases under these
/// dynamics as under the rule that it is known from.
pub(super) fn name(apgcode: &str, dynamics: &Dynamics) -> Option<&'static str> {
    let known = NAMES.get(apgcode)?;
    let behaves_as_in = |home: &str| {
        let home: Rule = home.parse().ok()?;
        if home == *dynamics.rule() {
            return Some(true);
        }
        let home = Dynamics::new(&home, None);
        let mut cells = Cells::from_apgcode(apgcode, home.rule().states()).ok()?;
        let number = apgcode[2..].split('_').next()?.parse().ok()?;
        let period: u64 = if apgcode.starts_with("xs") { 1 } else { number };
        let agrees = |generation: u64| {
            let here = dynamics.step(&cells, dynamics.parity(false, generation));
            cells = home.step(&cells, home.parity(false, generation));
            here == cells
        };
        Some(dynamics.allows_period(period) && (0..period).all(agrees))
    };
    known.iter().find(|(home, _)| behaves_as_in(home) == Some(true)).map(|&(_, name)| name)
}
