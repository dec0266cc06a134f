//! Undo and redo, within a limit on memory.

use std::collections::VecDeque;
use std::sync::Arc;

use ca_pattern::{Pattern, Word};
use ca_workbench::Input;

use super::pane::SavedPane;
use super::piece::Selection;

const MAX_STEPS: usize = 500;

/// All that a session shows.
#[derive(Clone)]
pub struct Snapshot {
    pub start: Arc<Input>,
    pub panes: Vec<SavedPane>,
    pub selection: Option<Arc<Selection>>,
}

impl Snapshot {
    fn bytes(&self) -> usize {
        let moments = self.panes.iter().flat_map(|pane| pane.timeline.moments());
        let inputs = (moments.filter(|moment| !Arc::ptr_eq(moment, &self.start)))
            .chain(self.panes.iter().map(|pane| &pane.now))
            .chain([&self.start]);
        let inputs = inputs.map(|input| bytes_of(&input.pattern) + input.metadata.comments.len());
        let held = self.selection.iter().map(|it| bytes_of(&it.under) + bytes_of(&it.piece.cells));
        inputs.chain(held).chain(self.panes.iter().map(|pane| pane.curve.bytes())).sum()
    }
}

/// A tree's node takes about as much as a word.
fn bytes_of(pattern: &Pattern) -> usize {
    let parts = match pattern.is_tree() {
        true => pattern.to_tree().1.nodes().len(),
        false => pattern.flatten().map_or(0, |(_, cells)| cells.words().len()),
    };
    parts * size_of::<Word>()
}

#[derive(Clone, Copy)]
pub enum Way {
    Back,
    Forward,
}

#[derive(Clone)]
pub struct History {
    /// By [`Way`], each with the nearest last.
    stacks: [VecDeque<Snapshot>; 2],
    max_bytes: usize,
}

impl History {
    pub fn new(max_bytes: usize) -> Self {
        Self { stacks: Default::default(), max_bytes }
    }

    /// Notes the state before a change. The oldest are forgotten, but never the latest.
    pub fn record(&mut self, before: Snapshot) {
        let [past, future] = &mut self.stacks;
        future.clear();
        past.push_back(before);
        let mut bytes = 0;
        let fits = |snapshot: &&Snapshot| {
            bytes += snapshot.bytes();
            bytes <= self.max_bytes
        };
        let kept = past.iter().rev().take(MAX_STEPS).take_while(fits).count().max(1);
        past.drain(..past.len() - kept);
    }

    pub fn next(&self, way: Way) -> Option<&Snapshot> {
        self.stacks[way as usize].back()
    }

    /// Notes that the session has gone from `left` to [`History::next`].
    pub fn went(&mut self, way: Way, left: Snapshot) {
        self.stacks[way as usize].pop_back();
        self.stacks[1 - way as usize].push_back(left);
    }
}
