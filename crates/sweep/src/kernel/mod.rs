//! One generation under a whole range of rules.

mod isotropic;
mod life_like;

use crate::Space;
use crate::frame::{Frame, LANES, Layout};
use crate::range::View;
use crate::space::Transitions;

/// Every generation that can follow a frame: a shared image, plus any choice of masks.
pub(crate) struct Successors {
    /// The layout of the frame, and so of the image and the masks.
    pub layout: Layout,
    /// The cells that live in every rule, and those of the masks now toggled.
    pub image: Vec<u64>,
    /// The open transitions that some cell of the frame uses.
    pub used: Transitions,
    /// For each of them, the cells that use it.
    masks: Vec<u64>,
    place_of_mask: [u8; Transitions::BITS as usize],
}

impl Default for Successors {
    fn default() -> Self {
        let (image, masks) = (Vec::new(), Vec::new());
        Self { layout: Layout::default(), image, used: 0, masks, place_of_mask: [0; _] }
    }
}

impl Successors {
    /// Becomes the successors of this frame.
    pub fn compute(&mut self, space: Space, frame: &Frame, view: View) {
        self.layout = frame.layout;
        self.used = 0;
        self.masks.clear();
        self.image.resize(frame.layout.len().next_multiple_of(LANES), 0);
        match space {
            Space::LifeLike => life_like::compute(frame, view, self),
            Space::Isotropic => isotropic::compute(frame, view, self),
        }
    }

    /// The cells that use a transition.
    pub fn mask(&self, transition: usize) -> &[u64] {
        &self.masks[self.start_of_mask(transition)..][..self.image.len()]
    }

    /// Adds a transition's cells to the image, or takes them out again.
    pub fn toggle(&mut self, transition: usize) {
        let mask = &self.masks[self.start_of_mask(transition)..];
        self.image.iter_mut().zip(mask).for_each(|(word, cells)| *word ^= cells);
    }

    /// The mask of a transition, which from now on counts as used.
    #[inline]
    fn mask_mut(&mut self, transition: usize) -> &mut [u64] {
        if self.used >> transition & 1 == 0 {
            self.place_of_mask[transition] = self.used.count_ones() as u8;
            self.used |= 1 << transition;
            self.masks.resize(self.masks.len() + self.image.len(), 0);
        }
        let start = self.start_of_mask(transition);
        &mut self.masks[start..][..self.image.len()]
    }

    fn start_of_mask(&self, transition: usize) -> usize {
        usize::from(self.place_of_mask[transition]) * self.image.len()
    }
}
