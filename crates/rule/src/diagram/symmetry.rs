//! Proves that a diagram is the same when it reads the cells in another order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::level::Level;
use super::nodes::Nodes;
use crate::neighbourhood::Matrix;

/// The children that one proof may make. Past this a symmetry goes unclaimed, which is safe.
const WORK: usize = 8_000_000;

pub fn respects(levels: &[Level], states: usize, [a, b, c, d]: Matrix) -> bool {
    let image = |level: &Level| {
        let (x, y) = level.offset;
        levels.iter().position(|other| other.offset == (a * x + b * y, c * x + d * y))
    };
    let Some(images) = levels.iter().map(image).collect::<Option<Vec<_>>>() else { return false };
    let mut nodes = Nodes::default();
    let mut below: Vec<u32> = (0..256).collect();
    for level in levels.iter().rev() {
        let ids: Vec<u32> = level.children.iter().map(|&child| below[child as usize]).collect();
        below = ids.chunks(states).map(|children| nodes.add(children)).collect();
    }
    // Where each level's image is, among the levels whose images are not yet fixed.
    let depth = |level: usize| images[level..].iter().filter(|&&it| it < images[level]).count();
    let mut proof = Proof {
        nodes,
        depths: (0..levels.len()).map(depth).collect(),
        restrictions: FxHashMap::default(),
        agreed: FxHashSet::default(),
        work: 0,
    };
    proof.agrees(below[0], below[0], 0)
}

struct Proof {
    nodes: Nodes,
    depths: Vec<usize>,
    restrictions: FxHashMap<(u32, usize, usize), u32>,
    agreed: FxHashSet<(u32, u32)>,
    work: usize,
}

impl Proof {
    fn agrees(&mut self, plain: u32, turned: u32, level: usize) -> bool {
        let Some(&depth) = self.depths.get(level) else { return plain == turned };
        // A pair that disagrees ends the proof, so one seen before has agreed.
        if !self.agreed.insert((plain, turned)) {
            return true;
        }
        let children = self.nodes.children(plain).clone();
        children.iter().enumerate().all(|(state, &child)| {
            let turned = self.restrict(turned, depth, state);
            self.work < WORK && self.agrees(child, turned, level + 1)
        })
    }

    /// The node with the cell at this depth fixed in this state.
    fn restrict(&mut self, node: u32, depth: usize, state: usize) -> u32 {
        let children = self.nodes.children(node).clone();
        if depth == 0 {
            return children[state];
        }
        if let Some(&known) = self.restrictions.get(&(node, depth, state)) {
            return known;
        }
        self.work += children.len();
        let children: Vec<u32> =
            children.iter().map(|&child| self.restrict(child, depth - 1, state)).collect();
        let restricted = self.nodes.add(&children);
        self.restrictions.insert((node, depth, state), restricted);
        restricted
    }
}
