//! What a sweep finds.

use ca_classify::Kind;
use ca_stepper::Stop;

use crate::RuleRange;

/// Rules under which the pattern evolves identically, or which one argument settles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The rules.
    pub range: RuleRange,
    /// One of [`Summary::KINDS`]. All but `Unknown` are proven.
    pub kind: Kind,
    /// How the pattern recurs, if it does. Extinction is the empty cycle.
    pub cycle: Option<Cycle>,
    /// The generation up to which the rules agree, and nothing recurred earlier.
    pub generations: u32,
    /// Whether it is proven that the pattern's box grows for ever.
    pub never_recurs: bool,
}

/// How a pattern recurs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation that comes again.
    pub preperiod: u32,
    /// The least period.
    pub period: u32,
    /// The rightward displacement in one period.
    pub dx: i64,
    /// The downward displacement in one period.
    pub dy: i64,
    /// The canonical apgcode of the whole.
    pub apgcode: String,
    /// The least population of any phase.
    pub population: u64,
}

/// How many rules a sweep has settled, by kind, whether or not it reported them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    by_kind: [u128; Self::KINDS.len()],
    never_recurring: u128,
    pub(crate) stop: Option<Stop>,
}

impl Summary {
    /// The kinds that a sweep tells apart.
    pub const KINDS: &[Kind] = &[
        Kind::Extinct,
        Kind::StillLife,
        Kind::Oscillator,
        Kind::Spaceship,
        Kind::Growing,
        Kind::Unknown,
    ];

    /// The number of rules covered: the whole range, if the sweep finished.
    pub fn rules(&self) -> u128 {
        self.by_kind.iter().sum()
    }

    /// The number of rules for each of [`Summary::KINDS`].
    pub fn by_kind(&self) -> impl Iterator<Item = (Kind, u128)> {
        Self::KINDS.iter().copied().zip(self.by_kind)
    }

    /// In how many of the `Unknown` rules the pattern is proven never to recur.
    pub fn never_recurring(&self) -> u128 {
        self.never_recurring
    }

    /// The limit that ended the sweep, if one did.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    pub(crate) fn count(&mut self, range: &RuleRange, kind: Kind, never_recurs: bool) {
        let place = Self::KINDS.iter().position(|&each| each == kind).expect("a kind of sweep");
        self.by_kind[place] += range.rules();
        self.never_recurring +=
            if never_recurs && kind == Kind::Unknown { range.rules() } else { 0 };
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.by_kind.iter_mut().zip(other.by_kind).for_each(|(total, rules)| *total += rules);
        self.never_recurring += other.never_recurring;
    }
}
