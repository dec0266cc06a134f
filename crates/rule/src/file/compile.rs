//! Turns a list of transitions, of which the first that matches decides, into a diagram.
//!
//! Each transition is a small diagram that leaves most neighbourhoods undecided. Neighbours in the
//! list are laid over each other, then those pairs, and so on. A transition whose neighbours may
//! come in any order is never expanded: reading a cell strikes out a set that holds its state.

use rustc_hash::FxHashMap;

use crate::Diagram;
use crate::diagram::Nodes;

/// The children that compiling may write with the centre last and first, which takes about a second.
const MAX_WORK: [usize; 2] = [30_000_000, 70_000_000];
/// Stands, at any height, for neighbourhoods that no transition so far matches.
const UNDECIDED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: &[u8]) -> Self {
        let mut words = [0; 4];
        states.iter().for_each(|&state| words[usize::from(state / 64)] |= 1 << (state % 64));
        Self(words)
    }

    fn contains(self, state: usize) -> bool {
        self.0[state / 64] >> (state % 64) & 1 == 1
    }
}

pub struct Compiler {
    states: usize,
    centre_first: bool,
    nodes: Nodes,
    links: FxHashMap<(StateSet, u32), u32>,
    unordered: FxHashMap<(Vec<StateSet>, u32), u32>,
    overlays: FxHashMap<(u32, u32), u32>,
    /// Stretches of the list in order, each with its length, which is a power of two.
    stretches: Vec<(u32, usize)>,
    work: usize,
}

impl Compiler {
    pub fn new(states: usize, centre_first: bool) -> Self {
        let (nodes, links, unordered, overlays, stretches, work) = Default::default();
        Self { states, centre_first, nodes, links, unordered, overlays, stretches, work }
    }

    /// Adds a transition whose neighbours are in the diagram's order.
    pub fn add(&mut self, neighbours: &[StateSet], centre: StateSet, output: u8) {
        self.add_around(centre, output, |compiler, end| {
            neighbours.iter().rev().fold(end, |next, &set| compiler.link(set, next))
        });
    }

    /// Adds a transition whose neighbours may come in any order.
    pub fn add_unordered(&mut self, neighbours: &[StateSet], centre: StateSet, output: u8) {
        let mut sets = neighbours.to_vec();
        sets.sort_unstable();
        self.add_around(centre, output, |compiler, end| compiler.in_any_order(sets, end));
    }

    /// `neighbours` puts the nodes that read the neighbours before a given one.
    fn add_around(
        &mut self,
        centre: StateSet,
        output: u8,
        neighbours: impl FnOnce(&mut Self, u32) -> u32,
    ) {
        let transition = if self.centre_first {
            let rest = neighbours(self, output.into());
            self.link(centre, rest)
        } else {
            let end = self.link(centre, output.into());
            neighbours(self, end)
        };
        self.append(transition);
    }

    /// `None` if that is too much work.
    pub fn finish(mut self, neighbours: &[(i8, i8)]) -> Option<Diagram> {
        let (nodes, states) = (&mut self.nodes, self.states);
        let whatever = |nodes: &mut Nodes, end| {
            neighbours.iter().fold(end, |next, _| nodes.add(&vec![next; states]))
        };
        // Where no transition matches, the cell stays.
        let (mut root, offsets) = if self.centre_first {
            let stays = Vec::from_iter((0..states as u32).map(|state| whatever(nodes, state)));
            (nodes.add(&stays), [&[(0, 0)], neighbours].concat())
        } else {
            let stays = nodes.add(&Vec::from_iter(0..states as u32));
            (whatever(nodes, stays), [neighbours, &[(0, 0)]].concat())
        };
        while let Some((stretch, _)) = self.stretches.pop() {
            root = self.overlay(stretch, root);
        }
        (!self.is_exhausted()).then(|| Diagram::new(&self.nodes, root, &offsets))
    }

    fn is_exhausted(&self) -> bool {
        self.work > MAX_WORK[usize::from(self.centre_first)]
    }

    fn append(&mut self, transition: u32) {
        let (mut stretch, mut length) = (transition, 1);
        while let Some((earlier, _)) = self.stretches.pop_if(|last| last.1 == length) {
            (stretch, length) = (self.overlay(earlier, stretch), 2 * length);
        }
        self.stretches.push((stretch, length));
    }

    /// Past the limit on work every node is undecided, which ends the work quickly.
    fn node(&mut self, mut child: impl FnMut(&mut Self, usize) -> u32) -> u32 {
        self.work += self.states + 16;
        if self.is_exhausted() {
            return UNDECIDED;
        }
        let children: Vec<u32> = (0..self.states).map(|state| child(self, state)).collect();
        self.nodes.add(&children)
    }

    /// The node that goes on to `next` if its cell is in the set.
    fn link(&mut self, set: StateSet, next: u32) -> u32 {
        if let Some(&known) = self.links.get(&(set, next)) {
            return known;
        }
        let node = self.node(|_, state| if set.contains(state) { next } else { UNDECIDED });
        self.links.insert((set, next), node);
        node
    }

    fn in_any_order(&mut self, sets: Vec<StateSet>, end: u32) -> u32 {
        let key = (sets, end);
        if key.0.is_empty() || self.is_exhausted() {
            return end;
        } else if let Some(&known) = self.unordered.get(&key) {
            return known;
        }
        let (sets, mut node) = (&key.0, UNDECIDED);
        for at in (0..sets.len()).filter(|&at| at == 0 || sets[at] != sets[at - 1]) {
            let rest = self.in_any_order([&sets[..at], &sets[at + 1..]].concat(), end);
            let way = self.link(sets[at], rest);
            node = self.overlay(node, way);
        }
        self.unordered.insert(key, node);
        node
    }

    /// What `upper` says, and `lower` where that is undecided.
    fn overlay(&mut self, upper: u32, lower: u32) -> u32 {
        if upper == UNDECIDED || self.is_exhausted() {
            return lower;
        } else if lower == UNDECIDED || lower == upper || Nodes::is_state(upper) {
            return upper;
        } else if let Some(&known) = self.overlays.get(&(upper, lower)) {
            return known;
        }
        let [above, below] = [upper, lower].map(|node| self.nodes.children(node).clone());
        let node = self.node(|compiler, state| compiler.overlay(above[state], below[state]));
        self.overlays.insert((upper, lower), node);
        node
    }
}
