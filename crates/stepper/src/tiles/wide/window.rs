//! The live cells of a tile and its margin, as rows of words.

use std::ops::Range;

use crate::tiles::rim::Ghosts;

/// The window's measurements. Its side margins are whole words, and a spare word ends each row.
#[derive(Clone, Copy)]
pub struct Window {
    pub side: usize,
    pub range: usize,
}

impl Window {
    pub fn margin_words(self) -> usize {
        self.range.div_ceil(64)
    }

    pub fn row_words(self) -> usize {
        self.side / 64 + 2 * self.margin_words() + 1
    }

    pub fn rows(self) -> usize {
        self.side + 2 * self.range
    }

    fn len(self) -> usize {
        self.row_words() * self.rows()
    }

    /// Fills `cells` from the 3×3 tiles with those in these states, in little-endian words.
    pub fn gather(
        self,
        tiles: [&[u64]; 9],
        ghosts: Option<&Ghosts>,
        states: &[u8],
        cells: &mut Vec<u64>,
    ) {
        let (length, plane_words) = (self.len(), self.side * self.side / 64);
        let planes = tiles[0].len() / plane_words;
        // State 1 is told from the rest by its own plane and the union of the others.
        let kept = if states == [1] { planes.min(2) } else { planes };
        cells.clear();
        cells.resize(length * kept, 0);
        for plane in 0..planes {
            let layer = &mut cells[plane.min(kept - 1) * length..][..length];
            self.add_tiles(tiles.map(|tile| &tile[plane * plane_words..][..plane_words]), layer);
            if let Some(ghosts) = ghosts {
                ghosts.for_each_run(plane, |x, y, bits| self.add_run(x, y, bits, layer));
            }
        }
        if states == [1] {
            let (alive, dying) = cells.split_at_mut(length);
            alive.iter_mut().zip(dying).for_each(|(alive, dying)| *alive &= !*dying);
        } else {
            for word in 0..length {
                let in_state = |state: &u8| {
                    let absent = |plane: usize| u64::from(state >> plane & 1).wrapping_sub(1);
                    (0..planes)
                        .fold(!0, |all, plane| all & (cells[plane * length + word] ^ absent(plane)))
                };
                cells[word] = states.iter().map(in_state).fold(0, |any, cells| any | cells);
            }
        }
        cells.truncate(length);
        cells.iter_mut().for_each(|word| *word = word.to_le());
    }

    fn add_tiles(self, tiles: [&[u64]; 9], layer: &mut [u64]) {
        let Self { side, range } = self;
        let (tile_words, row_words, margin) = (side / 64, self.row_words(), self.margin_words());
        // The part of each neighbour that is taken, and where it starts in the window.
        let bands = [(side - range..side, 0), (0..side, range), (0..range, range + side)];
        let strips = [
            (tile_words - margin..tile_words, 0),
            (0..tile_words, margin),
            (0..margin, margin + tile_words),
        ];
        for (place, tile) in tiles.into_iter().enumerate() {
            let ((rows, top), (words, left)) = (&bands[place / 3], &strips[place % 3]);
            for (column, word) in (*left..).zip(words.clone()) {
                for (row, y) in (*top..).zip(rows.clone()) {
                    layer[row * row_words + column] |= tile[y * tile_words + word];
                }
            }
        }
    }

    fn add_run(self, x: i64, y: i64, bits: u64, layer: &mut [u64]) {
        let column = (x + 64 * self.margin_words() as i64) as usize;
        let word = (y + self.range as i64) as usize * self.row_words() + column / 64;
        let spread = u128::from(bits) << (column % 64);
        layer[word] |= spread as u64;
        layer[word + 1] |= (spread >> 64) as u64;
    }

    /// The rows from the first with a live cell to the last.
    pub fn live_rows(self, cells: &[u64]) -> Range<usize> {
        let is_live = |word: &u64| *word != 0;
        match (cells.iter().position(is_live), cells.iter().rposition(is_live)) {
            (Some(first), Some(last)) => first / self.row_words()..last / self.row_words() + 1,
            _ => 0..0,
        }
    }
}
