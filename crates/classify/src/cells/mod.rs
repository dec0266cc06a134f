//! Operations on flat sets of cells that the proofs share.

mod clusters;
mod dynamics;
mod sets;
mod union_find;
mod windows;

pub(crate) use clusters::Clusters;
pub(crate) use dynamics::Dynamics;
pub(crate) use sets::{Offset, Pile, are_near, difference, exclusive_sum, union};
pub(crate) use union_find::UnionFind;
pub(crate) use windows::{RecentWindows, Window, for_each_window};
