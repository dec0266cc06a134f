//! A range of rules: those with every transition of one rule and only transitions of another.

use std::fmt;

use ca_rule::{Rule, Table};

use crate::space::{Transitions, members};
use crate::{Space, SweepError};

/// The rules that have every transition of a minimum rule, and none beyond a maximum rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleRange {
    space: Space,
    min: Transitions,
    max: Transitions,
}

/// B0 is the first transition of every space.
const B0: usize = 0;

impl RuleRange {
    /// Every rule of the space.
    pub fn whole(space: Space) -> Self {
        Self { space, min: 0, max: space.alphabet().all() }
    }

    /// Every rule of the space that keeps empty space empty.
    pub fn without_b0(space: Space) -> Self {
        Self::whole(space).pinned(B0, false)
    }

    /// The same range with another minimum or maximum rule, or both.
    pub fn with_ends(self, min: Option<&Rule>, max: Option<&Rule>) -> Result<Self, SweepError> {
        let read = |rule: &Rule| {
            if rule.table().is_none() && rule.ranged().is_none() {
                let (rule, family) = (rule.to_string(), rule.family_name());
                return Err(SweepError::ForeignFamily { rule, family });
            }
            (self.space.read(rule))
                .map_err(|reason| SweepError::ForeignRule { rule: rule.to_string(), reason })
        };
        let (min, max) = (min.map_or(Ok(self.min), read)?, max.map_or(Ok(self.max), read)?);
        if min & !max != 0 {
            let names: Vec<_> = members(min & !max).map(|each| self.space.name(each)).collect();
            return Err(SweepError::EmptyRange { missing: names.join(", ") });
        }
        Ok(Self { min, max, ..self })
    }

    /// The family that its rules belong to.
    pub fn space(&self) -> Space {
        self.space
    }

    /// The rule with the transitions that all share.
    pub fn min_rule(&self) -> Rule {
        self.space.rule(self.min)
    }

    /// The rule with the transitions that any has.
    pub fn max_rule(&self) -> Rule {
        self.space.rule(self.max)
    }

    /// The canonical spellings of the minimum and the maximum rule.
    pub fn spellings(&self) -> [String; 2] {
        [self.min, self.max].map(|set| self.space.spell(set))
    }

    /// The number of rules: a power of two.
    pub fn rules(&self) -> u128 {
        1 << self.open().count_ones()
    }

    /// Whether the rule is one of them.
    pub fn contains(&self, rule: &Rule) -> bool {
        self.space.read(rule).is_ok_and(|set| self.min & !set == 0 && set & !self.max == 0)
    }

    /// The transitions on which its rules differ.
    pub(crate) fn open(&self) -> Transitions {
        self.max & !self.min
    }

    /// Whether some rule has the transition, if `present`, or else lacks it.
    pub(crate) fn allows(&self, transition: usize, present: bool) -> bool {
        (if present { self.max } else { !self.min }) >> transition & 1 == 1
    }

    /// The half of the range that has, or lacks, an open transition.
    pub(crate) fn pinned(self, transition: usize, present: bool) -> Self {
        match present {
            true => Self { min: self.min | 1 << transition, ..self },
            false => Self { max: self.max & !(1 << transition), ..self },
        }
    }

    /// The minimum rule alone.
    pub(crate) fn least(self) -> Self {
        Self { max: self.min, ..self }
    }

    /// An open transition on which the background depends: B0, and then S8.
    pub(crate) fn open_background(&self) -> Option<usize> {
        let s8 = self.space.alphabet().number(Table::LEN - 1);
        let deciding = if self.allows(B0, true) { 1 << B0 | 1 << s8 } else { 0 };
        members(deciding & self.open()).next()
    }

    /// Whether the background flashes. Like [`Self::view`], it needs the background decided.
    pub(crate) fn alternates(&self) -> bool {
        self.allows(B0, true) && !self.allows(self.space.alphabet().number(Table::LEN - 1), true)
    }

    /// The range as it acts on the stored cells of an even or odd generation.
    #[inline]
    pub(crate) fn view(&self, odd: bool) -> View {
        let mut view = View { live: self.min, open: self.open(), inverted: [false; 2] };
        if self.allows(B0, true) {
            let alphabet = self.space.alphabet();
            view.inverted = if self.alternates() { [odd, !odd] } else { [true; 2] };
            if view.inverted[1] {
                view.live = alphabet.all() & !self.max;
            }
            if view.inverted[0] {
                (view.live, view.open) =
                    (alphabet.opposites(view.live), alphabet.opposites(view.open));
            }
        }
        view
    }
}

/// One rule alone, or `B3/S23 to B36/S238`.
impl fmt::Display for RuleRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.min_rule())?;
        if self.open() == 0 { Ok(()) } else { write!(f, " to {}", self.max_rule()) }
    }
}

/// A range's transitions in terms of stored cells, which are the difference from the background.
#[derive(Clone, Copy)]
pub(crate) struct View {
    /// The transitions that yield a stored cell in every rule.
    pub live: Transitions,
    /// Those that do in some.
    pub open: Transitions,
    /// Whether the background is alive in this generation, and in the next.
    inverted: [bool; 2],
}

impl View {
    /// The rule's transition behind a stored one, and whether a rule needs it to yield a cell.
    pub fn source(&self, space: Space, stored: usize) -> (usize, bool) {
        let transition = if self.inverted[0] { space.alphabet().opposite(stored) } else { stored };
        (transition, !self.inverted[1])
    }
}
