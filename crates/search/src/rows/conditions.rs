//! What a ship must meet besides the rule: its glide symmetry, its least period and its shard.

use ca_stepper::prime_factors;

use super::Row;
use super::lattice::Lattice;
use super::question::{ShipQuestion, ShipSymmetry};

/// What a path has yet to show. With the window and the phase, this is all that its future needs.
pub(super) type Flags = u16;

/// No row has been taken. The first may not be empty.
const FRESH: Flags = 1;
/// All rows are their own mirror images. The first that is not must be the lesser of the two.
const MIRRORED: Flags = 2;
/// The path is too short to belong to one shard.
const SHARED: Flags = 4;
/// The window is empty again: the path is a ship.
pub(super) const ENDED: Flags = 8;
/// From here up, a flag for each shorter period that all rows so far have.
const FIRST_SUBPERIOD: Flags = 16;

/// A bit of the new row that equals one of an earlier row.
struct Link {
    column: u32,
    back: usize,
    source: u32,
}

pub(super) struct Conditions {
    period: usize,
    pub window: usize,
    columns: u32,
    shard: (u64, u64),
    /// For each phase, what glide symmetry ties to earlier rows. Empty without it.
    links: Vec<Vec<Link>>,
    ties: usize,
    /// For each shorter period, how far apart the rows are that it makes equal.
    subperiods: Vec<usize>,
    /// The flags at the start.
    pub initial: Flags,
    /// The phases in which a ship can be taken to start.
    pub starts: Vec<usize>,
    /// Paths whose phases differ by a multiple of this have the same future.
    pub cycle: usize,
}

impl Conditions {
    pub fn new(question: &ShipQuestion, lattice: &Lattice) -> Self {
        let (period, ties, flashes) = (lattice.period, lattice.ties(), question.rule.alternates());
        let primes = prime_factors(ties as u64).into_iter().map(|prime| prime as usize);
        let possible = primes.filter(|prime| !flashes || (period / prime).is_multiple_of(2));
        let subperiods: Vec<usize> = possible.map(|prime| ties / prime).collect();

        // The corner of a diagonal ship's lines is on the axis only if the width is odd.
        let mirrors = question.symmetry == ShipSymmetry::None
            && question.has_mirror()
            && (!question.is_diagonal() || lattice.width % 2 == 1);
        let initial = FRESH
            | (MIRRORED * Flags::from(mirrors))
            | (SHARED * Flags::from(question.shard.1 > 1))
            | (FIRST_SUBPERIOD * ((1 << subperiods.len()) - 1));
        // Any generation can be called 0, or under a flashing rule either 0 or 1.
        let start = |time| lattice.position(0, time) as usize % period;
        let glides = question.symmetry == ShipSymmetry::Glide;
        Self {
            period,
            window: lattice.window(),
            columns: lattice.columns,
            shard: question.shard,
            links: (0..period).filter(|_| glides).map(|phase| links(lattice, phase)).collect(),
            ties,
            subperiods,
            initial,
            starts: (0..=i64::from(flashes)).map(start).collect(),
            cycle: if ties == 1 && !flashes { 1 } else { period },
        }
    }

    /// The flags after the last row, whose phase this is, unless that row is refused.
    #[inline(always)]
    pub fn after(&self, flags: Flags, rows: &[Row], phase: usize) -> Option<Flags> {
        if flags == 0 && self.links.is_empty() && rows[rows.len() - 1] != 0 {
            return Some(0);
        }
        self.examine(flags, rows, phase)
    }

    fn examine(&self, mut flags: Flags, rows: &[Row], phase: usize) -> Option<Flags> {
        let back = |distance: usize| rows[rows.len() - 1 - distance];
        let (row, window) = (back(0), &rows[rows.len() - self.window..]);
        let holds = |link: &Link| (row >> link.column ^ back(link.back) >> link.source) & 1 == 0;
        if !self.links.get(phase).is_none_or(|links| links.iter().all(holds)) {
            return None;
        }
        let image = row.reverse_bits() >> (Row::BITS - self.columns);
        if flags & MIRRORED != 0 && row != image {
            flags ^= (row < image).then_some(MIRRORED)?;
        }
        if flags & SHARED != 0 && back(self.period) != 0 {
            flags ^= (shard_of(window, self.shard.1) == self.shard.0).then_some(SHARED)?;
        }
        for (number, &distance) in self.subperiods.iter().enumerate() {
            if flags >= FIRST_SUBPERIOD && phase % self.ties >= distance && row != back(distance) {
                flags &= !(FIRST_SUBPERIOD << number);
            }
        }
        if window.iter().rev().any(|&row| row != 0) {
            Some(flags & !FRESH)
        } else {
            (flags & FRESH == 0 && flags < FIRST_SUBPERIOD).then_some(ENDED)
        }
    }
}

fn links(lattice: &Lattice, phase: usize) -> Vec<Link> {
    let (line, time) = lattice.line_and_time(phase);
    let link = |lane: i64| {
        let (source, line) = lattice.lane_and_line(lattice.glide(lattice.cell(lane, line)));
        let back = phase as i64 - lattice.position(line, time - lattice.period as i64 / 2);
        let (column, source) = (lattice.column(lane)?, lattice.column(source)?);
        Some(Link { column, back: back.try_into().ok()?, source })
    };
    (0..lattice.width).filter_map(link).collect()
}

/// Shards that run on different machines and versions must agree on this.
fn shard_of(window: &[Row], shards: u64) -> u64 {
    let mix = |hash: u64, &row: &Row| {
        let hash = (hash ^ u64::from(row)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash ^ hash >> 32
    };
    window.iter().fold(0, mix) % shards
}
