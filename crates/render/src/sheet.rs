//! Contact sheets: many small patterns on labelled cards.

use std::sync::Arc;

use ca_pattern::Cells;
use ca_rule::Rule;

use crate::board::Palette;
use crate::framing::Framing;
use crate::limits::MAX_CARDS;
use crate::picture::Font;
use crate::region::{Lattice, Region};
use crate::shot::{Shot, still};
use crate::{Picture, RenderError, Style};

const PAGE_MARGIN: u32 = 24;
const HEADING: u32 = 36;
const GAP: u32 = 10;
const PADDING: u32 = 8;
/// The height of a card's cells, and their least width.
const WINDOW: u32 = 108;
const WIDEST_CARD: u32 = 176;
const LINE: u32 = 15;
const USUAL_CELL: u32 = 12;

/// One pattern on a contact sheet.
#[derive(Clone, Debug)]
pub struct Card {
    cells: Cells,
    label: String,
    note: String,
}

impl Card {
    /// A pattern and the line under it. A line of more than 24 characters is cut short.
    pub fn new(cells: Cells, label: impl Into<String>) -> Self {
        Self { cells, label: label.into(), note: String::new() }
    }

    /// Adds a second, fainter line.
    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

/// The cards in reading order under a title, all at one cell size but for those too large for it.
///
/// Of the style, the theme, the cell size and the grid apply.
pub fn contact_sheet(
    title: &str,
    cards: &[Card],
    rule: &Rule,
    style: &Style,
) -> Result<Picture, RenderError> {
    if cards.len() > MAX_CARDS {
        return Err(RenderError::TooManyCards(cards.len()));
    }
    let theme = &style.theme;
    let heading = Font { size: 16.0, colour: theme.foreground };
    let label = Font { size: 11.0, colour: theme.foreground };
    let note = Font { colour: theme.muted, ..label };

    let longest =
        cards.iter().flat_map(|card| [&card.label, &card.note]).map(|text| label.width(text));
    let text_width = longest.fold(0.0, f32::max).min(WIDEST_CARD as f32).ceil() as u32;
    let card_width = (text_width + 2 * PADDING).clamp(WINDOW, WIDEST_CARD);
    let lines = 1 + u32::from(cards.iter().any(|card| !card.note.is_empty()));
    let card_height = WINDOW + lines * LINE + PADDING + 2;
    let (step_x, step_y) = (card_width + GAP, card_height + GAP);

    let count = cards.len() as u32;
    let squarish = (count * step_y / step_x).isqrt() + 1;
    let columns = squarish.max(1000 / step_x).min(count).max(1);
    let title_width = heading.width(title).min(1000.0).ceil() as u32;
    let inner_width = (columns * step_x - GAP).max(title_width);
    let top = PAGE_MARGIN + if title.is_empty() { 0 } else { HEADING };
    let height = top + count.div_ceil(columns) * step_y + PAGE_MARGIN - GAP;
    let mut picture = Picture::new(inner_width + 2 * PAGE_MARGIN, height, theme.surround)?;
    let title = heading.clip(title, inner_width as f32);
    picture.text(PAGE_MARGIN as f32, PAGE_MARGIN as f32 + heading.size, &title, heading);

    let rule = rule.unbounded();
    let palettes = [false, true].map(|shrunk| Arc::new(Palette::of_cells(theme, &rule, shrunk)));
    for (index, card) in (0..).zip(cards) {
        let (x, y) = (PAGE_MARGIN + index % columns * step_x, top + index / columns * step_y);
        let (width, height) = (card_width as f32, card_height as f32);
        picture.rectangle(x as f32 - 1.0, y as f32 - 1.0, width + 2.0, height + 2.0, theme.grid());
        picture.rectangle(x as f32, y as f32, width, height, theme.background);
        let universe = still(&card.cells);
        let framing =
            frame(Region::of_live(&universe, Lattice::of(&rule)), &rule, card_width, style)?;
        let shot = Shot::take(&universe, &rule, &framing.viewport);
        let palette = palettes[usize::from(shot.shrunk)].clone();
        picture.board(x, y, framing.board(shot, palette));
        picture.rectangle(x as f32, (y + WINDOW) as f32, width, 1.0, theme.grid());
        for (line, (text, font)) in (1..).zip([(&card.label, label), (&card.note, note)]) {
            let text = font.clip(text, (card_width - 2 * PADDING) as f32);
            picture.text((x + PADDING) as f32, (y + WINDOW + line * LINE + 2) as f32, &text, font);
        }
    }
    Ok(picture)
}

/// Frames a card's cells at the sheet's cell size, or smaller if need be, and fills its window.
fn frame(
    live: Option<Region>,
    rule: &Rule,
    width: u32,
    style: &Style,
) -> Result<Framing, RenderError> {
    let size = Some((width - PADDING, WINDOW - PADDING));
    let mut fitted = Style { size, margin: Some(0), grid: style.grid, ..Style::default() };
    let mut framing = Framing::new(live.clone(), rule, &fitted)?;
    let usual = style.cell_size.unwrap_or(USUAL_CELL);
    if framing.tiling.cell > usual {
        fitted.cell_size = Some(usual);
        framing = Framing::new(live, rule, &fitted)?;
    }
    Ok(Framing { width, height: WINDOW, ..framing })
}
