//! Draws a tree, at a cost that follows its nodes and the pixels, not the cells.

use ca_pattern::{Node, Point, Tree};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::convert::{quarters, word};
use crate::viewport::Canvas;
use crate::{Frame, Viewport};

/// A square, with its column and row counted from the first square that the viewport touches.
type Placed = (i64, i64, u32);

/// The viewport's extent along one axis, in the tree's coordinates.
struct Span {
    first: BigInt,
    last: BigInt,
}

impl Span {
    fn new(first: BigInt, pixels: u32, shrink: u32) -> Self {
        Self { last: &first + (BigInt::from(pixels) << shrink) - 1, first }
    }

    /// The place of the last square of this level that it touches.
    fn last_square(&self, level: u32) -> i64 {
        ((&self.last >> level) - (&self.first >> level)).to_i64().unwrap_or(i64::MAX)
    }
}

/// The picture of a tree whose top-left corner is at `corner`.
pub fn draw(tree: &Tree, corner: &Point, viewport: &Viewport) -> Frame {
    let Viewport { width, height, shrink, .. } = *viewport;
    let mut frame = Frame { width, height, pixels: vec![0; width as usize * height as usize] };
    if frame.pixels.is_empty() {
        return frame;
    }
    let x = Span::new(&viewport.corner.x - &corner.x, width, shrink);
    let y = Span::new(&viewport.corner.y - &corner.y, height, shrink);
    if shrink <= Tree::LEAF_LEVEL {
        return draw_leaves(tree, &visible(tree, &x, &y, Tree::LEAF_LEVEL), &x, &y, viewport);
    }
    // A square goes to the pixel that holds its centre, or if that is out of view to the nearest.
    let lag = |span: &Span| i64::from(span.first.bit(u64::from(shrink) - 1));
    let (lag_x, lag_y) = (lag(&x), lag(&y));
    let densities = densities(tree);
    let thinning = 0.25_f32.powi(shrink.saturating_sub(tree.level()).min(64) as i32);
    for (column, row, square) in visible(tree, &x, &y, shrink) {
        let column = (column - lag_x).clamp(0, i64::from(width) - 1) as usize;
        let row = (row - lag_y).clamp(0, i64::from(height) - 1) as usize;
        let shade = (densities[square as usize] * thinning * 255.0).ceil() as u8;
        let pixel = &mut frame.pixels[row * width as usize + column];
        *pixel = shade.max(1).max(*pixel);
    }
    frame
}

/// The squares of this level that are in view and not empty. The root stands for any above it.
fn visible(tree: &Tree, x: &Span, y: &Span, lowest: u32) -> Vec<Placed> {
    let top = tree.level().max(lowest);
    let place = |span: &Span| {
        let place = (-(&span.first >> top)).to_i64()?;
        (0..=span.last_square(top)).contains(&place).then_some(place)
    };
    let (Some(column), Some(row)) = (place(x), place(y)) else { return Vec::new() };
    let mut squares =
        Vec::from_iter((tree.root() != Tree::EMPTY).then(|| (column, row, tree.root())));
    for level in (lowest..top).rev() {
        let (columns, rows) = (0..=x.last_square(level), 0..=y.last_square(level));
        let skip = |span: &Span| i64::from(span.first.bit(level.into()));
        let (skip_x, skip_y) = (skip(x), skip(y));
        let split = |(column, row, square): Placed| {
            let (column, row) = (2 * column - skip_x, 2 * row - skip_y);
            (0..)
                .zip(quarters(tree, square))
                .map(move |(i, part)| (column + i % 2, row + i / 2, part))
        };
        let shows = |(column, row, square): &Placed| {
            *square != Tree::EMPTY && columns.contains(column) && rows.contains(row)
        };
        squares = squares.into_iter().flat_map(split).filter(shows).collect();
    }
    squares
}

fn draw_leaves(tree: &Tree, leaves: &[Placed], x: &Span, y: &Span, viewport: &Viewport) -> Frame {
    let before = |span: &Span| &span.first & BigInt::from(7);
    let origin = Point::new(&viewport.corner.x - before(x), &viewport.corner.y - before(y));
    let mut canvas = Canvas::new(viewport, &origin);
    for &(column, row, leaf) in leaves {
        let mut planes: [u64; 8] = std::array::from_fn(|plane| word(tree, leaf, plane));
        if canvas.is_shrunk() {
            planes = [occupied(&planes), 0, 0, 0, 0, 0, 0, 0];
        }
        for (plane, cells) in planes.into_iter().enumerate().filter(|&(_, cells)| cells != 0) {
            for (y, bits) in (8 * row..).zip(cells.to_le_bytes()) {
                canvas.paint(8 * column, y, plane, bits.into());
            }
        }
    }
    canvas.finish()
}

/// The share of each node's cells that are not dead.
fn densities(tree: &Tree) -> Vec<f32> {
    let mut densities: Vec<f32> = Vec::with_capacity(tree.nodes().len());
    for node in tree.nodes() {
        densities.push(match node {
            Node::Empty => 0.0,
            Node::Leaf(planes) => occupied(planes).count_ones() as f32 / 64.0,
            Node::Branch { children, .. } => {
                children.iter().map(|&child| densities[child as usize]).sum::<f32>() / 4.0
            }
        });
    }
    densities
}

fn occupied(planes: &[u64]) -> u64 {
    planes.iter().fold(0, |all, plane| all | plane)
}
