//! RLE files, and streams of them with any text in between.

use super::canvas::Canvas;
use super::draft::Draft;
use super::lines::{Line, Lines};
use super::rle_header::{Header, continues_header, find_header, is_header};
use super::runs::{Dialect, Runs};
use super::{Document, ReadError};
use crate::limits::MAX_DOCUMENTS;
use crate::text::{after, before};
use crate::{Cells, Pattern};

pub(super) fn read(mut lines: Lines, canvas: &mut Canvas) -> Vec<Result<Document, ReadError>> {
    let mut documents = Vec::new();
    let mut next = find_start(lines.clone());
    while let Some(start) = next.filter(|_| documents.len() <= MAX_DOCUMENTS) {
        let mut draft = Draft::default();
        let result = read_one(&mut lines, &start, &mut draft, canvas);
        if result.is_err() {
            canvas.take();
            skip_data(&mut lines);
        }
        next = find_start(lines.clone());
        if next.is_none() {
            read_trailer(lines.clone(), &mut draft);
        }
        documents.push(result.map(|()| draft.finish()));
    }
    documents
}

/// The header of the next pattern, or its first line of data if it has no header.
fn find_start(mut lines: Lines) -> Option<Line> {
    while let Some(line) = lines.next() {
        if let Some(header) = find_header(line.text) {
            return Some(line.from(header));
        } else if starts_data(&line, &lines) {
            return Some(line);
        }
    }
    None
}

/// Whether run-length data starts here, with no header to announce it.
pub(super) fn starts_data(line: &Line, following: &Lines) -> bool {
    if let Some(verdict) = is_data(line.text) {
        return verdict;
    }
    // A short line such as `bo` or `12` may be a title, so the next ones decide.
    let mut later = following.clone().take(20).map(|line| line.text);
    let verdict = later.find_map(|text| if text == "!" { Some(true) } else { is_data(text) });
    // Failing that, it must be neither a row of a picture nor a number.
    let is_counted =
        || line.text.contains('o') && line.text.contains(|it: char| it.is_ascii_digit());
    verdict.unwrap_or_else(|| line.text.contains('b') || is_counted())
}

/// Whether a line is run-length data, if it tells by itself.
fn is_data(text: &str) -> Option<bool> {
    let sample = &text.as_bytes()[..text.len().min(200)];
    let data = sample.split(|&byte| byte == b'!').next().unwrap_or_default();
    let ended = data.len() < sample.len();
    let count = |set: fn(&u8) -> bool| data.iter().filter(|byte| set(byte)).count();
    let has = |set: &[u8]| data.iter().any(|byte| set.contains(byte));
    if data.is_empty() || text.starts_with('#') {
        return Some(false);
    }
    if count(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'.' | b'$' | b' ')) == data.len() {
        return match has(b"bo") {
            true => (ended || has(b"$")).then_some(true),
            false => (ended || has(b" ")).then_some(false),
        };
    }
    let fitting = count(|it| matches!(it, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o' | b'.' | b'$'))
        + data.windows(2).filter(|it| matches!(it, [b'p'..=b'y', b'A'..=b'X'])).count();
    let counted = data.windows(2).any(|it| it[0].is_ascii_digit() && it[1].is_ascii_alphabetic());
    let is_word =
        data.len() > 1 && !counted && !has(b"$.") && count(|it| b"ABOb".contains(it)) < data.len();
    // A slip of the finger leaves it data, to be reported as an error.
    let mostly = 4 * fitting >= 3 * data.len() && !has(b" ") || fitting == data.len();
    let long = counted && data.len() >= 60;
    Some(mostly && !is_word && (ended || long || has(b"$")))
}

fn read_one<'a>(
    lines: &mut Lines<'a>,
    start: &Line<'a>,
    draft: &mut Draft,
    canvas: &mut Canvas,
) -> Result<(), ReadError> {
    let mut header = Header::default();
    // All of the preamble is passed even after an error, to get to the pattern that it spoils.
    let mut preamble = Ok(());
    for line in lines.by_ref() {
        if line.number == start.number {
            draft.ignore(&line.until(start.text));
            break;
        } else if line.text.starts_with('#') {
            preamble = preamble.and_then(|()| header.read_comment(&line, draft));
        } else if continues_header(line.text) && !is_header(start.text) {
            preamble = preamble.and_then(|()| header.read(&line, draft).map(drop));
        } else {
            draft.ignore(&line);
        }
    }
    let mut first = *start;
    if is_header(start.text) {
        first = start.from(header.read(start, draft)?);
    }
    lines.put_back(first);
    preamble?;
    read_data(lines, &mut header, draft, canvas)?;

    let (cells, extent) = canvas.take();
    let pattern = Pattern::from(undo_capitals(cells, start, draft));
    match header.position() {
        Some(position) => draft.set_pattern(pattern.translated(position), None),
        None => draft.set_pattern(pattern, Some(header.size().unwrap_or(extent))),
    }
    Ok(())
}

fn read_data(
    lines: &mut Lines,
    header: &mut Header,
    draft: &mut Draft,
    canvas: &mut Canvas,
) -> Result<(), ReadError> {
    let mut runs = Runs::new(canvas, Dialect::Rle);
    let mut last = None;
    let mut has_data = false;
    // Comments interrupt this pattern, unless it lacks its `!` and they introduce the next.
    let mut comments: Option<Lines> = None;
    while let Some(line) = lines.next() {
        last = last.or(Some(line));
        if line.text.starts_with('#') {
            comments.get_or_insert_with(|| lines.clone().with(line));
            continue;
        }
        if is_header(line.text) || line.is_fence && has_data {
            lines.put_back(line);
            break;
        }
        if line.text.is_empty() {
            continue;
        }
        for comment in comments.take().into_iter().flatten() {
            match comment.text.as_bytes() {
                [b'#', ..] => header.read_comment(&comment, draft)?,
                [] => {}
                _ => break,
            }
        }
        last = Some(line);
        if !has_data && continues_header(line.text) {
            lines.put_back(line.from(header.read(&line, draft)?));
            continue;
        }
        has_data = true;
        if let Some(rest) = runs.feed(&line).inspect_err(|_| lines.put_back(line))? {
            lines.put_back(line.from(rest));
            return Ok(());
        }
        // A large pattern is mostly lines that can be nothing but data, and is quicker read whole.
        let is_plain =
            |byte: u8| byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$');
        if let Some(plain) = lines.take_plain(is_plain) {
            runs.feed(&plain)?;
        }
    }
    if let Some(comments) = comments {
        *lines = comments;
    }
    runs.finish(last)?;
    let Some(last) = last else { return Ok(()) };
    if !has_data && header.size().is_some_and(|(width, height)| width > 0 && height > 0) {
        return Err(last.error(last.text, "no cells follow the header"));
    }
    draft.warn(&last, "the data ends without '!', so it may have been cut short");
    Ok(())
}

/// Moves past the rest of a pattern that has an error.
fn skip_data(lines: &mut Lines) {
    while let Some(line) = lines.next() {
        if is_header(line.text) || after(line.text, "#CXRLE").is_some() {
            return lines.put_back(line);
        }
        if !line.text.starts_with('#')
            && let Some((_, rest)) = line.text.split_once('!')
        {
            return lines.put_back(line.from(rest));
        }
    }
}

/// Reads what follows the last pattern.
fn read_trailer(lines: Lines, draft: &mut Draft) {
    for line in lines {
        match line.text.starts_with('#') {
            true => draft.note(&line),
            false => draft.ignore(&line),
        }
    }
}

/// `B` and `O` are states 2 and 15, but where the rule has no such states they are `b` and `o`.
fn undo_capitals(cells: Cells, start: &Line, draft: &mut Draft) -> Cells {
    const B: u8 = 2;
    const O: u8 = 15;
    let counts_states = |rule: &str| {
        let rule = rule.split(':').next().unwrap_or_default();
        let has_births =
            after(rule, "b").is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
        let is_birth_survival = rule.matches('/').count() == 1 || has_births;
        let is_marked = before(rule, "super").or(before(rule, "investigator")).is_some();
        let is_plain = rule.matches('/').count() < 2 && !is_marked;
        !(is_birth_survival && is_plain || before(rule, "life").is_some())
    };
    if cells.words().iter().all(|word| word.plane() == 0)
        || draft.document.rule.as_ref().is_some_and(|rule| counts_states(rule.text()))
        || cells.max_state() != O
        || cells.iter().any(|cell| ![B, O].contains(&cell.state))
    {
        return cells;
    }
    draft.warn(start, "read the capitals B and O as b and o, not as states 2 and 15");
    cells.map_states(|state| u8::from(state != B))
}
