//! Hensel's letters: the 3×3 pictures up to rotation and reflection.

use std::fmt;
use std::sync::LazyLock;

use crate::neighbourhood::{CENTRE, PICTURES, SQUARE_SYMMETRIES, bit, transform_index};

/// The neighbours clockwise from north.
pub const RING: [(i8, i8); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// For up to four neighbours, each letter with the ring positions of one of its pictures.
/// Five to eight neighbours are the complements of three to none.
#[rustfmt::skip]
const LETTERS: [&[(Option<char>, &[usize])]; 5] = [
    &[(None, &[])],
    &[(Some('c'), &[1]), (Some('e'), &[0])],
    &[
        (Some('a'), &[0, 1]), (Some('c'), &[1, 3]), (Some('e'), &[0, 2]),
        (Some('i'), &[0, 4]), (Some('k'), &[0, 3]), (Some('n'), &[1, 5]),
    ],
    &[
        (Some('a'), &[0, 1, 2]), (Some('c'), &[1, 3, 5]), (Some('e'), &[0, 2, 4]),
        (Some('i'), &[0, 1, 7]), (Some('j'), &[0, 1, 6]), (Some('k'), &[0, 2, 5]),
        (Some('n'), &[0, 1, 3]), (Some('q'), &[0, 1, 5]), (Some('r'), &[0, 1, 4]),
        (Some('y'), &[0, 3, 5]),
    ],
    &[
        (Some('a'), &[0, 1, 2, 3]), (Some('c'), &[1, 3, 5, 7]), (Some('e'), &[0, 2, 4, 6]),
        (Some('i'), &[0, 1, 3, 4]), (Some('j'), &[0, 1, 4, 6]), (Some('k'), &[0, 1, 3, 6]),
        (Some('n'), &[0, 1, 3, 7]), (Some('q'), &[0, 1, 2, 5]), (Some('r'), &[0, 1, 2, 4]),
        (Some('t'), &[0, 1, 4, 7]), (Some('w'), &[0, 1, 5, 6]), (Some('y'), &[0, 1, 3, 5]),
        (Some('z'), &[0, 1, 4, 5]),
    ],
];

/// The classes of the ring alone; each makes one birth and one survival class.
const RING_CLASSES: u8 = 51;

struct Catalogue {
    names: Vec<(u32, Option<char>)>,
    class_of_index: [u8; PICTURES],
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue { names: Vec::new(), class_of_index: [0; PICTURES] };
    for count in 0..=8_u32 {
        for &(letter, positions) in LETTERS[count.min(8 - count) as usize] {
            let picture = (0..8)
                .filter(|position| positions.contains(position) == (count <= 4))
                .map(|position| bit(RING[position].0, RING[position].1))
                .sum();
            let class = catalogue.names.len() as u8;
            for image in SQUARE_SYMMETRIES.map(|matrix| transform_index(picture, matrix)) {
                catalogue.class_of_index[image] = class;
                catalogue.class_of_index[image | CENTRE] = class + RING_CLASSES;
            }
            catalogue.names.push((count, letter));
        }
    }
    catalogue
});

/// One of the 102 transitions of an isotropic rule, such as `B2a` or `S8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IsotropicClass(u8);

impl IsotropicClass {
    /// The class of a [`Table`](crate::Table) index.
    pub fn of(index: usize) -> Self {
        Self(CATALOGUE.class_of_index[index])
    }

    /// Every class: births and then survivals, each by count and then by letter.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..2 * RING_CLASSES).map(Self)
    }

    /// Its place in [`IsotropicClass::all`].
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// Whether the centre is alive.
    pub fn is_survival(self) -> bool {
        self.0 >= RING_CLASSES
    }

    /// The number of live neighbours.
    pub fn count(self) -> u32 {
        self.name().0
    }

    /// Hensel's letter. Counts 0 and 8 have none.
    pub fn letter(self) -> Option<char> {
        self.name().1
    }

    fn name(self) -> (u32, Option<char>) {
        CATALOGUE.names[usize::from(self.0 % RING_CLASSES)]
    }

    pub(crate) fn with_count(survival: bool, count: u32) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |class| class.is_survival() == survival && class.count() == count)
    }
}

impl fmt::Display for IsotropicClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_survival() { 'S' } else { 'B' }, self.count())?;
        self.letter().map_or(Ok(()), |letter| write!(f, "{letter}"))
    }
}
