//! A range-1 rule as a circuit, applied to 256 cells at a time.
//!
//! [`synthesis`] turns the rule's table into gates. On x86 with AVX2 they become machine code;
//! elsewhere, and where memory cannot be made executable, [`interpreter`] runs them.

mod circuit;
mod interpreter;
pub(crate) mod logic;
mod synthesis;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::{Arc, Mutex, PoisonError};

use ca_rule::Rule;
use fearless_simd::{Simd, SimdBase, u64x4};

use crate::SimdLevel;
use circuit::Circuit;

/// 256 cells of one state plane. 32-bit lane 2i is the low half of word i.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Vector(pub [u64; 4]);

impl Vector {
    /// No live cells.
    pub const ZERO: Self = Self([0; 4]);

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, value: u64x4<S>) {
        value.store_array(&mut self.0);
    }
}

/// How a [`Vector`] is cut into rows, and so how wide a block is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lanes {
    /// Eight rows of 32 cells.
    Bits32,
    /// Four rows of 64 cells.
    Bits64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shape {
    lanes: Lanes,
    rows: usize,
}

/// Advances a small block of cells in place: what tiles, HashLife's leaves and soups are made of.
///
/// A block is `rows` vectors for each state plane, plane after plane. Lane l of vector i is row
/// `l * rows + i`, so that a row's neighbours are in the same lane of the adjacent vectors, and
/// bit x is column x. The top and bottom wrap around; beyond the left and right is dead.
#[derive(Clone)]
pub struct BlockKernel {
    shape: Shape,
    vectors: usize,
    /// The step from an even generation, and from an odd one if that differs.
    phases: Arc<[Phase]>,
}

enum Phase {
    #[cfg(target_arch = "x86_64")]
    Generated(x86::Function),
    Interpreted(Arc<Circuit>, SimdLevel),
}

impl Phase {
    fn new(circuit: &Arc<Circuit>, shape: Shape, level: SimdLevel) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(function) = x86::generate(circuit, shape, level) {
            return Self::Generated(function);
        }
        let _ = shape;
        Self::Interpreted(circuit.clone(), level)
    }

    #[inline]
    fn run(&self, shape: Shape, block: &mut [Vector], generations: u32) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Generated(function) => function.call(block, generations),
            Self::Interpreted(circuit, level) => {
                interpreter::run(circuit, shape, *level, block, generations)
            }
        }
    }
}

impl BlockKernel {
    /// Advances the block. `odd` is the parity of its generation; only [`Rule::alternates`] cares.
    ///
    /// # Panics
    /// If the block is not `rows` vectors for each of the rule's planes.
    #[inline]
    pub fn advance(&self, block: &mut [Vector], generations: u32, odd: bool) {
        assert_eq!(block.len(), self.vectors, "the block does not have the kernel's shape");
        match &*self.phases {
            [only] => only.run(self.shape, block, generations),
            phases => {
                for done in 0..generations as usize {
                    phases[(done + usize::from(odd)) % 2].run(self.shape, block, 1);
                }
            }
        }
    }
}

/// A rule's circuits, and the kernels made from them so far.
pub(crate) struct Kernels {
    circuits: Vec<Arc<Circuit>>,
    level: SimdLevel,
    made: Mutex<Vec<BlockKernel>>,
}

impl Kernels {
    /// `None` unless the rule has range 1.
    pub fn new(rule: &Rule, level: SimdLevel) -> Option<Self> {
        let tables = rule.stored_tables()?;
        let distinct = &tables[..if rule.alternates() { 2 } else { 1 }];
        let circuits = distinct.iter().map(|table| Arc::new(Circuit::new(table, rule))).collect();
        Some(Self { circuits, level, made: Mutex::default() })
    }

    pub fn for_block(&self, lanes: Lanes, rows: usize) -> BlockKernel {
        assert!((1..=1024).contains(&rows), "a block has 1 to 1024 vectors in each plane");
        let shape = Shape { lanes, rows };
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kernel) = made.iter().find(|kernel| kernel.shape == shape) {
            return kernel.clone();
        }
        let phases =
            self.circuits.iter().map(|circuit| Phase::new(circuit, shape, self.level)).collect();
        let kernel = BlockKernel { shape, vectors: rows * self.circuits[0].planes(), phases };
        made.push(kernel.clone());
        kernel
    }
}
