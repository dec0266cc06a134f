//! The size and shape of cells in pixels.

use crate::region::Lattice;

/// Cells of one size that cover the plane. The first one's box starts at pixel (0, 0).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    pub lattice: Lattice,
    /// The pixels from a cell to the next in its row.
    pub cell: u32,
    /// The pixels from a row to the next.
    pub pitch: u32,
    pub grid: bool,
}

/// The cell that a pixel lies in, and whether it is on a grid line.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub column: i8,
    pub row: i8,
    pub on_line: bool,
}

impl Tiling {
    pub fn new(lattice: Lattice, cell: u32, grid: Option<bool>) -> Self {
        let pitch = match lattice {
            Lattice::Square => cell,
            Lattice::Hexagonal => (cell as f32 * 0.75_f32.sqrt()).round() as u32,
        };
        Self { lattice, cell, pitch, grid: grid.unwrap_or(cell >= 8) && cell >= 3 }
    }

    /// The middle of a cell.
    pub fn centre(&self, column: i64, row: i64) -> (f32, f32) {
        let stagger = (row & 1) as f32 * self.lattice.shear() as f32 / 2.0;
        ((column as f32 + 0.5 + stagger) * self.cell as f32, (row as f32 + 0.5) * self.pitch as f32)
    }

    /// How far a cell's tips reach above and below its row: 0 for squares.
    pub fn overhang(&self) -> f32 {
        (self.lattice.shear() * self.cell * self.cell) as f32 / (8 * self.pitch) as f32
    }

    /// The rows of pixels that the overhang touches.
    pub fn overhang_rows(&self) -> u32 {
        self.overhang() as u32 + self.lattice.shear()
    }

    /// The pixels across and down that this many cells take.
    pub fn extent(&self, columns: u32, rows: u32) -> (u64, u64) {
        let rest = |pixels: u32| u64::from(pixels + u32::from(self.grid));
        (
            u64::from(columns) * u64::from(self.cell) + rest(self.lattice.shear() * self.cell / 2),
            u64::from(rows) * u64::from(self.pitch) + rest(2 * self.overhang_rows()),
        )
    }

    /// The pixels of one column of two rows, which repeat all over the plane.
    pub fn stamp(&self) -> Vec<Spot> {
        let row = |y| (0..self.cell).map(move |x| self.spot(x as f32, y as f32));
        (0..2 * self.pitch).flat_map(row).collect()
    }

    /// A pixel belongs to the nearest centre, and on a tie to the later cell.
    fn spot(&self, x: f32, y: f32) -> Spot {
        let distance =
            |from: (f32, f32), to: (f32, f32)| (from.0 - to.0).powi(2) + (from.1 - to.1).powi(2);
        let centre = |(column, row): (i8, i8)| self.centre(column.into(), row.into());
        let away = |cell| distance((x, y), centre(cell));
        let cells = (-1..=2).rev().flat_map(|row| [1, 0, -1].map(|column| (column, row)));
        let own = cells.clone().min_by(|&a, &b| away(a).total_cmp(&away(b))).unwrap_or_default();
        // The pixel is within half a pixel of the bisector between two centres.
        let borders =
            |other| away(other) - away(own) < 0.99 * distance(centre(own), centre(other)).sqrt();
        let on_line = self.grid && cells.filter(|&other| other != own).any(borders);
        Spot { column: own.0, row: own.1, on_line }
    }
}
