//! What each format means. Positions on grids are those that Golly 3.3 gives.

use ca_pattern::{Cells, Format, Metadata, Writer};

use crate::samples::{GLIDER, positions, read, rule};

#[test]
fn cells_are_where_the_file_puts_them() {
    let cases: &[(&str, &[(i64, i64)])] = &[
        ("x = 1, y = 4\no3$o!", &[(0, 0), (0, 3)]),
        ("x = 3, y = 1\no5000bo!", &[(0, 0), (5001, 0)]),
        ("x = 999999999999999999999, y = 0\n002bo!", &[(2, 0)]),
        ("x = 0, y = 0\n1\n2b2 o!", &[(12, 0), (13, 0)]),
        ("x = 4, y = 1\nxy2z!", &[(0, 0), (1, 0), (2, 0), (3, 0)]),
        ("x = 0, y = 0\n!", &[]),
        ("!", &[]),
        ("2o", &[(0, 0), (1, 0)]),
        ("A.A!", &[(0, 0), (2, 0)]),
        ("#P -5 -7\nx = 1, y = 1\no!", &[(-5, -7)]),
        ("#R 2 3\no!", &[(2, 3)]),
        ("#N a\n#CXRLE Pos=-5,7\n#P 1 1\nx = 1, y = 1\no!", &[(-5, 7)]),
        ("!Name: a\nO\n\nO\n", &[(0, 0), (0, 2)]),
        ("!Name: a\n\nO\n", &[(0, 1)]),
        ("!Name: nothing\n", &[]),
        ("#Life 1.06\n11 20\n-10 +20\n11 20", &[(-10, 20), (11, 20)]),
        ("#Life 1.05\n#P -1 -1\n*\n\n.\n*\n#P 70 0\n.*", &[(-1, -1), (71, 0), (-1, 1)]),
        ("#Life 1.05\n#P\n.*", &[(1, 0)]),
        ("#P 4 4\n*\n#P 9 9\n*", &[(4, 4), (9, 9)]),
        ("x,y\n0,1\n1,1", &[(0, 1), (1, 1)]),
        ("-3 4\n5 6", &[(-3, 4), (5, 6)]),
        ("0 1\n1 0", &[(1, 0), (0, 1)]),
        ("1,,\n,,\n,,1", &[(0, 0), (2, 2)]),
        ("1\t\t\n\t\t\n\t\t1", &[(0, 0), (2, 2)]),
        ("[]", &[]),
        ("[[],[1]]", &[(0, 1)]),
        ("[M2]\n$$$....*$\n4 1 0 0 0", &[(-4, -4)]),
        ("[M2]\n*$", &[(-4, -3)]),
        ("[M2]\n1 0 0 1 0\n2 0 1 0 0", &[(0, 0)]),
        ("[M2]\n#R B3/S23", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(positions(&read(text)), *expected, "{text:?}");
    }
}

#[test]
fn a_glider_in_every_spelling() {
    let spellings = [
        "x=3,y=3,rule=B36/S23\nbo$2bo$3o!",
        "bo$2bo$3o!",
        "bo\n$2\nbo$3o\n!",
        ".o$2.o$3o!",
        ".A$2.A$3A!",
        "x = 3, y = 3\nbo$\n#C between\n\n2bo$3o! by Richard Guy",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$ 3o!",
        "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
        "!Name: a\n.*\n..*\n***",
        ".o.\n..o\nooo",
        ". X .\n. . X\nX X X",
        "   *\n    *\n  ***",
        ".#.\n..#\n###",
        "0,1,0\n0,0,1\n1,1,1",
        "0;1;0\r\n0;0;1\r\n1;1;1\r\n;;\r\n",
        "sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "\t1\t\n\t\t1\n1\t1\t1",
        "\"0\",\"1\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "010\n001\n111",
        "Glider,,\n,,\nc1,c2,c3\n0,1,0\n0,0,1\n1,1,1",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
        "{\n \"board\": [\n  [\n   false,\n   true\n  ],\n  [0, 0, 1],\n  [1, 1, 1]\n ]\n}",
        "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]])",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "! David Bell's\n.O\n2.O\n3O",
        ",x,y\n0,1.0,0.0\n1,2.0,1.0\n2,0.0,2.0\n3,1.0,2.0\n4,2.0,2.0",
        "\"\",\"y\",\"x\"\n\"1\",0,1\n\"2\",1,2\n\"3\",2,0\n\"4\",2,1e+00\n\"5\",2,2",
        "\"x\" \"y\"\n\"1\" 1 0\n\"2\" 2 1\n\"3\" 0 2\n\"4\" 1 2\n\"5\" 2 2",
        "Glider;;\nX;Y;\n1,0;0,0;\n2,0;1,0;\n0,0;2,0;\n1,0;2,0;\n2,0;2,0;\n;;",
        "row\tcol\talive\n0\t0\tFALSE\n0\t1\tTRUE\n1\t2\t1\n2\t0\t1\n2\t1\t1\n2\t2\t1",
        "name,y,x\n\"a, b\",0,1\nc,1,2\nd,2,0\ne,2,1\nf,2,2",
        "1.0e+00 0.0e+00\n2.0e+00 1.0e+00\n0.0e+00 2.0e+00\n1.0e+00 2.0e+00\n2.0e+00 2.0e+00",
        "x,y\n(1,0)\n(2,1)\n(0,2)\n(1,2)\n(2,2)",
        "x y\n1, 0\n2, 1\n0, 2\n1, 2\n2, 2",
        "x,y,z\n0,1,0\n0,0,1\n1,1,1",
        "#MCell 4.20\n#GAME Life\n#L .A$..\n#L A$3A",
    ];
    for text in spellings {
        let cells = read(text).pattern.to_cells().unwrap();
        assert_eq!(cells, GLIDER.into_iter().collect(), "{text:?}");
    }
}

#[test]
fn states_have_letters() {
    let states = |cells: Cells| cells.iter().map(|cell| cell.state).collect::<Vec<_>>();
    let of = |text| states(read(text).pattern.to_cells().unwrap());
    assert_eq!(of("x = 0, y = 0\nABXpApXqAxAyO!"), [1, 2, 24, 25, 48, 49, 217, 255]);
    assert_eq!(of("C!"), [3]);
    assert_eq!(of("x = 2, y = 1, rule = 23/3/16\nBO!"), [2, 15]);
    assert_eq!(of("#MCell 4\n#L AXaAbAjO"), [1, 24, 25, 49, 255]);
    assert_eq!(of("0,2,255"), [2, 255]);
    assert_eq!(of("OA!"), [15, 1]);
}

#[test]
fn the_rule_is_found_whole() {
    let cases = [
        ("x = 1, y = 1\no!\nrule = B2/S", None),
        ("x = 1, y = 1, rule =\no!", None),
        (
            "x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM:T9,9\no!",
            Some("R5,C0,M1,S34..58,B34..45,NM:T9,9"),
        ),
        ("x = 1, y = 1, rule = MAPAA/AAA==, h = 4\no!", Some("MAPAA/AAA==")),
        ("x = 1, y = 1, rule = Day & Night,\no!", Some("Day & Night")),
        ("x = 1, y = 1, rule = R2,C2,S1,B1,N#:P9,9 # a hash\no!", Some("R2,C2,S1,B1,N#:P9,9")),
        ("x = 1, y = 1,\nrule = B2/S\no!", Some("B2/S")),
        ("A dot: x = 1, y = 1, rule = B2/S\no!\nIt lies at x = 0, y = 0.", Some("B2/S")),
        ("#r 23/36\nx = 1, y = 1\no!", Some("23/36")),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S\no!", Some("B2/S")),
        ("#Life 1.05\n#N\n*", None),
        ("#Life 1.05\n#R 23/36\n*", Some("23/36")),
        ("[M2]\n#R 345/2/4", Some("345/2/4")),
        (
            "#MCell 2\n#GAME Generations\n#RULE /2/3\n#BOARD 80x30\n#WRAP 1\n#L A",
            Some("/2/3:T80,30"),
        ),
        (
            "#MCell 2\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0\n#BOARD 4x4",
            Some("WireWorld:P4,4"),
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(rule(&read(text)), expected, "{text:?}");
    }
}

#[test]
fn notes_and_generation_are_kept() {
    let document = read(
        "#N Glider\n#O Richard Guy\n#C one\n#c two\n#D \x1b[31m\n# three\n\
         #CXRLE Pos=0,0 Gen=1267650600228229401496703205376\nx = 1, y = 1\no!\n#C four",
    );
    assert_eq!(document.notes.name.as_deref(), Some("Glider"));
    assert_eq!(document.notes.author.as_deref(), Some("Richard Guy"));
    assert_eq!(document.notes.comments, "one\ntwo\n\u{fffd}[31m\nthree\nfour\n");
    assert_eq!(document.generation, (1_u128 << 100).into());
    assert_eq!(document.warnings, [""; 0]);

    let notes = read("!Name: Glider\n!Author: Richard Guy\n!one\nO").notes;
    assert_eq!((notes.name, notes.author), (document.notes.name, document.notes.author));
}

#[test]
fn what_is_skipped_or_guessed_is_said() {
    let cases = [
        ("A glider\nx = 1, y = 1\no!", "line 1: skipped 'A glider'"),
        ("x = 1, y = 1\no! 3o\nmore", "line 2: skipped '3o' and 1 more"),
        ("x = 1, y = 1\no", "line 2: the data ends without '!'"),
        ("x = 1, y = 1, h = 2\no!", "skipped the header's 'h' field"),
        ("#r 23/36\nx = 1, y = 1, rule = B2/S\no!", "'B2/S' replaces the earlier '23/36'"),
        ("x,y,age\n5,6,7", "skipped the column 'age'"),
        ("x = 2, y = 1\nBO!", "read the capitals B and O as b and o"),
        ("0,1,2\n0,1,0", "column numbers"),
        ("0,1\n,\n1,0", "line 2: skipped an empty row"),
        ("[M2]\n*$\n.*$\n4 1 0 0 0", "may have been cut short"),
    ];
    for (text, expected) in cases {
        let warnings = read(text).warnings;
        assert!(matches!(&warnings[..], [it] if it.contains(expected)), "{text:?}: {warnings:?}");
    }
}

#[test]
fn a_stream_survives_a_bad_pattern() {
    let stream = "Found one!\n#N a\nx = 1, y = 1\no!\ndepth 12\n#N b\nx = 2, y = 2\no?$\n2o!\n\
                  #CXRLE Pos=?\nx = 1, y = 1\no!\n#N c\nx = 3, y = 1\n3o\n#N d\nx = 4, y = 1\n4o!#N e\n5o!x=6,y=1\n6o!";
    let found: Vec<String> = (ca_pattern::read(stream.as_bytes()).into_iter())
        .map(|result| match result {
            Ok(it) => format!("{}{}", it.notes.name.unwrap_or_default(), it.pattern.population()),
            Err(error) => format!("line {}", error.location().unwrap().line),
        })
        .collect();
    assert_eq!(found, ["a1", "line 8", "line 10", "c3", "d4", "e5", "6"]);
}

#[test]
fn grids_centre_a_pattern_as_golly_does() {
    let cases = [
        ("x = 3, y = 5\no!", (8, 8), (-1, -2)),
        ("x = 0, y = 3\no!", (8, 8), (-4, -4)),
        ("x = 9, y = 3\no!", (8, 8), (-4, -4)),
        ("x = 3, y = 3\no!", (8, 0), (-1, -1)),
        ("x = 0, y = 0\no!", (8, 0), (-4, 0)),
        ("x = 3, y = 3\no!", (0, 0), (0, 0)),
        ("#CXRLE Pos=1,2\nx = 3, y = 3\no!", (8, 8), (1, 2)),
        ("#MCell 2\n#L .A$A2.A", (10, 10), (-1, -1)),
        ("#MCell 2\n#L $2.A$2.A$2.A", (10, 10), (2, 0)),
        ("#MCell 2\n#BOARD 9x10\n#L AA$AA", (9, 10), (0, -1)),
    ];
    for (text, (width, height), first) in cases {
        let mut document = read(text);
        document.place_on_grid(width, height);
        document.place_on_grid(width, height);
        assert_eq!(positions(&document)[0], first, "{text:?}");
    }
}

#[test]
fn a_rule_section_goes_with_its_pattern() {
    let file = "x = 1, y = 1, rule = A\no!\n@RULE A\nTry x = 1, y = 1, rule = A\n3o!\n@TABLE\n0,1\n\
                #CXRLE Pos=0,0\nx = 2, y = 1, rule = B\n2o!\n\n@RULE B\n@TREE";
    let documents = ca_pattern::read(file.as_bytes()).into_iter().map(Result::unwrap);
    let sections: Vec<_> = documents.map(|it| it.rule_section.unwrap()).collect();
    let starts: Vec<_> = sections.iter().map(|it| (it.name.as_str(), it.line)).collect();
    assert_eq!(starts, [("A", 3), ("B", 12)]);
    assert_eq!(sections[1].text, "@RULE B\n@TREE\n");
}

#[test]
fn patterns_written_in_a_row_read_back_one_by_one() {
    let frames = ["3o!", "o$o$o!", "!", "o3$o!", "3o!"].map(|rle| Cells::from_rle(rle).unwrap());
    for &format in Format::ALL {
        let written = frames.clone().map(|cells| {
            let (mut file, pattern, metadata) = (Vec::new(), cells.into(), Metadata::default());
            Writer::new(format, &pattern, &metadata).unwrap().write_to(&mut file).unwrap();
            file
        });
        let documents = ca_pattern::read(&written.join(format.separator().as_bytes()));
        let cells = documents.into_iter().map(|it| it.unwrap().pattern.to_cells().unwrap());
        assert_eq!(cells.collect::<Vec<_>>(), frames, "{format}");
    }
}
