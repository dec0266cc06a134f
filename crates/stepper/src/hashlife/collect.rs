//! Garbage collection: marks what is worth keeping and slides it to the front of the arrays.

use std::sync::atomic::Ordering::Relaxed;

use super::marks::Marks;
use super::store::{Count, LEAF, Node, PENDING, Step, Store, UNKNOWN};
use super::{EMPTY, Id, each};
use crate::Stop;

impl Store {
    /// Makes room for this many more squares, by growing if it may and otherwise by collecting.
    ///
    /// The nodes in `roots` and their results are kept, and given their new ids, whether or not this succeeds.
    /// Any other id is then void.
    #[inline]
    pub fn reserve(&mut self, more: Count, roots: &mut [Id]) -> Result<(), Stop> {
        if self.has_room(more) {
            return Ok(());
        }
        self.make_room(more, roots)
    }

    #[cold]
    fn make_room(&mut self, more: Count, roots: &mut [Id]) -> Result<(), Stop> {
        if std::mem::take(&mut self.is_stale) {
            self.collect(0.5, roots);
        }
        if self.has_room(more) || self.grow(more).is_ok() {
            return Ok(());
        }
        let before = self.used;
        self.collect(0.75, roots);
        // With less free than this, the time would all go into collecting.
        let slack = |used: usize, more: usize| more + used / 8;
        let wanted = Count {
            nodes: slack(self.used.nodes, more.nodes),
            leaves: slack(self.used.leaves, more.leaves),
        };
        let demand = Count {
            nodes: before.nodes - self.used.nodes + wanted.nodes,
            leaves: before.leaves - self.used.leaves + wanted.leaves,
        };
        if !self.has_room(demand.scaled(3, 4)) {
            self.repartition(demand);
        }
        if self.has_room(wanted) { Ok(()) } else { self.grow(wanted) }
    }

    /// Keeps `roots` with their results, and then the best of the rest up to this share of all.
    fn collect(&mut self, share: f64, roots: &mut [Id]) {
        let before = self.used;
        let mut marks = Marks::new(before);
        for &root in &*roots {
            marks.mark(self, root);
            marks.mark_results(self, root);
        }
        let quota = (self.bytes(before) as f64 * share) as usize;
        let worths = self.worths();
        for worth in (1..=worths.iter().copied().max().unwrap_or(0)).rev() {
            let mut nodes = memchr::memrchr_iter(worth, &worths);
            while self.bytes(marks.count) < quota
                && let Some(node) = nodes.next()
            {
                marks.mark(self, node as Id);
                marks.mark_results(self, node as Id);
            }
        }
        drop(worths);
        marks.finish();
        self.compact(&marks);
        roots.iter_mut().for_each(|root| *root = marks.moved(*root));
        self.reindex();
    }

    /// How much each node's result is worth keeping, on a scale of powers of two.
    ///
    /// A level higher is four times the work to compute again, and a node twice as old is taken to
    /// be half as likely to be needed. Above both counts how lately the result was wanted.
    fn worths(&self) -> Vec<u8> {
        // Higher nodes count no more than this, or stale ones would never leave.
        const MAX_HEIGHT: u8 = 6;
        let nodes = &self.nodes[..self.used.nodes];
        let mut heights = vec![0_u8; nodes.len()];
        for (place, node) in nodes.iter().enumerate().skip(1) {
            let child = node.children.into_iter().max().unwrap_or(EMPTY);
            if child & LEAF == 0 {
                heights[place] = (heights[child as usize] + 1).min(MAX_HEIGHT);
            }
        }
        for (place, height) in heights.iter_mut().enumerate() {
            let age = (nodes.len() - place).max(nodes.len() / 64);
            let freshness = self.idleness_of(place).leading_zeros() as u8;
            let worth = 4 * freshness + 2 * *height + (nodes.len() / age).ilog2() as u8 + 1;
            let has_result = !nodes[place].is_empty() && nodes[place].result != UNKNOWN;
            *height = if has_result { worth } else { 0 };
        }
        heights
    }

    fn idleness_of(&self, place: usize) -> u8 {
        self.idleness.get(place).map_or(0, |idleness| idleness.load(Relaxed))
    }

    fn compact(&mut self, marks: &Marks) {
        let moved = |result: Id| match result {
            UNKNOWN | PENDING => result,
            _ if marks.has(result) => marks.moved(result),
            _ => UNKNOWN,
        };
        for (new, old) in marks.nodes.places().enumerate() {
            let Node { children, result } = self.nodes[old];
            let children = each(children, |child| marks.moved(child));
            self.nodes[new] = Node { children, result: moved(result) };
        }
        let older = |old: usize| self.idleness_of(old).saturating_add(1).into();
        self.idleness = marks.nodes.places().map(older).collect();
        for (node, result) in self.take_partials() {
            if marks.has(node) && moved(result) != UNKNOWN {
                self.set_result(marks.moved(node), Step::Partial, moved(result));
            }
        }
        let planes = self.planes;
        for (new, old) in marks.leaves.places().enumerate() {
            self.leaves.copy_within(old * planes..(old + 1) * planes, new * planes);
        }
        self.used = marks.count;
    }
}

impl Count {
    fn scaled(self, times: usize, over: usize) -> Self {
        Self { nodes: self.nodes * times / over, leaves: self.leaves * times / over }
    }
}
