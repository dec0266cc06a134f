//! The lines of the Smallest Spaceships project: `population, rule, dx, dy, period, rle`.

use super::canvas::Canvas;
use super::draft::Draft;
use super::lines::{Line, Lines};
use super::runs::{Dialect, Runs};
use super::{Document, ReadError};
use crate::limits::MAX_DOCUMENTS;
use crate::text::printable;

const EXPECTED: &str = "`population, rule, dx, dy, period, rle`";

struct Fields<'a> {
    population: u64,
    rule: &'a str,
    /// dx, dy and the period.
    motion: [i64; 3],
    /// It runs to the end of the line, which may hold a remark.
    rle: &'a str,
}

/// A rule may hold commas, so the numbers are counted off from either end.
fn fields(text: &str) -> Option<Fields<'_>> {
    let (population, rest) = text.split_once(',')?;
    let population = population.trim_end().parse().ok()?;
    let (mut before, _) = rest[..rest.find('!').unwrap_or(rest.len())].rsplit_once(',')?;
    let rle = rest[before.len() + 1..].trim_start();
    let mut motion = [0; 3];
    for number in motion.iter_mut().rev() {
        let (earlier, field) = before.rsplit_once(',')?;
        (before, *number) = (earlier, field.trim().parse().ok()?);
    }
    let is_rule = before.contains(|it: char| it == '/' || it.is_ascii_alphabetic());
    is_rule.then_some(Fields { population, rule: before, motion, rle })
}

pub(super) fn is_line(text: &str) -> bool {
    fields(text).is_some_and(|fields| fields.rle.contains('!'))
}

/// Each line that starts with a digit is a pattern. The others are headings and comments.
pub(super) fn read(lines: Lines, canvas: &mut Canvas) -> Vec<Result<Document, ReadError>> {
    let mut documents = Vec::new();
    let mut draft = Draft::default();
    for line in lines.filter(|line| !line.text.starts_with('#')) {
        if !line.text.starts_with(|it: char| it.is_ascii_digit()) {
            draft.ignore(&line);
        } else if documents.len() == MAX_DOCUMENTS {
            let message = format!("the file is over the limit of {MAX_DOCUMENTS} patterns");
            documents.push(Err(line.over_limit(line.text, message)));
            break;
        } else {
            documents.push(read_line(&line, std::mem::take(&mut draft), canvas));
            canvas.take();
        }
    }
    if let Some(Ok(last)) = documents.last_mut() {
        last.warnings.extend(draft.finish().warnings);
    }
    documents
}

fn read_line(line: &Line, mut draft: Draft, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let Fields { population, rule, motion: [dx, dy, period], rle } =
        fields(line.text).ok_or_else(|| line.unexpected(line.text, EXPECTED))?;
    let remark = Runs::new(canvas, Dialect::Rle).feed(&line.from(rle))?;
    let remark = remark.ok_or_else(|| line.unexpected(line.end(), "'!' to end the cells"))?;
    let (cells, extent) = canvas.take();
    if cells.population() != population {
        let found = cells.population();
        draft.warn(line, &format!("the population is given as {population}, but is {found}"));
    }
    draft.set_rule(line, rule);
    draft.set_pattern(cells, Some(extent));
    let motion = match (dx, dy) {
        (0, 0) => format!("p{period}"),
        _ => format!("({dx},{dy})c/{period}"),
    };
    draft.document.notes.name = Some(motion);
    let remark = printable(remark.trim_start_matches([',', ' ', '\t']));
    if !remark.is_empty() {
        draft.comment(&remark);
    }
    Ok(draft.finish())
}
