//! Files of Mirek's Cellebration.

use super::canvas::Canvas;
use super::draft::Draft;
use super::lines::{Line, Lines};
use super::runs::{Dialect, Runs};
use super::{Document, ReadError, RuleText};
use crate::text::{printable, quoted};

/// The games whose rules MCell spells as everyone else does.
const GAMES: &[&str] = &["life", "generations", "larger than life"];

/// Keywords that only say how MCell shows the pattern.
const COSMETIC: &[&str] = &["SPEED", "CCOLORS", "COLORING", "PALETTE"];

#[derive(Default)]
struct Settings<'a> {
    /// The line and the name of a game that is not one of `GAMES`.
    foreign_game: Option<(Line<'a>, &'a str)>,
    rule: Option<(Line<'a>, &'a str)>,
    /// Golly adds the name of its own rule to files of other games.
    golly_rule: Option<(Line<'a>, &'a str)>,
    board: Option<(Line<'a>, u64, u64)>,
    wraps: bool,
}

pub(super) fn read(lines: Lines, mut canvas: Canvas) -> Result<Document, ReadError> {
    let mut draft = Draft::default();
    let mut runs = Runs::new(&mut canvas, Dialect::MCell);
    let mut settings = Settings::default();
    let mut last = None;
    for line in lines {
        let Some(text) = line.text.strip_prefix('#') else {
            draft.ignore(&line);
            continue;
        };
        let (keyword, body) = text.split_at(text.find([' ', '\t']).unwrap_or(text.len()));
        let value = body.trim();
        match keyword.to_ascii_uppercase().as_str() {
            "MCELL" => draft.signature(&line)?,
            "L" => {
                let data = line.from(value);
                if let Some(rest) = runs.feed(&data)? {
                    draft.ignore(&data.from(rest));
                }
                last = Some(line);
            }
            "GAME" if GAMES.contains(&value.to_ascii_lowercase().as_str()) => {}
            "GAME" => settings.foreign_game = Some((line, value)),
            "RULE" => settings.rule = settings.rule.or(Some((line, value))),
            "GOLLY" => settings.golly_rule = Some((line, value)),
            "WRAP" => settings.wraps = value != "0",
            "BOARD" => {
                let size = |text: &str| text.trim().parse().ok();
                let sizes = value.split_once(['x', 'X']).and_then(|(w, h)| size(w).zip(size(h)));
                let (width, height) =
                    sizes.ok_or_else(|| line.unexpected(value, "a size such as 100x100"))?;
                settings.board = Some((line, width, height));
            }
            "DIV" => {
                draft.warn(&line, "skipped the diversities, which change how it runs in MCell")
            }
            keyword if COSMETIC.contains(&keyword) => {}
            _ => draft.note(&line),
        }
    }
    runs.finish(last)?;
    draft.document.rule = settings.rule()?;
    // Golly centres it by the size of its live cells.
    let (cells, _) = canvas.take();
    let frame = cells.bounds().map(|it| (it.width as u64, it.height as u64));
    draft.set_pattern(cells, frame);
    Ok(draft.finish())
}

impl Settings<'_> {
    /// The rule with the board as its grid.
    fn rule(&self) -> Result<Option<RuleText>, ReadError> {
        if let (Some((line, game)), None) = (self.foreign_game, self.golly_rule) {
            let supported = "only Life, Generations and Larger than Life are";
            let message = format!("MCell's game {} is not supported; {supported}", quoted(game));
            return Err(line.error(game, message));
        }
        let (mut text, location) = match (self.golly_rule.or(self.rule), self.board) {
            (Some((line, rule)), _) if !rule.is_empty() => (printable(rule), line.locate(rule)),
            (_, Some((line, ..))) => ("B3/S23".into(), line.locate(line.text)),
            _ => return Ok(None),
        };
        if let Some((_, width, height)) = self.board {
            text += &format!(":{}{width},{height}", if self.wraps { 'T' } else { 'P' });
        }
        Ok(Some(RuleText { text, location }))
    }
}
