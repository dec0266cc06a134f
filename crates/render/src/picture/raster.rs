//! Writing a picture as PNG.

use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::{ADVANCE, Font, Mark, Picture};
use crate::Colour;
use crate::board::Board;

pub(super) fn png(picture: &Picture) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width, picture.height);
    let pixels = match &picture.marks[..] {
        // Cells alone need only a palette, which makes a far smaller file.
        [Mark::Board { board, .. }]
            if (board.width, board.height) == (picture.width, picture.height) =>
        {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(board.palette.bytes());
            encoder.set_filter(png::Filter::Up);
            board.paint()
        }
        _ => {
            encoder.set_color(png::ColorType::Rgb);
            without_alpha(paint(picture).take())
        }
    };
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&pixels)?;
        writer.finish()
    });
    written.expect("a picture of a checked size encodes into memory");
    file
}

fn without_alpha(mut bytes: Vec<u8>) -> Vec<u8> {
    let pixels = bytes.len() / 4;
    (0..pixels).for_each(|pixel| bytes.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
    bytes.truncate(3 * pixels);
    bytes
}

fn paint(picture: &Picture) -> Pixmap {
    let face = Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the font is valid");
    let mut pixmap = Pixmap::new(picture.width, picture.height).expect("the size was checked");
    pixmap.pixels_mut().fill(opaque(picture.background).premultiply());
    for mark in &picture.marks {
        match mark {
            Mark::Board { x, y, board } => copy_board(&mut pixmap, *x, *y, board),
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
    pixmap
}

fn opaque(Colour([r, g, b]): Colour) -> ColorU8 {
    ColorU8::from_rgba(r, g, b, 255)
}

fn copy_board(pixmap: &mut Pixmap, x: u32, y: u32, board: &Board) {
    let colours: Vec<_> = board.palette.colours.iter().map(|&c| opaque(c).premultiply()).collect();
    let width = pixmap.width() as usize;
    let rows = pixmap.pixels_mut().chunks_mut(width).skip(y as usize);
    for (row, inks) in rows.zip(board.paint().chunks(board.width as usize)) {
        for (pixel, &ink) in row[x as usize..].iter_mut().zip(inks) {
            *pixel = colours[usize::from(ink)];
        }
    }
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
