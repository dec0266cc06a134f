//! History and Super rules, whose extra states annotate a two-state pattern.

/// A family of rules that adds annotation states to an underlying two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markings {
    /// Seven states, as in `LifeHistory`.
    History,
    /// Twenty-six states, as in `LifeSuper`.
    Super,
}

impl Markings {
    /// The state that is never born and kills its live neighbours, so that it is no mere marking.
    pub const BOUNDARY_STATE: u8 = 6;

    /// Splits `LifeHistory:T8,8` into `Life:T8,8` and its markings, if it has any.
    pub fn strip(rule: &str) -> Option<(String, Self)> {
        let (name, grid) = rule.split_at(rule.find(':').unwrap_or(rule.len()));
        [Self::History, Self::Super].into_iter().find_map(|markings| {
            let name = name.trim_end();
            let start = name.len().checked_sub(markings.name().len())?;
            let (base, suffix) = name.split_at_checked(start)?;
            (!base.is_empty() && suffix.eq_ignore_ascii_case(markings.name()))
                .then(|| (format!("{base}{grid}"), markings))
        })
    }

    /// The suffix that it adds to a rule.
    pub fn name(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    /// The number of states, dead included.
    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }

    /// Whether a cell in this state is alive in the underlying rule.
    pub fn is_alive(self, state: u8) -> bool {
        state % 2 == 1
    }
}
