//! One generation as a bitmap cropped to its box, so that translated copies are equal.
//!
//! The bitmap has a margin of one dead cell all round, which is as far as the next generation can
//! reach. It is cut into strips 64 columns wide, each a run of `stride` words from top to bottom,
//! where bit i is column i. The strips follow one another, between two guards of zeros. So the
//! words above and below word n are n ± 1 and those beside it n ± stride, with no special case at
//! any edge, and one flat loop steps the lot. An *image* is the next generation in the same
//! layout, without the guards and not yet cropped.

use ca_pattern::{Cells, CellsBuilder};

/// The greatest width and height of a pattern that is swept.
pub(crate) const MAX_SIDE: i64 = 8192;

/// The words that a kernel handles at once. Images and the last guard are padded by this much.
pub(crate) const LANES: usize = 4;

/// Where a frame's live cells lie. An empty frame has no width and no height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub x: i64,
    pub y: i64,
    pub width: usize,
    pub height: usize,
}

impl Layout {
    pub fn stride(&self) -> usize {
        self.height + 2
    }

    pub fn strips(&self) -> usize {
        (self.width + 2).div_ceil(64)
    }

    /// The number of words in the strips.
    pub fn len(&self) -> usize {
        self.strips() * self.stride()
    }

    /// The number of zeros before the first strip.
    pub fn guard(&self) -> usize {
        self.stride() + 1
    }

    /// The cells of strips that are laid out like this.
    pub fn cells(&self, strips: &[u64]) -> Cells {
        let mut builder = CellsBuilder::with_capacity(self.len());
        for row in 0..self.height {
            for strip in 0..self.strips() {
                let (x, y) = (self.x - 1 + 64 * strip as i64, self.y + row as i64);
                builder.add_bits(x, y, 0, strips[strip * self.stride() + row + 1]);
            }
        }
        builder.finish()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub layout: Layout,
    /// Both guards and the strips between them.
    pub words: Vec<u64>,
}

impl Frame {
    /// The cells with the corner of their box at (1, 1), where no row straddles two words.
    pub fn new(cells: &Cells) -> Self {
        let mut frame = Self::default();
        let Some(bounds) = cells.bounds() else {
            frame.clear(Layout::default());
            return frame;
        };
        let (width, height) = (bounds.width as usize, bounds.height as usize);
        let layout = Layout { x: 1, y: 1, width, height };
        frame.clear(layout);
        for word in cells.translated(1 - bounds.x, 1 - bounds.y).words() {
            let place = word.x() as usize / 64 * layout.stride() + word.y() as usize;
            frame.words[layout.guard() + place] = word.bits();
        }
        frame
    }

    pub fn is_empty(&self) -> bool {
        self.layout.width == 0
    }

    pub fn strips(&self) -> &[u64] {
        &self.words[self.layout.guard()..][..self.layout.len()]
    }

    /// Whether a cell is alive, counting from the corner of the box.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        let place = self.layout.guard() + (x + 1) / 64 * self.layout.stride() + y + 1;
        self.words[place] >> ((x + 1) % 64) & 1 == 1
    }

    /// A hash of the picture, wherever it lies.
    pub fn hash(&self) -> u64 {
        let size = (self.layout.width << 32 | self.layout.height) as u64;
        let sum =
            self.strips().iter().fold(0_u64, |sum, &word| sum.rotate_left(23).wrapping_add(word));
        (sum ^ size.rotate_left(17)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Becomes the live part of an image of a frame that had the layout `from`.
    pub fn crop(&mut self, image: &[u64], from: Layout) {
        let (stride, strips) = (from.stride(), from.strips());
        let strip = |number: usize| &image[number * stride..][..stride];
        let columns = |number| {
            let union = strip(number).iter().fold(0, |union, word| union | word);
            (union != 0).then_some((64 * number, union))
        };
        let Some(first) = (0..strips).find_map(columns) else {
            return self.clear(Layout::default());
        };
        let last = (first.0 / 64 + 1..strips).rev().find_map(columns).unwrap_or(first);
        let left = first.0 + first.1.trailing_zeros() as usize;
        let right = last.0 + 64 - last.1.leading_zeros() as usize;
        let occupied = |row: &usize| (0..strips).any(|number| image[number * stride + row] != 0);
        let top = (0..stride).find(occupied).unwrap_or(0);
        let height = (0..stride).rfind(occupied).unwrap_or(0) + 1 - top;
        let (x, y) = (from.x - 1 + left as i64, from.y - 1 + top as i64);
        let layout = Layout { x, y, width: right - left, height };
        self.clear(layout);

        // The margin is column `left - 1`, which may be -1: count from one strip further left.
        let (skipped, shift) = (left.div_ceil(64), (left + 63) % 64);
        let source =
            |number: usize| (1..=strips).contains(&number).then(|| &strip(number - 1)[top..]);
        for number in 0..layout.strips() {
            let rows = &mut self.words[layout.guard() + number * layout.stride() + 1..][..height];
            if let Some(low) = source(skipped + number) {
                rows.iter_mut().zip(low).for_each(|(row, low)| *row = low >> shift);
            }
            if let Some(high) = source(skipped + number + 1).filter(|_| shift != 0) {
                rows.iter_mut().zip(high).for_each(|(row, high)| *row |= high << (64 - shift));
            }
        }
    }

    fn clear(&mut self, layout: Layout) {
        self.layout = layout;
        self.words.clear();
        self.words.resize(layout.len() + 2 * layout.guard() + LANES, 0);
    }
}

/// The number of live cells in some words.
pub(crate) fn population(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}
