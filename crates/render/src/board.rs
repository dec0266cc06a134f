//! A shot laid out in pixels and given colours.

use std::sync::Arc;

use ca_rule::Rule;
use ca_stepper::{Budget, Stop};

use crate::shot::Shot;
use crate::tiling::Tiling;
use crate::{Colour, Theme};

/// At most 255 colours, which leaves a GIF one more for transparency.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub colours: Vec<Colour>,
    /// The colour of each value that a shot can hold.
    inks: [u8; 256],
}

impl Palette {
    pub const DEAD: u8 = 0;
    pub const GRID: u8 = 1;
    pub const BEYOND: u8 = 2;

    /// Gives these colours to the values from 1 on. Once it is full, the nearest one serves.
    pub fn new(theme: &Theme, wanted: impl Iterator<Item = Colour>) -> Self {
        let mut colours = vec![theme.state(0, 2), theme.grid(), theme.surround];
        let mut inks = [Self::DEAD; 256];
        for (ink, colour) in inks[1..].iter_mut().zip(wanted) {
            if colours.len() < 255 && !colours.contains(&colour) {
                colours.push(colour);
            }
            let difference = |&index: &usize| -> u32 {
                colours[index].0.iter().zip(colour.0).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
            };
            *ink = (0..colours.len()).min_by_key(difference).unwrap_or_default() as u8;
        }
        Self { colours, inks }
    }

    /// For a rule's states, or for shares of live cells in 64 steps.
    pub fn of_cells(theme: &Theme, rule: &Rule, shrunk: bool) -> Self {
        if shrunk {
            Self::new(theme, (1..=255).map(|share| theme.density(share | 3)))
        } else {
            let (theme, states) = (&theme.for_rule(rule), rule.states());
            Self::new(theme, (1..states).map(|state| theme.state(state as u8, states)))
        }
    }

    #[inline]
    pub fn ink(&self, value: Option<u8>) -> u8 {
        value.map_or(Self::BEYOND, |value| self.inks[usize::from(value)])
    }

    /// Red, green and blue for each colour in turn.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }
}

/// A rectangle of pixels filled with cells. Those around the shot are dead.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub shot: Shot,
    pub tiling: Tiling,
    pub palette: Arc<Palette>,
    pub width: u32,
    pub height: u32,
    /// The pixel at which the shot's first cell starts.
    pub origin: (i64, i64),
}

impl Board {
    /// Hands over each row of pixels in turn, as indices in the palette.
    pub fn paint(&self, budget: &Budget, mut take: impl FnMut(&[u8])) -> Result<(), Stop> {
        let (cell, two_rows) = (i64::from(self.tiling.cell), 2 * i64::from(self.tiling.pitch));
        let stamp = self.tiling.stamp();
        let mut pixels = Vec::with_capacity(self.width as usize);
        for y in (0..i64::from(self.height)).map(|y| y - self.origin.1) {
            budget.check()?;
            let spots = &stamp[(y.rem_euclid(two_rows) * cell) as usize..][..cell as usize];
            let row = 2 * y.div_euclid(two_rows);
            let columns = (-self.origin.0).div_euclid(cell)..;
            let across = columns.flat_map(|column| spots.iter().map(move |spot| (column, spot)));
            let seen =
                across.skip((-self.origin.0).rem_euclid(cell) as usize).take(self.width as usize);
            pixels.clear();
            pixels.extend(seen.map(|(column, spot)| {
                match self.shot.get(column + i64::from(spot.column), row + i64::from(spot.row)) {
                    Some(_) if spot.on_line => Palette::GRID,
                    value => self.palette.ink(value),
                }
            }));
            take(&pixels);
        }
        Ok(())
    }
}
