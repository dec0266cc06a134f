//! Rules to and from Golly's rule files.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::diagram::{Nodes, ORDER};
use crate::file::{Legend, RuleFile, fit_for_a_header};
use crate::{Diagram, Family, Grid, Rule, RuleFileError, Table};

impl Rule {
    /// Reads the text of a `.rule`, `.table` or `.tree` file.
    ///
    /// The rule goes by the name after `@RULE`, or else by `name`.
    pub fn from_rule_file(name: &str, text: &str) -> Result<Self, RuleFileError> {
        let file = RuleFile::read(name, text)?;
        let states = file.diagram.states() as u16;
        Ok(Self { family: Family::File(file.into()), states, grid: Grid::UNBOUNDED })
    }

    /// Whether it came from a rule file, so that its name alone does not define it.
    pub fn is_from_file(&self) -> bool {
        matches!(self.family, Family::File(_))
    }

    /// The whole file of a rule that came from one.
    #[doc(hidden)]
    pub fn file_text(&self) -> Option<String> {
        self.is_from_file().then(|| self.to_rule_file(&self.unbounded().to_string())).flatten()
    }

    /// A `.rule` file that Golly runs identically, without the grid.
    ///
    /// `None` if the range is over 1 or the rule changes with time or place, which no such file can
    /// say. The name is made fit for a header.
    pub fn to_rule_file(&self, name: &str) -> Option<String> {
        if self.range() > 1 || self.alternates() || self.spatial_period() > 1 {
            return None;
        }
        let section = match &self.family {
            Family::File(file) => file.section(),
            _ => format!("@TREE\n{}", self.diagram().to_tree()),
        };
        let name_of = |state| Some((state, self.state_name(state)?.to_owned()));
        let (colours, names) = (self.colours().unwrap_or_default(), (0..=255).filter_map(name_of));
        let legend = Legend { colours, names: names.collect() }.to_sections();
        Some(format!("@RULE {}\n\n{section}{legend}", fit_for_a_header(name)))
    }

    /// Explores the neighbourhoods, but only one of those that the family cannot tell apart.
    fn diagram(&self) -> Diagram {
        let state_at = |cells: &[u8], place: usize| cells.get(place).copied().unwrap_or(0);
        let picture = |cells: &[u8], is_live: &dyn Fn(u8) -> bool| -> usize {
            let live = (0..8).filter(|&place| is_live(state_at(cells, place)));
            live.map(|place| Table::bit(ORDER[place].0, ORDER[place].1)).sum()
        };
        match &self.family {
            Family::Marked(table, markings) => {
                let mask = table.neighbourhood().mask();
                self.explore(|cells| {
                    let is_near =
                        |place: &usize| mask & Table::bit(ORDER[*place].0, ORDER[*place].1) != 0;
                    let near = (0..cells.len()).filter(is_near).map(|place| cells[place]);
                    let pictures = [0, 1].map(|own| {
                        let index = picture(cells, &|state| markings.looks_alive(state, own));
                        remaining(table, index | (usize::from(own) * Table::CENTRE), cells.len())
                    });
                    (pictures, markings.summary(near))
                })
            }
            Family::Weighted(weighted) => self.explore(|cells| {
                let term = |(&(dx, dy), &state): (&(i8, i8), &u8)| {
                    weighted.weight(dx.into(), dy.into()) * weighted.state_weight(state)
                };
                ORDER.iter().zip(cells).map(term).sum::<i32>()
            }),
            _ => self.explore(|cells| picture(cells, &|state| state == 1)),
        }
    }

    /// Two lists of the first cells in [`ORDER`] with the same `key` must behave alike.
    fn explore<K: Eq + Hash>(&self, key: impl Fn(&[u8]) -> K) -> Diagram {
        let mut explorer = Explorer {
            rule: self,
            key: &key,
            nodes: Nodes::default(),
            known: FxHashMap::default(),
        };
        let root = explorer.node(&mut Vec::new());
        Diagram::new(&explorer.nodes, root, &ORDER)
    }
}

/// What the table gives for each picture of the neighbours in [`ORDER`] after the first `read`.
fn remaining(table: &Table, index: usize, read: usize) -> Vec<bool> {
    let mut indices = vec![index];
    for &(dx, dy) in &ORDER[read..8] {
        indices = indices.iter().flat_map(|index| [*index, index | Table::bit(dx, dy)]).collect();
    }
    indices.into_iter().map(|index| table.get(index)).collect()
}

struct Explorer<'a, K> {
    rule: &'a Rule,
    key: &'a dyn Fn(&[u8]) -> K,
    nodes: Nodes,
    known: FxHashMap<(usize, K), u32>,
}

impl<K: Eq + Hash> Explorer<'_, K> {
    fn node(&mut self, cells: &mut Vec<u8>) -> u32 {
        if cells.len() == ORDER.len() {
            let place = |dx, dy| ORDER.iter().position(|&cell| cell == (dx as i8, dy as i8));
            let around = |dx, dy| place(dx, dy).map_or(0, |place| cells[place]);
            return self.rule.next_cell((0, 0), false, around).into();
        }
        let key = (cells.len(), (self.key)(cells));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let states = self.rule.states;
        let child = |state: u16| {
            cells.push(state as u8);
            let child = self.node(cells);
            cells.pop();
            child
        };
        let children: Vec<u32> = (0..states).map(child).collect();
        let node = self.nodes.add(&children);
        self.known.insert(key, node);
        node
    }
}
