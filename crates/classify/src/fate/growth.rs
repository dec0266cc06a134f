//! Measures how the population grows. Nothing here is a proof.

/// The highest population so far, noted at ever longer intervals. Using the peak smooths over
/// replicators and sawtooths.
pub(super) struct Growth {
    peaks: Vec<(u64, f64)>,
    latest: (u64, f64),
    population: f64,
    /// When the highest population was reached.
    peak_generation: u64,
    /// The peaks from which more than half of the gain was lost again.
    summits: Vec<(u64, f64)>,
    /// The exponent at the time when samples became sparse.
    before_sparse: Option<f64>,
    /// The period, if the population has long risen by the same amount in each.
    pub linear_period: Option<u64>,
}

impl Growth {
    /// Patterns that settle after a long chaos commonly gain a few thousand cells first.
    const LEAST_GAIN: f64 = 6000.0;
    /// Three doublings of time need this long, with samples eight generations apart.
    const LEAST_GENERATIONS: u64 = 64;
    /// Growth that starts late seems faster than quadratic. Beyond this it is only a burst so far.
    const STEEPEST: f64 = 3.0;
    /// How many times longer than all before a sawtooth may take to reach its next summit.
    const LONGEST_TOOTH: u64 = 256;
    /// The work or population at which explosive growth is reported without going further.
    pub const EXPLOSION: u64 = 1 << 20;

    pub fn new(population: f64) -> Self {
        Self {
            peaks: vec![(0, population)],
            latest: (0, population),
            population,
            peak_generation: 0,
            summits: Vec::new(),
            before_sparse: None,
            linear_period: None,
        }
    }

    pub fn note(&mut self, generation: u64, population: f64) {
        self.population = population;
        let (first, peak) = (self.peaks[0].1, self.latest.1);
        if population > peak {
            self.peak_generation = generation;
        } else if 2.0 * (population - first) < peak - first
            && self.summits.last().map_or(first, |last| last.1) < peak
        {
            self.summits.push((self.peak_generation, peak));
        }
        self.latest = (generation, self.latest.1.max(population));
        if self.peaks.last().is_some_and(|&(last, _)| generation > last + last / 64) {
            self.peaks.push(self.latest);
        }
    }

    /// From now on samples are too far apart to catch a replicator's peaks.
    pub fn turn_sparse(&mut self) {
        self.before_sparse = self.exponent();
    }

    pub fn peak(&self) -> f64 {
        self.latest.1
    }

    /// The exponent, if the pattern has grown much and is still growing.
    pub fn exponent(&self) -> Option<f64> {
        if self.linear_period.is_some() {
            return Some(1.0);
        }
        if self.latest.0 < Self::LEAST_GENERATIONS {
            return None;
        }
        if self.falls_back() {
            return self.exponent_between_summits();
        }
        let first = self.peaks[0].1;
        let [now, half, quarter, eighth] = [0, 1, 2, 3].map(|by| self.peak_at(self.latest.0 >> by));
        let is_growing = now - first >= first.max(Self::LEAST_GAIN)
            && now > 1.1 * quarter
            && now > half
            && quarter > eighth;
        // Differences leave out the part of the population that is constant.
        let exponent = ((now - quarter) / (half - eighth)).log2();
        // Nothing on a plane can outgrow its area for long.
        let rounded = (exponent.min(2.0) * 100.0).round() / 100.0;
        let is_between_peaks = 2.0 * self.population < now;
        let earlier = self.before_sparse.filter(|_| is_between_peaks);
        let is_credible = exponent <= Self::STEEPEST || self.is_vast();
        earlier.or((is_growing && is_credible && exponent > 0.1).then_some(rounded))
    }

    /// Whether a peak that it has fallen from still hides the growth of the last three doublings.
    pub fn falls_back(&self) -> bool {
        self.summits.last().is_some_and(|summit| summit.1 >= self.peak_at(self.latest.0 / 8))
    }

    /// A sawtooth climbs out of each trough steeply, so only its summits show how it grows.
    fn exponent_between_summits(&self) -> Option<f64> {
        let (first, now) = (self.peaks[0].1, self.peak());
        let &(then, earlier) =
            self.summits.iter().rfind(|summit| 4 * summit.0 <= self.peak_generation)?;
        let exponent = ((now - first) / (earlier - first)).ln()
            / (self.peak_generation as f64 / then as f64).ln();
        let is_growing = now - first >= first.max(Self::LEAST_GAIN)
            && self.peak_generation >= self.latest.0 / Self::LONGEST_TOOTH;
        (is_growing && exponent > 0.1).then(|| (exponent.min(2.0) * 100.0).round() / 100.0)
    }

    /// Whether it has grown faster than linearly for long enough that more time would add nothing.
    pub fn is_explosive(&self) -> bool {
        self.peak() >= 16.0 * self.peaks[0].1
            && self.exponent().is_some_and(|exponent| exponent >= 1.5)
    }

    /// Whether the population alone is enough for an explosion.
    pub fn is_vast(&self) -> bool {
        self.peak() >= Self::EXPLOSION as f64
    }

    fn peak_at(&self, generation: u64) -> f64 {
        let next = self.peaks.partition_point(|&(at, _)| at <= generation);
        let (before, after) = (self.peaks[next - 1], *self.peaks.get(next).unwrap_or(&self.latest));
        let share = (generation - before.0) as f64 / (after.0 - before.0).max(1) as f64;
        before.1 + share * (after.1 - before.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exponent(generations: u64, population: impl Fn(f64) -> f64) -> Option<f64> {
        let mut growth = Growth::new(population(0.0));
        (8..=generations).step_by(8).for_each(|at| growth.note(at, population(at as f64)));
        growth.exponent()
    }

    #[test]
    fn a_sawtooth_is_measured_by_its_summits() {
        let tooth = |t: f64| 300.0 + (t - 21_f64.powf(t.log(21.0).floor())) / 10.0;
        for generations in (100_000..700_000).step_by(70_000) {
            let measured = exponent(generations, |t| tooth(t.max(1.0)));
            assert!(
                measured.is_some_and(|it| (0.7..1.2).contains(&it)),
                "{generations}: {measured:?}"
            );
        }
    }

    #[test]
    fn a_short_run_or_a_burst_has_no_exponent() {
        assert_eq!(exponent(64, |t| 7.0 + 100.0 * t * t), Some(2.0));
        assert_eq!(exponent(24, |t| 7.0 + 100.0 * t * t), None);
        assert_eq!(exponent(128, |t| 7.0 + (t / 16.0).powi(5)), None);
    }
}
