//! Many small blocks in one call.

use super::BlockKernel;
use crate::Vector;

impl BlockKernel {
    /// [`BlockKernel::advance`] for each of some blocks that lie one after another. For small
    /// blocks this is quicker, as two may share the registers.
    ///
    /// # Panics
    /// If the last block is not whole.
    pub fn advance_each(&self, blocks: &mut [Vector], generations: u32, odd: bool) {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(function) = self.function() {
            return function.call_each(blocks, generations);
        }
        blocks.chunks_mut(self.vectors).for_each(|block| self.advance(block, generations, odd));
    }
}
