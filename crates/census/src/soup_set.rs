//! Sets of soup numbers, kept as ranges.

use std::fmt;
use std::ops::Range;

/// A set of soup numbers. It displays with inclusive ends: `0 to 99, 250`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoupSet {
    /// Ascending; none is empty and no two touch.
    ranges: Vec<Range<u64>>,
}

impl SoupSet {
    /// The longest runs of consecutive numbers, ascending.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// The number of soups.
    pub fn len(&self) -> u64 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Whether the soup is in the set.
    pub fn contains(&self, soup: u64) -> bool {
        self.ending_after(soup).first().is_some_and(|range| range.start <= soup)
    }

    /// The soups that are in this set and not in the other.
    pub fn without(&self, other: &Self) -> Self {
        let mut kept = Self::default();
        for range in &self.ranges {
            let mut start = range.start;
            for hole in other.ending_after(start).iter().take_while(|hole| hole.start < range.end) {
                kept.insert(start..hole.start);
                start = hole.end;
            }
            kept.insert(start..range.end);
        }
        kept
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    pub(crate) fn insert(&mut self, mut new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        let first = self.ranges.partition_point(|range| range.end < new.start);
        let last = self.ranges.partition_point(|range| range.start <= new.end);
        if first < last {
            new = new.start.min(self.ranges[first].start)..new.end.max(self.ranges[last - 1].end);
        }
        self.ranges.splice(first..last, [new]);
    }

    fn ending_after(&self, soup: u64) -> &[Range<u64>] {
        &self.ranges[self.ranges.partition_point(|range| range.end <= soup)..]
    }
}

impl From<Range<u64>> for SoupSet {
    fn from(range: Range<u64>) -> Self {
        let mut set = Self::default();
        set.insert(range);
        set
    }
}

impl fmt::Display for SoupSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        for (place, range) in self.ranges.iter().take(SHOWN).enumerate() {
            write!(f, "{}{}", if place == 0 { "" } else { ", " }, range.start)?;
            if range.end - range.start > 1 {
                write!(f, " to {}", range.end - 1)?;
            }
        }
        match self.ranges.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, " and {more} more ranges"),
        }
    }
}

/// Part `index` (from 0) of a range cut into `count` consecutive parts of nearly equal length.
///
/// Returns `None` unless `index < count`.
pub fn shard(soups: &Range<u64>, index: u64, count: u64) -> Option<Range<u64>> {
    let length = u128::from(soups.end.saturating_sub(soups.start));
    let cut = |part: u64| soups.start + (length * u128::from(part) / u128::from(count)) as u64;
    (index < count).then(|| cut(index)..cut(index + 1))
}
