//! Places moving boxes so that no two ever meet.
//!
//! Boxes of one velocity form a table. Tables with the same vertical speed stand side by side in a
//! band, each further right than those that move more to the left. Each band lies below those that
//! move more upward. So every gap stays as it is, or grows.

use std::cmp::Ordering;

use ca_rule::Rule;

use super::room::Room;

/// How far to move each box.
pub fn shifts(rooms: &[Room], rule: &Rule) -> Vec<[i64; 2]> {
    // No cell sees both sides of twice the range. The rest is for the eye, and for rounding.
    let step = rule.spatial_period() as i64;
    let gap = 2 * i64::from(rule.range()) + 2;
    let speed_along = |axis: usize| {
        move |&a: &usize, &b: &usize| {
            let (a, b) = (&rooms[a], &rooms[b]);
            (a.shift[axis] * b.period).cmp(&(b.shift[axis] * a.period))
        }
    };
    let (across, down) = (speed_along(0), speed_along(1));
    let mut order: Vec<usize> = (0..rooms.len()).collect();
    order.sort_by(|a, b| down(a, b).then(across(a, b)));

    let (mut shifts, mut top) = (vec![[0; 2]; rooms.len()], 0);
    for band in order.chunk_by(|a, b| down(a, b) == Ordering::Equal) {
        let (mut left, mut bottom) = (0, top);
        for table in band.chunk_by(|a, b| across(a, b) == Ordering::Equal) {
            let columns = (table.len() - 1).isqrt() + 1;
            let mut widths = vec![0; columns];
            for (place, &index) in table.iter().enumerate() {
                widths[place % columns] = rooms[index].area.width.max(widths[place % columns]);
            }
            let mut y = top;
            for row in table.chunks(columns) {
                let mut x = left;
                for (&index, width) in row.iter().zip(&widths) {
                    let shift = [x - rooms[index].area.x, y - rooms[index].area.y];
                    shifts[index] = shift.map(|by| by + by.rem_euclid(step));
                    x += width + gap;
                }
                y += row.iter().map(|&index| rooms[index].area.height).max().unwrap_or(0) + gap;
            }
            left += widths.iter().map(|width| width + gap).sum::<i64>();
            bottom = bottom.max(y);
        }
        top = bottom;
    }
    shifts
}
