//! Spots a period in the population. It is only a hint at which proof to try.

/// The population has lately changed by the same amount in each period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trend {
    /// In samples.
    pub period: usize,
    pub gain: i64,
    /// For how many samples this has held.
    pub length: usize,
}

impl Trend {
    /// A long period needs only this many samples beyond its second repeat.
    const CONVINCING: usize = 64;
    /// For each sample, in the search that has no linear bound of its own.
    const COMPARISONS: usize = 4;

    /// The trend that has held longest, among those seen at least three times and for at least
    /// `least_length` samples.
    pub fn of(populations: &[u64], least_length: usize) -> Option<Self> {
        let even = Self::of_even_gain(populations, least_length);
        let length = even.map_or(0, |trend| trend.length);
        if 2 * length > populations.len() {
            return even;
        }
        Self::of_gain_by_phase(populations, least_length.max(2 * length)).or(even)
    }

    /// Where the objects of a stream vary in size and keep in step, each phase has a gain of its own.
    fn of_gain_by_phase(populations: &[u64], least_length: usize) -> Option<Self> {
        let mut comparisons_left = Self::COMPARISONS * populations.len();
        let mut best: Option<Self> = None;
        for period in 1..populations.len() / 2 {
            let gain = |at: usize| populations[at].wrapping_sub(populations[at - period]) as i64;
            let rises_alike = |&at: &usize| gain(at) > 0 && gain(at) == gain(at - period);
            let run = (2 * period..populations.len()).rev().take_while(rises_alike).count();
            let length = 2 * period + run;
            let is_convincing = run >= period.clamp(Self::CONVINCING / 4, Self::CONVINCING);
            if is_convincing && length > best.map_or(least_length, |best| best.length) {
                best = Some(Self { period, gain: gain(populations.len() - 1), length });
            }
            let Some(left) = comparisons_left.checked_sub(run) else { break };
            comparisons_left = left;
        }
        best
    }

    fn of_even_gain(populations: &[u64], least_length: usize) -> Option<Self> {
        let changes: Vec<u64> =
            populations.windows(2).rev().map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        // The Z algorithm: how far the changes agree with themselves when moved by each period.
        let mut agreement = vec![0; changes.len() / 2 + 1];
        let (mut left, mut right) = (0, 0);
        let mut best: Option<(usize, usize)> = None;
        for period in 1..agreement.len() {
            let known = if period < right { agreement[period - left] } else { 0 };
            let mut run = known.min(usize::saturating_sub(right, period));
            while changes.get(period + run) == Some(&changes[run]) {
                run += 1;
            }
            agreement[period] = run;
            let length = period + run;
            if length > right {
                (left, right) = (period, length);
            }
            let repeats = (3 * period).min(2 * period + Self::CONVINCING);
            if length >= least_length.max(repeats) && best.is_none_or(|best| length > best.1) {
                best = Some((period, length));
            }
        }
        let (period, length) = best?;
        let gain = changes[..period].iter().fold(0_u64, |sum, &change| sum.wrapping_add(change));
        Some(Self { period, gain: gain as i64, length })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_whose_ships_vary_in_step_has_the_period_of_its_engine() {
        let population =
            |at: u64| 900 + at * at % 30 + at / 30 * [34, 41, 38, 52, 36][at as usize % 5];
        let populations: Vec<u64> = (0..200).map(population).collect();
        assert_eq!(Trend::of(&populations, 4).map(|trend| trend.period), Some(30));
    }
}
