//! Matrices of states, as spreadsheets and numerical programs save them.

use super::canvas::{Canvas, Overflow};
use super::draft::{Draft, Role};
use super::lines::{Line, Lines};
use super::{Document, ReadError};

pub(super) const EXPECTED: &str = "a state from 0 to 255";

/// What a spreadsheet saves for a failed formula, which must not pass for a comment.
const FORMULA_ERRORS: &[&str] =
    &["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!"];

/// The state that a field spells: `1`, `1.0`, `1,0`, `1e+00` or `TRUE`.
pub(super) fn state(field: &str) -> Option<u8> {
    match field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(digit - b'0'),
        _ if field.eq_ignore_ascii_case("true") => Some(1),
        _ if field.eq_ignore_ascii_case("false") => Some(0),
        [b'0'..=b'9', ..] if field.len() < 40 => {
            let value: f64 = field.replace(',', ".").parse().ok()?;
            (value == f64::from(value as u8)).then_some(value as u8)
        }
        _ => None,
    }
}

/// What stands between the fields of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Separator {
    Character(char),
    Spaces,
    /// Nothing, as in `0110`.
    Packed,
}

impl Separator {
    fn of(line: &Line) -> Self {
        let row = line.with_tabs();
        match [';', '|', ',', '\t'].into_iter().find(|&it| row.contains(it)) {
            // Commas among tabs are decimal points, unless each tab follows one.
            Some(',') if row.trim().contains('\t') && !row.contains(",\t") => Self::Character('\t'),
            Some('\t') if !line.text.contains('\t') && line.text.len() > 1 => {
                Self::plain(line.text)
            }
            Some(character) => Self::Character(character),
            None => Self::plain(line.text),
        }
    }

    fn plain(text: &str) -> Self {
        if text.bytes().all(|byte| byte | 1 == b'1') { Self::Packed } else { Self::Spaces }
    }

    fn split<'a>(self, line: &Line<'a>) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let text = if self == Self::Character('\t') { line.with_tabs() } else { line.text };
        let unquote = |field: &'a str| field.trim_matches([' ', '\t', '"', '\'']);
        match self {
            Self::Character(character) => Box::new(text.split(character).map(unquote)),
            Self::Spaces => Box::new(text.split_ascii_whitespace().map(unquote)),
            Self::Packed => Box::new(text.split_inclusive(|_| true)),
        }
    }
}

/// Whether a line is nothing but states and separators.
pub(super) fn is_row(line: &Line) -> bool {
    let fields = || Separator::of(line).split(line).filter(|field| !field.is_empty());
    fields().next().is_some() && fields().all(|field| state(field).is_some())
}

fn role(text: &str) -> Role {
    let mut fields = text.split([',', ';', '|', '\t', ' ', '"', '\'']).filter(|it| !it.is_empty());
    let is_value = |it: &str| state(it).is_some() || it.bytes().all(|byte| byte.is_ascii_digit());
    match fields.clone().take(100).map(|it| if is_value(it) { 1 } else { -1 }).sum::<i32>() {
        _ if FORMULA_ERRORS.iter().any(|error| text.starts_with(error)) => Role::Data,
        _ if text.starts_with(['#', '!']) => Role::Comment,
        _ if fields.next().is_none() => Role::Blank,
        1.. => Role::Data,
        0 if text.starts_with(|it: char| it.is_ascii_digit()) => Role::Data,
        _ => Role::Prose,
    }
}

/// How a table is laid out, which only all of its rows together can tell.
struct Layout {
    separator: Separator,
    /// The line of column numbers that data frames are saved with.
    header: Option<usize>,
    /// Whether the first column labels the rows.
    labels: bool,
    /// Whether dead cells are left empty, so that a row of empty fields is a row of the pattern.
    sparse: bool,
}

impl Layout {
    fn of(lines: &Lines) -> Option<Self> {
        let rows = || lines.clone().filter(|line| role(line.text) == Role::Data);
        let first = rows().next()?;
        let several = |it: &Separator| matches!(it, Separator::Character(_));
        let separator = rows().take(9).map(|row| Separator::of(&row)).find(several);
        let separator = separator.unwrap_or_else(|| Separator::of(&first));
        let binary = |skip_rows, skip_columns| {
            let is_binary = |field| state(field).is_none_or(|state| state <= 1);
            rows()
                .skip(skip_rows)
                .all(|row| separator.split(&row).skip(skip_columns).all(is_binary))
        };
        let corner = separator.split(&first).next() == Some("");
        let numbered_columns = counts_up(separator.split(&first).skip(corner.into()));
        let skip = usize::from(numbered_columns);
        let first_fields = rows().skip(skip).filter_map(|row| separator.split(&row).next());
        let labels = counts_up(first_fields) && binary(skip, 1);
        let header = numbered_columns && rows().nth(1).is_some() && binary(1, labels.into());
        let sparse = !rows().any(|row| separator.split(&row).any(|field| state(field) == Some(0)));
        Some(Self { separator, header: header.then_some(first.number), labels, sparse })
    }
}

/// Whether the fields count from 0 or 1, and go past 1.
fn counts_up<'a>(mut fields: impl Iterator<Item = &'a str>) -> bool {
    let Some(Ok(mut last @ 0..=1)) = fields.next().map(str::parse::<usize>) else { return false };
    fields.all(|field| {
        last += 1;
        field.parse() == Ok(last)
    }) && last > 1
}

pub(super) fn read(lines: Lines, mut canvas: Canvas) -> Result<Document, ReadError> {
    let layout = Layout::of(&lines).ok_or_else(super::detect::unknown)?;
    let mut draft = Draft::default();
    let mut started = false;
    // An empty row among rows that spell their zeros.
    let mut gap = None;
    draft.walk(lines, "a row of states", role, |draft, line, role| {
        let overflow = |overflow: Overflow| overflow.at(line, line.text);
        match role {
            Role::Comment => draft.note(line),
            Role::Blank if line.with_tabs().is_empty() => {}
            Role::Blank if layout.sparse => canvas.next_row(1).map_err(overflow)?,
            Role::Blank => gap = started.then_some(*line),
            _ if layout.header == Some(line.number) => {
                draft.warn(line, "took this row for column numbers, not cells");
            }
            _ => {
                if let Some(gap) = gap.take() {
                    draft
                        .warn(&gap, "skipped an empty row; fill it with zeros if it is dead cells");
                }
                if layout.labels && !started {
                    draft.warn(line, "took the first column for row numbers, not cells");
                }
                started = true;
                for field in layout.separator.split(line).skip(layout.labels.into()) {
                    let state = if field.is_empty() { Some(0) } else { state(field) };
                    let state = state.ok_or_else(|| line.unexpected(field, EXPECTED))?;
                    canvas.cell(state).map_err(overflow)?;
                }
                canvas.next_row(1).map_err(overflow)?;
            }
        }
        Ok(())
    })?;
    let (cells, extent) = canvas.take();
    draft.set_pattern(cells, Some(extent));
    Ok(draft.finish())
}
