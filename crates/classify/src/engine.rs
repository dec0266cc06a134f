//! A source of linear growth. Not to be confused with the stepper's engines, which advance cells.

use num_integer::Integer;

use crate::velocity::Velocity;
use crate::{Kind, ObjectCounts, speed_notation};

/// A gun, puffer or rake: all that moves as one, comes into contact, and lengthens a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Engine {
    /// [`Kind::Gun`], [`Kind::Puffer`] or [`Kind::Rake`].
    pub kind: Kind,
    /// The least period of its workings and its streams.
    pub period: u64,
    /// How far it moves in that period.
    pub displacement: (i64, i64),
    /// The least period of its streams alone, as seen from the engine.
    pub output_period: u64,
    /// What it adds in each period, unless some of that is a wick.
    pub emits: Option<ObjectCounts>,
}

impl Engine {
    /// Its speed, if it moves.
    pub fn speed(&self) -> Option<String> {
        speed_notation(self.displacement.0, self.displacement.1, self.period)
    }

    fn velocity(&self) -> Velocity {
        Velocity::new(self.displacement.into(), self.period)
    }

    /// The slowest first, then by period and kind: an order that turning the pattern does not change.
    pub(crate) fn in_order(mut engines: Vec<Self>) -> Vec<Self> {
        let pace = |engine: &Self, other: &Self| {
            let (dx, dy) = engine.displacement;
            i128::from(dx.abs().max(dy.abs())) * i128::from(other.period)
        };
        let rest = |engine: &Self| (engine.period, engine.kind, engine.displacement);
        engines.sort_by(|a, b| pace(a, b).cmp(&pace(b, a)).then(rest(a).cmp(&rest(b))));
        engines
    }

    /// The engines as one, if they have one velocity and a common period that is not enormous.
    pub(crate) fn combined(engines: &[Self]) -> Option<Self> {
        let velocity = engines.first()?.velocity();
        engines.iter().all(|engine| engine.velocity() == velocity).then_some(())?;
        let period = common_period(engines.iter().map(|engine| engine.period))?;
        let shares = engines.iter().map(|it| Some(it.emits.as_ref()?.times(period / it.period)));
        let emits = shares.collect::<Option<Vec<_>>>();
        Some(Self {
            kind: engines.iter().map(|engine| engine.kind).min()?,
            period,
            displacement: velocity.after(period)?.into(),
            output_period: common_period(engines.iter().map(|engine| engine.output_period))?,
            emits: emits.map(|shares| ObjectCounts::of(shares.into_iter().flatten())),
        })
    }
}

/// The least common multiple, if displacements and counts in that time stay within 64 bits.
pub(crate) fn common_period(periods: impl IntoIterator<Item = u64>) -> Option<u64> {
    periods.into_iter().try_fold(1, |all: u64, one| {
        (all / all.gcd(&one)).checked_mul(one).filter(|&all| all <= 1 << 44)
    })
}
