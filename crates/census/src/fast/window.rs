//! 32 rows of one strip, on their way through the rule's kernel.
//!
//! A window has one quad of context above and below, and each row four columns of context on
//! either side. Errors creep in from the edges at one cell a generation, so in four generations
//! they spoil only the context. The bitmap keeps every eighth row together, so four adjacent words
//! are one of the kernel's vectors as they stand, wherever the window starts.

use ca_pattern::Rect;
use ca_stepper::Vector;
use fearless_simd::{Simd, SimdBase, u64x4, u64x8};

use super::bitmap::{
    HALO, LINE, OWN, Plane, QUADS, STRIP_WIDTH, STRIP_WORDS, STRIPS, box_of, place,
};

/// The vectors of one plane of a window.
pub const VECTORS: usize = 2 * HALO;
/// The quads of a window that are not context.
pub const INNER_QUADS: usize = 6;

/// The cells that are not context, in the window's even quads and in its odd ones.
const INNER: [[u64; 4]; 2] = [[0, OWN, OWN, OWN], [OWN, OWN, OWN, 0]];
/// The words from a quad's first row to its last, in all four lanes.
const SPAN: usize = (HALO - 1) * LINE + 4;

/// Where each quad and the next one start in a strip.
static STARTS: [[u16; 2]; 256] = {
    let (mut starts, mut quad) = ([[0; 2]; 256], 0);
    while quad < QUADS {
        starts[quad] = [place(0, quad * HALO) as u16, place(0, (quad + 1) * HALO) as u16];
        quad += 1;
    }
    starts
};

#[derive(Clone, Copy, Default)]
pub struct Window {
    /// Its strip, counting on through those of the arenas before its own.
    slot: u8,
    /// The quad of context at the top.
    first: u8,
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64]) -> u64x4<S> {
    u64x4::load_array_ref(simd, words.first_chunk().expect("a line has spare words"))
}

impl Window {
    #[inline(always)]
    pub fn new(slot: usize, first: usize) -> Self {
        Self { slot: slot as u8, first: first as u8 }
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.slot.into()
    }

    #[inline(always)]
    pub fn arena(self) -> usize {
        self.slot() / STRIPS
    }

    #[inline(always)]
    pub fn strip(self) -> usize {
        self.slot() % STRIPS
    }

    #[inline(always)]
    pub fn first(self) -> usize {
        self.first.into()
    }

    /// Where its first quad is in a plane, or its second.
    #[inline(always)]
    fn start(self, quad: usize) -> usize {
        self.strip() * STRIP_WORDS + usize::from(STARTS[self.first()][quad])
    }

    /// Copies one plane of it, with its context, into a block of the kernel's shape.
    #[inline(always)]
    pub fn gather<S: Simd>(self, simd: S, plane: &Plane, block: &mut [Vector; VECTORS]) {
        for parity in 0..2 {
            let start = self.start(parity).wrapping_sub(STRIP_WORDS);
            assert!(start <= (STRIPS - 2) * STRIP_WORDS - SPAN);
            let words = &plane.0[start..][..2 * STRIP_WORDS + SPAN];
            for row in 0..HALO {
                let left = load(simd, &words[row * LINE..]);
                let own = load(simd, &words[row * LINE + STRIP_WORDS..]);
                let right = load(simd, &words[row * LINE + 2 * STRIP_WORDS..]);
                let all = left >> STRIP_WIDTH as u32 | own | right << STRIP_WIDTH as u32;
                all.store_array(&mut block[parity * HALO + row].0);
            }
        }
    }

    /// Copies the block back without its context. Returns the columns that changed in each quad.
    #[inline(always)]
    pub fn scatter<S: Simd>(self, simd: S, planes: &mut [Plane], block: &[Vector]) -> u64x8<S> {
        let mut changed = [u64x4::splat(simd, 0); 2];
        for (plane, block) in planes.iter_mut().zip(block.as_chunks::<VECTORS>().0) {
            for parity in 0..2 {
                let words = &mut plane.0[self.start(parity)..][..SPAN];
                let inner = u64x4::load_array_ref(simd, &INNER[parity]);
                for row in 0..HALO {
                    let kept = words[row * LINE..].first_chunk_mut().expect("it is in the span");
                    let old = u64x4::load_array_ref(simd, kept);
                    let difference = (load(simd, &block[parity * HALO + row].0) ^ old) & inner;
                    (old ^ difference).store_array(kept);
                    changed[parity] |= difference;
                }
            }
        }
        let (top, bottom) = simd.interleave_u64x4(changed[0], changed[1]);
        simd.combine_u64x4(top, bottom)
    }

    /// The box around those changes, in the quads from `top` to before `end`.
    #[inline(always)]
    pub fn box_around(self, changed: &[u64; 8], top: usize, end: usize) -> Rect {
        let within = |quad: usize| changed[quad] * u64::from((top..end).contains(&quad));
        let columns = (0..8).fold(0, |columns, quad| columns | within(quad));
        box_of(self.strip(), columns, (self.first() + top) * HALO, (self.first() + end) * HALO)
    }
}
