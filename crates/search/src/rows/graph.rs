//! The windows that walks have started from, each once, and the rows that lead between them.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::Row;
use super::conditions::{Conditions, ENDED, Flags};

pub(super) type NodeId = u32;

/// A window, as the first path that reached it. A start is its own parent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub parent: NodeId,
    pub row: Row,
    pub flags: Flags,
    /// Where the next row comes in the sequence.
    pub position: u32,
}

/// A later way into a node: from, by which row, and to.
pub(super) type Join = (NodeId, Row, NodeId);

/// A path from a start: the position of its first row, and the rows.
pub(super) type Path = (usize, Vec<Row>);

/// A graph as it is saved: the parent and the row of each node but the starts, and the joins.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedGraph {
    nodes: Vec<(NodeId, Row)>,
    joins: Vec<Join>,
}

pub(super) struct Graph {
    period: usize,
    cycle: usize,
    pub starts: usize,
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub joins: Vec<Join>,
    by_hash: FxHashMap<u64, NodeId>,
}

impl Graph {
    /// A node and its entry in the index, with room for both to have just doubled.
    const NODE_BYTES: usize = 2 * (size_of::<Node>() + 20);

    pub fn new(period: usize, conditions: &Conditions) -> Self {
        let start = |(parent, &position): (NodeId, &usize)| Node {
            parent,
            row: 0,
            flags: conditions.initial,
            position: position as u32,
        };
        let nodes: Vec<Node> = (0..).zip(&conditions.starts).map(start).collect();
        let (cycle, starts) = (conditions.cycle, nodes.len());
        Self { period, cycle, starts, nodes, joins: Vec::new(), by_hash: FxHashMap::default() }
    }

    pub fn save(&self) -> SavedGraph {
        let nodes = self.nodes[self.starts..].iter().map(|node| (node.parent, node.row)).collect();
        SavedGraph { nodes, joins: self.joins.clone() }
    }

    /// Adds what was saved to a new graph. `None` if that makes no sense.
    pub fn restore(&mut self, saved: SavedGraph, conditions: &Conditions, most: Row) -> Option<()> {
        for (parent, row) in saved.nodes {
            let (id, is_sound) =
                (self.nodes.len(), (parent as usize) < self.nodes.len() && row <= most);
            is_sound
                .then(|| self.extend(parent, &[row], conditions))?
                .filter(|&it| it as usize == id)?;
        }
        let is_sound =
            |&(from, row, to): &Join| (from.max(to) as usize) < self.nodes.len() && row <= most;
        saved.joins.iter().all(is_sound).then(|| self.joins = saved.joins)
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * Self::NODE_BYTES + self.joins.len() * 2 * size_of::<Join>()
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    /// A node, its parent and so on. It ends by repeating the start, whose row is empty.
    fn ancestors(&self, id: NodeId) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(self.node(id)), |node| Some(self.node(node.parent)))
    }

    /// The last three periods of rows on the way to a node.
    pub fn history(&self, id: NodeId) -> Vec<Row> {
        let mut rows: Vec<Row> =
            self.ancestors(id).take(3 * self.period).map(|it| it.row).collect();
        rows.reverse();
        rows
    }

    /// The first path to a node, continued by more rows.
    pub fn path(&self, mut id: NodeId, more: &[Row]) -> Path {
        let mut rows = Vec::new();
        while id as usize >= self.starts {
            rows.push(self.node(id).row);
            id = self.node(id).parent;
        }
        rows.reverse();
        rows.extend(more);
        (self.node(id).position as usize, rows)
    }

    /// All that a node's future depends on, but for its window.
    fn kind(&self, node: Node) -> (Flags, usize) {
        (node.flags, node.position as usize % self.cycle)
    }

    /// The node that a row leads to after these, its hash, and the one with its window if any.
    fn seek(
        &self,
        parent: NodeId,
        rows: &[Row],
        conditions: &Conditions,
    ) -> Option<(Node, u64, Option<NodeId>)> {
        let Node { flags, position, .. } = self.node(parent);
        let flags = conditions.after(flags, rows, position as usize % self.period)?;
        let node = Node { parent, row: rows[rows.len() - 1], flags, position: position + 1 };
        let window = &rows[rows.len() - conditions.window..];
        let hash = FxBuildHasher.hash_one((window, self.kind(node)));
        let is_same = |&id: &NodeId| {
            let rows = self.ancestors(id).zip(window.iter().rev());
            self.kind(self.node(id)) == self.kind(node) && { rows }.all(|(it, &row)| it.row == row)
        };
        // Windows with one hash take the keys after it.
        let mut taken = (0..).map(|later| hash.wrapping_add(later));
        let key = taken.find(|key| self.by_hash.get(key).is_none_or(is_same))?;
        Some((node, key, self.by_hash.get(&key).copied()))
    }

    /// The node at the end of some rows from another, made if need be. `None` if they run into a
    /// window that was reached in another way, whose future is then seen to already.
    pub fn extend(
        &mut self,
        mut id: NodeId,
        more: &[Row],
        conditions: &Conditions,
    ) -> Option<NodeId> {
        let mut rows = if more.is_empty() { Vec::new() } else { self.history(id) };
        for &row in more {
            rows.push(row);
            id = match self.seek(id, &rows, conditions)? {
                (_, _, Some(known)) if self.node(known).parent == id => known,
                (_, _, Some(known)) => {
                    if self.joins.last() != Some(&(id, row, known)) {
                        self.joins.push((id, row, known));
                    }
                    return None;
                }
                (node, key, None) => {
                    self.by_hash.insert(key, self.nodes.len() as NodeId);
                    self.nodes.push(node);
                    self.nodes.len() as NodeId - 1
                }
            };
        }
        Some(id)
    }

    /// The last node on the way from one along some rows.
    pub fn follow(&self, mut id: NodeId, more: &[Row], conditions: &Conditions) -> NodeId {
        let mut rows = self.history(id);
        for &row in more {
            rows.push(row);
            match self.seek(id, &rows, conditions) {
                Some((_, _, Some(known))) if self.node(known).parent == id => id = known,
                _ => break,
            }
        }
        id
    }

    /// For each node, the fewest rows that lead to one of the goals or to the end of a ship.
    pub fn distances(&self, goals: impl Iterator<Item = NodeId>) -> Vec<Option<u32>> {
        let mut into: Vec<(NodeId, NodeId)> = self.joins.iter().map(|it| (it.2, it.0)).collect();
        into.sort_unstable();
        let ends = (0..).zip(&self.nodes).filter(|(_, node)| node.flags == ENDED).map(|it| it.0);
        let mut queue: std::collections::VecDeque<_> =
            ends.chain(goals).map(|id| (id, 0)).collect();
        let mut distances = vec![None; self.nodes.len()];
        while let Some((id, distance)) = queue.pop_front() {
            if distances[id as usize].is_none() {
                distances[id as usize] = Some(distance);
                let joins = into[into.partition_point(|it| it.0 < id)..].iter();
                let sources = joins.take_while(|it| it.0 == id).map(|it| it.1);
                queue.extend(sources.chain([self.node(id).parent]).map(|it| (it, distance + 1)));
            }
        }
        distances
    }

    /// Forgets the nodes that lead neither to these nor to a ship, and gives the others' new numbers.
    pub fn prune(&mut self, wanted: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let distances = self.distances(wanted.chain(0..self.starts as NodeId));
        let is_kept = |id: NodeId| distances[id as usize].is_some();
        let mut numbers = Vec::with_capacity(self.nodes.len());
        let mut nodes = Vec::new();
        for (id, node) in (0..).zip(&self.nodes) {
            numbers.push(nodes.len() as NodeId);
            if is_kept(id) {
                nodes.push(Node { parent: numbers[node.parent as usize], ..*node });
            }
        }
        self.nodes = nodes;
        self.joins.retain(|&(_, _, to)| is_kept(to));
        for (from, _, to) in &mut self.joins {
            (*from, *to) = (numbers[*from as usize], numbers[*to as usize]);
        }
        self.joins.sort_unstable();
        self.joins.dedup();
        let kept = self.by_hash.iter().filter(|&(_, &id)| is_kept(id));
        self.by_hash = kept.map(|(&key, &id)| (key, numbers[id as usize])).collect();
        numbers
    }
}
