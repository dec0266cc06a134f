//! Writing a picture as SVG.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter, Write};
use std::ops::RangeInclusive;

use super::{Mark, Picture};
use crate::Colour;
use crate::board::{Board, Palette};
use crate::region::Lattice;
use crate::tiling::Tiling;

/// The font of a PNG, and then others of the same width.
const FONTS: &str = "Hack,'DejaVu Sans Mono',Menlo,monospace";

const BAND_CELLS: u32 = 1 << 19;

pub(super) struct Svg<'a>(pub &'a Picture);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Picture { width, height, background, marks } = self.0;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}">"#
        )?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{background}"/>"#)?;
        let mut grids = BTreeSet::new();
        for mark in marks {
            match mark {
                Mark::Board { x, y, board } => write_board(f, *x, *y, board, &mut grids)?,
                Mark::Polygon { points, colour } => {
                    writeln!(f, r#"<polygon points="{}" fill="{colour}"/>"#, list(points))?;
                }
                Mark::Line { points, width, colour } => writeln!(
                    f,
                    r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>"#,
                    list(points)
                )?,
                Mark::Text { x, y, text, font } => writeln!(
                    f,
                    r#"<text x="{x}" y="{y}" font-size="{}" fill="{}">{}</text>"#,
                    font.size,
                    font.colour,
                    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
                )?,
            }
        }
        writeln!(f, "</svg>")
    }
}

fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

fn list(points: &[(f32, f32)]) -> String {
    let pairs = points.iter().map(|&(x, y)| format!("{},{}", rounded(x), rounded(y)));
    pairs.collect::<Vec<_>>().join(" ")
}

/// `grids` names the grid patterns that are already defined.
fn write_board(
    f: &mut Formatter<'_>,
    x: u32,
    y: u32,
    board: &Board,
    grids: &mut BTreeSet<String>,
) -> fmt::Result {
    let Board { width, height, tiling, .. } = board;
    let colour = |ink: u8| board.palette.colours[usize::from(ink)];
    let (left, top) = (-board.origin.0, -board.origin.1);
    let all = format!(r#"x="{left}" y="{top}" width="{width}" height="{height}""#);
    // Smoothed edges leave seams between cells, unless grid lines cover them.
    let is_smooth = tiling.lattice == Lattice::Hexagonal && tiling.grid;
    let edges = if is_smooth { "auto" } else { "crispEdges" };
    writeln!(
        f,
        r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}" shape-rendering="{edges}">"#
    )?;
    writeln!(f, r#"<rect {all} fill="{}"/>"#, colour(Palette::DEAD))?;
    // Rows go out in bands, so that a large board is never held twice.
    let mut beyond = String::new();
    let rows: Vec<i64> = span(board.origin.1, *height, tiling.pitch).collect();
    for band in rows.chunks((BAND_CELLS * tiling.cell / width).max(1) as usize) {
        let mut paths = paths(board, band)?;
        beyond.extend(paths.remove(&Palette::BEYOND));
        for (ink, path) in paths {
            writeln!(f, r#"<path fill="{}" d="{path}"/>"#, colour(ink))?;
        }
    }
    if tiling.grid {
        let id = define_grid(f, tiling, colour(Palette::GRID), grids)?;
        writeln!(f, r#"<rect {all} fill="url(#{id})"/>"#)?;
    }
    if !beyond.is_empty() {
        writeln!(f, r#"<path fill="{}" d="{beyond}"/>"#, colour(Palette::BEYOND))?;
    }
    writeln!(f, "</svg>")
}

/// The cells of this size that a board's pixels touch, along one axis.
fn span(origin: i64, pixels: u32, step: u32) -> RangeInclusive<i64> {
    (-origin).div_euclid(step.into()) - 1..=(i64::from(pixels) - origin) / i64::from(step)
}

/// For each ink but that of dead cells, the outlines of its cells in these rows.
fn paths(board: &Board, rows: &[i64]) -> Result<BTreeMap<u8, String>, fmt::Error> {
    let Tiling { lattice, cell, pitch, .. } = board.tiling;
    let columns = span(board.origin.0, board.width, cell);
    let mut paths = BTreeMap::<u8, String>::new();
    for &row in rows {
        let ink = |column| (column, board.palette.ink(board.shot.get(column, row)));
        let inks: Vec<_> =
            columns.clone().map(ink).filter(|cell| cell.1 != Palette::DEAD).collect();
        for run in inks.chunk_by(|a, b| (a.0 + 1, a.1) == *b) {
            let path = paths.entry(run[0].1).or_default();
            if lattice == Lattice::Square {
                let (x, y) = (run[0].0 * i64::from(cell), row * i64::from(pitch));
                let width = run.len() as u32 * cell;
                write!(path, "M{x} {y}h{width}v{pitch}h-{width}z")?;
            } else {
                run.iter().for_each(|cell| *path += &hexagon(&board.tiling, cell.0, row));
            }
        }
    }
    Ok(paths)
}

fn hexagon(tiling: &Tiling, column: i64, row: i64) -> String {
    let (x, y) = tiling.centre(column, row);
    let (half, slope) = (tiling.cell as f32 / 2.0, rounded(2.0 * tiling.overhang()));
    let side = rounded(tiling.pitch as f32 - slope);
    let tip = rounded(y - side / 2.0 - slope);
    format!("M{x} {tip}l{half} {slope}v{side}l-{half} {slope}l-{half}-{slope}v-{side}z")
}

/// Defines the grid's pattern unless that is done, and gives its name.
///
/// The name says all there is to the pattern, so that pictures on one page cannot clash.
fn define_grid(
    f: &mut Formatter<'_>,
    tiling: &Tiling,
    colour: Colour,
    defined: &mut BTreeSet<String>,
) -> Result<String, fmt::Error> {
    let Tiling { lattice, cell, pitch, .. } = *tiling;
    let id = format!("ca-grid-{}-{cell}-{}", lattice.shear(), &colour.to_string()[1..]);
    if defined.insert(id.clone()) {
        let (height, lines) = match lattice {
            Lattice::Square => (cell, format!("M.5 {cell}V.5H{cell}")),
            Lattice::Hexagonal => {
                let cells = [(0, 0), (-1, 1), (0, 1), (0, 2)];
                (2 * pitch, cells.map(|(column, row)| hexagon(tiling, column, row)).concat())
            }
        };
        writeln!(
            f,
            r#"<pattern id="{id}" width="{cell}" height="{height}" patternUnits="userSpaceOnUse"><path d="{lines}" fill="none" stroke="{colour}"/></pattern>"#
        )?;
    }
    Ok(id)
}
