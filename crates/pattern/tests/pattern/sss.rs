//! The lines of the Smallest Spaceships project.

use crate::samples::{positions, read, rule};

#[test]
fn each_line_is_a_pattern_with_its_rule() {
    let file = "# ships\r\n5, B3/S23, 1, 1, 4, bo$2bo$3o!, the glider, 1969!\r\n\r\n\
                2,R2,C2,S,B3,6,0,0,2,obo!\r\n";
    let [glider, ranged] = &ca_pattern::read(file.as_bytes())[..] else { panic!() };
    let (glider, ranged) = (glider.as_ref().unwrap(), ranged.as_ref().unwrap());
    assert_eq!(positions(glider), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    assert_eq!((rule(glider), rule(ranged)), (Some("B3/S23"), Some("R2,C2,S,B3,6")));
    assert_eq!(glider.notes.name.as_deref(), Some("(1,1)c/4"));
    assert_eq!(glider.notes.comments, "the glider, 1969!\n");
    assert_eq!((positions(ranged), ranged.warnings.len()), (vec![(0, 0), (2, 0)], 0));
}

#[test]
fn a_fault_spares_the_other_lines() {
    let file =
        "1, B/S0, 0, 0, 1, o!\n1, B/S0, 0, x, 1, o!\n1, B/S0, 0, 0, 1, o\n1, B/S0, 0, 0, 1, o!";
    let faults = ca_pattern::read(file.as_bytes()).into_iter();
    let lines: Vec<_> = faults.map(|read| Some(read.err()?.location()?.line)).collect();
    assert_eq!(lines, [None, Some(2), Some(3), None]);
    assert!(read("6, B3/S23, 1, 1, 4, bo$2bo$3o!").warnings[0].contains("given as 6, but is 5"));
}
