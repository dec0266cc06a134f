//! A rule as a list of cases: "if these counts lie in these ranges, the cell will be so".
//!
//! The 3×3 square is covered by groups of cells. With nine groups of one cell, the cases are the
//! prime implicants of the table and of its complement. Larger groups give far fewer cases, where
//! their counts decide the outcome.

use ca_rule::Table;

/// The least and the most live cells in a group.
pub(super) type Range = (usize, usize);

/// Ranges for the groups' counts that decide the outcome, and of which none can be widened.
pub(super) struct Implicant {
    pub ranges: Vec<Range>,
    pub outcome: bool,
}

/// Bit 0 is set if some picture within the ranges leads to death, bit 1 if some leads to life.
type Outcomes = u8;

/// All prime implicants over groups given as masks of a table index. Unit propagation on them
/// draws every conclusion about the counts that follows from one transition.
///
/// `None` if the groups' counts do not always decide.
pub(super) fn implicants(table: &Table, groups: &[usize]) -> Option<Vec<Implicant>> {
    let boxes = Boxes::new(groups);
    let mut outcomes: Vec<Outcomes> = vec![0; boxes.len()];
    for index in 0..Table::LEN {
        let count = |group: &usize| (index & group).count_ones() as usize;
        let point = boxes.number(groups.iter().map(count).map(|count| (count, count)));
        outcomes[point] |= 1 << u8::from(table.get(index));
    }
    if outcomes.contains(&0b11) {
        return None;
    }
    // Narrower ranges have lower numbers, so both parts of a box are known before it.
    for number in 0..boxes.len() {
        let wide = boxes.ranges(number).enumerate().find(|(_, (least, most))| least < most);
        if let Some((group, (least, most))) = wide {
            let parts = [(least, least), (least + 1, most)];
            let [low, high] = parts.map(|part| outcomes[boxes.with(number, group, part)]);
            outcomes[number] = low | high;
        }
    }
    let is_prime = |&number: &usize| {
        matches!(outcomes[number], 0b01 | 0b10)
            && boxes.widenings(number).all(|wider| outcomes[wider] == 0b11)
    };
    let implicant = |number| Implicant {
        ranges: boxes.ranges(number).collect(),
        outcome: outcomes[number] == 0b10,
    };
    Some((0..boxes.len()).filter(is_prime).map(implicant).collect())
}

/// A numbering of all choices of one range for each group.
struct Boxes(Vec<Axis>);

struct Axis {
    size: usize,
    /// Narrowest first.
    ranges: Vec<Range>,
    weight: usize,
}

impl Axis {
    fn range(&self, number: usize) -> Range {
        self.ranges[number / self.weight % self.ranges.len()]
    }

    fn number(&self, range: Range) -> usize {
        self.weight * self.ranges.iter().take_while(|&&other| other != range).count()
    }
}

impl Boxes {
    fn new(groups: &[usize]) -> Self {
        let mut next_weight = 1;
        let axis = |group: &usize| {
            let size = group.count_ones() as usize;
            let of_width = |width| (0..=size - width).map(move |least| (least, least + width));
            let ranges: Vec<Range> = (0..=size).flat_map(of_width).collect();
            let weight = next_weight;
            next_weight *= ranges.len();
            Axis { size, ranges, weight }
        };
        Self(groups.iter().map(axis).collect())
    }

    fn len(&self) -> usize {
        self.0.iter().map(|axis| axis.ranges.len()).product()
    }

    fn number(&self, ranges: impl Iterator<Item = Range>) -> usize {
        self.0.iter().zip(ranges).map(|(axis, range)| axis.number(range)).sum()
    }

    fn ranges(&self, number: usize) -> impl Iterator<Item = Range> {
        self.0.iter().map(move |axis| axis.range(number))
    }

    /// The box with another range for one group.
    fn with(&self, number: usize, group: usize, range: Range) -> usize {
        let axis = &self.0[group];
        number - axis.number(axis.range(number)) + axis.number(range)
    }

    /// The boxes with one range wider by one.
    fn widenings(&self, number: usize) -> impl Iterator<Item = usize> {
        self.ranges(number).enumerate().flat_map(move |(group, (least, most))| {
            let lower = (least > 0).then(|| (least - 1, most));
            let higher = (most < self.0[group].size).then_some((least, most + 1));
            lower.into_iter().chain(higher).map(move |range| self.with(number, group, range))
        })
    }
}
