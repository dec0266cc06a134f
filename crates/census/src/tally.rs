//! What a set of soups held.
//!
//! Every field is a sum, or the first few of a total order. So a tally depends only on which soups
//! it covers, never on how they were divided or in which order the parts were merged.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ca_pattern::Cells;
use serde::{Deserialize, Serialize};

use crate::{Mismatch, Recipe, SoupSet};

/// How often one object was found, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// The number of copies, over all soups.
    pub count: u64,
    /// The first soups that hold it: up to [`Tally::SAMPLES`], ascending.
    pub samples: Vec<u64>,
}

impl Find {
    /// Counts copies from a soup that comes no earlier than those counted so far.
    pub(crate) fn add(&mut self, soup: u64, copies: u64) {
        self.count += copies;
        if self.samples.len() < Tally::SAMPLES && self.samples.last() != Some(&soup) {
            self.samples.push(soup);
        }
    }
}

/// A soup that took long to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LongLived {
    /// The soup's number.
    pub soup: u64,
    /// The first generation at which it has settled: the classifier's preperiod.
    pub lifespan: u64,
}

impl LongLived {
    /// Sorts the longest first, and of equals the earliest soup.
    pub(crate) fn rank(&self) -> (Reverse<u64>, u64) {
        (Reverse(self.lifespan), self.soup)
    }
}

/// Why two tallies cannot be added up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// They come from different recipes.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// Both cover these soups.
    #[error("soups {0} would be counted twice")]
    Overlap(SoupSet),
    /// A count would pass 64 bits.
    #[error("the count of {0} would overflow")]
    Overflow(String),
}

/// The census of a set of soups. It serialises as the checkpoint format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(crate) recipe: Recipe,
    pub(crate) planned: Range<u64>,
    pub(crate) done: SoupSet,
    pub(crate) objects: BTreeMap<String, Find>,
    pub(crate) unsettled: u64,
    pub(crate) unsettled_soups: Vec<u64>,
    pub(crate) longest: Vec<LongLived>,
    /// Of a stream, which cannot be made again: the soups that are samples or lived longest.
    pub(crate) patterns: BTreeMap<u64, Cells>,
    pub(crate) checksum: u64,
}

impl Tally {
    /// How many sample soups are kept for each object.
    pub const SAMPLES: usize = 10;
    /// How many of the longest-lived soups are kept.
    pub const LONGEST: usize = 10;
    /// How many unsettled soups are listed. All are counted.
    pub const LISTED_UNSETTLED: usize = 100_000;

    /// The tally of no soups.
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            planned: 0..0,
            done: SoupSet::default(),
            objects: BTreeMap::new(),
            unsettled: 0,
            unsettled_soups: Vec::new(),
            longest: Vec::new(),
            patterns: BTreeMap::new(),
            checksum: 0,
        }
    }

    /// Records that the whole search, all shards together, is to cover these soups too.
    pub fn plan(&mut self, soups: Range<u64>) {
        if soups.is_empty() {
            return;
        }
        let old = if self.planned.is_empty() { &soups } else { &self.planned };
        self.planned = old.start.min(soups.start)..old.end.max(soups.end);
    }

    /// What was searched.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The soups that are counted.
    pub fn done(&self) -> &SoupSet {
        &self.done
    }

    /// The number of soups that are counted.
    pub fn soups(&self) -> u64 {
        self.done.len()
    }

    /// The soups that were planned, or lie between counted ones, and are not counted.
    pub fn gaps(&self) -> SoupSet {
        SoupSet::from(self.planned.clone()).without(&self.done)
    }

    /// Each apgcode with its finds, in the order of the codes. Growth is here under its label.
    pub fn objects(&self) -> &BTreeMap<String, Find> {
        &self.objects
    }

    /// The objects, commonest first.
    pub fn ranked(&self) -> Vec<(&str, &Find)> {
        let mut ranked: Vec<_> = self.objects.iter().map(|(code, find)| (&**code, find)).collect();
        ranked.sort_by_key(|(_, find)| Reverse(find.count));
        ranked
    }

    /// The number of soups that grow, or had not settled at the limit on work.
    pub fn unsettled(&self) -> u64 {
        self.unsettled
    }

    /// The first [`Tally::LISTED_UNSETTLED`] of those soups, ascending.
    pub fn unsettled_soups(&self) -> &[u64] {
        &self.unsettled_soups
    }

    /// The soups that took longest to settle, the longest first.
    pub fn longest(&self) -> &[LongLived] {
        &self.longest
    }

    /// The cells of a soup. Of a stream, only the samples and the longest-lived are kept.
    pub fn soup(&self, index: u64) -> Option<Cells> {
        match self.recipe.is_streamed {
            true => self.patterns.get(&index).cloned(),
            false => Some(self.recipe.soup(index)),
        }
    }

    /// Of a stream, the wrapping sum of the [`checksum`](crate::checksum)s of the counted soups.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// A soup that settles sooner than this can no longer be among the longest-lived.
    pub fn lifespan_to_rank(&self) -> u64 {
        self.longest.get(Self::LONGEST - 1).map_or(0, |last| last.lifespan)
    }

    /// Adds another tally to this one. After an error this one is unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        self.recipe.agrees_with(&other.recipe)?;
        let overlap = other.done.intersection(&self.done);
        if !overlap.is_empty() {
            return Err(MergeError::Overlap(overlap));
        }
        for (code, find) in &other.objects {
            if self.objects.get(code).is_some_and(|ours| ours.count > u64::MAX - find.count) {
                return Err(MergeError::Overflow(code.clone()));
            }
        }
        self.plan(other.planned.clone());
        other.done.ranges().iter().for_each(|range| self.done.insert(range.clone()));
        other.objects.iter().for_each(|(code, find)| self.add_find(code, find));
        self.unsettled += other.unsettled;
        keep_first(&mut self.unsettled_soups, &other.unsettled_soups, Self::LISTED_UNSETTLED);
        other.longest.iter().for_each(|&soup| self.add_long_lived(soup));
        self.checksum = self.checksum.wrapping_add(other.checksum);
        self.keep_patterns(|soup| other.patterns.get(&soup));
        Ok(())
    }

    /// The soups whose cells a tally of a stream keeps.
    pub(crate) fn mentioned(&self) -> BTreeSet<u64> {
        let samples = self.objects.values().flat_map(|find| &find.samples);
        samples.chain(self.longest.iter().map(|long| &long.soup)).copied().collect()
    }

    /// Takes the cells of soups that are newly mentioned, and drops those that no longer are.
    pub(crate) fn keep_patterns<'a>(&mut self, cells: impl Fn(u64) -> Option<&'a Cells>) {
        if self.recipe.is_streamed {
            let mut old = std::mem::take(&mut self.patterns);
            let kept = |soup| Some((soup, old.remove(&soup).or_else(|| cells(soup).cloned())?));
            self.patterns = self.mentioned().into_iter().filter_map(kept).collect();
        }
    }

    pub(crate) fn add_find(&mut self, code: &str, find: &Find) {
        if let Some(ours) = self.objects.get_mut(code) {
            ours.count = ours.count.saturating_add(find.count);
            keep_first(&mut ours.samples, &find.samples, Self::SAMPLES);
        } else {
            self.objects.insert(code.to_owned(), find.clone());
        }
    }

    /// Whether a soup with this lifespan would be among the longest-lived.
    pub(crate) fn would_keep(&self, soup: LongLived) -> bool {
        self.longest.get(Self::LONGEST - 1).is_none_or(|last| soup.rank() < last.rank())
    }

    pub(crate) fn add_long_lived(&mut self, soup: LongLived) {
        self.longest.insert(self.longest.partition_point(|kept| kept.rank() < soup.rank()), soup);
        self.longest.truncate(Self::LONGEST);
    }
}

/// Merges two ascending lists and keeps the first `limit`.
pub(crate) fn keep_first(kept: &mut Vec<u64>, more: &[u64], limit: usize) {
    let Some(first) = more.first() else { return };
    let unmoved = kept.partition_point(|soup| soup < first);
    if unmoved < limit {
        kept.extend_from_slice(more);
        kept[unmoved..].sort();
        kept.truncate(limit);
    }
}
