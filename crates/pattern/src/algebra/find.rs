//! Finding a small pattern in a large one, and replacing it.
//!
//! The places where the needle could lie are themselves a pattern. Each of its cells, and each dead
//! cell around it, narrows them by one set operation, so trees are searched without expanding them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::limits::MAX_MATCHES;
use crate::pattern::shifted;
use crate::{Cell, Cells, CellsBuilder, Pattern, Point, TooLarge, Transform};

/// A pattern to look for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Needle<'a> {
    /// These cells must be there, in these states.
    pub cells: &'a Cells,
    /// Every other cell within this distance of one of them must be dead.
    pub margin: u8,
    /// The orientations that count.
    pub transforms: &'a [Transform],
}

/// Where a needle lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// It is first turned so, about (0, 0). Of several that give one shape, this is the first.
    pub transform: Transform,
    /// It is then moved by this.
    pub offset: Point,
}

impl<'a> Needle<'a> {
    /// These cells in any of the square's eight orientations, with no other cell touching them.
    pub fn new(cells: &'a Cells) -> Self {
        Self { cells, margin: 1, transforms: &Transform::SQUARE }
    }

    /// The cells that must be dead around this orientation.
    fn halo(&self, image: &Cells) -> Cells {
        let reach = -i64::from(self.margin)..=i64::from(self.margin);
        let spread = |cells: &Cells, x: i64, y: i64| {
            let mut builder = CellsBuilder::default();
            reach.clone().for_each(|far| builder.add_cells(cells, x * far, y * far));
            builder.finish()
        };
        &spread(&spread(image, 1, 0), 0, 1) - image
    }
}

impl Pattern {
    /// Every place where the needle lies, in reading order of its first cell. An empty needle lies
    /// nowhere.
    pub fn find(&self, needle: Needle) -> Result<Vec<Match>, TooLarge> {
        let mut by_state = BTreeMap::new();
        for Cell { state, .. } in needle.cells.iter() {
            by_state.entry(state).or_insert_with(|| self.map_states(|it| (it == state).into()));
        }
        let mut shapes = FxHashSet::default();
        let mut found = Vec::new();
        for &transform in needle.transforms {
            let image = needle.cells.transformed(transform);
            let Some(first) = image.iter().next() else { break };
            if !shapes.insert(image.at_origin()) {
                continue;
            }
            let offsets = self.offsets_of(&image, &needle.halo(&image), &by_state)?;
            if offsets.population() + found.len() > MAX_MATCHES.into() {
                return Err(TooLarge::Matches);
            }
            let (origin, offsets) = offsets.flatten()?;
            found.extend(offsets.iter().map(|at| {
                let offset = Point { x: &origin.x + at.x, y: &origin.y + at.y };
                ((&offset.y + first.y, &offset.x + first.x), Match { transform, offset })
            }));
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(found.into_iter().map(|(_, found)| found).collect())
    }

    /// The pattern with `replacement` for each match, turned and moved as the needle was. Of matches
    /// that share a cell, the first is replaced.
    pub fn replace(&self, needle: Needle, replacement: &Cells) -> Result<Self, TooLarge> {
        let matches = self.find(needle)?;
        let Some(Match { offset: origin, .. }) = matches.first() else { return Ok(self.clone()) };
        let mut removed = FxHashSet::default();
        let mut added = BTreeMap::new();
        for Match { transform, offset } in &matches {
            let by = Point { x: &offset.x - &origin.x, y: &offset.y - &origin.y };
            let old = shifted(&needle.cells.transformed(*transform), &by)?;
            if old.iter().any(|cell| removed.contains(&(cell.x, cell.y))) {
                continue;
            }
            removed.extend(old.iter().map(|cell| (cell.x, cell.y)));
            let new = shifted(&replacement.transformed(*transform), &by)?;
            added.extend(new.iter().map(|cell| ((cell.y, cell.x), cell)));
        }
        let placed = |cells: Cells| Self::from(cells).translated(origin);
        &(self - &placed(removed.into_iter().collect()))? + &placed(added.into_values().collect())
    }

    /// A cell at each offset that puts `image` on the same states and `halo` on dead cells.
    fn offsets_of(
        &self,
        image: &Cells,
        halo: &Cells,
        by_state: &BTreeMap<u8, Self>,
    ) -> Result<Self, TooLarge> {
        let mut live = image.iter();
        let Some(first) = live.next() else { return Ok(Self::default()) };
        let mut offsets = by_state[&first.state].r#move(-first.x, -first.y);
        for cell in live.chain(halo.iter().map(|cell| Cell { state: 0, ..cell })) {
            let probes = offsets.translated(&Point::new(cell.x, cell.y));
            let passed = match cell.state {
                0 => &probes - self,
                state => &probes & &by_state[&state],
            };
            offsets = passed?.translated(&Point::new(-cell.x, -cell.y));
        }
        Ok(offsets)
    }
}
