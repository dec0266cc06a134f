//! The nodes of a decision diagram under construction, each stored once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

/// Ids below this are states.
const FIRST_NODE: u32 = 256;

/// Every path from a node to a state has the same length, so equal functions have equal ids.
#[derive(Default)]
pub struct Nodes {
    children: Vec<Rc<[u32]>>,
    ids: FxHashMap<Rc<[u32]>, u32>,
}

impl Nodes {
    pub fn is_state(id: u32) -> bool {
        id < FIRST_NODE
    }

    /// The node with this child for each state.
    pub fn add(&mut self, children: &[u32]) -> u32 {
        if let Some(&id) = self.ids.get(children) {
            return id;
        }
        let (id, children) = (FIRST_NODE + self.children.len() as u32, Rc::<[u32]>::from(children));
        self.ids.insert(children.clone(), id);
        self.children.push(children);
        id
    }

    pub fn children(&self, node: u32) -> &Rc<[u32]> {
        &self.children[(node - FIRST_NODE) as usize]
    }
}
