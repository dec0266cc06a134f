//! How three rows make a fourth, in parts that are small enough to tabulate.

use ca_rule::Table;

use super::Row;
use super::lattice::Lattice;

/// The outcome of rows that would give birth where every cell must stay dead.
pub(super) const OVERFLOW: Row = 1 << 31;

/// The rule at one lane.
#[derive(Clone)]
struct Lane {
    /// Each cell that it reads: the row (above, middle, below), its bit there, and that in a table.
    sources: Vec<(usize, Row, usize)>,
    /// The bit that it makes.
    target: Row,
}

impl Lane {
    /// What these cells add to a table's index as the row above (0), the middle one (1) or below (2).
    fn index(&self, role: usize, row: Row) -> usize {
        self.sources.iter().filter(|it| it.0 == role && row & it.1 != 0).map(|it| it.2).sum()
    }
}

/// The rule at some neighbouring lanes.
#[derive(Clone, Default)]
pub(super) struct Equation(Vec<Lane>);

/// The adjacent bits of a row that an equation involves.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub low: u32,
    pub bits: u32,
}

impl Span {
    fn covering(mask: Row) -> Self {
        let low = mask.trailing_zeros() % Row::BITS;
        Self { low, bits: Row::BITS - (mask >> low).leading_zeros() }
    }

    #[inline]
    pub fn read(self, row: Row) -> usize {
        (row >> self.low) as usize & ((1 << self.bits) - 1)
    }

    /// The rows that have no other bits, in the order of what is read from them.
    fn rows(self) -> impl Iterator<Item = Row> {
        (0..1 << self.bits).map(move |value: Row| value << self.low)
    }
}

impl Equation {
    /// The rule at every lane that sees the ship, but for those that mirror others.
    pub fn new(lattice: &Lattice) -> Self {
        let lane = |lane: i64| {
            let (x, y) = lattice.cell(lane, 0);
            let source = |(dx, dy): (i64, i64)| {
                let (lane, line) = lattice.lane_and_line((x + dx, y + dy));
                let (dx, dy) = lattice.turn.apply(dx, dy);
                let bit = Table::bit(dx as i8, dy as i8);
                Some(((line + 1) as usize, 1 << lattice.column(lane)?, bit))
            };
            let sources = (0..9).filter_map(|at| source((at % 3 - 1, at / 3 - 1))).collect();
            Lane { sources, target: lattice.column(lane).map_or(OVERFLOW, |column| 1 << column) }
        };
        let first = if lattice.is_folded() { lattice.width / 2 } else { -2 };
        Self((first..lattice.width + 2).map(lane).filter(|lane| !lane.sources.is_empty()).collect())
    }

    /// The next generation of the middle row, with [`OVERFLOW`] if it leaves the width.
    pub fn evolve(&self, table: &Table, rows: [Row; 3]) -> Row {
        let lives = |lane: &&Lane| {
            let live =
                lane.sources.iter().map(|&(row, bit, to)| to * usize::from(rows[row] & bit != 0));
            table.get(live.sum())
        };
        self.0.iter().filter(lives).fold(0, |row, lane| row | lane.target)
    }

    /// The outcome of each value of what it reads of the row above and the middle one, and of these
    /// bits of the row below, which vary fastest.
    pub fn tabulate(&self, table: &Table, below: Span) -> Vec<Row> {
        let spans = [self.reads(0), self.reads(1), below];
        let lives: Vec<Row> = (0..512).map(|index| table.get(index).into()).collect();
        let mut outcomes = vec![0; 1 << spans.iter().map(|span| span.bits).sum::<u32>()];
        for lane in &self.0 {
            let indices = |role: usize| spans[role].rows().map(move |row| lane.index(role, row));
            let pairs = indices(0).flat_map(|above| indices(1).map(move |middle| above + middle));
            let below: Vec<usize> = indices(2).collect();
            for (pair, outcomes) in pairs.zip(outcomes.chunks_mut(below.len())) {
                for (outcome, below) in outcomes.iter_mut().zip(&below) {
                    *outcome |= lane.target * lives[pair + below];
                }
            }
        }
        outcomes
    }

    /// What it reads of the row above (0), the middle one (1) or the one below (2).
    fn reads(&self, row: usize) -> Span {
        let sources = self.0.iter().flat_map(|lane| &lane.sources);
        Span::covering(sources.filter(|it| it.0 == row).fold(0, |mask, it| mask | it.1))
    }

    /// What it involves of the row above, the middle one and the outcome. These are known when the
    /// row below is sought, and their bits, in this order from the highest, index its tables.
    pub fn givens(&self) -> [Span; 3] {
        let targets = self.0.iter().fold(0, |mask, lane| mask | lane.target);
        [self.reads(0), self.reads(1), Span::covering(targets & !OVERFLOW)]
    }

    pub fn index_bits(&self) -> u32 {
        self.givens().iter().map(|span| span.bits).sum()
    }

    /// The lowest bit that it reads of the row below.
    pub fn lowest_sought(&self) -> u32 {
        self.reads(2).low
    }

    /// Divides it into parts whose tables have at most so many index bits, and whose lanes all have
    /// one `group`.
    pub fn parts(&self, index_bits: u32, group: impl Fn(&Self) -> u32) -> Vec<(u32, Self)> {
        let mut parts: Vec<(u32, Self)> = Vec::new();
        for lane in self.0.iter().map(|lane| Self(vec![lane.clone()])) {
            let group = group(&lane);
            let joined = |part: &Self| Self([&part.0[..], &lane.0].concat());
            let fits =
                |it: &&mut (u32, Self)| it.0 == group && joined(&it.1).index_bits() <= index_bits;
            match parts.last_mut().filter(fits) {
                Some((_, part)) => *part = joined(part),
                None => parts.push((group, lane)),
            }
        }
        parts
    }
}
