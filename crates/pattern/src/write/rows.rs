//! Formats that spell every cell of a box: plaintext, CSV and JSON.

use std::io::{self, Write};

use super::{Flat, Output, notes, runs};
use crate::{Cells, Notes, Rect};

/// How a box of cells is spelled.
struct Style<'a> {
    /// The text of each state.
    states: &'a [Vec<u8>],
    between_cells: &'a [u8],
    between_rows: &'a [u8],
}

impl Style<'_> {
    fn write(&self, out: &mut impl Write, cells: &Cells, frame: Rect) -> io::Result<()> {
        let mut live = cells.iter().peekable();
        for y in frame.y..frame.bottom() {
            for x in frame.x..frame.right() {
                match (x == frame.x, y == frame.y) {
                    (true, true) => {}
                    (true, false) => out.write_all(self.between_rows)?,
                    (false, _) => out.write_all(self.between_cells)?,
                }
                let state =
                    live.next_if(|cell| (cell.x, cell.y) == (x, y)).map_or(0, |it| it.state);
                out.write_all(&self.states[usize::from(state)])?;
            }
        }
        Ok(())
    }
}

fn numbers() -> Vec<Vec<u8>> {
    (0..=u8::MAX).map(|state| state.to_string().into_bytes()).collect()
}

/// A file needs one cell to be told from an empty one.
fn at_least_one_cell(frame: Rect) -> Rect {
    Rect { width: frame.width.max(1), height: frame.height.max(1), ..frame }
}

fn write_picture(out: &mut impl Write, cells: &Cells, frame: Rect) -> io::Result<()> {
    let states: Vec<Vec<u8>> = match cells.max_state() {
        0 | 1 => vec![b".".into(), b"O".into()],
        highest => {
            let letters = (0..=highest).map(|state| runs::letters(state, true));
            let pad = (highest > 24).then_some(b' ');
            letters
                .map(|(prefix, letter)| prefix.or(pad).into_iter().chain([letter]).collect())
                .collect()
        }
    };
    Style { states: &states, between_cells: b"", between_rows: b"\n" }.write(out, cells, frame)?;
    writeln!(out)
}

pub(super) fn write_plaintext(out: &mut Output, flat: &Flat, notes: &Notes) -> io::Result<()> {
    notes::write(out, notes, ["!Name: ", "!Author: ", "! "])?;
    write_picture(out, &flat.cells, at_least_one_cell(flat.frame))
}

pub(super) fn write_csv(out: &mut Output, flat: &Flat) -> io::Result<()> {
    // Without a separator, `10` would be read as two cells.
    let end: &[u8] =
        if flat.frame.width == 1 && flat.cells.max_state() > 9 { b",\n" } else { b"\n" };
    let style = Style { states: &numbers(), between_cells: b",", between_rows: end };
    style.write(out, &flat.cells, at_least_one_cell(flat.frame))?;
    out.write_all(end)
}

pub(super) fn write_json(out: &mut Output, flat: &Flat) -> io::Result<()> {
    if flat.frame.height == 0 {
        return writeln!(out, "[]");
    }
    write!(out, "[[")?;
    let style = Style { states: &numbers(), between_cells: b",", between_rows: b"],[" };
    style.write(out, &flat.cells, flat.frame)?;
    writeln!(out, "]]")
}

impl Cells {
    /// The cells' box as lines of `.` and `O`, or of RLE's letters if there are more states.
    ///
    /// It takes a byte for each cell of the box, so it suits small patterns.
    pub fn to_picture(&self) -> String {
        let mut text = Vec::new();
        if let Some(frame) = self.bounds() {
            write_picture(&mut text, self, frame).expect("a vector takes every byte");
        }
        text.into_iter().map(char::from).collect()
    }
}
