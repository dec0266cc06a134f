//! Population, box and flat size of a tree, without expanding it.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Node, Tree};
use crate::{Bounds, planes};

impl Tree {
    /// The number of cells that are not dead.
    pub fn population(&self) -> BigUint {
        const HUGE: u64 = u64::MAX;
        let mut small: Vec<u64> = Vec::with_capacity(self.entries.len());
        let mut huge = FxHashMap::<u32, BigUint>::default();
        for (index, node) in (0..).zip(self.nodes()) {
            let count = match node {
                Node::Empty => 0,
                Node::Leaf(leaf) => planes::occupied(leaf).count_ones().into(),
                Node::Branch { children, .. } => {
                    let counts = children.map(|child| small[child as usize]);
                    let sum = counts.into_iter().fold(0, u64::saturating_add);
                    if sum == HUGE {
                        let add = |sum: BigUint, (child, count)| match count {
                            HUGE => sum + &huge[child],
                            _ => sum + count,
                        };
                        huge.insert(index, children.iter().zip(counts).fold(BigUint::ZERO, add));
                    }
                    sum
                }
            };
            small.push(count);
        }
        huge.remove(&self.root()).unwrap_or_else(|| small[self.root() as usize].into())
    }

    /// The smallest box around the cells.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.root() == Self::EMPTY {
            return None;
        }
        let columns = |cells: u64| cells.to_le_bytes().iter().fold(0, |all, row| all | row);
        let left = self.margin([0, 2], |cells| columns(cells).trailing_zeros());
        let right = self.margin([1, 3], |cells| columns(cells).leading_zeros());
        let top = self.margin([0, 1], |cells| cells.trailing_zeros() / 8);
        let bottom = self.margin([2, 3], |cells| cells.leading_zeros() / 8);
        let side = BigUint::from(1_u8) << self.level();
        let (width, height) = (&side - &left - right, side - &top - bottom);
        Some(Bounds { x: left.into(), y: top.into(), width, height })
    }

    /// The number of dead rows or columns along the edge that the `near` quarters touch.
    fn margin(&self, near: [usize; 2], in_leaf: impl Fn(u64) -> u32) -> BigUint {
        let mut margin = BigUint::ZERO;
        let mut front = vec![self.root()];
        for level in (Self::LEAF_LEVEL..self.level()).rev() {
            let live = |quarters: [usize; 2]| -> Vec<u32> {
                let all = front.iter().flat_map(|&node| quarters.map(|at| self.children(node)[at]));
                all.filter(|&child| child != Self::EMPTY).collect()
            };
            let mut next = live(near);
            if next.is_empty() {
                margin.set_bit(level.into(), true);
                next = live(near.map(|quarter| 3 - quarter));
            }
            next.sort_unstable();
            next.dedup();
            front = next;
        }
        margin + in_leaf(front.iter().fold(0, |all, &leaf| all | planes::occupied(self.leaf(leaf))))
    }

    /// How many segments of 64 cells in a row are not dead. The count saturates.
    pub(crate) fn segments(&self) -> u64 {
        const SEGMENT_LEVEL: u32 = 6;
        // Up to the width of a segment a node has a mask of its live rows, and above it a count.
        let mut values: Vec<u64> = Vec::with_capacity(self.entries.len());
        let count = |level, value: u64| match level <= SEGMENT_LEVEL {
            true => value.count_ones().into(),
            false => value,
        };
        for node in self.nodes() {
            values.push(match node {
                Node::Empty => 0,
                Node::Leaf(leaf) => {
                    let rows = planes::occupied(leaf).to_be_bytes();
                    rows.into_iter().fold(0, |mask, row| mask << 1 | u64::from(row != 0))
                }
                Node::Branch { level, children } => {
                    let quarters @ [nw, ne, sw, se] = children.map(|child| values[child as usize]);
                    if level <= SEGMENT_LEVEL {
                        nw | ne | (sw | se) << (1 << (level - 1))
                    } else {
                        let counts = quarters.map(|value| count(level - 1, value));
                        counts.into_iter().fold(0, u64::saturating_add)
                    }
                }
            });
        }
        count(self.level(), values[self.root() as usize])
    }
}
