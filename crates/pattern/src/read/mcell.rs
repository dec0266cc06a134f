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

/// The transitions by which MCell spells LifeHistory, as the game "Rules table".
const HISTORICAL_LIFE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// The same for Life.
const TABULATED_LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";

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

pub(super) fn read(lines: Lines, canvas: &mut Canvas) -> Result<Document, ReadError> {
    let mut draft = Draft::default();
    let mut runs = Runs::new(canvas, Dialect::MCell);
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
            "MCELL" => {}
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
    draft.document.has_loose_states = true;
    let (mut cells, _) = canvas.take();
    if settings.is_extended_history() {
        cells = cells.map_states(|state| match state {
            3 => 5,
            5 => 3,
            8 => 4,
            _ => state,
        });
    }
    // It is centred by the size of its live cells, and on a board of odd size half a cell further on.
    let (width, height) = settings.board.map_or((0, 0), |(_, width, height)| (width, height));
    let side = |cells: i64, board: u64| (cells as u64 - board % 2).max(1);
    let frame = cells.bounds().map(|it| (side(it.width, width), side(it.height, height)));
    draft.set_pattern(cells, frame);
    Ok(draft.finish())
}

impl Settings<'_> {
    /// Whether it has the further marked states, which MCell numbers otherwise than LifeHistory.
    fn is_extended_history(&self) -> bool {
        let rest = self.rule.and_then(|(_, rule)| rule.strip_prefix(HISTORICAL_LIFE));
        self.golly_rule.is_none() && rest.is_some_and(|rest| rest.starts_with(','))
    }

    /// The rule with the board as its grid.
    fn rule(&self) -> Result<Option<RuleText>, ReadError> {
        let known = self.golly_rule.or(self.rule.and_then(|(line, rule)| match rule {
            _ if rule.starts_with(HISTORICAL_LIFE) => Some((line, "LifeHistory")),
            TABULATED_LIFE => Some((line, "B3/S23")),
            _ => None,
        }));
        if let (Some((line, game)), None) = (self.foreign_game, known) {
            let supported = "only Life, Generations and Larger than Life are";
            let message = format!("MCell's game {} is not supported; {supported}", quoted(game));
            return Err(line.error(game, message));
        }
        let (mut text, location) = match (self.golly_rule.or(self.rule), self.board) {
            (Some((line, spelled)), _) if !spelled.is_empty() => {
                (printable(known.map_or(spelled, |(_, rule)| rule)), line.locate(spelled))
            }
            (_, Some((line, ..))) => ("B3/S23".into(), line.locate(line.text)),
            _ => return Ok(None),
        };
        if let Some((_, width, height)) = self.board {
            text += &format!(":{}{width},{height}", if self.wraps { 'T' } else { 'P' });
        }
        Ok(Some(RuleText { text, location }))
    }
}
