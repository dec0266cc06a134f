//! Sums the cells of a wide neighbourhood from a few running sums.
//!
//! Wherever the weight changes along a row, the sum gains that change times a prefix sum along the
//! row. Where the outline runs straight, down or diagonally, those places lie on a line, and a
//! second running sum along that line adds them all at once. A square takes 4 taps and a diamond 8,
//! whatever the range; a disc takes a number that grows with the range, not with its square.

/// One term of the count: a running sum at an offset from the cell.
#[derive(Clone, Copy)]
pub struct Tap {
    /// An index into [`Outline::slopes`].
    pub table: usize,
    pub dx: isize,
    pub dy: isize,
}

/// The first tap less the second, times the weight.
pub type Line = ([Tap; 2], u32);

#[derive(Clone, Default)]
pub struct Outline {
    /// For each table of sums, the columns that its lines move per row. Its entry for (x, y) is
    /// the live cells left of x in row y, plus its entry for (x - slope, y - 1).
    pub slopes: Vec<isize>,
    /// For each kind of cell, the lines whose sum is its count.
    pub kinds: Vec<Vec<Line>>,
}

impl Outline {
    /// Adds a kind of cell. The weight must be 0 beyond the range.
    pub fn add(&mut self, range: usize, weight: impl Fn(isize, isize) -> i32) {
        let range = range as isize;
        let places = (-range..=range).flat_map(|dy| (-range..=range + 1).map(move |dx| (dx, dy)));
        let index = |dx: isize, dy: isize| ((dy + range) * (2 * range + 2) + dx + range) as usize;
        let mut steps: Vec<i32> =
            places.clone().map(|(dx, dy)| weight(dx - 1, dy) - weight(dx, dy)).collect();
        let mut lines = Vec::new();
        for (dx, dy) in places {
            let step = steps[index(dx, dy)];
            if step == 0 {
                continue;
            }
            let length = |slope: isize| {
                let goes_on = |&down: &isize| {
                    let x = dx + slope * down;
                    (-range..=range + 1).contains(&x) && steps[index(x, dy + down)] == step
                };
                (0..=range - dy).take_while(goes_on).count() as isize
            };
            let (length, slope) =
                [1, -1].into_iter().fold((length(0), 0), |best, slope| match length(slope) {
                    longer if longer > best.0 => (longer, slope),
                    _ => best,
                });
            (0..length).for_each(|down| steps[index(dx + slope * down, dy + down)] = 0);
            let table = self.table(slope);
            let tap = |down: isize| Tap { table, dx: dx + slope * down, dy: dy + down };
            let (last, before) = (tap(length - 1), tap(-1));
            lines.push((
                if step > 0 { [last, before] } else { [before, last] },
                step.unsigned_abs(),
            ));
        }
        self.kinds.push(lines);
    }

    fn table(&mut self, slope: isize) -> usize {
        self.slopes.iter().position(|&known| known == slope).unwrap_or_else(|| {
            self.slopes.push(slope);
            self.slopes.len() - 1
        })
    }
}
