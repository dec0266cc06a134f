//! A decision diagram flattened into a few tables, each of which reads several cells at once.

use ca_rule::{Diagram, Level};
use fearless_simd::{Simd, SimdBase, SimdWiden, u8x32, u16x16};

/// Bytes from one row of cells to the next.
pub const PITCH: usize = 96;
/// The bytes from the north-west of the first of 32 cells to the south-east of the last.
pub type Around = [u8; 2 * PITCH + 34];
const CENTRE: usize = PITCH + 1;

/// The most entries of a table that reads more than one cell. Few of them are ever touched.
const MAX_ENTRIES: usize = 1 << 20;
/// With at least this many of 32 cells to look at, all of them are computed.
const BUSY: u32 = 10;

/// Each table is read at the result of the one before, plus a code for some cells.
pub struct Stages {
    inner: Vec<Stage<u32>>,
    last: Stage<u8>,
    states: u16,
}

struct Stage<T> {
    /// Where the cells are in [`Around`]. Their states are the digits of the code.
    cells: Vec<u8>,
    entries: Vec<T>,
}

impl Stages {
    pub fn new(diagram: &Diagram) -> Self {
        let states = diagram.states();
        let codes = |stage: &Stage<u32>| states.pow(stage.cells.len() as u32);
        let mut inner: Vec<Stage<u32>> = Vec::new();
        // From the end backwards, so that the stage left short is the first, which has one node.
        let mut levels = diagram.levels();
        while !levels.is_empty() {
            let fits = |&first: &usize| {
                let codes = (states as u64).saturating_pow((levels.len() - first) as u32);
                let nodes = (levels[first].children.len() / states) as u64;
                codes <= 1 << 16 && nodes * codes <= MAX_ENTRIES as u64
            };
            let first = (0..levels.len()).find(fits).unwrap_or(levels.len() - 1);
            let mut stage = flatten(&levels[first..], states);
            if let Some(next) = inner.last() {
                stage.entries.iter_mut().for_each(|node| *node *= codes(next) as u32);
            }
            inner.push(stage);
            levels = &levels[..first];
        }
        let Stage { cells, entries } = inner.remove(0);
        inner.reverse();
        let mut last = Stage {
            cells,
            entries: entries.into_iter().map(|state| state as u8).collect::<Vec<_>>(),
        };
        // With room for every code, a lone table needs no check of its bounds.
        last.entries.resize(last.entries.len().max(1 << 16), 0);
        Self { inner, last, states: states as u16 }
    }

    /// Writes the next states of 32 cells, of which only those `wanted` can change.
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, around: &Around, wanted: u32, next: &mut [u8; 32]) {
        let own = u8x32::from_slice(simd, &around[CENTRE..CENTRE + 32]);
        let mut starts = [0_u32; 32];
        let mut codes = [0_u16; 32];
        // Each cell's look-ups, written once for a plain loop and once for a loop over set bits.
        macro_rules! each_cell {
            (|$x:ident| $body:expr) => {
                if wanted.count_ones() >= BUSY {
                    for $x in 0..32 {
                        $body;
                    }
                } else {
                    let mut left = wanted;
                    while left != 0 {
                        let $x = left.trailing_zeros() as usize % 32;
                        left &= left - 1;
                        $body;
                    }
                }
            };
        }
        own.store_array(next);
        for Stage { cells, entries } in &self.inner {
            self.encode(simd, around, cells, &mut codes);
            each_cell!(|x| starts[x] = entries[(starts[x] + u32::from(codes[x])) as usize]);
        }
        let Stage { cells, entries } = &self.last;
        self.encode(simd, around, cells, &mut codes);
        match entries.first_chunk::<{ 1 << 16 }>().filter(|_| self.inner.is_empty()) {
            Some(entries) => each_cell!(|x| next[x] = entries[usize::from(codes[x])]),
            None => each_cell!(|x| next[x] = entries[(starts[x] + u32::from(codes[x])) as usize]),
        }
    }

    #[inline(always)]
    fn encode<S: Simd>(&self, simd: S, around: &Around, cells: &[u8], codes: &mut [u16; 32]) {
        let base = u16x16::splat(simd, self.states);
        let (mut left, mut right) = (u16x16::splat(simd, 0), u16x16::splat(simd, 0));
        for &cell in cells {
            let start = usize::from(cell).min(2 * CENTRE);
            let digits = u8x32::from_slice(simd, &around[start..start + 32]).widen();
            (left, right) = (left * base + digits.0, right * base + digits.1);
        }
        left.store_slice(&mut codes[..16]);
        right.store_slice(&mut codes[16..]);
    }
}

fn flatten(levels: &[Level], states: usize) -> Stage<u32> {
    let mut entries = levels[0].children.clone();
    for level in &levels[1..] {
        let mut deeper = Vec::with_capacity(entries.len() * states);
        for &node in &entries {
            deeper.extend_from_slice(&level.children[node as usize * states..][..states]);
        }
        entries = deeper;
    }
    let place =
        |&Level { offset: (dx, dy), .. }: &Level| (dy + 1) as u8 * PITCH as u8 + (dx + 1) as u8;
    Stage { cells: levels.iter().map(place).collect(), entries }
}
