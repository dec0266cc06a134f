//! What the page can do to a session, apart from running it.

use ca_pattern::Point;
use ca_rule::Rule;
use ca_stepper::Budget;
use ca_workbench::{Input, Result};
use serde::{Deserialize, Serialize};

use super::Session;
use super::edit::{Adjustment, Edit, no_cells};
use super::history::Way;
use super::piece::Piece;
use crate::web::picture::Picture;
use crate::web::rules::Toggle;
use crate::web::source::{Reader, Source};
use crate::web::wire::{Area, Position};

/// The most pixels each way in the picture of an insert, and in that of a selection.
const INSERT_SIDE: u32 = 1024;
const SELECTION_SIDE: u32 = 128;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Open(Opening),
    /// Makes a pattern the insert.
    Take(Source),
    Adjust(Adjustment),
    /// Takes a pattern and places it at once, centred on a cell.
    Insert {
        source: Source,
        centre: Position,
    },
    /// One that `continues` a gesture is undone together with the last.
    Edit {
        edit: Edit,
        continues: bool,
    },
    /// Selects the object that this cell belongs to, or else nothing.
    SelectObject(Position),
    /// Leaves the selection where it lies, as part of the pattern.
    Deselect,
    SetRule(String),
    /// Runs the rule file of this name, which is the request's bytes.
    SetTable(String),
    Toggle(Toggle),
    AddPane(String),
    RemovePane,
    Reset,
    /// Reads a generation, or `+N` or `-N`, and takes back the panes that are past it.
    Seek(String),
    Undo,
    Redo,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    source: Source,
    /// Overrides the pattern's own.
    rule: Option<String>,
    /// Replaces those of all the panes.
    rules: Option<Vec<String>>,
    /// Whether it opens as it would in a new tab: in one pane, and in Life if it names no rule.
    #[serde(default)]
    afresh: bool,
    /// Whether a pattern without cells is a mistake.
    #[serde(default)]
    needs_cells: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    /// What the user should be told.
    notes: Vec<String>,
    /// The pane to make the active one.
    active: Option<usize>,
    /// Where the selection now is, if it has been picked up.
    selection: Option<Area>,
    /// Its cells, if they are not simply all those in its box.
    selected_cells: Option<Picture>,
    insert: Option<Picture>,
    /// The generation to run to.
    target: Option<String>,
}

impl Command {
    pub fn apply(
        self,
        session: &mut Session,
        pane: usize,
        bytes: &[u8],
        reader: &Reader,
        budget: &Budget,
    ) -> Result<Effect> {
        let current = session.pane(pane)?.rule().clone();
        let mut effect = Effect::default();
        let changes_insert = matches!(self, Self::Take(_) | Self::Adjust(_));
        let read_insert = |source: &Source, session: &Session| -> Result<Input> {
            let input = reader.source(source, bytes, Some(&current.unbounded()), &current)?;
            Ok(input.adapted_to(&session.stepper(&current.unbounded())))
        };
        match self {
            Self::Open(opening) => effect = opening.apply(session, pane, bytes, reader)?,
            Self::Take(source) => effect.notes = session.take(read_insert(&source, session)?)?,
            Self::Insert { source, centre } => {
                let input = read_insert(&source, session)?.centred_on(&centre.point());
                effect.notes = session.take(input)?;
                session.edit(pane, &Edit::Place(Point::default().into()), true, budget)?;
            }
            Self::Adjust(how) => session.adjust(pane, how, budget)?,
            Self::Edit { edit, continues } => session.edit(pane, &edit, !continues, budget)?,
            Self::SelectObject(cell) => session.select_object(pane, &cell.point(), budget)?,
            Self::Deselect => session.selection = None,
            Self::SetRule(text) => {
                effect.notes = session.put_rule(pane, pane, &reader.rule(&text)?)?
            }
            Self::SetTable(name) => {
                effect.notes = session.put_rule(pane, pane, &reader.rule_file(&name, bytes)?)?;
            }
            Self::Toggle(toggle) => {
                effect.notes = session.put_rule(pane, pane, &toggle.apply(&current)?)?;
            }
            Self::AddPane(text) => {
                let added = *effect.active.insert(session.panes.len());
                effect.notes = session.put_rule(pane, added, &reader.rule(&text)?)?;
            }
            Self::RemovePane => session.remove_pane(pane),
            Self::Reset => session.reset()?,
            Self::Seek(text) => {
                let target = session.read_target(text.trim())?;
                (effect.notes, effect.target) =
                    (session.rewind(&target)?, Some(target.to_string()));
            }
            Self::Undo => session.travel(Way::Back)?,
            Self::Redo => session.travel(Way::Forward)?,
        }
        if let Some(insert) = session.insert.as_ref().filter(|_| changes_insert) {
            effect.insert = Picture::of(&insert.cells, &current, INSERT_SIDE, session.options);
        }
        if let Some(selection) = &session.selection {
            let Piece { cells, area, .. } = &selection.piece;
            (effect.active, effect.selection) = (Some(selection.pane), Some(area.clone().into()));
            if !selection.under.crop(area).is_empty() {
                let rule = session.panes[selection.pane].rule();
                effect.selected_cells = Picture::of(cells, rule, SELECTION_SIDE, session.options);
            }
        }
        Ok(effect)
    }
}

impl Opening {
    fn apply(
        &self,
        session: &mut Session,
        pane: usize,
        bytes: &[u8],
        reader: &Reader,
    ) -> Result<Effect> {
        let (mut rules, pane) =
            if self.afresh { (vec![Rule::life()], 0) } else { (session.rules(), pane) };
        let chosen = self.rule.as_deref().map(|text| reader.rule(text)).transpose()?;
        let mut input = reader.source(&self.source, bytes, chosen.as_ref(), &rules[pane])?;
        if self.needs_cells && input.pattern.is_empty() {
            return Err(no_cells());
        } else if let Some(texts) = &self.rules {
            rules = texts.iter().map(|text| reader.rule(text)).collect::<Result<_>>()?;
        } else if !rules.contains(&input.rule) {
            rules[pane] = input.rule.clone();
        }
        let has_its_rule = |&index: &usize| rules.get(index) == Some(&input.rule);
        let active = [pane].into_iter().chain(0..rules.len()).find(has_its_rule);
        let notes = std::mem::take(&mut input.notes);
        session.open(input, &rules)?;
        Ok(Effect { notes, active, ..Effect::default() })
    }
}
