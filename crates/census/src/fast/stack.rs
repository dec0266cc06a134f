//! Sends scattered runs of quads through the rule's kernel as one tall block.
//!
//! Each run has one quad of context above and below, and each row four columns of context on
//! either side. Errors creep in from the seams and the sides at one cell a generation, so in four
//! generations they spoil only the context.

use ca_stepper::{BlockKernel, Lanes, Stepper, Vector};
use fearless_simd::{Simd, SimdBase, u64x4};

use super::Overflow;
use super::bitmap::{Bitmap, HALO, OWN, QUADS, STRIP_LENGTH, STRIP_WIDTH};

const LANES: usize = 4;
/// A layer is one quad in each lane. The quads fill one lane after another.
const MAX_LAYERS: usize = 64;
const CAPACITY: usize = LANES * MAX_LAYERS;
/// The quads whose changes are summed up at a time.
const CHUNK: usize = 12;
const MAX_RUN: usize = 5 * CHUNK + 2;
/// Whole vectors of places, enough for any run.
const PLACES: usize = MAX_RUN.next_multiple_of(16);
/// A chunk of ones, then a chunk of zeros.
const MASKS: [u64; 2 * CHUNK] = {
    let (mut masks, mut index) = ([0; _], 0);
    while index < CHUNK {
        (masks[index], index) = (u64::MAX, index + 1);
    }
    masks
};
const LEFT_EDGE: u64 = OWN & !(OWN << HALO);
const RIGHT_EDGE: u64 = OWN & !(OWN >> HALO);
/// A spare quad of the bitmap, which takes what is thrown away.
const SINK: u16 = (STRIP_LENGTH + QUADS + 2) as u16;

/// Consecutive quads of a strip, the two of context included.
#[derive(Clone, Copy)]
pub struct Run {
    pub strip: usize,
    pub first: usize,
    pub length: usize,
}

/// What changed in a run. In the sets of quads, bit 0 is the first quad after the context.
pub struct Change {
    pub columns: u64,
    pub anywhere: u64,
    /// The quads that changed within four columns of the strip to the left.
    pub left: u64,
    pub right: u64,
}

pub struct Stack {
    runs: Vec<Run>,
    quads: usize,
    /// Where each quad is in the bitmap.
    places: [u16; CAPACITY + PLACES],
    /// The columns in which each quad changed.
    changed: [u64; CAPACITY + CHUNK],
    block: Box<[[Vector; HALO]; MAX_LAYERS]>,
    before: Box<[[Vector; HALO]; MAX_LAYERS]>,
    stepper: Stepper,
    /// By the number of layers. Each is generated when first needed.
    kernels: Vec<Option<BlockKernel>>,
}

#[inline(always)]
fn transposed<S: Simd>(simd: S, [a, b, c, d]: [u64x4<S>; 4]) -> [u64x4<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use fearless_simd::SimdInto;
        let [a, b, c, d] = transposed_avx2(avx2, [a.into(), b.into(), c.into(), d.into()]);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let ((ac_low, ac_high), (bd_low, bd_high)) =
        (simd.interleave_u64x4(a, c), simd.interleave_u64x4(b, d));
    let ((first, second), (third, fourth)) =
        (simd.interleave_u64x4(ac_low, bd_low), simd.interleave_u64x4(ac_high, bd_high));
    [first, second, third, fourth]
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// The portable form compiles to shuffles across the halves of a vector, which cost double.
    #[inline(always)]
    fn transposed_avx2(avx2: Avx2, rows: [[u64; 4]; 4]) -> [[u64; 4]; 4] {
        use std::arch::x86_64::*;
        let _ = avx2;
        let [a, b, c, d]: [__m256i; 4] = bytemuck::cast(rows);
        let (ab_even, ab_odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
        let (cd_even, cd_odd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
        bytemuck::cast([
            _mm256_permute2x128_si256::<0x20>(ab_even, cd_even),
            _mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd),
            _mm256_permute2x128_si256::<0x31>(ab_even, cd_even),
            _mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd),
        ])
    }
);

impl Stack {
    pub fn new(stepper: &Stepper) -> Self {
        Self {
            runs: Vec::new(),
            quads: 0,
            places: [SINK; _],
            changed: [0; _],
            block: Box::new([[Vector::ZERO; _]; _]),
            before: Box::new([[Vector::ZERO; _]; _]),
            stepper: stepper.clone(),
            kernels: vec![None; MAX_LAYERS + 1],
        }
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.quads = 0;
    }

    pub fn quads(&self) -> usize {
        self.quads
    }

    #[inline(always)]
    pub fn push(&mut self, run: Run) -> Result<(), Overflow> {
        if run.length > MAX_RUN || self.quads + run.length > CAPACITY {
            return Err(Overflow);
        }
        // Writing too many places is quicker than counting them.
        let first = (run.strip * STRIP_LENGTH + run.first) as u16;
        for (step, place) in self.places[self.quads..][..PLACES].iter_mut().enumerate() {
            *place = first + step as u16;
        }
        self.quads += run.length;
        self.runs.push(run);
        Ok(())
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// What changed in a run, given how many quads are stacked before it.
    #[inline(always)]
    pub fn change<S: Simd>(&self, simd: S, before: usize, run: Run) -> Change {
        let zero = u64x4::splat(simd, 0);
        let (length, mut columns, mut quads) = (run.length - 2, zero, [0; 3]);
        // Reading past the end and masking is quicker than a branch that cannot be foreseen.
        for start in (0..length).step_by(CHUNK) {
            let chunk = self.changed[before + 1 + start..][..CHUNK].as_chunks().0;
            let masks = MASKS[CHUNK - (length - start).min(CHUNK)..][..CHUNK].as_chunks().0;
            for part in 0..CHUNK / LANES {
                let changed = u64x4::load_array_ref(simd, &chunk[part])
                    & u64x4::load_array_ref(simd, &masks[part]);
                columns |= changed;
                for (quads, within) in quads.iter_mut().zip([OWN, LEFT_EDGE, RIGHT_EDGE]) {
                    let same = simd.simd_eq_u64x4(changed & u64x4::splat(simd, within), zero);
                    *quads |= (simd.to_bitmask_mask64x4(same) ^ 0b1111) << (start + part * LANES);
                }
            }
        }
        let ([a, b, c, d], [anywhere, left, right]): ([u64; LANES], _) = (columns.into(), quads);
        Change { columns: a | b | c | d, anywhere, left, right }
    }

    /// Advances the runs by up to four generations, in the bitmap.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, cells: &mut Bitmap, generations: u32, odd: bool) {
        // Tall blocks are rare, so they share kernels.
        let layers = self.quads.div_ceil(LANES).max(1);
        let layers = if layers > 16 { layers.next_multiple_of(4) } else { layers }.min(MAX_LAYERS);
        self.places[self.quads..][..16].fill(SINK);
        self.gather(simd, cells, layers);
        let mut end = 0;
        for run in &self.runs {
            (self.places[end], self.places[end + run.length - 1]) = (SINK, SINK);
            end += run.length;
        }
        let generate = || self.stepper.block_kernel(Lanes::Bits64, layers * HALO);
        let kernel = self.kernels[layers].get_or_insert_with(generate);
        kernel.advance(self.block[..layers].as_flattened_mut(), generations, odd);
        self.scatter(simd, cells, layers);
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, cells: &Bitmap, layers: usize) {
        let quads = cells.strips.as_flattened();
        for layer in 0..layers {
            let mut lanes = [u64x4::splat(simd, 0); LANES];
            for (lane, rows) in lanes.iter_mut().enumerate() {
                let place = usize::from(self.places[lane * layers + layer]);
                let around = &quads[place - STRIP_LENGTH..][..=2 * STRIP_LENGTH];
                let left = u64x4::load_array_ref(simd, &around[0]);
                let own = u64x4::load_array_ref(simd, &around[STRIP_LENGTH]);
                let right = u64x4::load_array_ref(simd, &around[2 * STRIP_LENGTH]);
                *rows = left >> STRIP_WIDTH as u32 | own | right << STRIP_WIDTH as u32;
            }
            for (row, vector) in transposed(simd, lanes).into_iter().enumerate() {
                vector.store_array(&mut self.block[layer][row].0);
                vector.store_array(&mut self.before[layer][row].0);
            }
        }
    }

    #[inline(always)]
    fn scatter<S: Simd>(&mut self, simd: S, cells: &mut Bitmap, layers: usize) {
        let (quads, own) = (cells.strips.as_flattened_mut(), u64x4::splat(simd, OWN));
        for layer in 0..layers {
            let (mut rows, mut changed) = ([own; HALO], u64x4::splat(simd, 0));
            for (row, kept) in rows.iter_mut().enumerate() {
                let new = u64x4::load_array_ref(simd, &self.block[layer][row].0);
                changed |= new ^ u64x4::load_array_ref(simd, &self.before[layer][row].0);
                *kept &= new;
            }
            let changed: [u64; LANES] = (changed & own).into();
            for (lane, quad) in transposed(simd, rows).into_iter().enumerate() {
                let index = lane * layers + layer;
                quad.store_array(&mut quads[usize::from(self.places[index])]);
                self.changed[index] = changed[lane];
            }
        }
    }
}
