//! The fewest ternary operations that finish a birth/survival rule, for AVX-512.
//!
//! Two operations sum three cells of a row. Four more count the ones and the twos of three such sums.
//! From those and the cell itself, a chain of about four operations gives the next state. Each reads
//! the one before it and two of the five inputs, so the chain can be found backwards from its goal.

use ca_rule::Counts;

/// The value for each combination of the two counts, 0 to 3, and the cell.
type Truth = u32;

/// The inputs are two bits for the count of ones, two for that of twos, and the cell.
const INPUTS: usize = 5;
/// A count of 0 to 3 is told by any two of: odd, over one, and neither least nor most.
const CODES: [[u8; 2]; 3] = [[0b1010, 0b1100], [0b1010, 0b0110], [0b1100, 0b0110]];
/// The partial chains that are kept at each length. The search then takes under a millisecond.
const BEAM: usize = 32;
/// A longer chain is no better than the rule's plain gates.
const LONGEST: usize = 6;

#[derive(Clone)]
pub struct Chain {
    codes: [[u8; 2]; 2],
    /// Each operation's table and inputs. [`INPUTS`] stands for the operation before.
    links: Vec<(u8, [usize; 3])>,
}

/// What an operation must give, where `care` is set.
#[derive(Clone, Copy)]
struct Goal {
    value: Truth,
    care: Truth,
}

/// The end of a chain, and the goal that it leaves for the start.
#[derive(Clone, Copy)]
struct Tail {
    goal: Goal,
    codes: [[u8; 2]; 2],
    inputs: [Truth; INPUTS],
    /// The tail that is one shorter, and the inputs that the operation between the two reads.
    after: Option<(usize, [usize; 2])>,
}

impl Chain {
    pub fn find(Counts { birth, survival }: Counts) -> Option<Self> {
        let neighbours =
            |ones: u32, twos: u32, cell: bool| (ones + 2 * twos).wrapping_sub(cell.into());
        let care = truth(|ones, twos, cell| neighbours(ones, twos, cell) <= 8);
        let value = truth(|ones, twos, cell| {
            [birth, survival][usize::from(cell)].wrapping_shr(neighbours(ones, twos, cell)) & 1 == 1
        });
        let start = |codes @ [of_ones, of_twos]: [[u8; 2]; 2]| {
            let [a, b] = of_ones.map(|code| truth(|ones, _, _| code >> ones & 1 == 1));
            let [c, d] = of_twos.map(|code| truth(|_, twos, _| code >> twos & 1 == 1));
            let inputs = [a, b, c, d, truth(|_, _, cell| cell)];
            Tail { goal: Goal { value, care }, codes, inputs, after: None }
        };
        let mut tails: Vec<_> = CODES.iter().flat_map(|&a| CODES.map(|b| start([a, b]))).collect();
        let mut kept = Vec::new();
        for _ in 0..LONGEST {
            if let Some(chain) = tails.iter().find_map(|tail| tail.complete(&kept)) {
                return Some(chain);
            }
            // The fewer cases a goal cares about, the easier it is. Ties are broken evenly.
            tails.sort_by_cached_key(|Tail { goal, .. }| {
                (
                    goal.care.count_ones(),
                    (goal.value ^ goal.care.rotate_left(7)).wrapping_mul(0x9E37_79B9),
                )
            });
            let first = kept.len();
            kept.extend(tails.drain(..).take(BEAM));
            (first..kept.len()).for_each(|place| kept[place].lengthen(place, &mut tails));
        }
        None
    }

    /// The next state, from the ones and twos of three rows' sums. `ternary` applies a table.
    pub fn evaluate<B: Copy>(
        &self,
        rows: [[B; 2]; 3],
        cell: B,
        mut ternary: impl FnMut(u8, [B; 3]) -> B,
    ) -> B {
        let mut wires = [cell; INPUTS + 1];
        for (place, code) in self.codes.as_flattened().iter().enumerate() {
            let table =
                (0..8_u8).fold(0, |table, bits| table | (code >> bits.count_ones() & 1) << bits);
            wires[place] = ternary(table, rows.map(|sum| sum[place / 2]));
        }
        for &(table, inputs) in &self.links {
            wires[INPUTS] = ternary(table, inputs.map(|input| wires[input]));
        }
        wires[INPUTS]
    }
}

impl Tail {
    /// Adds the tails that are one operation longer. Wherever two inputs leave the goal open, the
    /// operation passes on the one before it, either as it is or inverted.
    fn lengthen(&self, place: usize, tails: &mut Vec<Self>) {
        for pair @ [a, b] in pairs() {
            let cases = cases(self.goal.care, [self.inputs[a], self.inputs[b]]);
            let open: Vec<Truth> = cases.filter(|&case| self.goal.is_open(case)).collect();
            let care: Truth = open.iter().sum();
            for choice in 0..1 << (open.len() - 1) {
                let inverted: Truth =
                    open.iter().zip(0..).map(|(case, at)| case * (choice >> at & 1)).sum();
                let goal = Goal { value: (self.goal.value ^ inverted) & care, care };
                tails.push(Self { goal, after: Some((place, pair)), ..*self });
            }
        }
    }

    /// The whole chain, if one operation meets the goal.
    fn complete(&self, kept: &[Self]) -> Option<Chain> {
        let mut triples = pairs().flat_map(|[a, b]| (0..b).map(move |c| [a, b, c]));
        let meet =
            |three: [usize; 3]| Some((three, self.goal.meet(three.map(|it| self.inputs[it]))?));
        let (first, (table, mut value)) = triples.find_map(meet)?;
        let (mut links, mut tail) = (vec![(table, first)], self);
        while let Some((shorter, [a, b])) = tail.after {
            tail = &kept[shorter];
            let (table, next) = tail.goal.meet([value, self.inputs[a], self.inputs[b]])?;
            links.push((table, [INPUTS, a, b]));
            value = next;
        }
        Some(Chain { codes: self.codes, links })
    }
}

impl Goal {
    fn is_open(self, case: Truth) -> bool {
        self.value & case != 0 && self.value & case != case
    }

    /// The table of an operation on these inputs that meets the goal, and all that it then gives.
    fn meet(self, inputs: [Truth; 3]) -> Option<(u8, Truth)> {
        cases(Truth::MAX, inputs).zip(0..).try_fold((0, 0), |(table, value), (case, entry)| {
            let is_set = self.value & self.care & case != 0;
            let met = (table | u8::from(is_set) << entry, value | (case * Truth::from(is_set)));
            (!self.is_open(self.care & case)).then_some(met)
        })
    }
}

/// The parts of `whole` for each combination of the inputs, of which the first is the highest bit.
fn cases<const N: usize>(whole: Truth, inputs: [Truth; N]) -> impl Iterator<Item = Truth> {
    (0..1 << N).map(move |entry: usize| {
        let literal =
            |at: usize| if entry >> (N - 1 - at) & 1 == 1 { inputs[at] } else { !inputs[at] };
        (0..N).fold(whole, |case, at| case & literal(at))
    })
}

fn pairs() -> impl Iterator<Item = [usize; 2]> {
    (0..INPUTS).flat_map(|a| (0..a).map(move |b| [a, b]))
}

fn truth(holds: impl Fn(u32, u32, bool) -> bool) -> Truth {
    (0..32).fold(0, |truth, at| truth | Truth::from(holds(at & 3, at >> 2 & 3, at >= 16)) << at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains_follow_their_rules() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut found = 0;
        for _ in 0..200 {
            let counts = Counts { birth: random.u16(..512), survival: random.u16(..512) };
            let Some(chain) = Chain::find(counts) else { continue };
            found += 1;
            for picture in 0..512_u32 {
                let rows = [0, 3, 6]
                    .map(|at| (picture >> at & 7).count_ones())
                    .map(|sum| [sum & 1, sum >> 1]);
                let cell = picture >> 4 & 1;
                let next = chain.evaluate(rows, cell, |table, [a, b, c]| {
                    u32::from(table) >> (4 * a + 2 * b + c) & 1
                });
                let allowed = if cell == 1 { counts.survival } else { counts.birth };
                assert_eq!(
                    next,
                    u32::from(allowed) >> (picture.count_ones() - cell) & 1,
                    "{counts:?}"
                );
            }
        }
        assert!(found > 150, "only {found} rules have a chain");
    }
}
