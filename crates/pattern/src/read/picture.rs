//! Formats that draw each cell as a character: plaintext and Life 1.05.

use super::canvas::{Canvas, Overflow};
use super::draft::{Draft, Role, tag};
use super::lines::{Line, Lines};
use super::number::pair;
use super::{Document, ReadError, life};
use crate::Format;

const EXPECTED: &str = "a row of cells (. for dead, O or * for alive)";

fn is_live(byte: u8) -> bool {
    matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x')
}

fn is_cell(byte: u8) -> bool {
    byte == b'.' || is_live(byte)
}

/// Whether a line is nothing but cells. `#` counts where a dot shows that it starts no comment.
pub(super) fn is_row(text: &str) -> bool {
    let drawn_with = |live: fn(u8) -> bool| {
        text.bytes().all(|byte| matches!(byte, b'.' | b' ' | b'\t') || live(byte))
    };
    !text.is_empty() && drawn_with(is_live) || text.contains('.') && drawn_with(|it| it == b'#')
}

/// How a picture is drawn, which only all of its rows together can tell.
#[derive(Clone, Copy, Debug, Default)]
struct Style {
    /// `#` is a live cell.
    hashes: bool,
    /// Spaces are dead cells, from this indentation on.
    margin: Option<usize>,
}

impl Style {
    fn of(lines: &Lines) -> Self {
        let rows = || lines.clone().filter(|line| is_row(line.text));
        let hashes = !rows().any(|row| row.text.bytes().any(is_live));
        let dotted = rows().any(|row| row.text.contains('.'));
        Self { hashes, margin: if dotted { None } else { rows().map(|row| row.indent()).min() } }
    }

    fn role(self, text: &str) -> Role {
        // A row that starts with `#` must not pass for a comment.
        let is_drawn = text.bytes().all(|byte| is_cell(byte) || b"# ".contains(&byte));
        match is_drawn && (text.contains('.') || self.hashes && !text.bytes().any(is_live)) {
            true => Role::Data,
            false => Role::by_alphabet(text, |byte| is_cell(byte) || self.hashes && byte == b'#'),
        }
    }

    fn draw(self, line: &Line, canvas: &mut Canvas) -> Result<(), ReadError> {
        let overflow = |overflow: Overflow| overflow.at(line, line.text);
        let indent = self.margin.map_or(0, |margin| line.indent().saturating_sub(margin));
        canvas.run(indent as u64, 0).map_err(overflow)?;
        for (at, byte) in line.text.bytes().enumerate() {
            let live = is_live(byte) || self.hashes && byte == b'#';
            match byte {
                b' ' | b'\t' if self.margin.is_none() => {}
                _ if live || byte == b'.' || byte == b' ' => {
                    canvas.bits(live.into(), 1).map_err(overflow)?;
                }
                _ => return Err(line.unexpected_at(at, "a cell (. for dead, O or * for alive)")),
            }
        }
        Ok(())
    }
}

/// Whether this is the line that is written between two pictures.
pub(super) fn is_divider(text: &str) -> bool {
    text == Format::Cells.separator().trim_end()
}

/// Whether a line is a row in David Bell's format, which is plaintext with counts: `3.2O`.
pub(super) fn is_counted_row(text: &str) -> bool {
    text.ends_with(['.', 'O']) && text.bytes().all(|byte| matches!(byte, b'.' | b'O' | b'0'..=b'9'))
}

pub(super) fn read_counted(lines: Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let mut draft = Draft::default();
    for line in lines.skip_while(|line| line.text.is_empty()) {
        if line.text.starts_with('!') {
            draft.note(&line);
            continue;
        }
        for run in line.text.split_inclusive(['.', 'O']) {
            let (count, cell) = run.split_at(run.len() - 1);
            let count = if count.is_empty() { 1 } else { line.coordinate(count)? };
            canvas.run(count as u64, u8::from(cell == "O")).map_err(|it| it.at(&line, run))?;
        }
        canvas.next_row(1).map_err(|overflow| overflow.at(&line, line.text))?;
    }
    let (cells, extent) = canvas.take();
    draft.set_pattern(cells, Some(extent));
    Ok(draft.finish())
}

pub(super) fn read_plaintext(lines: Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let style = Style::of(&lines);
    let mut draft = Draft::default();
    let mut started = false;
    let role = |text: &str| style.role(text);
    draft.walk(lines, EXPECTED, role, |draft, line, role| {
        // An empty line is a dead row once the file's own comments or rows have begun.
        started |= role == Role::Data || line.text.starts_with('!');
        match role {
            Role::Comment if is_divider(line.text) => {}
            Role::Comment => draft.note(line),
            _ if started => {
                style.draw(line, canvas)?;
                canvas.next_row(1).map_err(|overflow| overflow.at(line, line.text))?;
            }
            _ => {}
        }
        Ok(())
    })?;
    let (cells, extent) = canvas.take();
    draft.set_pattern(cells, Some(extent));
    Ok(draft.finish())
}

pub(super) fn read_life_105(lines: Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let mut draft = Draft::default();
    let (mut x, mut y) = (0, 0);
    let mut has_position = false;
    let role = |text: &str| Style::default().role(text);
    draft.walk(lines, EXPECTED, role, |draft, line, role| {
        match (role, tag(line.text)) {
            (Role::Data, _) => {
                canvas.move_to(x, y).map_err(|overflow| overflow.at(line, line.text))?;
                Style::default().draw(line, canvas)?;
                y += 1;
            }
            (_, (Some('P'), "")) => (x, y) = (0, 0),
            (_, (Some('P'), body)) => {
                let position = pair(body).ok_or_else(|| line.unexpected(body.trim(), "x and y"))?;
                (x, y) = (line.coordinate(position.0)?, line.coordinate(position.1)?);
                has_position = true;
            }
            (Role::Comment, _) => life::read_comment(line, draft),
            _ => {}
        }
        Ok(())
    })?;
    let (cells, _) = canvas.take();
    let frame = cells.bounds().map(|it| (it.right() as u64, it.bottom() as u64));
    draft.set_pattern(cells, frame.filter(|_| !has_position));
    Ok(draft.finish())
}
