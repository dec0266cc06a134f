//! Catagolue's names for periodic objects, such as `xq4_153` for the glider.
//!
//! After the prefix comes the shape in extended Wechsler format: bands five rows tall, parted by
//! `z`, with a character for each column. A Generations object has several layers, parted by `_`:
//! its live cells, its dying cells, and then each bit of how many more states those have to pass.

mod decode;
mod encode;

pub use decode::{ApgcodeError, is_apgcode};
pub use encode::Wechsler;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The rows in a band.
const BAND: i64 = 5;

/// A bit for each layer that has a cell in this state.
fn layers(state: u8, states: u16) -> u16 {
    match state {
        0 | 1 => state.into(),
        _ => 2 | states.saturating_sub(1 + u16::from(state)) << 2,
    }
}

/// The state that has these layers, if one does.
fn state(layers: u16, states: u16) -> Option<u8> {
    match layers & 3 {
        1 if layers == 1 => Some(1),
        2 => u8::try_from(states.checked_sub(1 + (layers >> 2))?).ok().filter(|&state| state >= 2),
        _ => None,
    }
}
