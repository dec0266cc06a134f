//! Any text is decoded without a panic, and the cells encode to a code for the same cells.

#![no_main]

use ca_pattern::{Cells, Transform, Wechsler};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [size, text @ ..] = bytes else { return };
    let states = (u16::from(*size) + 1).max(2);
    let Ok(cells) = Cells::from_apgcode(&String::from_utf8_lossy(text), states) else { return };
    let mut encoder = Wechsler::new(states);
    encoder.load(&cells);
    let code = format!("xp2_{}", encoder.encode(Transform::IDENTITY, usize::MAX).unwrap());
    assert_eq!(Cells::from_apgcode(&code, states), Ok(cells.at_origin()));
});
