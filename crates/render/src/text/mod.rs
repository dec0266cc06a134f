//! Pictures made of characters, for a terminal.

mod camera;
mod glyphs;

use std::fmt;

use ca_pattern::Cells;
use ca_rule::Rule;
use ca_stepper::Universe;

pub use camera::TextCamera;

use crate::region::{Lattice, Region};
use crate::shot::{Shot, still};

/// The room that a [`TextPicture`] may take, and whether it may use colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextArea {
    columns: u32,
    rows: u32,
    colour: bool,
}

impl TextArea {
    /// This many characters across and down, without colour. Each is kept within 1 to 1,000.
    pub fn new(columns: u16, rows: u16) -> Self {
        let [columns, rows] = [columns, rows].map(|side| u32::from(side).clamp(1, 1000));
        Self { columns, rows, colour: false }
    }

    /// Characters across.
    pub fn columns(self) -> u16 {
        self.columns as u16
    }

    /// Characters down.
    pub fn rows(self) -> u16 {
        self.rows as u16
    }

    /// Allows or forbids colour.
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }
}

/// One character of a [`TextPicture`].
///
/// Colours are indices into a 256-colour terminal's palette. Live and dead cells keep the
/// terminal's own colours, so that a picture suits a light terminal and a dark one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// The character, one column wide.
    pub symbol: char,
    /// Its colour.
    pub foreground: Option<u8>,
    /// The colour behind it.
    pub background: Option<u8>,
}

impl Glyph {
    const BLANK: Self = Self { symbol: ' ', foreground: None, background: None };
}

/// A picture in half blocks, or where those do not fit in braille, or where that is a blur in shades.
///
/// It displays as lines that each end in a newline, with no trailing blanks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextPicture {
    lines: Vec<Vec<Glyph>>,
    shrink: u32,
}

impl TextPicture {
    /// The whole pattern, in no more of the area than it needs. If nothing lives it has no lines.
    pub fn of_universe(universe: &Universe, rule: &Rule, area: TextArea) -> Self {
        let lattice = Lattice::of(rule);
        let Some(region) = Region::of_live(universe, lattice) else { return Self::default() };
        // Hexagonal rows can be staggered only if a cell is two characters wide.
        let (zoom, viewport) = camera::closest(&region, area, lattice.shear() as i32);
        let shot = Shot::take(universe, &rule.unbounded(), &viewport);
        let mut lines = glyphs::lines(&shot, zoom, rule, area);
        let indents = lines.iter().filter_map(|line| line.iter().position(|g| *g != Glyph::BLANK));
        let indent = indents.min().unwrap_or(0);
        lines.iter_mut().for_each(|line| drop(line.drain(..indent)));
        Self { lines, shrink: viewport.shrink }
    }

    /// As [`TextPicture::of_universe`], for cells that are not being run.
    pub fn of_cells(cells: &Cells, rule: &Rule, area: TextArea) -> Self {
        Self::of_universe(&still(cells), rule, area)
    }

    /// What the camera sees, filling the area. The space beyond a bounded grid is dotted.
    pub fn through(camera: &TextCamera, universe: &Universe, rule: &Rule, area: TextArea) -> Self {
        let viewport = camera.viewport(Lattice::of(rule), area);
        let shot = Shot::take(universe, rule, &viewport);
        let lines = glyphs::lines(&shot, camera.zoom(), rule, area);
        Self { lines, shrink: viewport.shrink }
    }

    /// The characters, from the top.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &[Glyph]> {
        self.lines.iter().map(Vec::as_slice)
    }

    /// 0 if every cell is shown. Otherwise a braille dot stands for 2^`shrink` cells a side.
    pub fn shrink(&self) -> u32 {
        self.shrink
    }
}

impl fmt::Display for TextPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colours = |glyph: &Glyph| (glyph.foreground, glyph.background);
        for line in &self.lines {
            let used = line.iter().rposition(|glyph| *glyph != Glyph::BLANK).map_or(0, |at| at + 1);
            for run in line[..used].chunk_by(|a, b| colours(a) == colours(b)) {
                let (foreground, background) = colours(&run[0]);
                foreground.map_or(Ok(()), |index| write!(f, "\x1b[38;5;{index}m"))?;
                background.map_or(Ok(()), |index| write!(f, "\x1b[48;5;{index}m"))?;
                run.iter().try_for_each(|glyph| write!(f, "{}", glyph.symbol))?;
                foreground.or(background).map_or(Ok(()), |_| f.write_str("\x1b[0m"))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
