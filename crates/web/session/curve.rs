//! A pane's population over the generations that were looked at.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use serde_json::{Value, json};

/// A longer curve keeps only the lowest and the highest point of each of [`SPANS`] equal spans.
const MAX_POINTS: usize = 1024;
const SPANS: u32 = 256;
/// A jump looks at every generation until their populations add up to this.
const MAX_CELLS_COUNTED: u64 = 1 << 22;
/// What even an empty generation counts for.
const LEAST_COST: u64 = 512;

#[derive(Clone)]
struct Sample {
    generation: BigUint,
    population: BigUint,
}

#[derive(Clone)]
pub struct Curve {
    /// By ascending generation, and never empty. The highest is always among them.
    samples: Vec<Sample>,
    /// Whether no generation was passed over, so that the highest sample is the true peak.
    is_exact: bool,
    is_thinned: bool,
    cost: u64,
}

impl Curve {
    pub fn starting(generation: BigUint, population: BigUint) -> Self {
        let samples = vec![Sample { generation, population }];
        Self { samples, is_exact: true, is_thinned: false, cost: 0 }
    }

    /// The last generation that it has.
    pub fn end(&self) -> &BigUint {
        &self.samples[self.samples.len() - 1].generation
    }

    pub fn wants_every_generation(&self) -> bool {
        self.is_exact && self.cost < MAX_CELLS_COUNTED
    }

    /// A generation before the end is being shown again, and adds nothing.
    pub fn note(&mut self, generation: BigUint, population: BigUint) {
        if generation < *self.end() {
            return;
        }
        self.is_exact &= generation <= self.end() + 1_u32;
        let cells = u64::try_from(&population).unwrap_or(u64::MAX);
        self.cost = self.cost.saturating_add(cells.max(LEAST_COST));
        self.samples.pop_if(|last| last.generation == generation);
        self.samples.push(Sample { generation, population });
        if self.samples.len() > MAX_POINTS {
            self.thin();
        }
    }

    /// The curve as it was at this generation.
    pub fn until(&self, generation: &BigUint) -> Self {
        let kept = self.samples.partition_point(|sample| sample.generation <= *generation).max(1);
        let mut earlier = Self { samples: self.samples[..kept].to_vec(), ..*self };
        // What was the peak until then may have been thinned out since.
        earlier.is_exact &= !self.is_thinned || earlier.peak() == self.peak();
        earlier
    }

    pub fn bytes(&self) -> usize {
        2 * self.samples.len() * size_of::<Sample>()
    }

    pub fn describe(&self) -> Value {
        json!({ "points": self.points(BigUint::ZERO..=self.end().clone()), "isExact": self.is_exact })
    }

    pub fn points(&self, generations: RangeInclusive<BigUint>) -> Value {
        let point = |it: &Sample| json!([it.generation.to_string(), it.population.to_string()]);
        self.samples.iter().filter(|it| generations.contains(&it.generation)).map(point).collect()
    }

    fn peak(&self) -> Option<&BigUint> {
        self.samples.iter().map(|sample| &sample.population).max()
    }

    fn thin(&mut self) {
        let (first, last) = (&self.samples[0], &self.samples[self.samples.len() - 1]);
        let length = &last.generation - &first.generation;
        let span = |sample: &Sample| (&sample.generation - &first.generation) * SPANS / &length;
        let mut kept = vec![first, last];
        for samples in self.samples.chunk_by(|a, b| span(a) == span(b)) {
            kept.extend(samples.iter().min_by_key(|sample| &sample.population));
            kept.extend(samples.iter().max_by_key(|sample| &sample.population));
        }
        kept.sort_by_key(|sample| &sample.generation);
        kept.dedup_by_key(|sample| &sample.generation);
        (self.samples, self.is_thinned) = (kept.into_iter().cloned().collect(), true);
    }
}
