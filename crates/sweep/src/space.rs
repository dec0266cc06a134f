//! The families of rules that can be swept, and the numbering of their transitions.

use std::sync::LazyLock;

use ca_rule::{IsotropicClass, Neighbourhood, Rule, Table};

/// A set of transitions: one bit each, births first. A rule is the set that yields a live cell.
pub(crate) type Transitions = u128;

/// The numbers of the transitions in a set, ascending.
pub(crate) fn members(mut set: Transitions) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(lowest as usize)
    })
}

/// A family of two-state rules on the unbounded plane, in which any set of transitions is a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// The 2^18 rules that count their eight neighbours, such as B36/S23.
    LifeLike,
    /// The 2^102 rules in Hensel's notation, such as B2-a/S12.
    Isotropic,
}

impl Space {
    /// The smallest space that has the rule, if any has.
    pub fn of(rule: &Rule) -> Option<Self> {
        [Self::LifeLike, Self::Isotropic].into_iter().find(|space| space.read(rule).is_ok())
    }

    pub(crate) fn alphabet(self) -> &'static Alphabet {
        static LIFE_LIKE: LazyLock<Alphabet> = LazyLock::new(|| {
            Alphabet::new(|index| {
                let alive = usize::from(index & Table::CENTRE != 0);
                9 * alive + Neighbourhood::Moore.count(index) as usize
            })
        });
        static ISOTROPIC: LazyLock<Alphabet> =
            LazyLock::new(|| Alphabet::new(|index| IsotropicClass::of(index).number()));
        match self {
            Self::LifeLike => &LIFE_LIKE,
            Self::Isotropic => &ISOTROPIC,
        }
    }

    pub(crate) fn rule(self, set: Transitions) -> Rule {
        let alphabet = self.alphabet();
        Table::from_fn(|index| set & alphabet.bit(index) != 0).into()
    }

    /// The rule's canonical spelling. Going through its table would take longer than the sweep.
    pub(crate) fn spell(self, set: Transitions) -> String {
        let digits = |counts| members(counts).map(|count| char::from(b'0' + count as u8));
        match self {
            Self::LifeLike => "B"
                .chars()
                .chain(digits(set & 0x1ff))
                .chain("/S".chars())
                .chain(digits(set >> 9))
                .collect(),
            Self::Isotropic => self.rule(set).to_string(),
        }
    }

    /// The rule's transitions, or what keeps it out of this space.
    pub(crate) fn read(self, rule: &Rule) -> Result<Transitions, &'static str> {
        let table = rule.table().ok_or("its range is more than 1")?;
        if rule.states() > 2 {
            return Err("it has more than two states");
        }
        if rule.grid().is_bounded() {
            return Err("it runs on a bounded grid");
        }
        let classes = table.classes().ok_or("it lacks some of the square's symmetries")?;
        if self == Self::Isotropic {
            return Ok(classes);
        }
        let counts = table.counts(Neighbourhood::Moore).ok_or("it is not Life-like")?;
        Ok(Transitions::from(counts.birth) | Transitions::from(counts.survival) << 9)
    }

    /// A transition's name, such as `B3` or `S2a`.
    pub(crate) fn name(self, transition: usize) -> String {
        match (self, IsotropicClass::all().nth(transition)) {
            (Self::Isotropic, Some(class)) => class.to_string(),
            _ => format!("{}{}", if transition < 9 { 'B' } else { 'S' }, transition % 9),
        }
    }
}

/// Which transition each 3×3 picture belongs to.
pub(crate) struct Alphabet {
    of_index: [u8; Table::LEN],
    /// For each transition, the one with live and dead exchanged.
    opposites: Vec<usize>,
}

impl Alphabet {
    fn new(number: impl Fn(usize) -> usize) -> Self {
        let mut opposites = vec![0; number(Table::LEN - 1) + 1];
        for index in 0..Table::LEN {
            opposites[number(index)] = number(index ^ (Table::LEN - 1));
        }
        Self { of_index: std::array::from_fn(|index| number(index) as u8), opposites }
    }

    /// The transition of a [`Table`] index.
    #[inline]
    pub fn number(&self, index: usize) -> usize {
        self.of_index[index].into()
    }

    /// The same, as a set.
    #[inline]
    pub fn bit(&self, index: usize) -> Transitions {
        1 << self.number(index)
    }

    pub fn all(&self) -> Transitions {
        (1 << self.opposites.len()) - 1
    }

    pub fn opposite(&self, transition: usize) -> usize {
        self.opposites[transition]
    }

    pub fn opposites(&self, set: Transitions) -> Transitions {
        members(set).fold(0, |image, transition| image | 1 << self.opposite(transition))
    }
}
