//! From cells to the shape in an apgcode.

use super::{BAND, DIGITS, layers};
use crate::{Cells, Transform};

/// Encodes shapes in extended Wechsler format, reusing its memory from one to the next.
///
/// An object's apgcode has the shortest shape of all its phases and orientations, and of those the
/// first in ASCII order.
///
/// ```
/// use ca_pattern::{Cells, Transform, Wechsler};
///
/// let mut encoder = Wechsler::new(2);
/// encoder.load(&Cells::from_rle("3o!").unwrap());
/// assert_eq!(encoder.encode(Transform::IDENTITY, 1280), Some("111"));
/// assert_eq!(encoder.encode(Transform::ROTATE_90, 1280), Some("7"));
/// ```
#[derive(Clone, Debug)]
pub struct Wechsler {
    states: u16,
    /// The position and the layers of each cell.
    cells: Vec<(i64, i64, u16)>,
    /// The same, transformed.
    moved: Vec<(i64, i64, u16)>,
    columns: Vec<u8>,
    text: Text,
}

impl Wechsler {
    /// An encoder for a rule with this many states.
    pub fn new(states: u16) -> Self {
        Self {
            states,
            cells: Vec::new(),
            moved: Vec::new(),
            columns: Vec::new(),
            text: Text::default(),
        }
    }

    /// Takes the cells to encode. Their position does not matter.
    pub fn load(&mut self, cells: &Cells) {
        self.cells.clear();
        cells.iter().for_each(|it| self.cells.push((it.x, it.y, layers(it.state, self.states))));
    }

    /// The shape in one orientation, without a prefix, unless it is longer than `longest`.
    pub fn encode(&mut self, orientation: Transform, longest: usize) -> Option<&str> {
        let (mut left, mut top, mut right, mut bottom) = (i64::MAX, i64::MAX, i64::MIN, i64::MIN);
        let mut all_layers = 1;
        self.moved.clear();
        self.moved.extend(self.cells.iter().map(|&(x, y, layers)| {
            let (x, y) = orientation.apply(x, y);
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
            all_layers |= layers;
            (x, y, layers)
        }));
        if self.moved.is_empty() {
            return Some("0").filter(|_| longest > 0);
        }
        let (width, bands) = (right.abs_diff(left) + 1, bottom.abs_diff(top) / BAND as u64 + 1);
        // Two characters skip at most 39 columns, and each band takes one.
        if (width / 20).max(bands) > longest as u64 {
            return None;
        }
        let place = |x: i64, y: i64| {
            let row = y.abs_diff(top);
            (row / BAND as u64, x.abs_diff(left), 1_u8 << (row % BAND as u64))
        };
        let dense = width.saturating_mul(bands) <= 256 + 16 * self.moved.len() as u64;
        if !dense {
            self.moved.sort_unstable_by_key(|&(x, y, _)| place(x, y));
        }
        self.text.characters.clear();
        for layer in 0..=all_layers.ilog2() {
            let start = self.text.open_layer();
            let cells = self.moved.iter().filter(|cell| cell.2 >> layer & 1 == 1);
            let mut cells = cells.map(|&(x, y, _)| place(x, y)).peekable();
            if dense {
                self.columns.clear();
                self.columns.resize((width * bands) as usize, 0);
                cells.for_each(|(band, x, bit)| self.columns[(band * width + x) as usize] |= bit);
                for (band, columns) in (0..).zip(self.columns.chunks(width as usize)) {
                    let live = (0..).zip(columns).filter(|(_, column)| **column != 0);
                    live.for_each(|(x, &column)| self.text.column(band, x, column));
                }
            } else {
                while let Some((band, x, mut column)) = cells.next() {
                    while let Some((.., bit)) = cells.next_if(|it| (it.0, it.1) == (band, x)) {
                        column |= bit;
                    }
                    self.text.column(band, x, column);
                    if self.text.characters.len() > longest {
                        return None;
                    }
                }
            }
            if self.text.characters.len() == start {
                self.text.push(0);
            }
        }
        Some(self.text.characters.as_str()).filter(|text| text.len() <= longest)
    }
}

/// A shape so far, and the band and column that it has reached.
#[derive(Clone, Debug, Default)]
struct Text {
    characters: String,
    band: u64,
    x: u64,
}

impl Text {
    /// Starts a layer, and returns where.
    fn open_layer(&mut self) -> usize {
        if !self.characters.is_empty() {
            self.characters.push('_');
        }
        (self.band, self.x) = (0, 0);
        self.characters.len()
    }

    #[inline]
    fn push(&mut self, digit: u64) {
        self.characters.push(char::from(DIGITS[digit as usize] & 0x7f));
    }

    /// Adds a column that is not dead, after the bands and columns that are.
    #[inline]
    fn column(&mut self, band: u64, x: u64, cells: u8) {
        while self.band < band {
            self.characters.push('z');
            (self.band, self.x) = (self.band + 1, 0);
        }
        while self.x < x {
            let gap = (x - self.x).min(39);
            match gap {
                1 => self.characters.push('0'),
                2 => self.characters.push('w'),
                3 => self.characters.push('x'),
                _ => {
                    self.characters.push('y');
                    self.push(gap - 4);
                }
            }
            self.x += gap;
        }
        self.push(cells.into());
        self.x += 1;
    }
}
