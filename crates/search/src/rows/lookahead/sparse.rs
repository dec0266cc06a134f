//! Lookahead for wide rows, where a set of rows is a list and no table grows with the width.
//!
//! The row below is sought five columns at a time, in *strips* that overlap by two. A table gives
//! the values of a strip that satisfy its lanes, and those that agree on the overlaps are joined.

use std::ops::{ControlFlow, Range};

use ca_rule::Table;
use ca_stepper::{Budget, Stop};

use super::charged::Charged;
use super::{Context, Lookahead, frame};
use crate::rows::Row;
use crate::rows::equation::{Equation, OVERFLOW, Span};
use crate::rows::lattice::{Lattice, Phase};

const INDEX_BITS: u32 = 14;
const STRIDE: u32 = 3;
const MAX_STRIPS: usize = 8;

/// An option with more supports than these is taken to allow any row after them.
const MAX_SUPPORTS: usize = 8;
/// No more pairs of option and parent are tested for one row, and no more rows for one option.
const MAX_PAIRS: usize = 1 << 14;
const MAX_TRIES: u32 = 256;

/// A bit for each of the 32 values of a strip.
type Values = u32;

struct Part {
    strip: usize,
    /// For each given row: the bits read, and the factor that puts them in the upper half of a word
    /// at their place in the index. A product is quicker than a shift by a variable.
    givens: [(Row, u64); 3],
    values: Vec<Values>,
}

pub struct Sparse {
    period: usize,
    strips: usize,
    /// The parts of the equation, in the order of their strips, for each of the rule's tables.
    tables: Vec<Vec<Part>>,
}

#[derive(Clone)]
struct RowOption {
    row: Row,
    /// Where its parents and their supports are on the stack. Empty if any row may follow.
    supports: Range<u32>,
}

#[derive(Clone, Default)]
struct Frame {
    candidates: Range<usize>,
    options: Range<usize>,
    supports_end: usize,
}

pub struct Stack {
    frames: Vec<Frame>,
    options: Charged<RowOption>,
    supports: Charged<(Row, Row)>,
    work: u64,
}

impl Sparse {
    /// The bytes of the tables for one of the rule's, at most.
    pub fn bytes_for(lattice: &Lattice) -> usize {
        (lattice.columns.div_ceil(STRIDE) as usize + 2) << INDEX_BITS << 2
    }

    pub fn new(lattice: &Lattice, tables: &[Table]) -> Self {
        let strips = lattice.columns.saturating_sub(2).div_ceil(STRIDE).max(1);
        let strip = |lane: &Equation| (lane.lowest_sought() / STRIDE).min(strips - 1);
        let mut parts = Equation::new(lattice).parts(INDEX_BITS, strip);
        parts.sort_by_key(|&(strip, _)| strip);
        let tabulate = |(strip, part): &(u32, Equation), table: &Table| {
            let [above, middle, outcome] = part.givens();
            let placed =
                [(above, middle.bits + outcome.bits), (middle, outcome.bits), (outcome, 0)];
            let givens = placed
                .map(|(Span { low, bits }, at)| (((1 << bits) - 1) << low, 1 << (32 + at - low)));
            let sought =
                Span { low: strip * STRIDE, bits: (lattice.columns - strip * STRIDE).min(5) };
            let mut values = vec![0; 1 << part.index_bits()];
            for (at, row) in part.tabulate(table, sought).into_iter().enumerate() {
                let index = (at >> sought.bits) << outcome.bits | outcome.read(row);
                values[index] |= Values::from(row < OVERFLOW) << (at % (1 << sought.bits));
            }
            Part { strip: *strip as usize, givens, values }
        };
        let tables = tables.iter().map(|it| parts.iter().map(|part| tabulate(part, it)).collect());
        Self { period: lattice.period, strips: strips as usize, tables: tables.collect() }
    }

    /// The values of each strip that the lower strips can lead up to, unless there is no solution.
    #[inline(always)]
    fn solve(&self, table: usize, givens: [Row; 3]) -> Option<[Values; MAX_STRIPS]> {
        let mut strips = [Values::MAX; MAX_STRIPS + 1];
        let mut values = 0;
        for part in &self.tables[table] {
            let shares = part.givens.iter().zip(givens);
            let index: u64 =
                shares.map(|(&(bits, factor), row)| u64::from(row & bits) * factor).sum();
            let strip = part.strip % MAX_STRIPS;
            values = strips[strip] & part.values[(index >> 32) as usize];
            // A byte for each value of the top two columns becomes a bit in every nibble.
            let occupied = (((values & 0x7f7f_7f7f) + 0x7f7f_7f7f) | values) & 0x8080_8080;
            (strips[strip], strips[strip + 1]) =
                (values, (occupied.wrapping_mul(0x0020_4081) >> 28) * 0x1111_1111);
        }
        (values != 0).then(|| std::array::from_fn(|strip| strips[strip]))
    }

    /// Visits the solutions in increasing order.
    #[inline(always)]
    fn each_solution<B>(
        &self,
        table: usize,
        givens: [Row; 3],
        mut visit: impl FnMut(Row) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(strips) = self.solve(table, givens) else { return ControlFlow::Continue(()) };
        let (mut left, mut strip, mut row) = (strips, self.strips - 1, 0);
        // The strips above the present one that have values left.
        let mut open = 0_u32;
        loop {
            let value = left[strip].trailing_zeros();
            left[strip] &= left[strip] - 1;
            open = open & !(1 << strip) | u32::from(left[strip] != 0) << strip;
            let low = strip as u32 * STRIDE;
            row = row & Row::MAX << 5 << low | value << low;
            if strip > 0 {
                strip -= 1;
                left[strip] = strips[strip] & 0xff << (8 * (value % 4));
                continue;
            }
            visit(row)?;
            if open == 0 {
                return ControlFlow::Continue(());
            }
            strip = open.trailing_zeros() as usize;
        }
    }

    /// Puts the last row's options on the stack, with any row allowed after each.
    #[inline(always)]
    fn list_options(
        &self,
        stack: &mut Stack,
        index: usize,
        context: &Context,
        phase: &Phase,
    ) -> Result<(), Stop> {
        let Frame { ref options, supports_end, .. } = *frame(&mut stack.frames, index - 1);
        let start = options.end;
        stack.options.truncate(start);
        stack.supports.truncate(supports_end);
        let listed = self.each_solution(phase.tables[1], context.givens, |row| {
            stack.options.make_room(1).map_or_else(ControlFlow::Break, ControlFlow::Continue)?;
            stack.options.push(RowOption { row, supports: 0..0 });
            ControlFlow::Continue(())
        });
        stack.work += (stack.options.len() - start) as u64 / 16;
        let frame = frame(&mut stack.frames, index);
        (frame.options, frame.supports_end) = (start..stack.options.len(), supports_end);
        listed.break_value().map_or(Ok(()), Err)
    }

    /// Puts an option's supports on the stack. It breaks off if there are too many to keep.
    #[inline(always)]
    fn support(
        &self,
        option: Row,
        (context, parents): (&Context, &[RowOption]),
        supports: &mut Vec<(Row, Row)>,
        phase: &Phase,
    ) -> ControlFlow<()> {
        let (most, mut tries) = (supports.len() + MAX_SUPPORTS, 0);
        for parent in parents {
            let earlier = parent.supports.start as usize..parent.supports.end as usize;
            self.each_solution(
                phase.tables[2],
                [context.above_parents, parent.row, option],
                |row| {
                    // The tables alternate, so three generations back is like one.
                    let follows = |&(x, r): &(Row, Row)| {
                        context.grandparent.is_none_or(|[_, known]| known == x)
                            && self.solve(phase.tables[1], [x, r, row]).is_some()
                    };
                    if earlier.is_empty() || supports[earlier.clone()].iter().any(follows) {
                        supports.push((parent.row, row));
                    }
                    tries += 1;
                    match supports.len() > most || tries > MAX_TRIES {
                        true => ControlFlow::Break(()),
                        false => ControlFlow::Continue(()),
                    }
                },
            )?;
        }
        ControlFlow::Continue(())
    }
}

impl Lookahead for Sparse {
    type Stack = Stack;

    fn stack(budget: &Budget) -> Result<Stack, Stop> {
        let (options, supports) = (Charged::new(budget)?, Charged::new(budget)?);
        Ok(Stack { frames: Vec::new(), options, supports, work: 0 })
    }

    fn seed(&self, stack: &mut Stack, rows: &[Row], phase: &Phase) -> Result<(), Stop> {
        self.list_options(stack, rows.len() - 1, &Context::of(rows, phase, self.period), phase)
    }

    fn push(&self, stack: &mut Stack, rows: &[Row], phase: &Phase) -> Result<bool, Stop> {
        let (index, context) = (rows.len() - 1, Context::of(rows, phase, self.period));
        self.list_options(stack, index, &context, phase)?;
        let Stack { frames, options, supports, work } = stack;
        let (earlier, listed) = options.split_at_mut(frames[index].options.start);
        let mut parents = &earlier[frames[index - phase.parent].options.clone()];
        if let Some(known) = context.parent {
            let found = parents.binary_search_by_key(&known, |parent| parent.row);
            parents = found.map_or(&[], |at| &parents[at..=at]);
        }
        if parents.len() * listed.len() > MAX_PAIRS {
            return Ok(true);
        }
        *work += (parents.len() * listed.len()) as u64 / 8;
        let mut kept = 0;
        for at in 0..listed.len() {
            let (row, start) = (listed[at].row, supports.len());
            supports.make_room(MAX_SUPPORTS + 1)?;
            if self.support(row, (&context, parents), supports, phase).is_break() {
                supports.truncate(start);
            } else if supports.len() == start {
                continue;
            }
            listed[kept] = RowOption { row, supports: start as u32..supports.len() as u32 };
            kept += 1;
        }
        (frames[index].options.end, frames[index].supports_end) =
            (earlier.len() + kept, supports.len());
        Ok(kept > 0)
    }

    fn open(&self, stack: &mut Stack, rows: &[Row], phase: &Phase) {
        let options = stack.frames[rows.len() - phase.outcome as usize].options.clone();
        frame(&mut stack.frames, rows.len()).candidates = options;
    }

    fn next(&self, stack: &mut Stack, index: usize) -> Option<Row> {
        stack.frames[index].candidates.next().map(|at| stack.options[at].row)
    }

    fn extra_work(stack: &Stack) -> u64 {
        stack.work
    }
}
