//! Matrices of states, as spreadsheets and numerical programs save them.

use super::canvas::{Canvas, Overflow};
use super::delimited::{Splitter, starts_with_error_value, unquote};
use super::draft::{Draft, Role};
use super::error::unknown_format;
use super::lines::{Line, Lines};
use super::{Document, ReadError};

pub(super) const EXPECTED: &str = "a state from 0 to 255";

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

    /// What cuts a line into its fields.
    fn splitter(self) -> impl for<'a> Fn(&Line<'a>) -> Vec<&'a str> {
        let splitter = match self {
            Self::Character(character) => Some(Splitter::new(character as u8)),
            _ => None,
        };
        move |line| match (&splitter, self) {
            (Some(splitter), Self::Character('\t')) => splitter.split(line.with_tabs()),
            (Some(splitter), _) => splitter.split(line.text),
            (None, Self::Packed) => line.text.split_inclusive(|_| true).collect(),
            (None, _) => line.text.split_ascii_whitespace().map(unquote).collect(),
        }
    }
}

/// Whether a line is nothing but states and separators.
pub(super) fn is_row(line: &Line) -> bool {
    role(line.text) == Role::Data && {
        let fields = Separator::of(line).splitter()(line);
        fields.iter().all(|field| field.is_empty() || state(field).is_some())
    }
}

pub(super) fn role(text: &str) -> Role {
    let mut fields = text.split([',', ';', '|', '\t', ' ', '"', '\'']).filter(|it| !it.is_empty());
    let is_value = |it: &str| state(it).is_some() || it.bytes().all(|byte| byte.is_ascii_digit());
    match fields.clone().take(100).map(|it| if is_value(it) { 1 } else { -1 }).sum::<i32>() {
        _ if starts_with_error_value(text) => Role::Data,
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
    fn of<'a>(lines: &Lines<'a>) -> Option<Self> {
        let rows = || lines.clone().filter(|line| role(line.text) == Role::Data);
        let first = rows().next()?;
        let several = |it: &Separator| matches!(it, Separator::Character(_));
        let separator = rows().take(9).map(|row| Separator::of(&row)).find(several);
        let separator = separator.unwrap_or_else(|| Separator::of(&first));
        let splitter = separator.splitter();
        let split = |row: &Line<'a>| splitter(row).into_iter();
        let binary = |skip_rows, skip_columns| {
            let is_binary = |field| state(field).is_none_or(|state| state <= 1);
            rows().skip(skip_rows).all(|row| split(&row).skip(skip_columns).all(is_binary))
        };
        let corner = split(&first).next() == Some("");
        let numbered_columns = counts_up(split(&first).skip(corner.into()));
        let skip = usize::from(numbered_columns);
        let first_fields = rows().skip(skip).filter_map(|row| split(&row).next());
        let labels = counts_up(first_fields) && binary(skip, 1);
        let header = numbered_columns && rows().nth(1).is_some() && binary(1, labels.into());
        let sparse = !rows().any(|row| split(&row).any(|field| state(field) == Some(0)));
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

pub(super) fn read(lines: Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let layout = Layout::of(&lines).ok_or_else(unknown_format)?;
    let mut draft = Draft::default();
    let split = layout.separator.splitter();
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
                for field in split(line).into_iter().skip(layout.labels.into()) {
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
