//! Rule tables whose cells see only two kinds of neighbour, as Wireworld's see heads and the rest.
//!
//! For each state of the centre, each bit of the next state is then an ordinary [`Table`].

use ca_rule::{Diagram, Table};

use super::builder::Builder;
use crate::kernel::circuit::{Literal, Wiring};

/// With more states or tables than these, looking up is faster.
const MAX_STATES: usize = 32;
const MAX_TABLES: usize = 8;

pub fn two_kinds(diagram: &Diagram) -> Option<Wiring> {
    let states = diagram.states();
    let (_, neighbours) = diagram.centre_and_neighbours().filter(|_| states <= MAX_STATES)?;
    let are_alike = |a: usize, b: usize| {
        let mut nodes = neighbours.iter().flat_map(|level| level.children.chunks(states));
        nodes.all(|node| node[a] == node[b])
    };
    let seen: Vec<usize> = (0..states).filter(|&state| !are_alike(state, 0)).collect();
    let live = seen.first().copied().unwrap_or(0);
    if !seen.iter().all(|&state| are_alike(state, live)) {
        return None;
    }

    let mut builder = Builder::new(states);
    let mut tables: Vec<(Table, Literal)> = Vec::new();
    let mut planes = Vec::new();
    for plane in 0..=(states - 1).ilog2() {
        let mut literals = Vec::new();
        for own in 0..states {
            let bit = |index: usize| {
                let is_live = |dx, dy| index & Table::bit(dx as i8, dy as i8) != 0;
                let state = |dx, dy| match (dx, dy) {
                    (0, 0) => own as u8,
                    _ => live as u8 * u8::from(is_live(dx, dy)),
                };
                diagram.next_cell(state) >> plane & 1 == 1
            };
            let inverted = bit(0);
            let table = Table::from_fn(|index| bit(index) != inverted);
            let literal = match tables.iter().find(|(known, _)| *known == table) {
                _ if table == Table::from_fn(|_| false) => Literal::FALSE,
                Some(&(_, literal)) => literal,
                None if tables.len() == MAX_TABLES => return None,
                None => {
                    let [literal, _] = builder.holds(&table, |state| seen.contains(&state.into()));
                    tables.push((table, literal));
                    literal
                }
            };
            literals.push(literal.flipped(inverted));
        }
        planes.push(builder.by_state(&literals));
    }
    Some(builder.finish(&planes))
}
