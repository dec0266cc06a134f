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
    /// The trend that has held longest, among those seen at least three times and for at least
    /// `least_length` samples.
    pub fn of(populations: &[u64], least_length: usize) -> Option<Self> {
        let changes: Vec<u64> =
            populations.windows(2).rev().map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        // The Z algorithm: how far the changes agree with themselves when moved by each period.
        let mut agreement = vec![0; changes.len() / 3 + 1];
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
            if length >= least_length.max(3 * period) && best.is_none_or(|best| length > best.1) {
                best = Some((period, length));
            }
        }
        let (period, length) = best?;
        let gain = changes[..period].iter().fold(0_u64, |sum, &change| sum.wrapping_add(change));
        Some(Self { period, gain: gain as i64, length })
    }
}
