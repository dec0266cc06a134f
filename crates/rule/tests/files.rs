//! Rule files, and the notations of the families beyond births and survivals.

use ca_rule::{CellShape, Rule};

const HEAD: &str = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn file(text: &str) -> Rule {
    Rule::from_rule_file("Bare", text).unwrap()
}

#[test]
fn spellings_are_canonical_and_parse_back() {
    // Golly 5's, but that it writes C0 for C2, and has no letters with H, no | and no M.
    for (text, canonical) in [
        ("B2-a2-e/S", "B2-ae/S"),
        ("B2a2/S", "B2a/S"),
        ("B22a/S", "B2/S"),
        ("B22-a/S", "B2-a/S"),
        ("b3s23history", "LifeHistory"),
        ("B36/S23Super:T8", "B36/S23Super:T8,8"),
        ("StateInvestigator", "LifeInvestigator"),
        ("R2,C0,M1,S0..0,B3..3,NM", "R2,C2,S,B3"),
        ("R3,C0,M1,S3..4,B3..3,n+", "R3,C2,S2-3,B3,N+"),
        ("R1,C2,S3-4,B2,NH", "B2/S34H"),
        ("B2omp/S2-o2oH", "B2/S2H"),
        ("b3s23|23/3", "B3/S23"),
        ("b13s0|b2s", "B13/S0|B2/S"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
        ("r2b000040s0000c1z", "R2,C2,S0-1,7-8,B7"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
        assert_eq!(rule(canonical), rule(text), "{text}");
    }
    for name in ["r2b000040s0000c1z", "g4r2b000140s0000c0", "b2os2m34h"] {
        assert_eq!(rule(name).catagolue_name().as_deref(), Some(name));
    }
}

#[test]
fn hexagonal_letters_are_ortho_meta_and_para() {
    let is_born = |text: &str, live: &[(i64, i64)]| {
        rule(text).next_cell((0, 0), false, |dx, dy| live.contains(&(dx, dy)).into()) == 1
    };
    let [north, east, south_east, south, west] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0)];
    for (live, letter) in [
        (&[north, east][..], "B2o/SH"),
        (&[north, south_east], "B2m/SH"),
        (&[north, south], "B2p/SH"),
        (&[north, east, south], "B3m/SH"),
        (&[north, south_east, west], "B3p/SH"),
        (&[north, east, south, west], "B4p/SH"),
    ] {
        assert!(is_born(letter, live), "{letter}");
        assert!(!is_born(&format!("{}-{}", &letter[..2], &letter[2..]), live), "{letter}");
    }
}

#[test]
fn a_table_is_its_behaviour_however_it_is_saved() {
    let clean = format!("{HEAD}var a={{1,2}}\n0,a,0,0,0,a\n");
    let expected = file(&clean);
    assert_eq!(expected.next_cell((0, 0), false, |dx, dy| 2 * u8::from((dx, dy) == (-1, 0))), 2);
    assert_eq!((expected.symmetries().len(), expected.neighbours().len()), (8, 4));
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\n', " # note\n\t").replace(':', " : ").replace(',', " "),
        format!("{HEAD}010001\n000202"),
        clean.replace("@RULE Test\n@TABLE\n", ""),
        expected.to_rule_file("Other").unwrap(),
    ] {
        assert_eq!(file(&text).fingerprint(), expected.fingerprint(), "{text}");
    }
    assert_ne!(file(&format!("{HEAD}010001")).fingerprint(), expected.fingerprint());
}

#[test]
fn colours_names_and_shape_are_read() {
    let sections = "@COLORS\n0 0 0 100 200 0 blue\n0 9 8 7 dark\n9 1 1 1\n@NAMES\n2 a\u{1b} tail\n";
    let rule =
        file(&format!("{}{sections}", HEAD.replace("vonNeumann", "hexagonal").replace('4', "6")));
    assert_eq!(rule.colours().unwrap(), [[9, 8, 7], [0, 0, 0], [100, 200, 0]]);
    assert_eq!((rule.state_name(1), rule.state_name(2)), (None, Some("a  tail")));
    assert_eq!((rule.cell_shape(), rule.to_string()), (CellShape::Hexagon, "Test".into()));
}

#[test]
fn a_bad_file_gives_its_line() {
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables =
        ["a", "b", "c"].map(|name| format!("var {name}={{{}}}\n", all.join(","))).concat();
    let huge = format!("{}{variables}a,a,b,b,c,c\n", HEAD.replace('3', "256"));
    let tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n";
    for (text, line, cause) in [
        (format!("{HEAD}0,1,0,0,1\n"), 6, "expected 6 entries, found 5"),
        (format!("{HEAD}\n\n0,3,0,0,0,1\n"), 8, "a state from 0 to 2"),
        (format!("{HEAD}0,x,0,0,0,1\n"), 6, "no variable is called 'x'"),
        (format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a\n"), 7, "one of the inputs"),
        (format!("{HEAD}000001\n"), 2, "empty space"),
        (HEAD.replace("rotate4", "rotate8"), 5, "found 'rotate8'"),
        (HEAD.replace("n_states:3", "n_states:257"), 3, "from 2 to 256"),
        (huge, 9, "over 1000000 transitions"),
        (format!("{tree}3 0 0\n"), 6, "not of level 2"),
        (format!("{tree}2 0 0\n"), 6, "num_nodes is 5"),
        ("@RULE Empty\n@COLORS\n".into(), 1, "no @TABLE or @TREE"),
    ] {
        let error = Rule::from_rule_file("Bad", &text).unwrap_err();
        assert!(
            error.line() == line && error.to_string().contains(cause),
            "{error:?}, not {cause}"
        );
    }
}

#[test]
fn a_centre_that_says_which_neighbour_to_copy_is_compiled() {
    let all = Vec::from_iter((0..100).map(|state| state.to_string())).join(",");
    let mut text = String::from("@TABLE\nn_states:100\nneighborhood:Moore\nsymmetries:none\n");
    for name in 'a'..='h' {
        text += &format!("var {name}={{{all}}}\n");
    }
    for (centre, copied) in (1..).zip('a'..='h') {
        text += &format!("{centre},a,b,c,d,e,f,g,h,{copied}\n");
    }
    let rule = file(&text);
    let again = file(&rule.to_rule_file("Copy").unwrap());
    assert_eq!(rule.fingerprint(), again.fingerprint());
    // Golly lists the neighbours clockwise from north, and the ninth state has no transition.
    for (centre, next) in (1..).zip([47, 48, 51, 54, 53, 52, 49, 46, 9]) {
        let around = |dx, dy| if (dx, dy) == (0, 0) { centre } else { (50 + 3 * dy + dx) as u8 };
        assert_eq!(again.next_cell((0, 0), false, around), next);
    }
}
