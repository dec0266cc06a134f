//! A named periodic thing, and counts of them.

use std::sync::Arc;

use ca_pattern::Rect;

use super::apgcode::prefix;
use crate::cells::Offset;
use crate::{Kind, speed_notation};

/// A still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    /// The code, however long, if it was worked out.
    pub(crate) full_apgcode: Option<String>,
    oversized: Option<String>,
    pub(super) name: Option<&'static str>,
    period: u64,
    shift: Offset,
}

impl Object {
    /// Catagolue takes no code with more characters after its prefix.
    const MAX_SHAPE_LENGTH: usize = 1280;
    /// Nor one of an object whose box, with a border of one cell, is larger in every phase.
    const MAX_AREA: i64 = 40_000;

    pub(super) fn new(
        apgcode: Option<String>,
        population: u64,
        period: u64,
        shift: Offset,
    ) -> Self {
        let shape = apgcode.as_ref().and_then(|code| code.split_once('_'));
        let fits = shape.is_some_and(|(_, shape)| shape.len() <= Self::MAX_SHAPE_LENGTH);
        let oversized =
            (!fits).then(|| format!("ov_{}", prefix(population, period, shift != [0, 0])));
        Self { full_apgcode: apgcode, oversized, name: None, period, shift }
    }

    /// Gives it a label in place of its code, if no phase has a box that Catagolue takes.
    pub(super) fn limit_area(&mut self, population: u64, mut boxes: impl Iterator<Item = Rect>) {
        if boxes.all(|it| (it.width + 2).saturating_mul(it.height + 2) > Self::MAX_AREA) {
            self.oversized = Self::new(None, population, self.period, self.shift).oversized;
        }
    }

    /// The canonical apgcode. As in Catagolue, one that is too large is a label such as `ov_p30`.
    pub fn apgcode(&self) -> &str {
        self.oversized.as_deref().or(self.full_apgcode.as_deref()).unwrap_or_default()
    }

    /// Its common name, if it has one and behaves as it does in the rule that it is known from.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// Whether it is a still life, an oscillator or a spaceship.
    pub fn kind(&self) -> Kind {
        Kind::of_recurrence(self.period == 1, self.shift != [0, 0])
    }

    /// The least period.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far it moves in one period, as it was found.
    pub fn displacement(&self) -> (i64, i64) {
        self.shift.into()
    }

    /// Its speed, if it moves.
    pub fn speed(&self) -> Option<String> {
        speed_notation(self.shift[0], self.shift[1], self.period)
    }
}

/// Objects counted by apgcode, the commonest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectCounts(Vec<(Arc<Object>, u64)>);

impl ObjectCounts {
    /// One object of each apgcode, and how many there are.
    pub fn iter(&self) -> impl Iterator<Item = (&Object, u64)> + Clone {
        self.0.iter().map(|(object, count)| (&**object, *count))
    }

    /// How many have this apgcode.
    pub fn count(&self, apgcode: &str) -> u64 {
        self.iter().find(|(object, _)| object.apgcode() == apgcode).map_or(0, |(_, count)| count)
    }

    /// How many there are in all.
    pub fn total(&self) -> u64 {
        self.iter().map(|(_, count)| count).sum()
    }

    /// Each count multiplied, in the form that [`Self::of`] takes.
    pub(crate) fn times(&self, factor: u64) -> impl Iterator<Item = (Arc<Object>, u64)> {
        self.0.iter().map(move |(object, count)| (Arc::clone(object), count * factor))
    }

    pub(crate) fn of(counts: impl IntoIterator<Item = (Arc<Object>, u64)>) -> Self {
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by(|a, b| a.0.apgcode().cmp(b.0.apgcode()));
        counts.dedup_by(|later, kept| {
            let is_same = later.0.apgcode() == kept.0.apgcode();
            kept.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Self(counts)
    }
}

impl FromIterator<Arc<Object>> for ObjectCounts {
    fn from_iter<I: IntoIterator<Item = Arc<Object>>>(objects: I) -> Self {
        Self::of(objects.into_iter().map(|object| (object, 1)))
    }
}
