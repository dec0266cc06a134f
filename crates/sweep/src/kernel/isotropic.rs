//! The isotropic kernel: one look-up for each cell that has a live cell in its square.

use super::Successors;
use crate::Space;
use crate::frame::Frame;
use crate::range::View;

pub(super) fn compute(frame: &Frame, view: View, successors: &mut Successors) {
    let alphabet = Space::Isotropic.alphabet();
    let (stride, guard, words) = (frame.layout.stride(), frame.layout.guard(), &frame.words);
    // A word with the cell on either side of it. Bit i + 1 is column i.
    let widened = |place: usize| {
        u128::from(words[place - stride] >> 63)
            | u128::from(words[place]) << 1
            | u128::from(words[place + stride] & 1) << 65
    };
    successors.image.fill(0);
    let mut rows = [0, widened(guard - 1), widened(guard)];
    for place in 0..frame.layout.len() {
        rows = [rows[1], rows[2], widened(guard + place + 1)];
        let any = rows[0] | rows[1] | rows[2];
        let mut near = (any | any >> 1 | any >> 2) as u64;
        let mut live = 0;
        while near != 0 {
            let x = near.trailing_zeros();
            near &= near - 1;
            // This is the table's index mirrored, which has the same transition.
            let index = rows.iter().fold(0, |index, row| index << 3 | (row >> x) as usize & 7);
            let transition = alphabet.number(index);
            live |= ((view.live >> transition) as u64 & 1) << x;
            if view.open >> transition & 1 == 1 {
                successors.mask_mut(transition)[place] |= 1 << x;
            }
        }
        successors.image[place] = live;
    }
}
