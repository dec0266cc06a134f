//! Counts the cells in a wide neighbourhood from a few running sums.
//!
//! Each row of a neighbourhood is the difference of two prefix sums along that row. Where the
//! outline runs straight, down or diagonally, those ends lie on a line, and a second running sum
//! along that line adds them all at once. A square takes 4 taps and a diamond 8, whatever the
//! range; a disc takes a number that grows with the range, not with its square.

use ca_rule::Ranged;

/// One term of the count: a running sum at an offset from the cell.
#[derive(Clone, Copy)]
pub struct Tap {
    /// An index into [`Outline::slopes`].
    pub table: usize,
    pub dx: isize,
    pub dy: isize,
}

#[derive(Clone)]
pub struct Outline {
    /// For each table of sums, the columns that its lines move per row. Its entry for (x, y) is
    /// the live cells left of x in row y, plus its entry for (x - slope, y - 1).
    pub slopes: Vec<isize>,
    /// The count, centre included, is the sum of each first tap less each second.
    pub taps: Vec<[Tap; 2]>,
}

impl Outline {
    pub fn new(ranged: &Ranged) -> Self {
        let range = ranged.range() as isize;
        let half_width = |dy: isize| ranged.half_width(dy.unsigned_abs() as u32) as isize;
        let mut outline = Self { slopes: Vec::new(), taps: Vec::new() };
        let mut first = -range;
        while first <= range {
            let last_along = |slope| {
                (first..range)
                    .find(|&dy| half_width(dy + 1) - half_width(dy) != slope)
                    .unwrap_or(range)
            };
            let (last, slope) = [1, -1, 0]
                .map(|slope| (last_along(slope), slope))
                .into_iter()
                .max_by_key(|run| run.0)
                .unwrap_or((first, 0));
            let (before, end) = (half_width(first) - slope, half_width(last));
            let (right, left) = (outline.table(slope), outline.table(-slope));
            let tap = |table, dx, dy| Tap { table, dx, dy };
            outline.taps.push([tap(right, end + 1, last), tap(right, before + 1, first - 1)]);
            outline.taps.push([tap(left, -before, first - 1), tap(left, -end, last)]);
            first = last + 1;
        }
        outline
    }

    fn table(&mut self, slope: isize) -> usize {
        self.slopes.iter().position(|&known| known == slope).unwrap_or_else(|| {
            self.slopes.push(slope);
            self.slopes.len() - 1
        })
    }
}
