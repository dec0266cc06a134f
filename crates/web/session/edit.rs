//! Changes to the cells: strokes, inserts, and what is done to a selection.

use std::sync::Arc;

use ca_pattern::{Cells, Pattern, Point, TooLarge};
use ca_rule::Rule;
use ca_stepper::Budget;
use ca_workbench::{Error, Input, Result};
use num_bigint::BigInt;
use serde::Deserialize;

use super::Session;
use super::pane::Pane;
use super::piece::{Piece, Selection};
use super::turn::Turn;
use crate::web::markings::{unmarked, with_live};
use crate::web::rules::is_inverted;
use crate::web::wire::{Area, Position};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Paint {
        cells: Vec<Position>,
        state: u8,
    },
    /// Puts down the insert, moved by this much, as the selection.
    Place(Position),
    Clear(Area),
    Randomise(Area),
    Move {
        area: Area,
        by: Position,
    },
    Turn {
        area: Area,
        turn: Turn,
    },
    Step {
        area: Area,
        steps: i32,
    },
}

/// A change to the insert before it is placed.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    Turn(Turn),
    Step(i32),
}

impl Session {
    /// The insert over a pane's cells, moved by this much.
    pub fn placed(&self, pane: usize, by: &Point) -> Result<Selection> {
        let piece = self.insert()?.moved(by);
        Ok(Selection { pane, under: self.pane(pane)?.universe.pattern().into(), piece })
    }

    /// Makes a pattern the insert, and gives its notes.
    pub(super) fn take(&mut self, input: Input) -> Result<Vec<String>> {
        self.insert = Some(Piece::around(input.pattern).ok_or_else(no_cells)?);
        Ok(input.notes)
    }

    pub(super) fn adjust(&mut self, pane: usize, how: Adjustment, budget: &Budget) -> Result<()> {
        self.insert = Some(match how {
            Adjustment::Turn(turn) => self.insert()?.turned(turn, self.panes[pane].rule())?,
            Adjustment::Step(steps) => self.stepped(pane, self.insert()?, steps, budget)?,
        });
        Ok(())
    }

    /// Makes the pane's cells, once edited, the start of every pane.
    pub(super) fn edit(
        &mut self,
        pane: usize,
        edit: &Edit,
        is_new_step: bool,
        budget: &Budget,
    ) -> Result<()> {
        let mut start = self.panes[pane].input(&self.start);
        let change = |area, change: &dyn Fn(&Piece) -> Result<Piece>| -> Result<_> {
            let before = self.selected(pane, area)?;
            let after =
                Selection { pane, under: before.under.clone(), piece: change(&before.piece)? };
            Ok((after.pattern(&start.rule)?, Some(before), Some(after)))
        };
        let (pattern, before, after) = match edit {
            Edit::Paint { cells, state } => {
                (paint(&start.pattern, cells, *state, &start.rule)?, None, None)
            }
            Edit::Place(by) => {
                let placed = self.placed(pane, &by.point())?;
                (placed.pattern(&start.rule)?, None, Some(placed))
            }
            Edit::Clear(area) => {
                let before = self.selected(pane, area)?;
                (Pattern::clone(&before.under), Some(before), None)
            }
            Edit::Randomise(area) => change(area, &Piece::randomised)?,
            Edit::Move { area, by } => change(area, &|piece| Ok(piece.moved(&by.point())))?,
            Edit::Turn { area, turn } => change(area, &|piece| piece.turned(*turn, &start.rule))?,
            Edit::Step { area, steps } => {
                change(area, &|piece| self.stepped(pane, piece, *steps, budget))?
            }
        };
        start.pattern = pattern;
        let start = start.into();
        let mut panes = self.launch(&start, &self.rules())?;
        panes.iter_mut().zip(&self.panes).for_each(|(new, former)| new.continue_curve(former));
        if is_new_step {
            // Undoing the edit then brings back the selection that it was made to.
            self.selection = before.or(self.selection.take());
            self.remember();
        }
        self.changed();
        (self.start, self.panes, self.selection) = (start, panes, after.map(Arc::new));
        Ok(())
    }

    fn insert(&self) -> Result<&Piece> {
        self.insert.as_ref().ok_or_else(|| Error::input("nothing is being inserted"))
    }

    /// The piece as it would be, alone on the plane, so many steps later or earlier.
    ///
    /// A step is two generations if the rule alternates, since the rest keeps its phase.
    fn stepped(&self, pane: usize, piece: &Piece, steps: i32, budget: &Budget) -> Result<Piece> {
        let Pane { stepper, universe, .. } = &self.panes[pane];
        // On the plane its triangles must point as they do here.
        let shift = i8::from(is_inverted(stepper.rule()));
        let cells = piece.cells.r#move(shift, 0);
        let mut alone = Input::new("the selection", cells, stepper.rule().unbounded());
        alone.generation = universe.generation();
        let generations = i64::from(steps) << u8::from(alone.rule.alternates());
        let step = |input: &Input| input.step(&generations.into(), self.options, budget);
        let cells = match unmarked(&alone) {
            Some(plain) => with_live(&alone.pattern, &step(&plain)?.pattern, &alone.rule)?,
            None => step(&alone)?.pattern,
        };
        Piece::around(cells.r#move(-shift, 0))
            .ok_or_else(|| Error::input("nothing would be left of it"))
    }
}

pub fn no_cells() -> Error {
    Error::input("that holds no live cells, so the pattern stays as it is")
}

/// A stroke may stray off a bounded grid, and leaves no mark there.
fn paint(pattern: &Pattern, positions: &[Position], state: u8, rule: &Rule) -> Result<Pattern> {
    let narrow = |coordinate: &BigInt| i64::try_from(coordinate).unwrap_or(i64::MAX);
    let points: Vec<_> = (positions.iter().map(Position::point))
        .filter(|point| rule.grid().contains(narrow(&point.x), narrow(&point.y)))
        .collect();
    let origin = points.first().cloned().unwrap_or_default();
    let near = |distance: BigInt| {
        i32::try_from(distance).map(i64::from).map_err(|_| TooLarge::Coordinates)
    };
    let offset = |point: &Point| Ok((near(&point.x - &origin.x)?, near(&point.y - &origin.y)?));
    let stencil: Cells = points.iter().map(offset).collect::<Result<_, TooLarge>>()?;
    let stencil = Pattern::from(stencil).translated(&origin);
    Ok(match state {
        0 => pattern - &stencil,
        _ => pattern + &stencil.map_states(|_| state),
    }?)
}
