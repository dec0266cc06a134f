//! Writes Golly's macrocell files.

use std::io::{self, Write};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Metadata, Output, notes};
use crate::text::printable;
use crate::{Node, Pattern, Point, Tree, planes};

/// The tree whose south-east quarter starts at (0, 1), as Golly's does.
pub(super) fn prepare(pattern: &Pattern) -> Option<Tree> {
    let (corner, tree) = pattern.to_tree();
    tree.centred_on(&Point { x: -corner.x, y: 1 - corner.y })
}

pub(super) fn write(
    out: &mut Output,
    tree: &Tree,
    metadata: &Metadata,
    multi_state: bool,
) -> io::Result<()> {
    writeln!(out, "[M2] (ca)")?;
    if let Some(rule) = &metadata.rule {
        writeln!(out, "#R {}", printable(rule))?;
    }
    if metadata.generation != BigUint::ZERO {
        writeln!(out, "#G {}", metadata.generation)?;
    }
    notes::write(out, &metadata.notes, notes::HASH_TAGS)?;
    let mut file = File { out, count: 0, small: FxHashMap::default() };
    // Depth first, so that the file depends on the cells alone, and not on how the tree was made.
    let mut numbers = vec![0; tree.nodes().len()];
    let mut path = vec![tree.root()];
    while let Some(&node) = path.last() {
        numbers[node as usize] = match tree.node(node) {
            Node::Empty => 0,
            Node::Leaf(leaf) if multi_state => file.square(leaf, Tree::LEAF_LEVEL, 0)?,
            Node::Leaf(leaf) => file.picture(leaf[0])?,
            Node::Branch { level, children } => {
                let is_due = |&child: &u32| child != Tree::EMPTY && numbers[child as usize] == 0;
                if let Some(child) = children.into_iter().find(is_due) {
                    path.push(child);
                    continue;
                }
                file.branch(level, children.map(|child| numbers[child as usize]))?
            }
        };
        path.pop();
    }
    Ok(())
}

/// Writes nodes, and returns the number of each.
struct File<'a, 'b> {
    out: &'a mut Output<'b>,
    count: u32,
    /// The squares of levels 1 and 2 so far, by level and quarters.
    small: FxHashMap<(u32, [u32; 4]), u32>,
}

impl File<'_, '_> {
    fn branch(&mut self, level: u32, [nw, ne, sw, se]: [u32; 4]) -> io::Result<u32> {
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        self.count += 1;
        Ok(self.count)
    }

    fn picture(&mut self, cells: u64) -> io::Result<u32> {
        for &row in &cells.to_le_bytes()[..=cells.ilog2() as usize / 8] {
            let text: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
            self.out.write_all(&text[..8 - row.leading_zeros() as usize])?;
            self.out.write_all(b"$")?;
        }
        self.out.write_all(b"\n")?;
        self.count += 1;
        Ok(self.count)
    }

    /// The part of a multi-state leaf with its corner at this bit. A single cell is its state.
    fn square(&mut self, leaf: &[u64], level: u32, corner: u32) -> io::Result<u32> {
        if level == 0 {
            return Ok(planes::state(leaf, corner).into());
        }
        let half = 1 << (level - 1);
        let mut quarter = |offset| self.square(leaf, level - 1, corner + offset);
        let quarters = [quarter(0)?, quarter(half)?, quarter(8 * half)?, quarter(9 * half)?];
        if quarters == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.small.get(&(level, quarters)) {
            return Ok(number);
        }
        let number = self.branch(level, quarters)?;
        if level < Tree::LEAF_LEVEL {
            self.small.insert((level, quarters), number);
        }
        Ok(number)
    }
}
