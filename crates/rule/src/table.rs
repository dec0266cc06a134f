//! The transition table of a range-1 rule.

use std::sync::{LazyLock, OnceLock};

use crate::neighbourhood::{
    self, HEXAGONAL_SYMMETRIES, Matrix, SQUARE_SYMMETRIES, transform_index,
};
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

static BY_CLASS: LazyLock<[Table; 102]> =
    LazyLock::new(|| Table::partition(|index| IsotropicClass::of(index).number()));

/// The pictures with each number of live neighbours: nine for births, then nine for survivals.
fn by_count(neighbourhood: Neighbourhood) -> &'static [Table; 18] {
    static PARTS: [OnceLock<[Table; 18]>; 3] = [const { OnceLock::new() }; 3];
    let part_of =
        |index| neighbourhood.count(index) as usize + 9 * usize::from(index & Table::CENTRE != 0);
    PARTS[neighbourhood as usize].get_or_init(|| Table::partition(part_of))
}

impl Table {
    /// The number of indices.
    pub const LEN: usize = neighbourhood::PICTURES;
    /// The centre cell's bit in an index.
    pub const CENTRE: usize = neighbourhood::CENTRE;

    /// The bit in an index of the cell at this offset from the centre; each is -1, 0 or 1.
    pub const fn bit(dx: i8, dy: i8) -> usize {
        neighbourhood::bit(dx, dy)
    }

    /// The index of the picture in which the cells at these offsets are alive.
    pub(crate) fn index(is_alive: impl Fn(i64, i64) -> bool) -> usize {
        Self::offsets(Self::LEN - 1)
            .fold(0, |index, (dx, dy)| 2 * index + usize::from(is_alive(dx, dy)))
    }

    /// The offsets of a picture's live cells, in reading order.
    pub(crate) fn offsets(index: usize) -> impl Iterator<Item = (i64, i64)> {
        (0..9)
            .filter(move |cell| index >> (8 - cell) & 1 == 1)
            .map(|cell| (cell % 3 - 1, cell / 3 - 1))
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
        let chosen = u128::from(counts.birth & 511) | u128::from(counts.survival & 511) << 9;
        Self::union(by_count(neighbourhood), chosen)
    }

    /// The table of an isotropic rule. Bit [`IsotropicClass::number`] stands for each class.
    pub fn from_classes(classes: u128) -> Self {
        Self::union(&*BY_CLASS, classes)
    }

    /// The parts whose bits are set.
    fn union(parts: &[Self], chosen: u128) -> Self {
        let parts = (0..).zip(parts).filter(|(bit, _)| chosen >> bit & 1 == 1);
        Self(parts.fold([0; 8], |all, (_, part)| std::array::from_fn(|at| all[at] | part.0[at])))
    }

    /// The inverse of [`Table::union`], if there is one.
    fn as_union(&self, parts: &[Self]) -> Option<u128> {
        let meets = |part: &Self| self.0.iter().zip(part.0).any(|(own, other)| own & other != 0);
        let chosen =
            parts.iter().rev().fold(0, |chosen, part| chosen << 1 | u128::from(meets(part)));
        (Self::union(parts, chosen) == *self).then_some(chosen)
    }

    /// Divides the pictures into parts by a number.
    fn partition<const PARTS: usize>(part_of: impl Fn(usize) -> usize) -> [Self; PARTS] {
        let mut parts = [Self([0; 8]); PARTS];
        (0..Self::LEN).for_each(|index| parts[part_of(index)].0[index / 64] |= 1 << (index % 64));
        parts
    }

    /// Whether the centre of this picture is alive next.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The birth and survival counts, if they alone decide in this neighbourhood.
    pub fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let chosen = self.as_union(by_count(neighbourhood))?;
        Some(Counts { birth: chosen as u16 & 511, survival: (chosen >> 9) as u16 })
    }

    /// The inverse of [`Table::from_classes`], if the table is isotropic.
    pub fn classes(&self) -> Option<u128> {
        self.as_union(&*BY_CLASS)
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

    /// Whether empty space comes alive and dies again.
    pub(crate) fn flashes(&self) -> bool {
        self.get(0) && !self.get(Self::LEN - 1)
    }

    /// The same as [`Table::get`] for a stored pattern, which is the difference from the background.
    pub(crate) fn stored_get(&self, odd: bool, index: usize) -> bool {
        let is_inverted = |odd: bool| self.get(0) && (odd || !self.flashes());
        self.get(if is_inverted(odd) { index ^ (Self::LEN - 1) } else { index })
            != is_inverted(!odd)
    }

    pub(crate) fn stored(&self) -> [Self; 2] {
        if !self.get(0) {
            return [*self; 2];
        }
        [false, true].map(|odd| Self::from_fn(|index| self.stored_get(odd, index)))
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
}
