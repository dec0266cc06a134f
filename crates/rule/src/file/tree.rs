//! `@TREE`: a decision diagram, a node to a line.

use super::lines::{Line, Result};
use crate::Diagram;
use crate::diagram::{Nodes, ORDER};

pub fn read(heading: Line, body: &[Line]) -> Result<Diagram> {
    let (mut states, mut neighbours, mut promised) = (None, None, None);
    let mut nodes = Nodes::default();
    // Each line's height and id.
    let mut read: Vec<(usize, u32)> = Vec::new();
    let mut last = heading;
    for line in body.iter().filter_map(|line| line.code()) {
        last = line;
        let is_setting = read.is_empty();
        if let Some(value) = line.setting("num_states").filter(|_| is_setting) {
            states = Some(line.number("a number of states", value, 2..=256)?);
        } else if let Some(value) = line.setting("num_neighbors").filter(|_| is_setting) {
            if !matches!(value, "4" | "8") {
                return line.fault("num_neighbors must be 4 or 8");
            }
            neighbours = value.parse::<usize>().ok();
        } else if let Some(value) = line.setting("num_nodes").filter(|_| is_setting) {
            promised = Some(line.number("a number of nodes", value, 1..=100_000_000)?);
        } else if let Some((states, neighbours)) = states.zip(neighbours) {
            let (height, children) = node(line, states, neighbours, &read)?;
            read.push((height, nodes.add(&children)));
        } else {
            return line.fault("expected num_states and num_neighbors before the first node");
        }
    }
    if let Some(promised) = promised.filter(|&promised| promised != read.len()) {
        return last.fault(format!("num_nodes is {promised}, but there are {} nodes", read.len()));
    }
    match read.last() {
        Some(&(height, root)) if Some(height - 1) == neighbours => {
            Ok(Diagram::new(&nodes, root, &ORDER[ORDER.len() - height..]))
        }
        _ => last.fault("the tree does not end with a root, of level num_neighbors + 1"),
    }
}

fn node(
    line: Line,
    states: usize,
    neighbours: usize,
    earlier: &[(usize, u32)],
) -> Result<(usize, Vec<u32>)> {
    let mut words = line.text.split_whitespace();
    let height = line.number("a level", words.next().unwrap_or(""), 1..=neighbours + 1)?;
    let child = |word| {
        if height == 1 {
            return Ok(line.number("a state", word, 0..=states - 1)? as u32);
        }
        match earlier.get(line.number("a node", word, 0..=earlier.len().saturating_sub(1))?) {
            Some(&(below, id)) if below + 1 == height => Ok(id),
            _ => line.fault(format!("node {word} is not of level {}", height - 1)),
        }
    };
    let children = words.map(child).collect::<Result<Vec<_>>>()?;
    if children.len() != states {
        return line.fault(format!("expected {states} entries, found {}", children.len()));
    }
    Ok((height, children))
}
