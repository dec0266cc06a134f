//! Any function of the 3×3 square, as a decision diagram.

mod level;
mod nodes;
mod symmetry;

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::Table;
use crate::neighbourhood::Matrix;
pub use level::Level;
pub(crate) use nodes::Nodes;

/// The order in which a diagram reads the cells, which is that of Golly's rule trees.
pub(crate) const ORDER: [(i8, i8); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

/// Reads one cell at each level, and ends at the centre's next state.
///
/// It is reduced and numbered canonically, so equal functions have equal diagrams.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagram {
    states: usize,
    levels: Vec<Level>,
}

impl Diagram {
    /// `offsets` are the cells that the nodes read, in [`ORDER`] unless the centre is first.
    pub(crate) fn new(nodes: &Nodes, root: u32, offsets: &[(i8, i8)]) -> Self {
        let states = nodes.children(root).len();
        let (mut levels, mut current) = (Vec::new(), vec![root]);
        for &offset in offsets {
            let mut children: Vec<u32> =
                current.iter().flat_map(|&node| nodes.children(node).iter().copied()).collect();
            let is_last = Some(&offset) == offsets.last();
            if !is_last {
                let mut numbers = FxHashMap::default();
                current.clear();
                for child in &mut children {
                    *child = *numbers.entry(*child).or_insert_with(|| {
                        current.push(*child);
                        current.len() as u32 - 1
                    });
                }
            }
            let matters = |node: &[u32]| node.iter().any(|&child| child != node[0]);
            if is_last || children.chunks(states).any(matters) {
                levels.push(Level { offset, children });
            }
        }
        Self { states, levels }
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The cells that matter. The first level has one node, and the last gives states.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The levels of the centre and of the neighbours, if the centre is last, as it nearly always is.
    pub fn centre_and_neighbours(&self) -> Option<(&Level, &[Level])> {
        self.levels.split_last().filter(|(last, _)| last.offset == (0, 0))
    }

    /// The centre's next state, given the state at each offset from it.
    pub fn next_cell(&self, around: impl Fn(i64, i64) -> u8) -> u8 {
        self.levels.iter().fold(0, |node, Level { offset: (dx, dy), children }| {
            children[node as usize * self.states + usize::from(around((*dx).into(), (*dy).into()))]
        }) as u8
    }

    /// The cells that matter, as a [`Table`] index.
    pub(crate) fn mask(&self) -> usize {
        self.levels.iter().map(|level| Table::bit(level.offset.0, level.offset.1)).sum()
    }

    /// Whether the function is proven to be the same after this rotation or reflection.
    pub(crate) fn respects(&self, matrix: Matrix) -> bool {
        symmetry::respects(&self.levels, self.states, matrix)
    }

    /// The body of a `@TREE` section. The centre must be last.
    pub(crate) fn to_tree(&self) -> String {
        let has_corners = self.levels.iter().any(|level| ORDER[..4].contains(&level.offset));
        let order = &ORDER[if has_corners { 0 } else { 4 }..];
        // Nodes are numbered from the bottom, and `below` are those of the level just written.
        let (mut lines, mut below) = (String::new(), 0..0);
        for (height, offset) in (1..).zip(order.iter().rev()) {
            let children = match self.levels.iter().find(|level| level.offset == *offset) {
                Some(level) => level.children.clone(),
                None => {
                    (0..below.len() * self.states).map(|at| (at / self.states) as u32).collect()
                }
            };
            for node in children.chunks(self.states) {
                let _ = write!(lines, "{height}");
                for child in node {
                    let _ = write!(lines, " {}", below.start + *child as usize);
                }
                lines.push('\n');
            }
            below = below.end..below.end + children.len() / self.states;
        }
        let (states, neighbours, nodes) = (self.states, order.len() - 1, below.end);
        format!("num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={nodes}\n{lines}")
    }
}
