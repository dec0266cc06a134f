//! What stability demands of a partly known 3×3 square.
//!
//! A square is described by one number: nine ternary digits for its cells, in the order of a
//! [`Table`] index's bits, and above them one for the [`Role`] of its centre.

use ca_rule::{Neighbourhood, Table};

/// What is known of a cell. The value is its digit in a description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Unknown,
    Dead,
    Live,
}

/// What a dead cell has been promised to be.
///
/// It is *crowded* if some of its live neighbours, without the rest, would give birth to it. Only
/// a crowded cell lets one island depend on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Any,
    Crowded,
    Uncrowded,
}

/// The weight of each cell's digit, and last that of the role's.
pub(super) const WEIGHTS: [u16; 10] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];

/// What the stable completions of a square have in common. Masks are [`Table`] indices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    /// The unknown cells that have one state in all of them.
    pub forced: u16,
    /// Those of them that are live.
    pub forced_live: u16,
    /// The unknown cells that matter and may be live.
    pub open: u16,
    /// The fewest live cells that one adds, or [`Demand::IMPOSSIBLE`].
    pub need: u8,
    /// Roughly the work of trying them all.
    pub breadth: u8,
}

impl Demand {
    pub const IMPOSSIBLE: u8 = u8::MAX;
}

/// A rule, prepared for growing its still lifes.
pub(super) struct Demands {
    by_description: Box<[Demand; 1 << 16]>,
    crowded: Table,
    /// The neighbours that the rule reads.
    pub read: u16,
    /// The neighbours that belong to a live cell's island.
    pub touching: u16,
}

impl Demands {
    pub fn new(table: &Table) -> Self {
        let read = table.neighbourhood().mask();
        let touching = match table.neighbourhood() {
            Neighbourhood::Hexagonal => read,
            _ => Neighbourhood::Moore.mask(),
        };
        let crowded = Table::from_fn(|index| {
            index & Table::CENTRE == 0 && subsets(index).any(|part| table.get(part))
        });
        let stable = |index| table.get(index) == (index & Table::CENTRE != 0);

        let mut by_description = Box::new([demand(std::iter::empty(), 0); 1 << 16]);
        for known in 0..Table::LEN {
            let unknown = !known & (read | Table::CENTRE);
            for live in subsets(known) {
                let digit = |bit: usize| ((known >> bit & 1) + (live >> bit & 1)) as u16;
                let cells: u16 = (0..9).map(|bit| digit(bit) * WEIGHTS[bit]).sum();
                for role in [Role::Any, Role::Crowded, Role::Uncrowded] {
                    let completions = subsets(unknown).filter(|added| {
                        let fits = crowded.get(live | added) == (role == Role::Crowded);
                        stable(live | added) && (role == Role::Any || fits)
                    });
                    let description = cells + role as u16 * WEIGHTS[9];
                    by_description[usize::from(description)] = demand(completions, unknown);
                }
            }
        }
        Self { by_description, crowded, read: read as u16, touching: touching as u16 }
    }

    #[inline]
    pub fn of(&self, description: u16) -> Demand {
        self.by_description[usize::from(description)]
    }

    /// Whether a dead cell with these live neighbours is crowded.
    pub fn is_crowded(&self, neighbours: u16) -> bool {
        self.crowded.get(neighbours.into())
    }
}

fn demand(completions: impl Iterator<Item = usize>, unknown: usize) -> Demand {
    let (mut always, mut ever, mut need, mut work) = (unknown, 0, Demand::IMPOSSIBLE, 0.0);
    for added in completions {
        always &= added;
        ever |= added;
        need = need.min(added.count_ones() as u8);
        work += DISCOUNT.powi(added.count_ones() as i32);
    }
    Demand {
        forced: (always | unknown & !ever) as u16,
        forced_live: always as u16,
        open: ever as u16,
        need,
        breadth: (128.0 + 8.0 * f32::log2(work)) as u8,
    }
}

/// Each cell that a completion adds leaves fewer to place, which shrinks its search by this much.
const DISCOUNT: f32 = 0.4;

fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| (subset != 0).then(|| (subset - 1) & set))
}

/// The numbers of a mask's set bits.
#[inline]
pub(super) fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
