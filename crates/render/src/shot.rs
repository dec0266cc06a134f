//! What a viewport shows, in the rows and columns of a picture.

use std::ops::Range;
use std::sync::LazyLock;

use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::{EngineKind, Options, Stepper, Universe, Viewport};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::region::Lattice;

/// A frame with its shear undone. On a hexagonal lattice, odd rows lie half a column further right.
#[derive(Clone, Debug)]
pub(crate) struct Shot {
    pub lattice: Lattice,
    pub columns: u32,
    pub rows: u32,
    /// Whether values are shares of live cells rather than states.
    pub shrunk: bool,
    /// Row by row.
    pub values: Vec<u8>,
    /// The frame's columns and rows that lie on the grid.
    on_grid: [Range<i64>; 2],
}

impl Shot {
    pub fn take(universe: &Universe, rule: &Rule, viewport: &Viewport) -> Self {
        let lattice = Lattice::of(rule);
        let Viewport { width: columns, height: rows, shrink, .. } = *viewport;
        let width = columns + rows / 2 * lattice.shear();
        let pixels = |cells: Option<Range<i64>>, corner: &BigInt| {
            let pixel = |cell: i64| {
                let far = BigInt::from(u32::MAX);
                ((cell - corner) >> shrink).clamp(-&far, far).to_i64().unwrap_or_default()
            };
            cells.map_or(i64::MIN..i64::MAX, |cells| pixel(cells.start)..pixel(cells.end - 1) + 1)
        };
        let mut values = universe.draw(&Viewport { width, ..viewport.clone() }).pixels;
        if lattice == Lattice::Hexagonal {
            let lines = values.chunks(width as usize).enumerate();
            let unsheared =
                lines.flat_map(|(row, line)| &line[row.div_ceil(2)..][..columns as usize]);
            values = unsheared.copied().collect();
        }
        let (grid, corner) = (rule.grid(), &viewport.corner);
        Self {
            lattice,
            columns,
            rows,
            shrunk: shrink > 0,
            values,
            on_grid: [pixels(grid.columns(), &corner.x), pixels(grid.rows(), &corner.y)],
        }
    }

    /// The value at a column and row, or `None` beyond a bounded grid. Out of sight, all is dead.
    #[inline]
    pub fn get(&self, column: i64, row: i64) -> Option<u8> {
        let x = column + ((row + 1) >> 1) * i64::from(self.lattice.shear());
        let seen =
            (0..self.columns.into()).contains(&column) && (0..self.rows.into()).contains(&row);
        let value =
            if seen { self.values[(row * i64::from(self.columns) + column) as usize] } else { 0 };
        (value != 0 || self.on_grid[0].contains(&x) && self.on_grid[1].contains(&row))
            .then_some(value)
    }
}

/// A universe that holds any cells, only to be drawn.
pub(crate) fn still(cells: &Cells) -> Universe {
    static EVERY_STATE: LazyLock<Stepper> = LazyLock::new(|| {
        let mut options = Options::default();
        options.engine = EngineKind::Reference;
        Stepper::new(&"B/S/C256".parse().expect("the rule is valid"), options)
    });
    EVERY_STATE.universe(&cells.clone().into(), BigUint::ZERO).expect("the plane holds any cells")
}
