//! Keeps settled debris out of a long trace of lineage.

use ca_pattern::{Cell, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cells::Offset;

/// A cell, and a member of its family.
pub(super) type Member = (Cell, usize);

/// Clusters that repeat in each stretch, and are left out until something restless comes near.
pub(super) struct Sleepers {
    /// The box around each one's phases, and its cells. A vacant bed has none.
    beds: Vec<(Rect, Vec<Member>)>,
    vacant: Vec<usize>,
    /// For each square of the plane, the beds that a cell in it could reach within a stretch.
    within_reach: FxHashMap<Offset, Vec<usize>>,
    reach: i64,
    pub population: u64,
}

impl Sleepers {
    /// A cluster that is longer than this many squares stays awake.
    const MAX_SQUARES: i64 = 16;

    pub fn new(reach: i64) -> Self {
        let (beds, vacant, within_reach) = Default::default();
        Self { beds, vacant, within_reach, reach, population: 0 }
    }

    fn square(&self, x: i64, y: i64) -> Offset {
        [x, y].map(|along| along >> (self.reach.ilog2() + 1))
    }

    pub fn squares_of(&self, cells: impl Iterator<Item = Cell>) -> FxHashSet<Offset> {
        cells.map(|cell| self.square(cell.x, cell.y)).collect()
    }

    fn squares_around(&self, bounds: Rect) -> impl Iterator<Item = Offset> + Clone + use<> {
        let [left, top] = self.square(bounds.x - self.reach, bounds.y - self.reach);
        let [right, bottom] =
            self.square(bounds.right() + self.reach, bounds.bottom() + self.reach);
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]))
    }

    /// A bed for a cluster with this box, unless it would be woken at once.
    pub fn make_room(&mut self, bounds: Rect, stirred: &FxHashSet<Offset>) -> Option<usize> {
        let squares = self.squares_around(bounds);
        if bounds.width.max(bounds.height) > Self::MAX_SQUARES * self.reach
            || squares.clone().any(|square| stirred.contains(&square))
        {
            return None;
        }
        let bed = self.vacant.pop().unwrap_or_else(|| {
            self.beds.push((bounds, Vec::new()));
            self.beds.len() - 1
        });
        self.beds[bed].0 = bounds;
        squares.for_each(|square| self.within_reach.entry(square).or_default().push(bed));
        Some(bed)
    }

    pub fn add(&mut self, bed: usize, member: Member) {
        self.beds[bed].1.push(member);
        self.population += 1;
    }

    pub fn into_members(self) -> impl Iterator<Item = Member> {
        self.beds.into_iter().flat_map(|(_, members)| members)
    }

    pub fn wake(&mut self, stirred: &FxHashSet<Offset>, awake: &mut Vec<Member>) {
        for square in stirred {
            for bed in self.within_reach.remove(square).unwrap_or_default() {
                for other in self.squares_around(self.beds[bed].0) {
                    if let Some(beds) = self.within_reach.get_mut(&other) {
                        beds.retain(|&listed| listed != bed);
                    }
                }
                self.population -= self.beds[bed].1.len() as u64;
                awake.append(&mut self.beds[bed].1);
                self.vacant.push(bed);
            }
        }
    }
}
