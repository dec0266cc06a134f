//! Shapes to apgcodes and back.

use ca_pattern::{ApgcodeError, Cells, Transform, Wechsler, is_apgcode};
use proptest::prelude::*;

use crate::samples::{cells, seeded};

fn encode(cells: &Cells, orientation: Transform, states: u16) -> String {
    let mut encoder = Wechsler::new(states);
    encoder.load(cells);
    encoder.encode(orientation, usize::MAX).unwrap().into()
}

#[test]
fn codes_and_shapes_correspond() {
    let cases = [
        ("xs0_0", "!", 2),
        ("xs4_33", "2o$2o!", 2),
        ("xq4_153", "3o$2bo$bo!", 2),
        ("xp2_101w1x1y01", "obo2bo3bo4bo!", 2),
        ("xp2_1yz1", "o39bo!", 2),
        ("xp2_1yz01", "o40bo!", 2),
        ("xp2_1yzyzy01", "o82bo!", 2),
        ("xp2_1zzg", "o14$o!", 2),
        ("xq1_3_03", "AB$AB!", 3),
        ("xq1_3_033_03", "ABC$ABC!", 4),
        ("xq1_3_03_0_03", "AB$AB!", 5),
    ];
    for (code, rle, states) in cases {
        let cells = Cells::from_rle(rle).unwrap();
        assert_eq!(Cells::from_apgcode(code, states), Ok(cells.clone()), "{code}");
        assert_eq!(encode(&cells, Transform::IDENTITY, states), code.split_once('_').unwrap().1);
    }
}

#[test]
fn bad_codes_are_explained() {
    let cases = [
        ("ov_p177", "too large"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "grow linearly"),
        ("zz_LINEAR", "could not describe"),
        ("PATHOLOGICAL", "could not classify"),
        ("xs4_3?", "a letter or a digit at character 6"),
        ("xp2_7y", "a count after y"),
        ("xp2_", "a shape"),
        ("xs4_3", "says 4 cells, but its shape has 2"),
        ("xq1_3_03", "2 states"),
    ];
    for (code, cause) in cases {
        assert!(is_apgcode(code), "{code}");
        let error = Cells::from_apgcode(code, 2).unwrap_err().to_string();
        assert!(error.contains(cause), "{code}: {error}");
    }
    assert!(!is_apgcode("xs_33") && !is_apgcode("glider"));
    assert_eq!(Cells::from_apgcode("xq1_3_3", 3), Err(ApgcodeError::States(3)));
}

#[test]
fn a_long_shape_is_given_up() {
    let mut encoder = Wechsler::new(2);
    encoder.load(&Cells::from_rle("o1000000000000bo!").unwrap());
    assert!(Transform::SQUARE.iter().all(|&it| encoder.encode(it, 1280).is_none()));
    encoder.load(&Cells::from_rle("o78bo!").unwrap());
    assert_eq!(encoder.encode(Transform::IDENTITY, 6), Some("1yzyz1"));
    assert_eq!(encoder.encode(Transform::IDENTITY, 5), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_orientation_decodes(
        (states, cells) in prop_oneof![Just(2_u16), 3_u16..=256].prop_flat_map(|it| (Just(it), cells((it - 1) as u8))),
        orientation in prop::sample::select(&Transform::SQUARE[..]),
    ) {
        let code = format!("xp2_{}", encode(&cells, orientation, states));
        prop_assert_eq!(Cells::from_apgcode(&code, states), Ok(cells.transformed(orientation).at_origin()));
    }
}
