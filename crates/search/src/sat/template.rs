//! Templates, in the text form of Logic Life Search.

use ca_pattern::Cells;
use rustc_hash::FxHashMap;

/// What is known of each cell in each generation. All cells outside the grid are dead.
///
/// The text has a grid for each generation, with blank lines between them. Spaces or commas separate
/// the cells: `0`, `1`, `*` for any, or a name that has one value wherever it stands. `-` before a
/// cell negates it, `'` after it frees it from the rule, and `#` starts a comment.
///
/// ```
/// let block: ca_search::Template = "1 a\na b\n\n1 a\na b".parse()?;
/// assert_eq!((block.size(), block.generations()), ((2, 2), 2));
/// # Ok::<(), ca_search::TemplateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    width: usize,
    height: usize,
    /// Generation after generation, in reading order.
    cells: Vec<TemplateCell>,
    pub(super) variables: usize,
    /// A period and a displacement with which generation 0 must come back.
    pub(super) recurrence: Option<(usize, (i64, i64))>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TemplateCell {
    pub value: Value,
    /// Whether it follows from the generation before.
    pub obeys_rule: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Known(bool),
    Any,
    /// A variable's number, and whether it is negated.
    Variable(usize, bool),
}

/// What is wrong with a template's text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct TemplateError {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
}

impl std::str::FromStr for Template {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        let (mut cells, mut names) = (Vec::new(), FxHashMap::default());
        let (mut width, mut height, mut rows) = (None, None, 0);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r']).chain([""])) {
            let (content, comment) =
                line.split_once('#').map_or((line, None), |it| (it.0, Some(it.1)));
            let words: Vec<&str> =
                content.split(is_separator).filter(|it| !it.is_empty()).collect();
            let fault = |at: &str, message| {
                let column = line[..at.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
                Err(TemplateError { line: number, column, message })
            };
            let Some(last) = words.last() else {
                if comment.is_none() && rows > 0 {
                    let height = *height.get_or_insert(rows);
                    if rows < height {
                        return fault(
                            line,
                            format!("this grid ends after {rows} of {height} rows"),
                        );
                    }
                    rows = 0;
                }
                continue;
            };
            if height == Some(rows) {
                return fault(
                    words[0],
                    format!("this grid has more rows than the first, which has {rows}"),
                );
            }
            for word in &words {
                match parse_cell(word, &mut names) {
                    Ok(cell) => cells.push(cell),
                    Err((at, message)) => return fault(at, message),
                }
            }
            let (count, width) = (words.len(), *width.get_or_insert(words.len()));
            if count != width {
                let at = words.get(width).copied().unwrap_or(&last[last.len()..]);
                return fault(
                    at,
                    format!("the first row has {width} cells, but this one has {count}"),
                );
            }
            rows += 1;
        }
        let message = "the template has no cells".to_owned();
        let (width, height) =
            width.zip(height).ok_or(TemplateError { line: 1, column: 1, message })?;
        Ok(Self { width, height, cells, variables: names.len(), recurrence: None })
    }
}

/// Spreadsheets may put quotes around cells and semicolons between them.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || [',', ';', '"'].contains(&character)
}

fn parse_cell<'a>(
    word: &'a str,
    names: &mut FxHashMap<&'a str, usize>,
) -> Result<TemplateCell, (&'a str, String)> {
    let signed = word.trim_end_matches(['\'', '’']);
    let name = signed.trim_start_matches('-');
    let is_negated = (signed.len() - name.len()) % 2 == 1;
    let stray = name.char_indices().find(|&(at, character)| {
        !(character == '_' || character.is_alphabetic() || at > 0 && character.is_numeric())
    });
    let value = match name {
        "0" | "1" => Value::Known((name == "1") != is_negated),
        "*" => Value::Any,
        _ if name.len() > 1 && name.chars().all(|it| "01*".contains(it)) => {
            return Err((word, "cells need a space or a comma between them".to_owned()));
        }
        _ if name.is_empty() || stray.is_some() => {
            let expected = "expected 0, 1, * or a name that starts with a letter";
            return Err((stray.map_or(word, |(at, _)| &name[at..]), expected.to_owned()));
        }
        _ => {
            let next = names.len();
            Value::Variable(*names.entry(name).or_insert(next), is_negated)
        }
    };
    Ok(TemplateCell { value, obeys_rule: signed.len() == word.len() })
}

impl Template {
    /// Also requires generation 0 to come back, so displaced, after this period or one that divides
    /// it. Generations that the text lacks are left open.
    pub fn recurring(self, period: u32, (dx, dy): (i32, i32)) -> Self {
        Self { recurrence: Some((period as usize, (dx.into(), dy.into()))), ..self }
    }

    /// The width and height of its grids.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The number of generations, counting generation 0.
    pub fn generations(&self) -> usize {
        let given = self.cells.len() / (self.width * self.height);
        self.recurrence.map_or(given, |(period, _)| given.max(period + 1))
    }

    /// Any cell. One outside the grid is freed from the rule along with the nearest one inside.
    pub(super) fn cell(&self, generation: usize, (x, y): (i64, i64)) -> TemplateCell {
        let (column, row) = (x.clamp(0, self.width as i64 - 1), y.clamp(0, self.height as i64 - 1));
        let index = (generation * self.height + row as usize) * self.width + column as usize;
        let open = TemplateCell { value: Value::Any, obeys_rule: true };
        let nearest = self.cells.get(index).copied().unwrap_or(open);
        if (column, row) == (x, y) {
            nearest
        } else {
            TemplateCell { value: Value::Known(false), ..nearest }
        }
    }

    /// Whether these generations fill it in, and each follows from the last by `step`.
    pub(super) fn admits(
        &self,
        generations: &[Cells],
        step: impl Fn(&Cells, usize) -> Cells,
    ) -> bool {
        let (width, height) = (self.width as i64, self.height as i64);
        let positions = || (-1..=height).flat_map(|y| (-1..=width).map(move |x| (x, y)));
        let mut variables = vec![None; self.variables];
        let fits = |(generation, cells): (usize, &Cells)| {
            let stepped = generation.checked_sub(1).map(|last| step(&generations[last], last));
            positions().all(|(x, y)| {
                let (cell, lives) = (self.cell(generation, (x, y)), cells.get(x, y) != 0);
                let follows = stepped.as_ref().is_none_or(|next| (next.get(x, y) != 0) == lives);
                (follows || !cell.obeys_rule)
                    && match cell.value {
                        Value::Known(known) => known == lives,
                        Value::Any => true,
                        Value::Variable(number, is_negated) => {
                            *variables[number].get_or_insert(lives != is_negated)
                                == (lives != is_negated)
                        }
                    }
            })
        };
        let recurs = |(period, (dx, dy))| {
            generations.get(period) == Some(&generations[0].translated(dx, dy))
        };
        generations.iter().enumerate().all(fits) && self.recurrence.is_none_or(recurs)
    }
}
