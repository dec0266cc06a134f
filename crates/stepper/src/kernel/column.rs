//! The kernel for a [slab](crate::slab), which advances one column of vectors at a time.

use super::circuit::Wiring;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::native;
use crate::SimdLevel;

/// A column is `rows` vectors of [`SimdLevel::lanes`] words for each state plane. Bit b of vector i
/// is row `b * rows + i`, and each lane is a column of cells of its own. Above and below is dead.
pub struct ColumnKernel {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    function: native::Function,
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
impl ColumnKernel {
    /// `None` where code cannot be generated.
    pub fn new(wiring: &Wiring, rows: usize, level: SimdLevel) -> Option<Self> {
        native::generate_column(wiring, rows, level).map(|function| Self { function })
    }

    /// Writes the next generation of the middle one of three columns over the first.
    #[inline]
    pub fn advance(&self, columns: &mut [u64]) {
        self.function.call(bytemuck::cast_slice_mut(columns), 1);
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
impl ColumnKernel {
    pub fn new(_: &Wiring, _: usize, _: SimdLevel) -> Option<Self> {
        None
    }

    pub fn advance(&self, _: &mut [u64]) {}
}
