//! Two sets of cells side by side, with their difference.

use ca_pattern::{Cell, Cells, Rect};

use crate::ui::{Table, bad, good, plural};

/// The most cells shown, so that three pictures fit in eighty columns.
const WINDOW: (i64, i64) = (24, 16);

/// Both have the corner of their box at (0, 0).
pub fn difference(expected: &Cells, actual: &Cells) -> String {
    let states = |x, y| (expected.get(x, y), actual.get(x, y));
    let extra = actual.iter().filter(|cell| expected.get(cell.x, cell.y) == 0);
    let wrong =
        expected.iter().filter(|cell| actual.get(cell.x, cell.y) != cell.state).chain(extra);
    let first = wrong.clone().min_by_key(|cell| (cell.y, cell.x));
    let whole = expected.bounds().into_iter().chain(actual.bounds()).reduce(Rect::union);
    let Some((whole, first)) = whole.zip(first) else { return String::new() };
    let window = around(first, whole);

    let many_states = expected.max_state().max(actual.max_state()) > 1;
    let glyph = |state: u8| match state {
        0 => ".".to_owned(),
        1 if !many_states => "O".to_owned(),
        1..=24 => char::from(b'A' + state - 1).to_string(),
        _ => "?".to_owned(),
    };
    let change = |(expected, actual)| match (expected, actual) {
        _ if expected == actual => glyph(actual),
        (0, _) => good("+"),
        (_, 0) => bad("-"),
        _ => bad("~"),
    };
    let mut table = Table::new(&["  ", "expected", "found", "difference"]);
    for y in window.y..window.bottom() {
        let row = || (window.x..window.right()).map(|x| states(x, y));
        table.row([
            String::new(),
            row().map(|(state, _)| glyph(state)).collect(),
            row().map(|(_, state)| glyph(state)).collect(),
            row().map(change).collect(),
        ]);
    }
    let part = match window == whole {
        true => String::new(),
        false => {
            format!("; shown from ({}, {}) of {}x{}", window.x, window.y, whole.width, whole.height)
        }
    };
    format!("  cells: {} wrong{part}\n{table}", plural(wrong.count(), "cell"))
}

fn around(cell: Cell, whole: Rect) -> Rect {
    let (width, height) = (whole.width.min(WINDOW.0), whole.height.min(WINDOW.1));
    let x = (cell.x - width / 2).clamp(0, whole.width - width);
    Rect { x, y: (cell.y - 2).clamp(0, whole.height - height), width, height }
}
