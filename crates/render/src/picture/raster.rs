//! Writing a picture as PNG.

use std::io::Write;

use ca_stepper::{Budget, Stop};
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::{ADVANCE, Font, Mark, Picture};
use crate::Colour;
use crate::board::Board;
use crate::metered::Metered;

pub(super) fn png(picture: &Picture, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let mut file = Metered::new(budget)?;
    let mut encoder = png::Encoder::new(&mut file, picture.width, picture.height);
    // Cells alone need only a palette, which makes a far smaller file.
    let cells = match &picture.marks[..] {
        [Mark::Board { board, .. }] => Some(board),
        _ => None,
    };
    let cells = cells.filter(|it| (it.width, it.height) == (picture.width, picture.height));
    encoder.set_color(if cells.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
    if let Some(board) = cells {
        encoder.set_palette(board.palette.bytes());
        encoder.set_filter(png::Filter::Up);
    }
    let mut painted = Ok(());
    let written = encoder.write_header().and_then(|mut writer| {
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let mut written = Ok(());
        let take = |row: &[u8]| {
            if written.is_ok() {
                written = stream.write_all(row);
            }
        };
        painted = match cells {
            Some(board) => board.paint(budget, take),
            None => paint_rows(picture, budget, take),
        };
        written?;
        stream.finish()?;
        writer.finish()
    });
    let bytes = painted.and(file.finish())?;
    written.expect("a picture of a checked size encodes into memory");
    Ok(bytes)
}

/// Hands over each row of pixels in turn, as red, green and blue.
fn paint_rows(picture: &Picture, budget: &Budget, mut take: impl FnMut(&[u8])) -> Result<(), Stop> {
    let _held = budget.reserve(4 * picture.width as usize * picture.height as usize)?;
    let mut line = Vec::new();
    for row in paint(picture, budget)?.pixels().chunks(picture.width as usize) {
        budget.check()?;
        line.clear();
        line.extend(row.iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]));
        take(&line);
    }
    Ok(())
}

fn paint(picture: &Picture, budget: &Budget) -> Result<Pixmap, Stop> {
    let face = Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the font is valid");
    let mut pixmap = Pixmap::new(picture.width, picture.height).expect("the size was checked");
    pixmap.pixels_mut().fill(opaque(picture.background).premultiply());
    for mark in &picture.marks {
        budget.check()?;
        match mark {
            Mark::Board { x, y, board } => copy_board(&mut pixmap, *x, *y, board, budget)?,
            Mark::Polygon { points, colour } => fill(&mut pixmap, through(points), *colour),
            Mark::Line { points, width, colour } => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
                fill(
                    &mut pixmap,
                    through(points).and_then(|path| path.stroke(&stroke, 1.0)),
                    *colour,
                );
            }
            Mark::Text { x, y, text, font } => {
                fill(&mut pixmap, outline(&face, *x, *y, text, font), font.colour);
            }
        }
    }
    Ok(pixmap)
}

fn opaque(Colour([r, g, b]): Colour) -> ColorU8 {
    ColorU8::from_rgba(r, g, b, 255)
}

fn copy_board(
    pixmap: &mut Pixmap,
    x: u32,
    y: u32,
    board: &Board,
    budget: &Budget,
) -> Result<(), Stop> {
    let colours: Vec<_> = board.palette.colours.iter().map(|&c| opaque(c).premultiply()).collect();
    let width = pixmap.width() as usize;
    let mut rows = pixmap.pixels_mut().chunks_mut(width).skip(y as usize);
    board.paint(budget, |inks| {
        let pixels = rows.next().into_iter().flat_map(|row| &mut row[x as usize..]);
        pixels.zip(inks).for_each(|(pixel, &ink)| *pixel = colours[usize::from(ink)]);
    })
}

fn fill(pixmap: &mut Pixmap, path: Option<Path>, Colour([r, g, b]): Colour) {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    if let Some(path) = path {
        pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

fn through(points: &[(f32, f32)]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.0, first.1);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

fn outline(face: &Face, x: f32, y: f32, text: &str, font: &Font) -> Option<Path> {
    let units = f32::from(face.units_per_em());
    let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
    for character in text.chars() {
        face.outline_glyph(face.glyph_index(character).unwrap_or_default(), &mut pen);
        pen.x += ADVANCE * units;
    }
    let scale = font.size / units;
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
}

/// Collects the outlines of a line's glyphs, in the font's units.
struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
