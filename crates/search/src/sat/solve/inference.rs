//! What follows from a partly known transition.
//!
//! A transition is described by one number: a ternary digit (unknown, dead, live) for each of its
//! nine cells and for the outcome, and above them the number of its table.

use ca_rule::Table;

/// The square's cells and the outcome.
pub(super) const SLOTS: usize = 10;

/// The weight of each slot's digit, and last that of the table's number.
pub(super) const WEIGHTS: [u32; SLOTS + 1] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049];

const ALL_SLOTS: u32 = (1 << SLOTS) - 1;

/// The unknown slots that must be dead, and above them those that must be live.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Inference(u32);

impl Inference {
    pub const NOTHING: Self = Self(0);
    pub const CONFLICT: Self = Self(u32::MAX);

    /// A conflict if either is one.
    #[inline]
    pub fn merged(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Each slot that is forced, with its value.
    #[inline]
    pub fn forced(self) -> impl Iterator<Item = (usize, bool)> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some((bit % 16, bit >= 16))
        })
    }
}

/// The inference from each description, for these tables in turn.
pub(super) fn inferences(tables: &[Table]) -> Vec<Inference> {
    let mut all = Vec::new();
    for table in tables {
        // Of each description: its unknown slots, its live slots, and the values that slots take
        // in its consistent completions, laid out as in an inference.
        let mut slots = vec![(0_u32, 0_u32)];
        for slot in 0..SLOTS {
            let with =
                |unknown: u32, live: u32| slots.iter().map(move |(u, l)| (u | unknown, l | live));
            slots = with(1 << slot, 0).chain(with(0, 0)).chain(with(0, 1 << slot)).collect();
        }
        let mut possible = vec![0; slots.len()];
        for (description, &(unknown, live)) in slots.iter().enumerate().rev() {
            possible[description] = if unknown != 0 {
                let weight = WEIGHTS[unknown.trailing_zeros() as usize] as usize;
                possible[description + weight] | possible[description + 2 * weight]
            } else if table.get(live as usize % Table::LEN) == (live as usize >= Table::LEN) {
                live << 16 | !live & ALL_SLOTS
            } else {
                0
            };
        }
        all.extend(possible.iter().zip(&slots).map(|(&possible, &(unknown, _))| match possible {
            0 => Inference::CONFLICT,
            _ => Inference(!possible.rotate_left(16) & (unknown << 16 | unknown)),
        }));
    }
    all
}
