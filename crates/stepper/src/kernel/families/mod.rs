//! The wiring of each family that has one.

mod builder;
mod marked;
mod two_kinds;

use ca_rule::{Neighbourhood, Table};

use super::circuit::{Circuit, FIRST_PLANE, Wire, Wiring};
use super::logic::{self, CENTRE_SIGNAL};
use super::synthesis::synthesise;
pub use marked::{marked, unmarked};
pub use two_kinds::two_kinds;

/// A condition on the neighbours in state 1, and then decay.
pub fn decaying(table: &Table, states: u16) -> Wiring {
    let mut planes: Vec<Wire> = (FIRST_PLANE..).take((states - 1).ilog2() as usize + 1).collect();
    let mut layers = Circuit::new(1);
    layers.outputs = vec![logic::alive(&mut layers, &planes)];
    let mut next = synthesise(table);
    let holds = next.outputs[0];
    logic::next_state(&mut next, states, &mut planes, CENTRE_SIGNAL, holds);
    let counts = table.counts(Neighbourhood::Moore).filter(|_| states == 2);
    Wiring::new(layers, next.pruned(&planes), counts)
}
