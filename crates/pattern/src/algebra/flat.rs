//! Set operations and cropping on flat cells.

use std::ops::{Add, BitAnd, BitXor, Sub};

use crate::{Cells, CellsBuilder, Rect, SetOperation, Word};

impl Cells {
    /// The two combined. The operators `+`, `-`, `&` and `^` on references do the same.
    pub fn combine(&self, operation: SetOperation, other: &Self) -> Self {
        let mut words = masked(self, other, |right| operation.keeps_left(right));
        if operation.keeps_right(0) != 0 {
            words.extend(masked(other, self, |left| operation.keeps_right(left)));
            // The stable sort merges two ordered runs in one pass.
            words.sort_by_key(|word| (word.y, word.x_and_plane));
        }
        let mut builder = CellsBuilder::with_capacity(words.len());
        words.iter().for_each(|it| builder.add_aligned(it.x(), it.y, it.plane(), it.bits));
        builder.finish()
    }

    /// The cells inside the box.
    pub fn crop(&self, rect: Rect) -> Self {
        let from = |column: i64| u64::MAX.checked_shl(column.clamp(0, 64) as u32).unwrap_or(0);
        let rows = &self.words[self.words.partition_point(|word| word.y < rect.y)..];
        let inside = rows.iter().take_while(|word| word.y < rect.bottom()).map(|word| Word {
            bits: word.bits & from(rect.x - word.x()) & !from(rect.right() - word.x()),
            ..*word
        });
        Self { words: inside.filter(|word| word.bits != 0).collect() }
    }
}

/// The words of `cells`, cut down to what `keep` makes of the cells that `stencil` occupies there.
/// The time follows the size of `cells`, however large the stencil.
fn masked(cells: &Cells, stencil: &Cells, keep: impl Fn(u64) -> u64) -> Vec<Word> {
    let place = |word: &Word| (word.y, word.x());
    let mut ahead = stencil.words();
    let cut = cells.words.iter().map(|word| {
        let mut reach = 1;
        while ahead.get(reach).is_some_and(|it| place(it) < place(word)) {
            reach *= 2;
        }
        let window = &ahead[..reach.min(ahead.len())];
        ahead = &ahead[window.partition_point(|it| place(it) < place(word))..];
        let planes = ahead.iter().take_while(|it| place(it) == place(word));
        Word { bits: word.bits & keep(planes.fold(0, |all, it| all | it.bits)), ..*word }
    });
    cut.filter(|word| word.bits != 0).collect()
}

macro_rules! operator {
    ($name:ident, $method:ident, $operation:ident) => {
        impl $name for &Cells {
            type Output = Cells;

            fn $method(self, other: Self) -> Cells {
                self.combine(SetOperation::$operation, other)
            }
        }
    };
}

operator!(Add, add, Union);
operator!(Sub, sub, Difference);
operator!(BitAnd, bitand, Intersection);
operator!(BitXor, bitxor, ExclusiveOr);
