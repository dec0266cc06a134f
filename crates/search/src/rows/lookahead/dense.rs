//! Lookahead for narrow rows, where a set of rows is a few words with a bit for each.

use ca_rule::Table;
use ca_stepper::{Budget, Stop};
use rayon::prelude::*;

use super::charged::Charged;
use super::row_set::RowSet;
use super::{Context, Lookahead, frame};
use crate::rows::Row;
use crate::rows::equation::{Equation, OVERFLOW, Span};
use crate::rows::lattice::{Lattice, Phase};

const INDEX_BITS: u32 = 12;
/// The indices of all parts share a word.
const MAX_PARTS: usize = (u64::BITS / INDEX_BITS) as usize;
/// Looking at so many options and supports takes about as long as a usual row does in all.
const VISITS_PER_WORK: u64 = 64;

/// One of the rule's tables, for whole rows.
struct Tables<const WORDS: usize> {
    /// For each part of the equation and each index: the rows below that satisfy it.
    solutions: Vec<Box<[RowSet<WORDS>; 1 << INDEX_BITS]>>,
    /// For each row above and middle row: what the middle one can become.
    outcomes: Vec<RowSet<WORDS>>,
}

pub struct Dense<const WORDS: usize> {
    period: usize,
    columns: u32,
    /// For each row: its share of all parts' indices as the row above, the middle and the outcome.
    indices: Vec<[u64; 3]>,
    tables: Vec<Tables<WORDS>>,
}

#[derive(Clone, Copy, Default)]
struct Frame<const WORDS: usize> {
    /// The candidates left for this row.
    candidates: RowSet<WORDS>,
    /// The options that it gives, and where they are on the stack.
    options: RowSet<WORDS>,
    start: usize,
    end: usize,
}

pub struct Stack<const WORDS: usize> {
    frames: Vec<Frame<WORDS>>,
    /// Each option, with the rows that can follow its supports.
    options: Charged<(usize, RowSet<WORDS>)>,
    /// Those rows while they are gathered, by option. Empty between steps.
    gathered: Vec<RowSet<WORDS>>,
    work: u64,
}

impl<const WORDS: usize> Dense<WORDS> {
    /// The bytes of the tables for one of the rule's, unless the rows do not suit.
    pub fn bytes_for(lattice: &Lattice) -> Option<usize> {
        let parts = Equation::new(lattice).parts(INDEX_BITS, |_| 0).len();
        let suits = 1 << lattice.columns <= 64 * WORDS && parts <= MAX_PARTS;
        suits.then(|| 8 * WORDS * ((parts << INDEX_BITS) + (1 << (2 * lattice.columns))))
    }

    pub fn new(lattice: &Lattice, tables: &[Table]) -> Self {
        let parts = Equation::new(lattice).parts(INDEX_BITS, |_| 0);
        let parts: Vec<Equation> = parts.into_iter().map(|(_, part)| part).collect();
        let mut indices = vec![[0; 3]; 1 << lattice.columns];
        for (number, part) in (0..).zip(&parts) {
            let mut offset = number * INDEX_BITS;
            for (role, span) in part.givens().into_iter().enumerate().rev() {
                for (row, index) in (0..).zip(&mut indices) {
                    index[role] |= (span.read(row) as u64) << offset;
                }
                offset += span.bits;
            }
        }
        let tables = tables.iter().map(|table| Tables::new(&parts, table, lattice.columns));
        Self { period: lattice.period, columns: lattice.columns, indices, tables: tables.collect() }
    }

    #[inline(always)]
    fn solve(&self, table: usize, givens: [Row; 3]) -> RowSet<WORDS> {
        let index = (0..3).fold(0, |index, role| index | self.indices[givens[role] as usize][role]);
        self.tables[table].solve(index)
    }

    /// What each middle row can become below this one.
    #[inline(always)]
    fn outcomes(&self, table: usize, above: usize) -> &[RowSet<WORDS>] {
        &self.tables[table].outcomes[above << self.columns..]
    }
}

impl<const WORDS: usize> Tables<WORDS> {
    fn new(parts: &[Equation], table: &Table, columns: u32) -> Self {
        let rows = 1_usize << columns;
        let mut solutions = Vec::new();
        // For each part, pair of rows read, and row below: that part of the outcome, with the bit
        // after the last column for an overflow.
        let mut shares: Vec<Vec<u16>> = Vec::new();
        for part in parts {
            let [_, _, outcome] = part.givens();
            let share = part.tabulate(table, Span { low: 0, bits: columns });
            let mut sets = Box::new([RowSet::default(); 1 << INDEX_BITS]);
            for (at, &row) in share.iter().enumerate() {
                let index = (at >> columns) << outcome.bits | outcome.read(row);
                sets[index].insert_if(row < OVERFLOW, at % rows);
            }
            solutions.push(sets);
            shares.push(share.iter().map(|&row| row.min(rows as Row) as u16).collect());
        }
        let givens: Vec<_> = parts.iter().map(Equation::givens).collect();
        let outcomes = |pair: usize| {
            let mut whole = [[0_u16; 64]; WORDS];
            let whole = &mut whole.as_flattened_mut()[..rows];
            for ([above, middle, _], share) in givens.iter().zip(&shares) {
                let read =
                    above.read((pair >> columns) as Row) << middle.bits | middle.read(pair as Row);
                whole
                    .iter_mut()
                    .zip(&share[read << columns..])
                    .for_each(|(row, part)| *row |= part);
            }
            RowSet::of(whole, rows)
        };
        Self { solutions, outcomes: (0..rows * rows).into_par_iter().map(outcomes).collect() }
    }

    #[inline(always)]
    fn solve(&self, mut index: u64) -> RowSet<WORDS> {
        self.solutions.iter().fold(RowSet::ALL, |rows, part| {
            let at = index as usize % (1 << INDEX_BITS);
            index >>= INDEX_BITS;
            rows & part[at]
        })
    }
}

impl<const WORDS: usize> Stack<WORDS> {
    #[inline(always)]
    fn record(&mut self, index: usize, options: RowSet<WORDS>) -> Result<(), Stop> {
        let start = frame(&mut self.frames, index - 1).end;
        self.options.truncate(start);
        self.options.make_room(64 * WORDS)?;
        for option in options.rows() {
            self.options.push((option, std::mem::take(&mut self.gathered[option])));
        }
        let frame = frame(&mut self.frames, index);
        (frame.options, frame.start, frame.end) = (options, start, self.options.len());
        Ok(())
    }
}

impl<const WORDS: usize> Lookahead for Dense<WORDS> {
    type Stack = Stack<WORDS>;

    fn stack(budget: &Budget) -> Result<Self::Stack, Stop> {
        let (options, gathered) = (Charged::new(budget)?, vec![RowSet::default(); 64 * WORDS]);
        Ok(Stack { frames: Vec::new(), options, gathered, work: 0 })
    }

    fn seed(&self, stack: &mut Self::Stack, rows: &[Row], phase: &Phase) -> Result<(), Stop> {
        let options = self.solve(phase.tables[1], Context::of(rows, phase, self.period).givens);
        options.rows().for_each(|option| stack.gathered[option] = RowSet::ALL);
        stack.record(rows.len() - 1, options)
    }

    #[inline(always)]
    fn push(&self, stack: &mut Self::Stack, rows: &[Row], phase: &Phase) -> Result<bool, Stop> {
        let context = Context::of(rows, phase, self.period);
        let (above, table) = (context.above_parents as usize, phase.tables[2]);
        let (options, mut supported) =
            (self.solve(phase.tables[1], context.givens), RowSet::default());
        let Frame { start, end, .. } = stack.frames[rows.len() - 1 - phase.parent];
        let (tables, children) = (&self.tables[table], self.outcomes(table, above));
        let (gathered, mut visits) = (&mut stack.gathered[..64 * WORDS], 0);
        for &(parent, mut allowed) in &stack.options[start..end] {
            if context.parent.is_some_and(|known| known as usize != parent) {
                continue;
            }
            if let Some([above, known]) = context.grandparent {
                // The tables alternate, so three generations back is like one.
                let followers = self.outcomes(phase.tables[1], known as usize);
                let mut following = RowSet::default();
                let supports = self.solve(phase.tables[1], [above, known, parent as Row]);
                supports.rows().for_each(|support| following |= followers[support]);
                allowed = allowed & following;
            }
            let index = self.indices[above][0] | self.indices[parent][1];
            let followers = self.outcomes(table, parent);
            for option in (options & children[parent]).rows() {
                let supports = tables.solve(index | self.indices[option][2]) & allowed;
                let mut following = gathered[option];
                for support in supports.rows() {
                    following |= followers[support];
                    visits += 1;
                }
                visits += 1;
                gathered[option] = following;
                supported.insert_if(!following.is_empty(), option);
            }
        }
        stack.work += visits / VISITS_PER_WORK;
        if !supported.is_empty() {
            stack.record(rows.len() - 1, supported)?;
        }
        Ok(!supported.is_empty())
    }

    #[inline(always)]
    fn open(&self, stack: &mut Self::Stack, rows: &[Row], phase: &Phase) {
        let parent = rows.len() - phase.parent;
        let children = self.outcomes(phase.tables[1], rows[parent - self.period] as usize);
        let options = stack.frames[rows.len() - phase.outcome as usize].options;
        frame(&mut stack.frames, rows.len()).candidates = options & children[rows[parent] as usize];
    }

    #[inline(always)]
    fn next(&self, stack: &mut Self::Stack, index: usize) -> Option<Row> {
        stack.frames[index].candidates.pop_first().map(|row| row as Row)
    }

    fn extra_work(stack: &Self::Stack) -> u64 {
        stack.work
    }
}
