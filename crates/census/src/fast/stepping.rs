//! Steps several arenas at once.
//!
//! One soup has about four windows that change. Those of several go through each stage together,
//! so that the processor seldom waits for a result or guesses the end of a loop wrongly.

use ca_pattern::Rect;
use ca_stepper::{BlockKernel, Lanes, Stepper, Vector};
use fearless_simd::{Simd, SimdBase, dispatch, u64x8};

use super::Overflow;
use super::arena::Arena;
use super::bitmap::{HALO, QUADS, STRIP_WIDTH, STRIPS, fits, nonzero_lanes};
use super::quads::FROM_QUAD;
use super::window::{INNER_QUADS, VECTORS, Window};

/// The generations of a step.
pub const STRIDE: u64 = HALO as u64;
/// The most arenas in a step. One word has a bit for each of their strips.
pub const ARENAS: usize = u64::BITS as usize / STRIPS;
const MAX_WINDOWS: usize = ARENAS * STRIPS * QUADS.div_ceil(INNER_QUADS);

pub struct Stepping {
    /// The first `visited` are those of the last step, in the order of arenas, strips and rows.
    windows: Vec<Window>,
    visited: usize,
    /// For each of those, the columns that changed in each quad.
    changed: Vec<[u64; 8]>,
    blocks: Vec<Vector>,
    kernel: BlockKernel,
}

impl Stepping {
    pub fn new(stepper: &Stepper) -> Self {
        Self {
            windows: vec![Window::default(); MAX_WINDOWS],
            visited: 0,
            changed: Vec::new(),
            blocks: Vec::new(),
            kernel: stepper.block_kernel(Lanes::Bits64, VECTORS),
        }
    }

    /// Advances four generations from an even one. The cells must lie within the bitmap's room.
    pub fn step(&mut self, arenas: &mut [Arena]) {
        self.advance(arenas, STRIDE as u32, false);
    }

    /// Advances one generation. After it, [`Self::step`] is valid only once the arena is cleared.
    ///
    /// `bounds` is what [`Bitmap::trim`](super::bitmap::Bitmap::trim) has just returned.
    pub fn step_once(
        &mut self,
        arena: &mut Arena,
        bounds: Option<Rect>,
        odd: bool,
    ) -> Result<(), Overflow> {
        let Some(bounds) = bounds else { return Ok(()) };
        if !fits(bounds) {
            return Err(Overflow);
        }
        arena.stir_all(bounds);
        self.advance(std::slice::from_mut(arena), 1, odd);
        Ok(())
    }

    /// Another [`Self::step_once`] straight after one, in a rule whose generations are all alike.
    /// Only the surroundings of what has just changed can change.
    pub fn step_once_more(&mut self, arena: &mut Arena) {
        self.advance(std::slice::from_mut(arena), 1, false);
    }

    /// Boxes around what the last step changed in one of its arenas. Changes in a strip share a box
    /// unless two quads lie between them.
    pub fn list_changes(&self, arenas: &[Arena], arena: usize, changes: &mut Vec<Rect>) {
        changes.clear();
        let all = self.windows[..self.visited].iter().zip(&self.changed);
        dispatch!(arenas[arena].cells.level, simd => {
            for (window, changed) in all.filter(|(window, _)| window.arena() == arena) {
                let quads = u32::from(nonzero_lanes(u64x8::load_array_ref(simd, changed)));
                let mut quads = quads | quads << 1 & quads >> 1;
                while quads != 0 {
                    let top = quads.trailing_zeros() as usize;
                    let end = top + (quads >> top).trailing_ones() as usize;
                    quads &= u32::MAX << end;
                    let area = window.box_around(changed, top, end);
                    let goes_on = |last: &&mut Rect| {
                        (last.x as usize / STRIP_WIDTH == window.strip())
                            & (area.y <= last.bottom() + HALO as i64)
                    };
                    match changes.last_mut().filter(goes_on) {
                        Some(last) => *last = last.union(area),
                        None => changes.push(area),
                    }
                }
            }
        })
    }

    fn advance(&mut self, arenas: &mut [Arena], generations: u32, odd: bool) {
        dispatch!(arenas[0].cells.level, simd => {
            self.place_windows(arenas);
            // Knowing that there is one plane spares the loops over them.
            match arenas[0].cells.planes.len() {
                1 => self.advance_windows(simd, arenas, 1, generations, odd),
                planes => self.advance_windows(simd, arenas, planes, generations, odd),
            }
        })
    }

    /// Covers the quads that can change with windows.
    #[inline(always)]
    fn place_windows(&mut self, arenas: &mut [Arena]) {
        let (windows, mut slots, mut count) = (&mut self.windows[..MAX_WINDOWS], 0, 0);
        for (index, arena) in arenas.iter_mut().enumerate() {
            arena.begin_step();
            slots |= u64::from(arena.stirred_strips) << (index * STRIPS);
        }
        while slots != 0 {
            let slot = slots.trailing_zeros() as usize;
            slots &= slots - 1;
            let (arena, before) = (&mut arenas[slot / STRIPS], count);
            let mut changing = arena.take_changing(slot % STRIPS);
            loop {
                // Most strips have one or two windows, and this way neither case is a surprise.
                let top = changing.trailing_zeros() as usize;
                changing &= FROM_QUAD[top + INNER_QUADS];
                let next = changing.trailing_zeros() as usize;
                windows[count..][..2]
                    .copy_from_slice(&[Window::new(slot, top - 1), Window::new(slot, next - 1)]);
                count += 1 + usize::from(changing != 0);
                changing &= FROM_QUAD[next + INNER_QUADS];
                if changing == 0 {
                    break;
                }
            }
            arena.visits += (count - before) as u64;
        }
        self.visited = count;
    }

    /// All are read before any is written, since one's cells are another's context.
    #[inline(always)]
    fn advance_windows<S: Simd>(
        &mut self,
        simd: S,
        arenas: &mut [Arena],
        planes: usize,
        generations: u32,
        odd: bool,
    ) {
        let (size, windows) = (planes * VECTORS, &self.windows[..self.visited]);
        if self.changed.len() < windows.len() {
            self.changed.resize(windows.len(), [0; 8]);
            self.blocks.resize(windows.len() * size, Vector::ZERO);
        }
        let blocks = &mut self.blocks[..windows.len() * size];
        for plane in 0..planes {
            let mut sources = [&arenas[0].cells.planes[plane]; ARENAS];
            for (source, arena) in sources.iter_mut().zip(&*arenas) {
                *source = &arena.cells.planes[plane];
            }
            for (window, block) in windows.iter().zip(blocks.chunks_exact_mut(size)) {
                let source = sources[window.arena() % ARENAS];
                window.gather(simd, source, &mut block.as_chunks_mut().0[plane]);
            }
        }
        self.kernel.advance_each(blocks, generations, odd);

        // Recording waits long for what scattering finds, so each has its own loop.
        let changed = &mut self.changed[..windows.len()];
        for ((window, block), kept) in
            windows.iter().zip(blocks.chunks_exact(size)).zip(&mut *changed)
        {
            let planes = &mut arenas[window.arena()].cells.planes[..planes];
            window.scatter(simd, planes, block).store_array(kept);
        }
        let mut slots = 0;
        for (window, changed) in windows.iter().zip(&*changed) {
            let changed = u64x8::load_array_ref(simd, changed);
            let strips = arenas[window.arena()].record(window.strip(), window.first(), changed);
            slots |= strips << (window.slot() - 1);
        }
        for (index, arena) in arenas.iter_mut().enumerate() {
            arena.stirred_strips = (slots >> (index * STRIPS)) as u16;
        }
    }
}
