//! The transition table of a range-1 rule.

use crate::neighbourhood::{HEXAGONAL_SYMMETRIES, Matrix, SQUARE_SYMMETRIES, transform_index};
use crate::{IsotropicClass, Neighbourhood};

/// For each of the 512 pictures of a 3×3 square, whether its centre is alive next.
///
/// From high to low, the bits of an index are NW N NE W C E SW S SE, as in MAP notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

/// The conditions of an outer-totalistic rule. Bit n stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts {
    /// The counts at which a dead cell is born.
    pub birth: u16,
    /// The counts at which a live cell survives.
    pub survival: u16,
}

impl Table {
    /// The number of indices.
    pub const LEN: usize = 512;
    /// The centre cell's bit in an index.
    pub const CENTRE: usize = Self::bit(0, 0);

    /// The bit in an index of the cell at this offset from the centre; each is -1, 0 or 1.
    pub const fn bit(dx: i8, dy: i8) -> usize {
        1 << (4 - 3 * dy - dx)
    }

    /// Tabulates a function of the index.
    pub fn from_fn(mut alive_next: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for index in 0..Self::LEN {
            words[index / 64] |= u64::from(alive_next(index)) << (index % 64);
        }
        Self(words)
    }

    /// The table of an outer-totalistic rule.
    pub fn from_counts(counts: Counts, neighbourhood: Neighbourhood) -> Self {
        Self::from_fn(|index| {
            let side = if index & Self::CENTRE == 0 { counts.birth } else { counts.survival };
            side >> neighbourhood.count(index) & 1 == 1
        })
    }

    /// The table of an isotropic rule. Bit [`IsotropicClass::number`] stands for each class.
    pub fn from_classes(classes: u128) -> Self {
        Self::from_fn(|index| classes >> IsotropicClass::of(index).number() & 1 == 1)
    }

    /// Whether the centre of this picture is alive next.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The birth and survival counts, if they alone decide in this neighbourhood.
    pub fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let mut counts = Counts { birth: 0, survival: 0 };
        for index in self.live_indices() {
            let side =
                if index & Self::CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            *side |= 1 << neighbourhood.count(index);
        }
        (Self::from_counts(counts, neighbourhood) == *self).then_some(counts)
    }

    /// The inverse of [`Table::from_classes`], if the table is isotropic.
    pub fn classes(&self) -> Option<u128> {
        let classes =
            self.live_indices().fold(0, |set, index| set | 1 << IsotropicClass::of(index).number());
        (Self::from_classes(classes) == *self).then_some(classes)
    }

    /// The neighbourhood in which the rule is outer-totalistic, or else the smallest it reads.
    pub fn neighbourhood(&self) -> Neighbourhood {
        if self.counts(Neighbourhood::Moore).is_some() {
            return Neighbourhood::Moore;
        }
        [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal]
            .into_iter()
            .find(|smaller| self.is_unchanged_by(|index| index & (smaller.mask() | Self::CENTRE)))
            .unwrap_or(Neighbourhood::Moore)
    }

    /// The black/white reversal: what the rule does with live and dead exchanged.
    pub fn reversed(&self) -> Self {
        Self::from_fn(|index| !self.get(index ^ (Self::LEN - 1)))
    }

    /// The table of Wolfram's rule drawn as a history: live cells stay, and a dead cell consults
    /// the three above it.
    pub(crate) fn from_wolfram(number: u8) -> Self {
        Self::from_fn(|index| index & Self::CENTRE != 0 || number >> (index >> 6) & 1 == 1)
    }

    pub(crate) fn wolfram_number(&self) -> Option<u8> {
        let number =
            (0..8).fold(0, |number, above| number | u8::from(self.get(above << 6)) << above);
        (number % 2 == 0 && Self::from_wolfram(number) == *self).then_some(number)
    }

    pub(crate) fn symmetries(&self) -> Vec<Matrix> {
        let candidates: &[Matrix] = match self.neighbourhood() {
            Neighbourhood::Hexagonal => &HEXAGONAL_SYMMETRIES,
            _ => &SQUARE_SYMMETRIES,
        };
        let holds = |matrix: &Matrix| self.is_unchanged_by(|index| transform_index(index, *matrix));
        candidates.iter().copied().filter(holds).collect()
    }

    fn is_unchanged_by(&self, change: impl Fn(usize) -> usize) -> bool {
        (0..Self::LEN).all(|index| self.get(index) == self.get(change(index)))
    }

    fn live_indices(&self) -> impl Iterator<Item = usize> {
        (0..Self::LEN).filter(|&index| self.get(index))
    }
}
