//! What was found out about a pattern.

use ca_pattern::{Pattern, Point};
use ca_stepper::Stop;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::{Engine, Kind, ObjectCounts, Stability, speed_notation};

/// A pattern's fate. Generations count from the pattern as it was given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Classification {
    /// What it becomes.
    pub kind: Kind,
    /// Whether an exact argument shows it.
    pub proven: bool,
    /// The first generation at which it is that.
    pub preperiod: Option<u64>,
    /// The least period of the whole, of the core that ships escape from, or of the engine.
    pub period: Option<BigUint>,
    /// How far that moves in one period.
    pub displacement: Option<Point>,
    /// On a bounded grid, the generations after which every cell is as it was.
    pub grid_period: Option<BigUint>,
    /// The canonical apgcode of a whole that recurs, unless it is enormous.
    pub apgcode: Option<String>,
    /// The common name of that apgcode.
    pub name: Option<&'static str>,
    /// How the parts of a still life depend on each other.
    pub stability: Option<Stability>,
    /// What has settled, escaping ships included. Behind an engine: as at [`Self::generations`].
    pub objects: Option<ObjectCounts>,
    /// What an engine adds in each period, if that divides into objects.
    pub emits: Option<ObjectCounts>,
    /// Every source of linear growth, the slowest first, if they are all known.
    pub engines: Option<Vec<Engine>>,
    /// The least period of an engine's streams alone, which divides [`Self::period`].
    pub output_period: Option<u64>,
    /// The power of time by which the population grows.
    pub growth_exponent: Option<f64>,
    /// How far the pattern was followed.
    pub generations: BigUint,
    /// The pattern at the preperiod, or without one at [`Self::generations`].
    pub pattern: Pattern,
    /// What cut the work short, if it was not one of the [`Limits`](crate::Limits).
    pub stopped: Option<Stop>,
    /// By this generation every neighbourhood that will ever occur has occurred.
    pub(crate) complete_by: Option<u64>,
    /// A multiple of the period with which the population grows, if it does so evenly.
    pub(crate) linear_period: Option<u64>,
    /// Whether the background is inverted in [`Self::pattern`].
    pub(crate) odd: bool,
}

impl Classification {
    pub(crate) fn unknown(pattern: Pattern, odd: bool, generations: u64) -> Self {
        Self {
            kind: Kind::Unknown,
            proven: false,
            preperiod: None,
            period: None,
            displacement: None,
            grid_period: None,
            apgcode: None,
            name: None,
            stability: None,
            objects: None,
            emits: None,
            engines: None,
            output_period: None,
            growth_exponent: None,
            generations: generations.into(),
            pattern,
            stopped: None,
            complete_by: None,
            linear_period: None,
            odd,
        }
    }

    /// The same, now proven to be of this kind from this generation on.
    pub(crate) fn proven(self, kind: Kind, preperiod: u64, period: BigUint, moved: Point) -> Self {
        let (preperiod, period, displacement) = (Some(preperiod), Some(period), Some(moved));
        Self { kind, proven: true, preperiod, period, displacement, ..self }
    }

    /// The same, now proven to grow linearly from `preperiod` on, with these engines if they are
    /// known. Engines of one velocity are described as a whole.
    pub(crate) fn with_engines(self, engines: Option<Vec<Engine>>, preperiod: u64) -> Self {
        let whole = engines.as_deref().and_then(Engine::combined);
        let engines = engines.map(Engine::in_order);
        let fate =
            Self { kind: Kind::Growing, proven: true, growth_exponent: Some(1.0), engines, ..self };
        let Some(Engine { kind, period, displacement: (dx, dy), output_period, emits }) = whole
        else {
            return fate;
        };
        Self {
            emits,
            output_period: Some(output_period),
            ..fate.proven(kind, preperiod, period.into(), Point::new(dx, dy))
        }
    }

    /// Whether something that recurs is one object: whether it cannot be divided into parts that each
    /// evolve alone as they do together. `None` if that was not decided.
    pub fn is_strict(&self) -> Option<bool> {
        let objects = self.objects.as_ref().filter(|_| self.kind.recurs());
        objects.map(|objects| objects.total() == 1)
    }

    /// The speed of a spaceship, puffer or rake, as [`speed_notation`] writes it.
    pub fn speed(&self) -> Option<String> {
        let (Point { x, y }, period) = (self.displacement.as_ref()?, self.period.clone()?.into());
        let common: BigInt = x.gcd(y).gcd(&period);
        speed_notation(
            (x / &common).to_i64()?,
            (y / &common).to_i64()?,
            (period / common).to_u64()?,
        )
    }
}
