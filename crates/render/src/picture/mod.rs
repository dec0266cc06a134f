//! A still picture: a list of marks, which can be written as PNG or as SVG.

mod raster;
mod svg;

use std::io::Write;

use ca_stepper::{Budget, Stop};

use crate::board::Board;
use crate::limits::{MAX_PIXELS, MAX_SIDE};
use crate::metered::Metered;
use crate::{Colour, RenderError};

/// The width of a character, as a share of the font's size. The font is monospaced.
const ADVANCE: f32 = 0.602;

/// A finished picture, within [`MAX_SIDE`] and [`MAX_PIXELS`].
#[derive(Clone, Debug)]
pub struct Picture {
    width: u32,
    height: u32,
    background: Colour,
    marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
enum Mark {
    Board {
        x: u32,
        y: u32,
        board: Board,
    },
    Polygon {
        points: Vec<(f32, f32)>,
        colour: Colour,
    },
    Line {
        points: Vec<(f32, f32)>,
        width: f32,
        colour: Colour,
    },
    /// From its left end, on its baseline.
    Text {
        x: f32,
        y: f32,
        text: String,
        font: Font,
    },
}

/// The look of a line of text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub size: f32,
    pub colour: Colour,
}

impl Font {
    /// The pixels that the text takes.
    pub fn width(&self, text: &str) -> f32 {
        text.chars().count() as f32 * self.size * ADVANCE
    }

    /// The text, cut short with an ellipsis if it is wider than this.
    pub fn clip(&self, text: &str, width: f32) -> String {
        let room = (width / (self.size * ADVANCE) + 0.01) as usize;
        match text.chars().nth(room) {
            None => text.to_owned(),
            Some(_) => text.chars().take(room.saturating_sub(1)).chain(['…']).collect(),
        }
    }
}

/// The size, if it is within the limits.
pub(crate) fn check_size(width: u64, height: u64) -> Result<(u32, u32), RenderError> {
    if width.max(height) > MAX_SIDE.into() || width * height > MAX_PIXELS {
        return Err(RenderError::TooLarge { width: width.into(), height: height.into() });
    }
    Ok((width as u32, height as u32))
}

impl Picture {
    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.png_within(&Budget::default()).expect("the default budget never stops")
    }

    /// The same, unless the budget's time or memory runs out first.
    pub fn png_within(&self, budget: &Budget) -> Result<Vec<u8>, Stop> {
        let _held = budget.reserve(self.bytes())?;
        raster::png(self, budget)
    }

    /// The picture as an SVG file, which can also stand inside an HTML page.
    pub fn svg(&self) -> String {
        svg::Svg(self).to_string()
    }

    /// The same, unless the budget's time or memory runs out first.
    pub fn svg_within(&self, budget: &Budget) -> Result<String, Stop> {
        let _held = budget.reserve(self.bytes())?;
        let mut file = Metered::new(budget)?;
        let written = write!(file, "{}", svg::Svg(self));
        let bytes = file.finish()?;
        written.expect("only the budget stops a write to memory");
        Ok(String::from_utf8(bytes).expect("an SVG is text"))
    }

    /// What the cells of its boards take.
    fn bytes(&self) -> usize {
        let bytes = |mark: &Mark| match mark {
            Mark::Board { board, .. } => board.shot.values.len(),
            _ => 0,
        };
        self.marks.iter().map(bytes).sum()
    }

    pub(crate) fn new(width: u32, height: u32, background: Colour) -> Result<Self, RenderError> {
        check_size(width.into(), height.into())?;
        Ok(Self { width, height, background, marks: Vec::new() })
    }

    /// Adds a board, which must lie within the picture.
    pub(crate) fn board(&mut self, x: u32, y: u32, board: Board) {
        self.marks.push(Mark::Board { x, y, board });
    }

    pub(crate) fn polygon(&mut self, points: Vec<(f32, f32)>, colour: Colour) {
        self.marks.push(Mark::Polygon { points, colour });
    }

    pub(crate) fn rectangle(&mut self, x: f32, y: f32, width: f32, height: f32, colour: Colour) {
        let (right, bottom) = (x + width, y + height);
        self.polygon(vec![(x, y), (right, y), (right, bottom), (x, bottom)], colour);
    }

    pub(crate) fn line(&mut self, points: Vec<(f32, f32)>, width: f32, colour: Colour) {
        self.marks.push(Mark::Line { points, width, colour });
    }

    /// Adds a line of text. What cannot be shown, or cannot stand in XML, is replaced.
    pub(crate) fn text(&mut self, x: f32, y: f32, text: &str, font: Font) {
        if !text.is_empty() {
            self.marks.push(Mark::Text {
                x: x.round(),
                y,
                text: ca_pattern::printable(text),
                font,
            });
        }
    }
}
