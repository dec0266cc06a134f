//! Where each cell of each phase lies in the sequence of rows.
//!
//! The ship is turned to head up, or up and to the left. A *line* is then a row of the grid. For a
//! diagonal ship it is the L of cells with one value of min(x, y), whose corner points ahead. Either
//! way a cell's neighbours are on its own line and the two beside it, and the mirror in the line of
//! travel maps each line to itself. A *lane* is a column, or a diagonal, counted from 0.

use ca_pattern::{Cells, Transform};
use num_integer::Integer;

use super::Row;
use super::question::{ShipQuestion, ShipSymmetry};

/// How the row at a position is related to earlier ones. It repeats with the period.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Phase {
    /// How far back the same line is, one, two and three generations earlier.
    pub parent: usize,
    pub grandparent: usize,
    pub great_grandparent: usize,
    /// How far back the line above is, a generation later. This row helps to make that one.
    pub outcome: isize,
    /// Which of the rule's tables steps this row, its parent and its grandparent.
    pub tables: [usize; 3],
}

pub(super) struct Lattice {
    pub period: usize,
    pub shift: usize,
    pub width: i64,
    pub columns: u32,
    pub symmetry: ShipSymmetry,
    /// From the ship as it is searched for to the ship that was asked for.
    pub turn: Transform,
    pub phases: Vec<Phase>,
    is_diagonal: bool,
    /// The generation of each position in a period.
    times: Vec<i64>,
}

impl Lattice {
    pub fn new(question: &ShipQuestion) -> Self {
        let (is_diagonal, (dx, dy)) = (question.is_diagonal(), question.displacement);
        let heading = (dx.signum().into(), dy.signum().into());
        let heads = |turn: &Transform| turn.apply(-i64::from(is_diagonal), -1) == heading;
        let period = question.period as usize;
        let mut lattice = Self {
            period,
            shift: question.shift() as usize,
            width: question.usable_width().into(),
            columns: question.columns(),
            symmetry: question.symmetry,
            turn: Transform::SQUARE.into_iter().find(heads).unwrap_or(Transform::IDENTITY),
            phases: Vec::new(),
            is_diagonal,
            times: vec![0; period],
        };
        for time in 0..period as i64 {
            let phase = lattice.position(0, time) as usize % period;
            lattice.times[phase] = time;
        }
        let phase = |&time: &i64| {
            let back = |line, by| lattice.position(0, time) - lattice.position(line, time + by);
            let table = |by: i64| usize::from(question.rule.alternates() && (time - by).is_odd());
            Phase {
                parent: back(0, -1) as usize,
                grandparent: back(0, -2) as usize,
                great_grandparent: back(0, -3) as usize,
                outcome: back(-1, 1) as isize,
                tables: [0, 1, 2].map(table),
            }
        };
        lattice.phases = lattice.times.iter().map(phase).collect();
        lattice
    }

    /// How many rows the front passes at once. They are taken in order of time.
    pub fn ties(&self) -> usize {
        self.period.gcd(&self.shift)
    }

    /// How many of the last rows bear on what comes next. At the speed of light a row can be the
    /// outcome of the one just before it, which reaches one further back.
    pub fn window(&self) -> usize {
        2 * self.period + usize::from(self.shift == self.period)
    }

    /// The place in the sequence of a line in a generation.
    pub fn position(&self, line: i64, time: i64) -> i64 {
        let (period, ties) = (self.period as i64, self.ties() as i64);
        period * line + self.shift as i64 * time + time.rem_euclid(period) / (period / ties)
    }

    /// The line and the generation, from 0 to the period, at a place in the sequence.
    pub fn line_and_time(&self, position: usize) -> (i64, i64) {
        let time = self.times[position % self.period];
        ((position as i64 - self.position(0, time)) / self.period as i64, time)
    }

    /// The lane of the main diagonal.
    fn corner(&self) -> i64 {
        (self.width - 1) / 2
    }

    pub fn cell(&self, lane: i64, line: i64) -> (i64, i64) {
        let offset = lane - self.corner();
        if self.is_diagonal { (line + offset.max(0), line - offset.min(0)) } else { (lane, line) }
    }

    pub fn lane_and_line(&self, (x, y): (i64, i64)) -> (i64, i64) {
        if self.is_diagonal { (x - y + self.corner(), x.min(y)) } else { (x, y) }
    }

    /// The cell that holds now what this one will hold in half a period, with glide symmetry.
    pub fn glide(&self, (x, y): (i64, i64)) -> (i64, i64) {
        let (half, rest) = (self.shift as i64 / 2, (self.shift as i64 + 1) / 2);
        if self.is_diagonal { (y + rest, x + half) } else { (self.width - 1 - x, y + half) }
    }

    /// Whether the lanes left of the middle only mirror the others.
    pub fn is_folded(&self) -> bool {
        matches!(self.symmetry, ShipSymmetry::Mirror | ShipSymmetry::Gutter)
    }

    /// The bit of a row that holds a lane, unless that is always dead.
    pub fn column(&self, lane: i64) -> Option<u32> {
        let lane = if self.is_folded() { lane.max(self.width - 1 - lane) } else { lane };
        let column = u32::try_from(lane - (self.width - i64::from(self.columns))).ok()?;
        (column < self.columns).then_some(column)
    }

    /// Each generation of the rows from this position on, turned as it was asked for.
    pub fn generations(&self, start: usize, rows: &[Row]) -> Vec<Cells> {
        let mut generations = vec![Vec::new(); self.period];
        for (position, row) in (start..).zip(rows) {
            let (line, time) = self.line_and_time(position);
            let lives = |&lane: &i64| self.column(lane).is_some_and(|bit| row >> bit & 1 == 1);
            let cells = (0..self.width).filter(lives).map(|lane| self.cell(lane, line));
            generations[time as usize].extend(cells.map(|(x, y)| self.turn.apply(x, y)));
        }
        generations.into_iter().map(Cells::from_iter).collect()
    }
}
