//! Checks that a pattern suits a rule before an engine takes it.

use std::borrow::Cow;
use std::ops::Range;

use ca_pattern::{Bounds, Cells, Pattern, Point, TooLarge, Tree};
use ca_rule::{Grid, Rule};
use num_bigint::{BigInt, BigUint};

/// Why a pattern cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A cell has a state that the rule lacks.
    #[error("the pattern has a cell in state {state}, but the rule has only {states} states")]
    State {
        /// The highest state in the pattern.
        state: u8,
        /// The number of states in the rule.
        states: u16,
    },
    /// A cell lies outside the bounded grid.
    #[error(
        "the pattern is {}x{} at ({}, {}), which does not fit the {} grid", .pattern.width, .pattern.height, .pattern.x, .pattern.y, describe(.grid)
    )]
    OutsideGrid {
        /// The box around the pattern.
        pattern: Box<Bounds>,
        /// The grid.
        grid: Grid,
    },
    /// The engine needs the cells one by one, and there are too many or they lie too far apart.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The pattern alone passes the memory limit.
    #[error("the pattern does not fit within the memory limit")]
    Memory,
}

fn describe(grid: &Grid) -> String {
    let span = |span: Option<Range<i64>>| match span {
        Some(span) => {
            ((span.end - span.start).to_string(), format!("{} to {}", span.start, span.end - 1))
        }
        None => ("unlimited".into(), "any".into()),
    };
    let ((width, columns), (height, rows)) = (span(grid.columns()), span(grid.rows()));
    let times = if grid.is_finite() { "x" } else { " x " };
    format!("{width}{times}{height} (x {columns}, y {rows})")
}

pub(crate) fn check(rule: &Rule, pattern: &Pattern) -> Result<(), LoadError> {
    let (state, states) = (pattern.max_state(), rule.states());
    if u16::from(state) >= states {
        return Err(LoadError::State { state, states });
    }
    let grid = *rule.grid();
    let Some(bounds) = grid.is_bounded().then(|| pattern.bounds()).flatten() else { return Ok(()) };
    let fits = |span: Option<Range<i64>>, start: &BigInt, length: &BigUint| {
        span.is_none_or(|span| {
            *start >= span.start.into() && start + BigInt::from(length.clone()) <= span.end.into()
        })
    };
    if fits(grid.columns(), &bounds.x, &bounds.width)
        && fits(grid.rows(), &bounds.y, &bounds.height)
    {
        Ok(())
    } else {
        Err(LoadError::OutsideGrid { pattern: Box::new(bounds), grid })
    }
}

/// The cells and their origin. On a bounded grid position matters, so the origin is (0, 0).
pub(crate) fn flatten<'a>(
    rule: &Rule,
    pattern: &'a Pattern,
) -> Result<(Point, Cow<'a, Cells>), TooLarge> {
    if rule.grid().is_bounded() {
        return Ok((Point::default(), Cow::Owned(pattern.to_cells()?)));
    }
    let (origin, cells) = pattern.flatten()?;
    Ok(match misalignment(rule, &origin) {
        (0, 0) => (origin, cells),
        (dx, dy) => {
            (Point::new(origin.x - dx, origin.y - dy), Cow::Owned(cells.translated(dx, dy)))
        }
    })
}

/// The pattern as a tree, and its corner.
pub(crate) fn tree<'a>(
    rule: &Rule,
    pattern: &'a Pattern,
) -> Result<(Point, Cow<'a, Tree>), TooLarge> {
    let (corner, tree) = pattern.to_tree();
    if misalignment(rule, &corner) == (0, 0) {
        return Ok((corner, tree));
    }
    let (origin, cells) = flatten(rule, pattern)?;
    let aligned = Pattern::from(cells.into_owned()).translated(&origin);
    let (corner, tree) = aligned.to_tree();
    assert_eq!(misalignment(rule, &corner), (0, 0), "a tree of cells starts on one of its leaves");
    Ok((corner, Cow::Owned(tree.into_owned())))
}

/// How far an origin is out of step with the rule's blocks or triangles.
fn misalignment(rule: &Rule, origin: &Point) -> (i64, i64) {
    let (dx, dy) = (origin.x.bit(0).into(), origin.y.bit(0).into());
    if rule.spatial_period() == 1 { (0, 0) } else { (dx, dy) }
}
