//! Divides islands into sets that each evolve alone as they do together.

use super::births::Births;
use super::islands::Meeting;
use crate::cells::UnionFind;

/// A division of the islands whose parts cannot be divided again.
pub(super) struct Partition<'a> {
    births: &'a Births<'a>,
    pub parts: Vec<Vec<usize>>,
    /// The colourings that may still be tried. At 0 some part may be divisible after all.
    tries_left: u32,
}

impl<'a> Partition<'a> {
    const MAX_TRIES: u32 = 1 << 20;
    /// With more islands at one cell, assume that some of them would give birth.
    const MAX_SUBSET_ISLANDS: usize = 10;
    /// The search recurses once for each island.
    const MAX_COLOURED_ISLANDS: usize = 1 << 10;

    pub fn of(births: &'a Births<'a>, islands: usize, meetings: &[Meeting]) -> Self {
        let mut partition = Self { births, parts: Vec::new(), tries_left: Self::MAX_TRIES };
        partition.divide((0..islands).map(|island| vec![island]).collect(), meetings.to_vec());
        partition
    }

    /// Whether the islands cannot be divided. `None` if the search gave up before it could tell.
    pub fn is_whole(&self) -> Option<bool> {
        (self.parts.len() > 1 || self.tries_left > 0).then_some(self.parts.len() == 1)
    }

    /// Each unit is a set of islands that must stay together. Meetings speak of units.
    fn divide(&mut self, units: Vec<Vec<usize>>, mut meetings: Vec<Meeting>) {
        meetings.retain(|meeting| self.prevents_birth(meeting));
        let (mut forced, mut linked) = (UnionFind::new(units.len()), UnionFind::new(units.len()));
        for Meeting { shares, .. } in &meetings {
            shares.iter().for_each(|share| linked.join(shares[0].0, share.0));
            if let [(a, _), (b, _)] = shares[..] {
                forced.join(a, b);
            }
        }
        if forced.sets() < units.len() {
            let labels = forced.labels();
            let units = forced.groups(units).into_iter().map(|same| same.concat()).collect();
            let relabelled = meetings.iter().map(|m| relabel(m, |unit| Some(labels[unit])));
            return self.divide(units, relabelled.collect());
        }
        let colours = match linked.sets() {
            _ if units.len() == 1 => None,
            1 => self.colour(units.len(), &meetings),
            _ => Some(linked.labels()),
        };
        let Some(colours) = colours else { return self.parts.push(units.concat()) };

        let count = colours.iter().max().map_or(0, |last| last + 1);
        let mut classes = vec![(Vec::new(), Vec::new()); count];
        let mut places = Vec::with_capacity(units.len());
        for (unit, &colour) in units.into_iter().zip(&colours) {
            places.push(classes[colour].0.len());
            classes[colour].0.push(unit);
        }
        for meeting in &meetings {
            let mut present: Vec<usize> = meeting.shares.iter().map(|s| colours[s.0]).collect();
            present.sort_unstable();
            present.dedup();
            for colour in present {
                let own = relabel(meeting, |unit| (colours[unit] == colour).then(|| places[unit]));
                classes[colour].1.push(own);
            }
        }
        classes.into_iter().for_each(|(units, meetings)| self.divide(units, meetings));
    }

    /// Whether some of the units at this cell would give birth without the others.
    fn prevents_birth(&self, Meeting { shares, odd }: &Meeting) -> bool {
        let sum = |subset: u32| {
            (0..).zip(shares).filter(|(at, _)| subset >> at & 1 == 1).map(|(_, s)| s.1).sum()
        };
        shares.len() > Self::MAX_SUBSET_ISLANDS
            || (1..(1 << shares.len()) - 1).any(|part| self.births.gives_birth(sum(part), *odd))
    }

    /// A colouring with two or more colours, in which no colour alone gives birth anywhere.
    fn colour(&mut self, units: usize, meetings: &[Meeting]) -> Option<Vec<usize>> {
        let stands_alone = |Meeting { shares, odd }: &Meeting| {
            shares.iter().all(|share| !self.births.gives_birth(share.1, *odd))
        };
        if meetings.iter().all(stands_alone) {
            return Some((0..units).collect());
        }
        if units > Self::MAX_COLOURED_ISLANDS {
            self.tries_left = 0;
            return None;
        }
        // A meeting is checked as soon as its last unit has a colour.
        let mut due: Vec<Vec<&Meeting>> = vec![Vec::new(); units];
        for meeting in meetings {
            due[meeting.shares[meeting.shares.len() - 1].0].push(meeting);
        }
        // Two sets are not always enough: some still lifes divide only into three or four.
        [2, 3, 4, units].into_iter().find_map(|most| {
            let mut colours = Vec::with_capacity(units);
            self.extend(&mut colours, 0, most, &due).then_some(colours)
        })
    }

    fn extend(
        &mut self,
        colours: &mut Vec<usize>,
        used: usize,
        most: usize,
        due: &[Vec<&Meeting>],
    ) -> bool {
        let Some(meetings) = due.get(colours.len()) else { return used > 1 };
        for colour in 0..most.min(used + 1) {
            if self.tries_left == 0 {
                return false;
            }
            self.tries_left -= 1;
            colours.push(colour);
            let is_quiet = |&Meeting { shares, odd }: &&Meeting| {
                shares.iter().all(|&(unit, _)| {
                    let same = shares.iter().filter(|other| colours[other.0] == colours[unit]);
                    !self.births.gives_birth(same.map(|other| other.1).sum(), *odd)
                })
            };
            if meetings.iter().all(is_quiet)
                && self.extend(colours, used.max(colour + 1), most, due)
            {
                return true;
            }
            colours.pop();
        }
        false
    }
}

/// The meeting with its units renumbered, merged or left out.
fn relabel(meeting: &Meeting, label: impl Fn(usize) -> Option<usize>) -> Meeting {
    let mut shares: Vec<(usize, u32)> =
        meeting.shares.iter().filter_map(|&(unit, sum)| Some((label(unit)?, sum))).collect();
    shares.sort_unstable();
    shares.dedup_by(|later, kept| {
        kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
        later.0 == kept.0
    });
    Meeting { odd: meeting.odd, shares }
}
