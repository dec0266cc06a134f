//! The text of each format, and what is refused.

use ca_pattern::{Cells, Format, Metadata, Pattern, Point, Rect, WriteError, Writer};

use crate::samples::{GLIDER, full, read, write};

fn glider() -> Pattern {
    Pattern::from(GLIDER.into_iter().collect::<Cells>()).translated(&Point::new(-1, 2))
}

#[test]
fn each_format_has_its_text() {
    let mut metadata = Metadata::default();
    metadata.rule = Some("B36/S23".into());
    metadata.generation = 7_u8.into();
    metadata.notes.name = Some("Glider".into());
    let expected = [
        "#CXRLE Pos=-1,2 Gen=7\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
        "!Name: Glider\n.O.\n..O\nOOO\n",
        "#Life 1.05\n#D Glider\n#R 23/36\n#P -1 2\n.*\n..*\n***\n",
        "#Life 1.06\n0 2\n1 3\n-1 4\n0 4\n1 4\n",
        "[M2] (ca)\n#R B36/S23\n#G 7\n#N Glider\n$$$.......*$\n$*$.*$**$\n4 0 0 1 2\n",
        "0,1,0\n0,0,1\n1,1,1\n",
        "[[0,1,0],[0,0,1],[1,1,1]]\n",
    ];
    for (&format, text) in Format::ALL.iter().zip(expected) {
        assert_eq!(write(format, &glider(), &metadata), text);
    }
}

#[test]
fn a_multi_state_rule_gets_the_multi_state_form() {
    let mut metadata = Metadata::default();
    metadata.multi_state = true;
    assert!(write(Format::Rle, &glider(), &metadata).ends_with("\n.A$2.A$3A!\n"));
    assert!(!write(Format::Macrocell, &glider(), &metadata).contains('*'));
}

#[test]
fn a_matrix_covers_the_grid() {
    let cell = Pattern::from(Cells::from_rle("o!").unwrap());
    let mut metadata = Metadata::default();
    metadata.grid = Some(Rect { x: -1, y: -1, width: 3, height: 2 });
    assert_eq!(write(Format::Matrix, &cell, &metadata), "[[0,0,0],[0,1,0]]\n");
    assert_eq!(write(Format::Csv, &Pattern::default(), &metadata), "0,0,0\n0,0,0\n");
    metadata.grid = Some(Rect { x: -1, y: 0, width: 3, height: 0 });
    assert_eq!(write(Format::Csv, &cell, &metadata), "0,1,0\n");
}

#[test]
fn long_rle_has_short_lines_of_whole_runs() {
    let scattered = |index: i64| (index * index % 1009, index / 300);
    let cells: Cells = (0..150_000).map(scattered).collect();
    let text = write(Format::Rle, &cells.clone().into(), &Metadata::default());
    assert!(text.len() > 200_000);
    assert!(
        text.lines().skip(2).all(|line| line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']))
    );
    assert_eq!(read(text).pattern.to_cells().unwrap(), cells);
}

#[test]
fn notes_cannot_become_cells() {
    let mut metadata = Metadata::default();
    metadata.notes.name = Some("a\nOOO\r3o!".into());
    metadata.notes.comments =
        format!("\x1b[2J\nx = 1, y = 1\u{2028}*\u{85}*\n{}", "o".repeat(30_000));
    for &format in Format::ALL {
        let text = write(format, &glider(), &metadata);
        assert!(!text.contains('\x1b') && text.lines().all(|line| line.len() < 20_000));
        assert_eq!(read(text).pattern.population(), 5_u8.into());
    }
}

#[test]
fn what_cannot_fit_is_refused_with_advice() {
    let (metadata, huge) = (Metadata::default(), Pattern::from(full(40)));
    let far = Pattern::from(Cells::from_rle("o1000000000$1000000000bo!").unwrap());
    for &format in Format::ALL {
        let refusal = Writer::new(format, &huge, &metadata).err().map(|error| error.to_string());
        assert_eq!(refusal.is_some_and(|it| it.contains(".mc")), format != Format::Macrocell);
        match Writer::new(format, &far, &metadata) {
            Ok(_) => assert!(write(format, &far, &metadata).len() < 1000),
            Err(error) => assert_eq!(error, WriteError::FileSize(format)),
        }
    }
    let dying = Pattern::from(Cells::from_rle("AB!").unwrap());
    let error = Writer::new(Format::Cells, &dying, &metadata).unwrap_err();
    assert_eq!(error, WriteError::States(Format::Cells, 2));
}

#[test]
fn the_deepest_tree_is_written_and_the_next_refused() {
    let metadata = Metadata::default();
    let deep = Pattern::from(full(2046)).translated(&Point::new(3, 6));
    assert_eq!(read(write(Format::Macrocell, &deep, &metadata)).pattern.bounds(), deep.bounds());
    let deeper = Pattern::from(full(2048));
    assert_eq!(Writer::new(Format::Macrocell, &deeper, &metadata).unwrap_err(), WriteError::Tree);
}

#[test]
fn a_full_disk_is_reported() {
    let (pattern, metadata) = (glider(), Metadata::default());
    let writer = Writer::new(Format::Rle, &pattern, &metadata).unwrap();
    assert!(writer.write_to(&mut [0; 10][..]).is_err());
    assert!(writer.write_gzip_to(&mut [0; 30][..]).is_err());
}

#[test]
fn small_patterns_have_short_forms() {
    let cells = Cells::from_rle("bo$2bo$3o!").unwrap().translated(-70, 9);
    assert_eq!(cells.to_rle(), "bo$2bo$3o!");
    assert_eq!(cells.to_picture(), ".O.\n..O\nOOO\n");
    assert_eq!(Cells::from_rle("A.2pB!").unwrap().to_rle(), "A.2pB!");
    assert_eq!(Cells::from_rle("A.C!").unwrap().to_picture(), "A.C\n");
    assert_eq!(Cells::default().to_rle(), "!");
}

#[test]
fn formats_are_told_by_name() {
    assert_eq!(Format::from_file_name("a.b/C.MC.gz"), Some(Format::Macrocell));
    assert_eq!(Format::from_file_name("a.json"), Some(Format::Matrix));
    assert_eq!(Format::from_file_name("rle"), None);
    assert!(Format::ALL.iter().all(|format| format.name().parse() == Ok(*format)));
    assert!("png".parse::<Format>().unwrap_err().to_string().contains("rle, cells"));
}
