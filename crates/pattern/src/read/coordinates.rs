//! Tables of positions with named columns, as pandas, R and spreadsheets save them.

use super::canvas::Canvas;
use super::delimited::{Splitter, is_missing, starts_with_error_value};
use super::draft::{Draft, Role};
use super::error::unknown_format;
use super::lines::{Line, Lines};
use super::number::{fields, whole_float};
use super::{Document, ReadError, life, table};
use crate::text::{after, quoted};

const ACROSS: &[&str] = &["x", "col", "column"];
const DOWN: &[&str] = &["y", "row"];
const STATE: &[&str] = &["state", "value", "alive", "live"];
const INDEX: &[&str] = &["", "index", "id", "n", "no", "#", "cell"];

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// What a header says of the rows below it.
struct Columns<'a> {
    header: Line<'a>,
    delimiter: u8,
    splitter: Splitter,
    names: Vec<&'a str>,
    x: usize,
    y: usize,
    state: Option<usize>,
}

impl<'a> Columns<'a> {
    fn of(header: &Line<'a>) -> Option<Self> {
        let words = || header.text.split(|it: char| !it.is_alphanumeric()).take(200);
        let has = |names| words().any(|word| is_among(word, names));
        if header.text.starts_with(['#', '!']) || !has(ACROSS) || !has(DOWN) {
            return None;
        }
        let delimiter = b"\t;|,".iter().copied().find(|&it| header.text.contains(char::from(it)));
        let delimiter = delimiter.unwrap_or(b' ');
        let splitter = Splitter::new(delimiter);
        let mut columns = Self {
            header: *header,
            delimiter,
            splitter,
            names: Vec::new(),
            x: 0,
            y: 0,
            state: None,
        };
        columns.names = columns.split(header);
        // `x` outranks `column`, which may be a spreadsheet's own label.
        let find = |wanted: &[&str]| {
            wanted.iter().find_map(|it| columns.names.iter().position(|name| is_among(name, &[it])))
        };
        (columns.x, columns.y, columns.state) = (find(ACROSS)?, find(DOWN)?, find(STATE));
        Some(columns)
    }

    fn split(&self, line: &Line<'a>) -> Vec<&'a str> {
        self.splitter.split(if self.delimiter == b'\t' { line.with_tabs() } else { line.text })
    }

    /// The names of the columns that say nothing of a cell, but for an index.
    fn unused(&self) -> impl Iterator<Item = &'a str> {
        let is_used = |at| [Some(self.x), Some(self.y), self.state].contains(&Some(at));
        let is_index = |name: &str| is_among(name, INDEX) || after(name, "Unnamed:").is_some();
        let names = self.names.iter().copied().enumerate();
        names.filter(move |&(at, name)| !is_used(at) && !is_index(name)).map(|(_, name)| name)
    }

    /// Whether each row starts with a label that the header has no place for, as R writes them.
    fn has_row_names(&self, rows: Lines<'a>) -> bool {
        let mut rows =
            rows.filter(|row| self.role(row.text) == Role::Data).map(|row| self.split(&row));
        // Commas that part the fields may also be decimal points, so the labels must be in order.
        let mut last = None;
        rows.all(|row| {
            let label = row.first().and_then(|label| whole_float(label));
            let is_next = self.delimiter != b',' || label > std::mem::replace(&mut last, label);
            row.len() == self.names.len() + 1 && row.last() != Some(&"") && is_next
        })
    }

    fn role(&self, text: &str) -> Role {
        // Nearly every row is numbers alone, and need not be split to tell.
        if text.starts_with(|it: char| it.is_ascii_digit() || it == '-')
            && !text.bytes().any(|byte| byte.is_ascii_alphabetic())
        {
            return Role::Data;
        }
        let is_value = |field: &&str| is_missing(field) || whole_float(field).is_some();
        let row = self.splitter.split(text);
        match row.iter().filter(|field| is_value(field)).count() {
            _ if fields(text).next().is_none() => Role::Blank,
            _ if starts_with_error_value(text) => Role::Data,
            _ if text.starts_with(['#', '!']) => Role::Comment,
            2.. => Role::Data,
            1 if row.first().is_some_and(is_value) => Role::Data,
            _ => Role::by_alphabet(text, |byte| !byte.is_ascii_alphabetic()),
        }
    }

    fn draw(&self, line: &Line<'a>, labels: usize, canvas: &mut Canvas) -> Result<(), ReadError> {
        let mut row = self.split(line);
        // A header may be spaced otherwise than its rows, which may be pairs such as `(1, 2)`.
        let opens_pair = |first: &&str| first.starts_with('(') || first.ends_with([',', ';']);
        if row.len() == 1 || self.names.len() == 2 && row.first().is_some_and(opens_pair) {
            row = fields(line.text).collect();
        }
        let field = |column: usize| row.get(labels + column).copied().unwrap_or(line.end());
        let (x, y) = (line.coordinate(field(self.x))?, line.coordinate(field(self.y))?);
        if let Some(extra) = row.iter().skip(labels + self.names.len()).find(|it| !it.is_empty()) {
            return Err(line.unexpected(extra, "no more fields than the header names"));
        }
        let state = self.state.map(field).map_or(Ok(1), |state| {
            table::state(state).ok_or_else(|| line.unexpected(state, table::EXPECTED))
        })?;
        let drawn = canvas.move_to(x, y).and_then(|()| canvas.cell(state));
        drawn.map_err(|overflow| overflow.at(line, line.text))
    }
}

/// Whether this line heads a table of positions, and is no title, nor the header of a matrix.
pub(super) fn is_header<'a>(line: &Line<'a>, following: &Lines<'a>) -> bool {
    let Some(columns) = Columns::of(line) else { return false };
    let rows = following.clone().filter(|row| !row.text.is_empty());
    let rows = rows.take(1000).map(|row| columns.split(&row));
    let is_no_state =
        |field: &&str| whole_float(field).is_some_and(|value| !(0..=1).contains(&value));
    let is_as_wide = |row: Vec<&str>| row.len().wrapping_sub(columns.names.len()) <= 1;
    columns.unused().next().is_none()
        || rows.clone().next().is_some_and(is_as_wide) && rows.flatten().any(|it| is_no_state(&it))
}

pub(super) fn read(mut lines: Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let mut draft = Draft::default();
    let columns = loop {
        let line = lines.next().ok_or_else(unknown_format)?;
        match Columns::of(&line).filter(|_| is_header(&line, &lines)) {
            Some(columns) => break columns,
            None if line.text.starts_with(['#', '!']) => life::read_comment(&line, &mut draft),
            None => draft.ignore(&line),
        }
    };
    for name in columns.unused() {
        draft.warn(&columns.header, &format!("skipped the column {}", quoted(name)));
    }
    let labels = usize::from(columns.has_row_names(lines.clone()));
    let role =
        |text: &str| if text == columns.header.text { Role::Blank } else { columns.role(text) };
    draft.walk(lines, "the x and y of a cell", role, |draft, line, role| {
        match role {
            Role::Data => columns.draw(line, labels, canvas)?,
            Role::Comment => life::read_comment(line, draft),
            _ => {}
        }
        Ok(())
    })?;
    draft.set_pattern(canvas.take().0, None);
    Ok(draft.finish())
}
