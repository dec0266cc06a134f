//! Questions about a rule's births and survivals, asked alike of tables and of ranged rules.
//!
//! They concern stored cells, and under a flashing background both parities.

use std::ops::RangeInclusive;

use ca_pattern::Transform;
use ca_rule::{Ranged, Rule, Table};

/// An offset from a cell, or the normal of a line.
pub(super) type Offset = (i64, i64);

pub(super) enum Conditions<'a> {
    Tables([Table; 2]),
    Ranged(&'a Ranged),
}

/// The offsets in a square of this radius, in reading order.
pub(super) fn square(radius: i64) -> impl Iterator<Item = Offset> + Clone {
    (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)))
}

pub(super) fn bit((dx, dy): Offset) -> usize {
    Table::bit(dx as i8, dy as i8)
}

/// The table bits of the neighbours in a region.
pub(super) fn mask(region: impl Fn(Offset) -> bool) -> usize {
    square(1).filter(|&at| region(at)).map(bit).sum::<usize>() & !Table::CENTRE
}

/// The table indices with this centre, and live neighbours only within the mask.
pub(super) fn pictures(alive: bool, mask: usize) -> impl Iterator<Item = usize> + Clone {
    let centre = if alive { Table::CENTRE } else { 0 };
    (0..Table::LEN).filter(move |index| index & !mask == centre)
}

/// How far a position lies along a normal, in one orientation of the plane.
pub(super) fn along((a, b): Offset, view: Transform, (x, y): Offset) -> i64 {
    let (x, y) = view.apply(x, y);
    a * x + b * y
}

/// Whether a cell comes after the origin, by distance along the normal and then across it.
pub(super) fn is_later(normal: Offset, view: Transform, at: Offset) -> bool {
    (along(normal, view, at), along((normal.1, -normal.0), view, at)) > (0, 0)
}

impl<'a> Conditions<'a> {
    /// `None` unless the rule is one of plain births and survivals.
    pub fn new(rule: &'a Rule) -> Option<Self> {
        rule.ranged().map(Self::Ranged).or_else(|| rule.stored_tables().map(Self::Tables))
    }

    /// The orientations of the plane in which the answers may differ.
    pub fn views(&self) -> impl Iterator<Item = Transform> + Clone + use<> {
        Transform::SQUARE.into_iter().take(if matches!(self, Self::Tables(_)) { 8 } else { 1 })
    }

    /// Whether a cell is alive next for some arrangement of live neighbours within the region.
    pub fn may_live(&self, alive: bool, region: impl Fn(Offset) -> bool) -> bool {
        match self {
            Self::Tables(tables) => {
                pictures(alive, mask(region)).any(|index| tables.iter().any(|it| it.get(index)))
            }
            Self::Ranged(ranged) => {
                let most = neighbours(ranged).filter(|&at| region(at)).count() as u32;
                side(ranged, alive).first().is_some_and(|counts| *counts.start() <= most)
            }
        }
    }

    /// Whether a live cell survives for every arrangement of live neighbours within the region.
    pub fn must_survive(&self, region: impl Fn(Offset) -> bool) -> bool {
        match self {
            Self::Tables(tables) => {
                pictures(true, mask(region)).all(|index| tables.iter().all(|it| it.get(index)))
            }
            Self::Ranged(ranged) => {
                let most = neighbours(ranged).filter(|&at| region(at)).count() as u32;
                ranged.survival().first().is_some_and(|it| *it.start() == 0 && *it.end() >= most)
            }
        }
    }

    /// The furthest that one generation can push a half-plane with this normal, in any orientation.
    pub fn reach(&self, normal: Offset) -> u32 {
        let reach = |view| match self {
            Self::Tables(tables) => {
                let nearest = |index: usize| {
                    let live = square(1).filter(|&at| index & bit(at) != 0);
                    live.map(|at| along(normal, view, at)).min()
                };
                let births = pictures(false, mask(|_| true));
                births
                    .filter(|&index| tables.iter().any(|it| it.get(index)))
                    .filter_map(nearest)
                    .max()
            }
            Self::Ranged(ranged) => {
                let needed = *ranged.birth().first()?.start() as usize;
                let mut depths: Vec<_> =
                    neighbours(ranged).map(|at| along(normal, view, at)).collect();
                Some(*depths.select_nth_unstable_by_key(needed - 1, |depth| -depth).1)
            }
        };
        self.views().filter_map(reach).max().map_or(0, |cells| cells.max(0) as u32)
    }

    /// Whether a pattern's first cell along the normal always leaves a live cell at least as early.
    ///
    /// Dying cells can block births, so with them only survivals count.
    pub fn never_retreats(&self, normal: Offset, view: Transform, births_count: bool) -> bool {
        let Self::Tables(tables) = self else {
            return self.must_survive(|at| is_later(normal, view, at));
        };
        // Each of the twelve later cells within two of the first is one bit of an arrangement.
        let later: Vec<_> = square(2).filter(|&at| is_later(normal, view, at)).collect();
        let index = |arrangement: u32, (x, y): Offset| {
            let is_alive = |at: Offset| {
                let place = later.iter().position(|&cell| cell == at);
                at == (0, 0) || place.is_some_and(|place| arrangement >> place & 1 == 1)
            };
            square(1).filter(|(dx, dy)| is_alive((x + dx, y + dy))).map(bit).sum::<usize>()
        };
        let mut witnesses: Vec<_> = square(1).filter(|&at| along(normal, view, at) <= 0).collect();
        witnesses.sort_by_key(|&at| at != (0, 0));
        let holds = |table: &Table, arrangement| {
            let mut indices = witnesses.iter().map(|&at| index(arrangement, at));
            indices.any(|index| table.get(index) && (births_count || index & Table::CENTRE != 0))
        };
        self.must_survive(|at| is_later(normal, view, at))
            || (0..1 << later.len()).all(|cells| tables.iter().all(|table| holds(table, cells)))
    }

    /// Whether a diagonal edge can never advance in two generations running: Conway's argument.
    ///
    /// If only the full corner of three cells gives a birth beyond the edge, two steps need a cell
    /// on the edge to survive with four or five particular neighbours.
    pub fn diagonals_rest(&self) -> bool {
        let Self::Tables(tables) = self else { return false };
        let lives = |index: usize| tables.iter().any(|table| table.get(index));
        self.views().all(|view| {
            let depth = |at| along((1, 1), view, at);
            let corner = mask(|at| depth(at) > 0);
            let crowd = Table::CENTRE | mask(|at| matches!(depth(at), 0 | 1));
            pictures(false, corner).all(|index| index == corner || !lives(index))
                && !lives(crowd)
                && !lives(crowd | corner)
        })
    }
}

pub(super) fn side(ranged: &Ranged, alive: bool) -> &[RangeInclusive<u32>] {
    if alive { ranged.survival() } else { ranged.birth() }
}

fn neighbours(ranged: &Ranged) -> impl Iterator<Item = Offset> {
    let range = i64::from(ranged.range());
    let row = move |dy: i64| {
        let half = i64::from(ranged.half_width(dy.unsigned_abs() as u32));
        (-half..=half).map(move |dx| (dx, dy))
    };
    (-range..=range).flat_map(row).filter(|&at| at != (0, 0))
}
