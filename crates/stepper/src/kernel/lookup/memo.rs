//! Remembers what becomes of 8×8 cells, for rules of up to 16 states.
//!
//! A *square* of 4×4 cells is one word: bit `16 * plane + 4 * y + x`. Four squares decide the one
//! at their middle two generations later, so a block advances by one look-up for each 32 cells and
//! generations. Machines and loops repeat their 8×8 pieces endlessly; a gas does not, and there the
//! memo notices its misses and stands aside.

use fearless_simd::{Simd, SimdBase, u64x4};

use super::stages::{PITCH, Stages};
use crate::kernel::shape::Vector;
use crate::pages::{Pages, prefetch};

pub const MAX_PLANES: usize = 4;
/// The bits of a place in the table, which grows as it fills. The most take 16 MB.
const BITS: [u32; 2] = [10, 18];
/// How many hits make up for a miss.
const MISS_COST: usize = 6;
/// The hits that may be owed before the memo rests, and the longest rest in blocks.
const MAX_DEBT: usize = 200_000;
const MAX_REST: usize = 1 << 16;
/// The squares along the side of the largest block.
const SIDE: usize = 16;

/// All zeros is right too: empty space stays empty.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Entry {
    squares: [u64; 4],
    middle: u64,
    /// Keeps each entry within one cache line.
    padding: [u64; 3],
}

pub struct Memo {
    entries: Pages<Entry>,
    /// Since the table last grew.
    misses: usize,
    debt: usize,
    /// The blocks still to sit out, and how many the last rest had.
    resting: usize,
    last_rest: usize,
}

impl Memo {
    /// `None` if the system has no memory for it.
    pub fn new() -> Option<Self> {
        let entries = Pages::new(1 << BITS[0], true).ok()?;
        Some(Self { entries, misses: 0, debt: 0, resting: 0, last_rest: 0 })
    }

    /// Whether to use it for the next block.
    pub fn is_ready(&mut self) -> bool {
        self.resting = self.resting.saturating_sub(1);
        self.resting == 0
    }

    /// Advances the middle of a block of 32×32 or 64×64 cells by a multiple of four generations.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        stages: &Stages,
        block: &mut [Vector],
        vectors: usize,
        generations: usize,
    ) {
        self.grow();
        // Four vectors of each plane hold four rows of sixteen squares, or eight of eight.
        let (side, groups) = if vectors == 4 { (8, 1) } else { (SIDE, 4) };
        let place = |group: usize, square: usize, lane: usize| match groups {
            1 => (2 * lane + square / 8) * SIDE + square % 8,
            _ => (4 * lane + group) * SIDE + square,
        };
        let vector = |group: usize, part: usize| part / 4 * vectors + 4 * group + part % 4;
        let mut squares = [0; SIDE * SIDE];
        for group in 0..groups {
            let mut parts = [u64x4::splat(simd, 0); 16];
            for (part, cells) in parts.iter_mut().enumerate() {
                if let Some(stored) = block.get(vector(group, part)) {
                    *cells = stored.load(simd);
                }
            }
            transpose(simd, &mut parts);
            for (square, lanes) in parts.iter().enumerate() {
                for (lane, &cells) in lanes.to_array().iter().enumerate() {
                    squares[place(group, square, lane) % (SIDE * SIDE)] = cells;
                }
            }
        }
        let misses_before = self.misses;
        let (entries, mut places) = (&mut *self.entries, [0_u32; SIDE * SIDE]);
        let four = |squares: &[u64; SIDE * SIDE], at: usize| {
            let square = |offset: usize| squares[(at + offset) % (SIDE * SIDE)];
            [square(0), square(1), square(SIDE), square(SIDE + 1)]
        };
        for left in (side - generations / 2..side).rev() {
            // The table outgrows the cache, so all of its lines are asked for first.
            let digests = digests(&squares);
            for (at, place) in places[..SIDE * (SIDE - 1)].iter_mut().enumerate() {
                let four =
                    [digests[at], digests[at + 1], digests[at + SIDE], digests[at + SIDE + 1]];
                *place = place_of(four, entries.len());
            }
            for row in &places.as_chunks::<SIDE>().0[..left] {
                row[..left].iter().for_each(|&place| prefetch(entries, place as usize));
            }
            for y in 0..left {
                for at in y * SIDE..y * SIDE + left {
                    let entry = &mut entries[places[at % (SIDE * SIDE)] as usize];
                    let (key @ [a, b, c, d], [e, f, g, h]) = (four(&squares, at), entry.squares);
                    if (a ^ e) | (b ^ f) | (c ^ g) | (d ^ h) != 0 {
                        self.misses += 1;
                        (entry.squares, entry.middle) = (key, compute(simd, stages, key));
                    }
                    squares[at % (SIDE * SIDE)] = entry.middle;
                }
            }
        }
        self.settle((side - 1).pow(2) * generations / 2, self.misses - misses_before);
        // Each result was stored half a square up and left of where it lies.
        let shift = generations / 4 * (SIDE + 1);
        for group in 0..groups {
            let mut lanes = [Vector::ZERO; 16];
            for (square, Vector(lanes)) in lanes.iter_mut().enumerate() {
                for (lane, cells) in lanes.iter_mut().enumerate() {
                    *cells =
                        squares[place(group, square, lane).wrapping_sub(shift) % (SIDE * SIDE)];
                }
            }
            let mut parts = [u64x4::splat(simd, 0); 16];
            for (part, lanes) in parts.iter_mut().zip(&lanes) {
                *part = lanes.load(simd);
            }
            transpose(simd, &mut parts);
            for (part, &cells) in parts.iter().enumerate() {
                if let Some(stored) = block.get_mut(vector(group, part)) {
                    stored.store(cells);
                }
            }
        }
    }

    fn grow(&mut self) {
        let length = 4 * self.entries.len();
        if self.misses >= length / 8
            && length <= 1 << BITS[1]
            && let Ok(larger) = Pages::new(length, true)
        {
            for &entry in std::mem::replace(&mut self.entries, larger).iter() {
                self.entries[place_of(entry.squares.map(digest), length) as usize] = entry;
            }
            self.misses = 0;
        }
    }

    fn settle(&mut self, looked_up: usize, missed: usize) {
        self.debt = (self.debt + MISS_COST * missed).saturating_sub(looked_up);
        if self.debt == 0 {
            self.last_rest = 0;
        } else if self.debt > MAX_DEBT {
            self.last_rest = (2 * self.last_rest).clamp(256, MAX_REST);
            (self.resting, self.debt) = (self.last_rest, MAX_DEBT * 7 / 8);
        }
    }
}

/// A square is hashed once for the four look-ups that it is part of, by products that vectors have.
#[inline(always)]
fn digest(square: u64) -> u32 {
    let product = (square & 0xFFFF_FFFF) * 0x9E37_79B1 + (square >> 32) * 0x85EB_CA77;
    (product ^ product >> 29) as u32
}

#[inline(always)]
fn digests(squares: &[u64; SIDE * SIDE]) -> [u32; SIDE * SIDE + 1] {
    let mut digests = [0; _];
    for (hash, &square) in digests.iter_mut().zip(squares) {
        *hash = digest(square);
    }
    digests
}

#[inline(always)]
fn place_of([a, b, c, d]: [u32; 4], length: usize) -> u32 {
    let north = a.wrapping_add(b.rotate_left(7));
    let south = c.rotate_left(13).wrapping_add(d.rotate_left(22));
    (north ^ south).wrapping_mul(0xC2B2_AE3D) >> (32 - length.ilog2())
}

/// Exchanges nibble i of word j with nibble j of word i, in each lane.
#[inline(always)]
fn transpose<S: Simd>(simd: S, words: &mut [u64x4<S>; 16]) {
    macro_rules! rounds {
        ($($distance:literal $mask:literal)*) => {$(
            for pair in 0..8 {
                let low = pair + pair / $distance * $distance;
                let moved = (words[low] >> (4 * $distance) ^ words[low + $distance]) & u64x4::splat(simd, $mask);
                words[low + $distance] ^= moved;
                words[low] ^= moved << (4 * $distance);
            }
        )*};
    }
    rounds!(8 0x0000_0000_FFFF_FFFF 4 0x0000_FFFF_0000_FFFF 2 0x00FF_00FF_00FF_00FF 1 0x0F0F_0F0F_0F0F_0F0F);
}

/// The middle of four squares after two generations, cell by cell.
#[inline(never)]
fn compute<S: Simd>(simd: S, stages: &Stages, squares: [u64; 4]) -> u64 {
    const SPREAD: u32 = 0x0020_4081;
    let mut bytes = [[0; PITCH]; 9];
    for (y, row) in bytes[..8].iter_mut().enumerate() {
        for (half, cells) in row[..8].as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let square = squares[y / 4 * 2 + half] >> (y % 4 * 4);
            let plane = |plane: usize| {
                ((((square >> (16 * plane)) as u32 & 15) * SPREAD) & 0x0101_0101) << plane
            };
            *cells = (0..MAX_PLANES).map(plane).sum::<u32>().to_le_bytes();
        }
    }
    // Each generation's rows replace those above them, and lie one column further left.
    simd.vectorize(
        #[inline(always)]
        || {
            for side in [6, 4] {
                for y in 0..side {
                    let (around, mut next) = (bytes[y..].as_flattened().first_chunk(), [0; 32]);
                    stages.step(
                        simd,
                        around.expect("rows have neighbours"),
                        (1 << side) - 1,
                        &mut next,
                    );
                    bytes[y][..8].copy_from_slice(&next[..8]);
                }
            }
        },
    );
    let mut middle = 0;
    for (y, row) in bytes[..4].iter().enumerate() {
        let cells = u32::from_le_bytes([row[0], row[1], row[2], row[3]]);
        for plane in 0..MAX_PLANES {
            let bits = (cells >> plane & 0x0101_0101).wrapping_mul(0x0102_0408) >> 24 & 15;
            middle |= u64::from(bits) << (16 * plane + 4 * y);
        }
    }
    middle
}
