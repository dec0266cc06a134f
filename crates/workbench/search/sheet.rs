//! Many objects in one pattern file or one picture.

use std::path::Path;
use std::str::FromStr;

use ca_pattern::{Cells, CellsBuilder, Format};
use ca_render::{Card, MAX_CARDS, Picture, Style};
use ca_rule::Rule;

use crate::{Error, Input, OutputFormat, Result};

/// How a [`Sheet`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetFormat {
    /// One pattern that holds all the objects.
    Pattern(Format),
    /// A labelled contact sheet in pixels.
    Png,
    /// A labelled contact sheet in shapes and text.
    Svg,
}

impl SheetFormat {
    /// The names that [`FromStr`] takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Format::ALL.iter().map(|format| format.name()).chain(["png", "svg"])
    }

    /// The format that a path's extension asks for.
    pub fn of_path(path: &Path) -> Result<Self> {
        match OutputFormat::of_path(path) {
            Ok(OutputFormat::File(format)) => Ok(Self::Pattern(format)),
            _ => path.extension().unwrap_or_default().to_string_lossy().parse().map_err(|_| {
                Error::input(format!("cannot tell a format from the name {}", path.display()))
                    .with_help("end the name in .rle, .png or .svg, or give the format")
            }),
        }
    }
}

impl FromStr for SheetFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            _ => (name.parse().map(Self::Pattern))
                .map_err(|unknown| Error::input(format!("{unknown}, png, svg"))),
        }
    }
}

/// Labelled objects of one rule, in order.
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    rule: Rule,
    /// How far an object may stray beyond the box of the phase shown.
    reach: i64,
    entries: Vec<(String, Cells)>,
}

impl Sheet {
    /// The dead cells between neighbours. With three, no dead cell sees both.
    const GAP: i64 = 4;

    /// An empty sheet for objects that never stray more than `reach` cells from the phase shown.
    pub fn new(title: impl Into<String>, rule: Rule, reach: u32) -> Self {
        Self { title: title.into(), rule, reach: reach.into(), entries: Vec::new() }
    }

    /// Adds an object.
    pub fn add(&mut self, label: impl Into<String>, cells: Cells) {
        self.entries.push((label.into(), cells));
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no objects.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The objects on a square grid, in reading order and too far apart to meet. A lone object
    /// keeps its position.
    pub fn pattern(&self) -> Input {
        let boxes = self.entries.iter().filter_map(|(_, cells)| Some((cells, cells.bounds()?)));
        let side = boxes.clone().map(|(_, rect)| rect.width.max(rect.height)).max().unwrap_or(0);
        let pitch = side + 2 * self.reach + Self::GAP;
        let columns = self.len().saturating_sub(1).isqrt() as i64 + 1;
        let mut builder = CellsBuilder::default();
        for (index, (cells, rect)) in (0..).zip(boxes) {
            let (x, y) = match self.len() {
                1 => (rect.x, rect.y),
                _ => (index % columns * pitch, index / columns * pitch),
            };
            builder.add_cells(cells, x - rect.x, y - rect.y);
        }
        let mut input = Input::new(&self.title, builder.finish().into(), self.rule.clone());
        input.metadata.name = Some(self.title.clone());
        input
    }

    /// A contact sheet of the first [`MAX_CARDS`] objects. Its title says if there are more.
    pub fn picture(&self, style: &Style) -> Result<Picture> {
        let card = |(label, cells): &(String, Cells)| {
            let population = cells.population();
            let note = format!("{population} cell{}", if population == 1 { "" } else { "s" });
            Card::new(cells.clone(), label).with_note(note)
        };
        let cards: Vec<Card> = self.entries.iter().take(MAX_CARDS).map(card).collect();
        let title = match self.len() {
            total if total > MAX_CARDS => {
                format!("{} (the first {MAX_CARDS} of {total})", self.title)
            }
            total => format!("{} ({total})", self.title),
        };
        Ok(ca_render::contact_sheet(&title, &cards, &self.rule, style)?)
    }
}
